"""What becomes of a club when the bot is removed from its server."""

import logging
from collections.abc import Collection

from bot.model.shards import Shards
from bot.store import Database
from bot.store.memberships import REPRIEVE

log = logging.getLogger(__name__)


async def joined(db: Database, servers: Collection[int]) -> bool:
    """Note that the bot is in these servers. True if a removed club came back, whose jobs may now run."""
    async with db.memberships() as memberships:
        back = await memberships.joined(servers)
    for club in back:
        log.info("club %s: the bot is back, so its data stays", club)
    return bool(back)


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
        await memberships.joined(servers)
        absent = (await memberships.all(shards)).keys() - set(servers)
        _announce(await memberships.removed(absent, now))
        for club in await memberships.reprieve(absent, now):
            log.warning("club %s: its 30 days ended while the bot was off; it is deleted in a day", club)


async def delete_expired(db: Database, shards: Shards, now: int) -> int | None:
    """Delete the clubs whose 30 days are over. Returns when the next deletion is due."""
    if waiting := await db.deletions(shards):
        async with db.memberships() as memberships:
            await memberships.limit_waits(now)
            # A running bot deletes on time. It is this late only if the clock has jumped.
            for club in await memberships.reprieve([c for c in waiting if waiting[c] < now - REPRIEVE], now):
                log.warning("club %s: the clock has jumped past its 30 days; it is deleted in a day", club)
        waiting = await db.deletions(shards)
    expired = [club for club, due in waiting.items() if due <= now]
    for club in expired:
        async with db.write(club) as store:
            if await store.club.is_expired(now):
                await store.dump.delete()
                log.info("club %s: deleted", club)
    if expired:
        await _leave_no_trace(db, expired)
    return min((due for due in waiting.values() if due > now), default=None)


async def delete(db: Database, club: int) -> None:
    async with db.write(club) as store:
        await store.dump.delete()
    await _leave_no_trace(db, [club])


async def _leave_no_trace(db: Database, clubs: list[int]) -> None:
    # In this order, a scrub that fails is tried again.
    await db.scrub()
    async with db.memberships() as memberships:
        await memberships.close(clubs)
