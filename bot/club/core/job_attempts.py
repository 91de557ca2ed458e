"""Notes each attempt at a job, and when the next one is due."""

from bot.club.core.actor import Actor
from bot.model.stored.job import Job, Work

RETRY = 60
"""Seconds until the second attempt. The wait doubles with each further one."""
LONGEST_RETRY = 6 * 3600
PARKED = -1
"""Stands in place of the number of attempts for a job that can't be read, once that is in the log."""


def pause_after(attempts: int) -> int:
    """The seconds until the next attempt, if the one after these fails too."""
    return min(RETRY << min(attempts, 20), LONGEST_RETRY)


async def begin(actor: Actor, job: Job[Work]) -> bool:
    """Schedule the next attempt, in case this one fails. False if it was cancelled or replaced meanwhile.

    Writing first proves that the outcome can be noted, so a full disk doesn't repeat a post.
    """
    wait = pause_after(max(job.attempts, 0))
    async with actor.write(revises=False) as store:
        return await store.jobs.postpone(job, actor.time + wait)


async def hold(actor: Actor, job: Job[Work], until: int) -> None:
    async with actor.write(revises=False) as store:
        await store.jobs.hold(job, until, max(job.attempts, 0) + 1)


async def finish(actor: Actor, job: Job[Work]) -> None:
    async with actor.write(revises=False) as store:
        await store.jobs.finish(job)


async def park(actor: Actor, job: Job[Work]) -> bool:
    """Set aside a job that can't be read, and say whether that is the first time.

    It is looked at again later, since a repair or another version may make it readable.
    """
    async with actor.write(revises=False) as store:
        await store.jobs.hold(job, actor.time + LONGEST_RETRY, PARKED)
    return job.attempts != PARKED
