"""A report that a member writes as a message, and what an edit of that message does.

An edit takes a waiting report back and files the new wording as a new game, in one transaction. So it meets
every rule that a report meets, and no button, menu or list that showed the old wording can confirm the new.
"""

import hashlib
from dataclasses import replace

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.core.participants import NameBook
from bot.club.games import confirmations, game_views
from bot.club.games.game_views import GameView
from bot.club.games.reported_games import ReportedGame
from bot.model.errors import UserError
from bot.model.game import Game, Status
from bot.model.seconds import DAY
from bot.model.stored import jobs
from bot.results import NoResult, parse_list
from bot.store import Store
from bot.store.tables.mentions import SETTLED, Mention

EDITS_READ_FOR = 7 * DAY
FIRST_READ_WITHIN = 3600
"""An older message of which nothing is known may have been reported, and its row erased since."""


class NothingNew(Exception):
    """The message was dealt with as it is, or its edit leaves the game as it was. It gets no answer."""


class TooLate(UserError):
    """An edit can't change the report any more. This is said once."""


def _digest(message: int, text: str) -> str:
    return hashlib.sha256(f"{message}:{text}".encode()).hexdigest()[:16]


async def receive(actor: Actor, text: str, just_edited: bool | None) -> None:
    """Note the actor's message before it is read. `just_edited` is None for a new message.

    Discord also calls a pin or a link's preview an edit, and may deliver an event twice.
    """
    assert actor.source and actor.channel and actor.user
    message, written = actor.source
    digest = _digest(message, text)
    async with actor.write() as store:
        known = await store.mentions.get(message)
        if known.digest == digest if known else just_edited is False:
            raise NothingNew
        mention = known or Mention(message, actor.channel, actor.user, written, digest)
        if mention.draft is not None and mention.reply is not None:
            # The open question is about the old wording.
            await store.drafts.delete(mention.draft)
            await store.jobs.schedule(jobs.DeleteMessage(mention.channel, mention.reply), actor.time)
        if just_edited is not None and _is_too_old(actor, written, known is not None):
            mention = replace(mention, game=SETTLED)
        await store.mentions.save(replace(mention, digest=digest, draft=None))
        day = max(written + EDITS_READ_FOR, actor.time) // DAY + 1
        await store.jobs.schedule(jobs.ExpireMentions(day), day * DAY)


def _is_too_old(actor: Actor, written: int, known: bool) -> bool:
    if known:
        return actor.time - written > EDITS_READ_FOR
    return actor.time - written > FIRST_READ_WITHIN or any(gap.holds(1000 * written) for gap in actor.gaps)


async def games_in(actor: Actor, text: str) -> str:
    """The text to record: the one game of a message whose other lines are small talk, or else all of it."""
    async with actor.read() as store:
        waiting = await _waiting_report(actor, store)
        if "\n" in text:
            leagues = [league for league in await store.leagues.all() if not league.archived]
            dialect = lookup.dialect(leagues[0] if leagues else await lookup.first_league(actor, store))
            book = NameBook(actor, await store.players.keys())
            entries = parse_list(text, dialect, book.knows, actor.typed_on)
            meant = [entry for entry in entries if not isinstance(entry.reading, NoResult)]
            if not meant or (len(meant) == 1 and meant[0].day is None):
                text = meant[0].text if meant else ""
    if not text:
        raise NoResult("That isn't a result.")
    if waiting and "\n" in text:
        raise UserError("An edit corrects one game. Send other games in a new message.")
    return text


async def _mention(actor: Actor, store: Store) -> Mention | None:
    return await store.mentions.get(actor.source.message) if actor.source else None


async def _waiting_report(actor: Actor, store: Store) -> GameView | None:
    """The report that the actor's message may still correct. Raises if it is past that."""
    mention = await _mention(actor, store)
    if mention is None or mention.game is None:
        return None
    if mention.game == SETTLED:
        raise TooLate(
            "It is too late to edit this, so nothing changed. Send a new message, or ask an organiser."
        )
    view, number = await game_views.load(store, mention.game), mention.game
    if view.game.status is Status.WITHDRAWN:
        return None
    if view.report.dispute is not None:
        raise TooLate(
            "Game #{number} is disputed, so your edit changed nothing. An organiser will decide.",
            number=number,
        )
    if view.game.status is Status.VOID:
        raise TooLate("An organiser voided game #{number}. Talk to them if you disagree.", number=number)
    if view.game.status is Status.COUNTED:
        raise TooLate(
            "Game #{number} already counts, so your edit changed nothing. If it is wrong, use the buttons on "
            "its card, or ask an organiser.",
            number=number,
        )
    return view


async def begin_report(actor: Actor, store: Store, reported: ReportedGame) -> tuple[Actor, ReportedGame]:
    """If the report comes from a message, date it by that, and take back what the message said before."""
    if actor.source is None:
        return actor, reported
    reported = replace(reported, made_at=actor.source.written)
    if view := await _waiting_report(actor, store):
        await confirmations.take_back(actor, store, view)
        await _link(actor, store, None)
        actor = replace(actor, corrects=view.game)
    return actor, reported


async def require_change(actor: Actor, store: Store, game: Game, note: str | None) -> None:
    """An edit that only mends a typo leaves the report alone. Raising this undoes `begin_report`."""
    if (old := actor.corrects) is None:
        return
    report = await store.reports.get(old.number)
    alike = (old.league, old.day, old.first_moves, report and report.note)
    if (
        alike == (game.league, game.day, game.first_moves, note)
        and game.result_in_order_of(old) == old.result
        and not (game.first_moves and game.sides != old.sides)
    ):
        raise NothingNew


async def filed(actor: Actor, store: Store, number: int) -> None:
    """Link a new game to the message that reported it, if one did."""
    await _link(actor, store, number)


async def _link(actor: Actor, store: Store, game: int | None) -> None:
    if mention := await _mention(actor, store):
        earlier = (*mention.earlier, mention.game) if mention.game else mention.earlier
        await store.mentions.save(replace(mention, game=game, earlier=earlier, told=False))


async def expire(actor: Actor) -> None:
    async with actor.write() as store:
        await store.mentions.expire(actor.time - EDITS_READ_FOR)
