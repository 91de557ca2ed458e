"""Keeps a game's pictures for a limited time and in limited room, since Discord's addresses expire."""

from bot.club.core.actor import Actor
from bot.model.seconds import DAY
from bot.model.stored import jobs
from bot.store import Store

KEPT_FOR = 90 * DAY
ROOM = 50_000_000
"""The bytes that one club's pictures may take."""


async def keep(actor: Actor, store: Store, game: int, picture: bytes, of_dispute: bool = False) -> None:
    if picture:
        await store.screenshots.add(game, of_dispute, actor.user, actor.time, picture)
        await store.screenshots.trim(ROOM)
        day = (actor.time + KEPT_FOR) // DAY + 1
        await store.jobs.schedule(jobs.ExpireScreenshots(day), day * DAY)


async def expire(actor: Actor) -> None:
    async with actor.write() as store:
        await store.screenshots.expire(actor.time - KEPT_FOR)
