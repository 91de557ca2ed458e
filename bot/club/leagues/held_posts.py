"""Posts that wait for a channel, and whether the organisers know.

A channel in trouble has one job of the kind `AlertAboutChannel`. It stays for a week after the
organisers were alerted, so that they aren't alerted again for every post.
"""

from bot.club.core.actor import Actor
from bot.model.stored import jobs
from bot.model.stored.jobs import Alerted
from bot.store import Database, Store

NO_CHANNEL = 0
"""Stands for the channel in an alert about a post that has no channel at all."""
QUIET_SECONDS = 7 * 86400


async def owe_alert(db: Database, club: int, channel: int, now: int) -> None:
    """Have the organisers alerted about this channel, unless they are being alerted or just were."""
    async with db.read(club) as store:
        if await store.jobs.is_scheduled(jobs.AlertAboutChannel(channel)):
            return
    async with db.write(club) as store:
        await store.jobs.schedule(jobs.AlertAboutChannel(channel), now)


async def note_alert(actor: Actor, channel: int, alerted: Alerted) -> None:
    async with actor.write() as store:
        await store.jobs.schedule(jobs.AlertAboutChannel(channel, alerted), alerted.time + QUIET_SECONDS)


async def unseen_alerts(actor: Actor) -> dict[int, Alerted]:
    """The alerts that no organiser has been shown along with an answer yet, by channel."""
    async with actor.read() as store:
        alerts = await store.jobs.of_kind(jobs.AlertAboutChannel)
    return {one.channel: one.alerted for one in alerts if one.alerted and not one.alerted.seen}


async def release(actor: Actor, store: Store) -> None:
    """Try the waiting posts again now, because what held them up may have been mended."""
    if await store.jobs.of_kind(jobs.AlertAboutChannel):
        await store.jobs.hurry(actor.time)


async def try_again(actor: Actor) -> None:
    """Like `release`, but it takes the write lock only if a post is waiting."""
    async with actor.read() as store:
        waiting = await store.jobs.of_kind(jobs.AlertAboutChannel)
    if waiting:
        async with actor.write() as store:
            await release(actor, store)
