"""Keeps an answer that came too late for a reply, until its owner opens it."""

from collections.abc import Callable

from bot.club.core import drafts
from bot.club.core.actor import Actor
from bot.model.stored import jobs


class LateAnswer(drafts.Draft, name="late_answer"):
    file: drafts.File
    """The card, as JSON."""


async def keep(actor: Actor, card: bytes, may_name: Callable[[str], bool]) -> int:
    """Returns the draft's number. `may_name` says whether the card may hold a player's name."""
    async with actor.write() as store:
        # Forgetting a player deletes the drafts that name them.
        about = [player.id for player in (await store.players.all()).values() if may_name(player.name)]
        return await drafts.keep(actor, store, [LateAnswer(card)], about=about)


async def announced(actor: Actor, channel: int, message: int) -> None:
    """Have the message with the answer's button deleted when the answer expires."""
    async with actor.write() as store:
        await store.jobs.schedule(jobs.DeleteMessage(channel, message), actor.time + drafts.LIFETIME)


async def fetch(actor: Actor, draft: int) -> bytes:
    async with actor.read() as store:
        return (await drafts.fetch(actor, store, draft, LateAnswer)).draft.file
