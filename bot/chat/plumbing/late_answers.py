"""Delivers a private answer that Discord no longer takes as a reply.

It goes out as a direct message, or is kept as a draft behind a button that only its owner can use.
"""

import contextlib
import logging
import sqlite3
from dataclasses import replace
from typing import Any, Self

import discord
from pydantic import BaseModel

from bot.chat import actions
from bot.chat.cards import layout
from bot.chat.cards.action import Entry, Press
from bot.chat.cards.layout import Button, Card, Menu, Option, Show, Tone, Upload, primary
from bot.chat.plumbing import posts
from bot.chat.plumbing.channels import Blocked, writing_in
from bot.club.core import drafts, kept_answers
from bot.club.core.actor import Actor
from bot.locales import Layout, Markup, Text, render, speaking

log = logging.getLogger(__name__)


def _as_text(words: str) -> Text:
    return Layout("{words}", words=Markup(words))


class _StoredCard(BaseModel, ser_json_bytes="base64", val_json_bytes="base64", defer_build=True):
    """A card whose words are translated and escaped already, so that it can be stored."""

    description: str
    footer: str | None
    tone: Tone
    buttons: list[tuple[str, str, int, bool]]
    menus: list[tuple[str, str, list[tuple[str, str, str | None]], bool]]
    files: list[tuple[str, bytes, str | None]]
    ticked: dict[str, list[str]] = {}
    """By the id of each menu that shows a state."""

    @classmethod
    def of(cls, card: Card) -> Self:
        def words(text: object) -> str | None:
            return None if text is None else render(text)

        return cls(
            description=layout.description(card),
            footer=words(card.footer),
            tone=card.tone,
            buttons=[(str(one.label), one.action.id, one.style.value, one.disabled) for one in card.buttons],
            menus=[
                (
                    str(prompt),
                    action.id,
                    [(render(o.label), o.value, words(o.description)) for o in options],
                    many,
                )
                for prompt, action, options, many, _ in card.menus
            ],
            ticked={menu.action.id: list(menu.ticked) for menu in card.menus if menu.ticked is not None},
            files=[(name, data, words(alt)) for name, data, alt in card.files],
        )

    def card(self) -> Card:
        return Card(
            None,
            [Markup(self.description)],
            _as_text(self.footer) if self.footer else None,
            [
                Button(_as_text(label), Press.from_id(id), discord.ButtonStyle(style), disabled)
                for label, id, style, disabled in self.buttons
            ],
            [
                Menu(
                    _as_text(prompt),
                    Entry.from_id(id),
                    [Option(*one) for one in options],
                    many,
                    self.ticked.get(id),
                )
                for prompt, id, options, many in self.menus
            ],
            [Upload(name, data, _as_text(alt) if alt else None) for name, data, alt in self.files],
            self.tone,
            Show.ASIDE,
        )


async def deliver(interaction: discord.Interaction[Any], actor: Actor | None, card: Card) -> None:
    """Try a DM first. But buttons work only in the server, so a member who waited for some is pinged there."""
    has_controls = bool(card.buttons or card.menus)
    ways = [_directly, _behind_a_button]
    if has_controls and interaction.response.is_done():
        ways.reverse()
    for way in ways:
        with contextlib.suppress(sqlite3.OperationalError, discord.HTTPException):
            if await way(interaction, actor, card):
                return
    log.warning("club %s: a late answer found no way to its member", interaction.guild_id)


async def _directly(interaction: discord.Interaction[Any], actor: Actor | None, card: Card) -> bool:
    place = Markup(f"<#{interaction.channel_id}>")
    call = (
        Text("I was too slow to answer in {channel}. Try again there to get the buttons.", channel=place)
        if card.buttons or card.menus
        else Text("I was too slow to answer in {channel}, so here is your answer.", channel=place)
    )
    plain = replace(card, call=call, users=(), role=None, buttons=(), menus=())
    return await posts.direct(interaction.client, interaction.user.id, plain)


async def _behind_a_button(interaction: discord.Interaction[Any], actor: Actor | None, card: Card) -> bool:
    if actor is None:
        return False
    actor, written = replace(actor, now=discord.utils.utcnow()), _StoredCard.of(card)

    def may_name(name: str) -> bool:
        # A file isn't searched, so it may name anybody.
        return bool(card.files) or layout.escape(name) in written.description

    draft = await kept_answers.keep(actor, written.model_dump_json().encode(), may_name)
    notice = Card(
        None,
        [Text("Your answer is ready. Only you can open it, for one day.")],
        buttons=[primary(Text("Show my answer"), actions.ShowLateAnswer(draft))],
        users=[interaction.user.id],
    )
    club = actor.club
    others = (club.organiser_channel if actor.organiser else None, club.results_channel)
    for channel in dict.fromkeys(filter(None, (actor.channel, *others))):
        with contextlib.suppress(Blocked), speaking(club.language):
            async with writing_in(interaction.client, club.id, channel) as place:
                sent = await place.send(**layout.message(notice, editing=False))
            await kept_answers.announced(actor, channel, sent.id)
            return True
    await drafts.discard(actor, draft)
    return False


async def kept(actor: Actor, draft: int) -> Card:
    return _StoredCard.model_validate_json(await kept_answers.fetch(actor, draft)).card()
