"""What becomes of a club when the bot is removed from its server."""

import logging
from collections.abc import Collection

from bot.club.core import rounds
from bot.model.shards import Shards
from bot.store import Database
from bot.store.memberships import REPRIEVE

log = logging.getLogger(__name__)


async def joined(db: Database, servers: Collection[int]) -> None:
    """Note that the bot is in these servers."""
    async with db.memberships() as memberships:
        back = await memberships.joined(servers)
    _resume(db, back)


def _resume(db: Database, clubs: list[int]) -> None:
    for club in clubs:
        log.info("club %s: the bot is back, so its data stays", club)
        db.on_job(club, 0)


async def removed(db: Database, server: int, now: int) -> None:
    async with db.memberships() as memberships:
        _announce(await memberships.removed([server], now))


def _announce(clubs: list[int]) -> None:
    for club in clubs:
        log.warning(
            "club %s: the bot was removed; its data is deleted in 30 days unless the bot returns", club
        )


async def catch_up(db: Database, shards: Shards, servers: Collection[int], now: int) -> None:
    """Note what happened while the bot was away. `servers` includes those that have an outage."""
    async with db.memberships() as memberships:
        back = await memberships.joined(servers)
        absent = (await memberships.all(shards)).keys() - set(servers)
        _announce(await memberships.removed(absent, now))
        for club in await memberships.reprieve(absent, now):
            log.warning("club %s: its 30 days ended while the bot was off; it is deleted in a day", club)
    _resume(db, back)


async def delete_expired(db: Database, shards: Shards, now: int) -> int | None:
    """Delete the clubs whose 30 days are over. Returns when the next deletion is due."""
    if waiting := await db.deletions(shards):
        async with db.memberships() as memberships:
            await memberships.limit_waits(now)
            # A running bot deletes on time. It is this late only if the clock has jumped.
            for club in await memberships.reprieve([c for c in waiting if waiting[c] < now - REPRIEVE], now):
                log.warning("club %s: the clock has jumped past its 30 days; it is deleted in a day", club)
        waiting = await db.deletions(shards)

    async def delete_unless_back(club: int) -> None:
        if (await db.deletions(shards)).get(club, now + 1) <= now:
            await db.delete(club)
            log.info("club %s: deleted", club)

    await rounds.for_each(db, [club for club, due in waiting.items() if due <= now], delete_unless_back)
    return min((due for due in waiting.values() if due > now), default=None)


async def delete(db: Database, club: int) -> None:
    await db.delete(club)
