"""Which function draws the public card of each kind of subject, from nothing but what is stored."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import fields, replace
from typing import Any, TypeVar

from bot.chat.cards import layout
from bot.chat.cards.action import Action
from bot.chat.cards.layout import Card, Show, Tone
from bot.club.core.actor import Actor
from bot.club.leagues import website
from bot.locales import Text, render, speaking
from bot.model.errors import UserError
from bot.model.stored.subjects import Subject

S = TypeVar("S", bound=Subject)
A = TypeVar("A", bound=Action)
Drawer = Callable[[Actor, S], Awaitable[Card]]
Finder = Callable[[Actor, A], Awaitable[Subject | None]]

DRAWERS: dict[type[Subject], Drawer[Any]] = {}
_FINDERS: dict[type[Action], Finder[Any]] = {}
GONE = Card(None, [Text("This no longer applies.")], tone=Tone.MUTED, final=True)


def draws(kind: type[S], *buttons: type[Action]) -> Callable[[Drawer[S]], Drawer[S]]:
    """Register a subject's card. A drawer that raises `UserError` says that its subject is gone.

    `buttons` are actions that begin with the subject's fields. They tell what an untracked message shows.
    """

    async def find(actor: Actor, action: Action) -> Subject:
        return kind(*list(action.to_values().values())[: len(fields(kind))])

    _FINDERS.update(dict.fromkeys(buttons, find))
    return lambda drawer: DRAWERS.setdefault(kind, drawer)


def adopts(kind: type[A]) -> Callable[[Finder[A]], Finder[A]]:
    """Register how to find the subject of a message with this button, where that takes a look-up."""
    return lambda finder: _FINDERS.setdefault(kind, finder)


async def subject_of(actor: Actor, action: Action) -> Subject | None:
    finder = _FINDERS.get(type(action))
    return await finder(actor, action) if finder else None


async def draw(actor: Actor, subject: Subject) -> Card:
    """The subject's card as of now. It is the same whoever asks."""
    anybody = Actor(actor.db, actor.club, actor.now, organiser=True, manages_server=True)
    with speaking(actor.club.language):
        try:
            card = await DRAWERS[type(subject)](anybody, subject)
        except UserError:
            card = GONE
    return replace(await linked(actor, card), subject=subject, show=Show.PUBLIC)


async def linked(actor: Actor, card: Card) -> Card:
    """The card with a link to its page, if it has one and the club's website is on."""
    if card.page and not card.link and (address := await website.address_of(actor)):
        return replace(card, link=address + card.page)
    return card


def digest(actor: Actor, card: Card) -> str:
    """It stands for all that the card shows but its pings and the words beside them."""
    with speaking(actor.club.language):
        parts = (
            layout.description(card),
            str(card.footer),
            card.tone.value,
            [(str(one.label), one.action.id, one.style.value, one.disabled) for one in card.buttons],
            [
                (
                    str(menu.prompt),
                    menu.action.id,
                    [list(map(render, filter(None, one))) for one in menu.options],
                )
                for menu in card.menus
            ],
            [(file.name, hashlib.sha256(file.data).digest()) for file in card.files],
        )
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
