"""Posts that wait for a channel, and whether the organisers know.

A channel in trouble has one job of the kind `CHANNEL_ALERT`. It stays for a week after the
organisers were alerted, so that they aren't alerted again for every post.
"""

from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.model.job import Chore, Job
from bot.store import Database, Store

NO_CHANNEL = 0
"""The subject of the alert that a post has no channel at all."""
QUIET_SECONDS = 7 * 86400


class Alerted(NamedTuple):
    """The body of an alert's job, once the alert has gone out."""

    time: int
    seen: bool
    """It was shown in the server. A direct message alone may never be read."""


async def owe_alert(db: Database, club: int, channel: int, now: int) -> None:
    async with db.read(club) as store:
        if await store.jobs.get(Chore.CHANNEL_ALERT, channel):
            return
    async with db.write(club) as store:
        await store.jobs.schedule(Chore.CHANNEL_ALERT, channel, now)


async def note_alert(actor: Actor, channel: int, alerted: Alerted) -> None:
    async with actor.write() as store:
        await store.jobs.schedule(Chore.CHANNEL_ALERT, channel, alerted.time + QUIET_SECONDS, body=alerted)


def alerted_by(job: Job) -> Alerted | None:
    match job.body:
        case [int(time), bool(seen)]:
            return Alerted(time, seen)
    return None


async def unseen_alerts(actor: Actor) -> dict[int, Alerted]:
    """By channel."""
    async with actor.read() as store:
        alerts = await store.jobs.of_kind(Chore.CHANNEL_ALERT)
    return {job.subject: alerted for job in alerts if (alerted := alerted_by(job)) and not alerted.seen}


async def release(actor: Actor, store: Store) -> None:
    """Try the waiting posts again now, because what held them up may have been mended."""
    if await store.jobs.of_kind(Chore.CHANNEL_ALERT):
        await store.jobs.hurry(actor.time)
