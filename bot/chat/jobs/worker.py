"""The one loop that works off jobs. Between jobs it is a timer, not a sleeping task."""

import asyncio
import contextvars
import logging
from collections import defaultdict
from dataclasses import replace

import discord

from bot.chat.jobs.registry import DOERS
from bot.chat.plumbing import channels
from bot.chat.plumbing.channels import Blocked
from bot.club.core import job_attempts
from bot.club.core.actor import operator
from bot.club.core.job_attempts import RETRY
from bot.locales import speaking
from bot.model.errors import UserError
from bot.model.shards import Shards
from bot.model.stored.job import Job, Unreadable, Work
from bot.sites import Sites
from bot.store import Database

log = logging.getLogger(__name__)

BATCH = 200
LONGEST_SLEEP = 3600
"""The worker looks at least this often, because the command line adds jobs too and can't wake it."""


class Worker:
    def __init__(self, client: discord.Client, db: Database, sites: Sites, shards: Shards) -> None:
        self._client = client
        self._db = db
        self._sites = sites
        self._shards = shards
        self._context: contextvars.Context | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._next = 0
        self._scan: asyncio.Task[None] | None = None
        self._look_again = False
        self._busy: dict[int, asyncio.Task[None]] = {}

    def start(self) -> None:
        self._context = contextvars.copy_context()
        self._db.on_job = self.notice
        self._wake()

    async def stop(self) -> None:
        self._context = None
        if self._timer:
            self._timer.cancel()
        tasks = [task for task in (self._scan, *self._busy.values()) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def notice(self, due: int) -> None:
        """Call this when a job was scheduled, so that the worker wakes in time for it."""
        if self._scan is not None or due <= channels.now():
            self._wake()
        elif due < self._next:
            self._sleep_until(due)

    def _wake(self) -> None:
        self._look_again = True
        if self._scan is None and self._context is not None:
            self._scan = asyncio.create_task(self._start_due_jobs(), context=self._context.copy())

    def _sleep_until(self, due: int) -> None:
        if self._timer:
            self._timer.cancel()
        self._next = due
        delay = due - discord.utils.utcnow().timestamp()
        self._timer = asyncio.get_running_loop().call_later(max(0, delay), self._wake)

    async def _start_due_jobs(self) -> None:
        try:
            while self._look_again:
                self._look_again = False
                jobs = await self._db.next_jobs(BATCH, list(self._busy), self._shards)
                now = channels.now()
                by_lane = defaultdict(list)
                for job in jobs:
                    if job.due <= now:
                        by_lane[job.lane].append(job)
                # Each club has a task of its own, so one whose channel hangs holds up no other.
                for lane, due in by_lane.items():
                    self._busy[lane] = asyncio.create_task(self._serve(lane, due))
                self._look_again |= len(jobs) == BATCH and jobs[-1].due <= now
                self._sleep_until(min([now + LONGEST_SLEEP, *(job.due for job in jobs if job.due > now)]))
        except Exception:
            log.exception("can't read the jobs")
            self._sleep_until(channels.now() + RETRY)
        finally:
            self._scan = None

    async def _serve(self, lane: int, jobs: list[Job[Work]]) -> None:
        try:
            for job in jobs:
                await self._work(job)
        except Exception as error:
            # Not even the failure could be stored. Pause, or the job would run again at once.
            log.error("club %s: can't update its jobs: %s", abs(lane), error)
            asyncio.get_running_loop().call_later(RETRY, self._free, lane)
        else:
            self._free(lane)

    def _free(self, lane: int) -> None:
        del self._busy[lane]
        self._wake()

    async def _work(self, job: Job[Work]) -> None:
        actor = await operator(self._db, job.club, discord.utils.utcnow())
        if actor is None:
            return
        if isinstance(job.work, Unreadable):
            if await job_attempts.park(actor, job):
                log.error(
                    "club %s: job %s can't be read, and is set aside: %s", job.club, job.id, job.work.cause
                )
            return
        if not await job_attempts.begin(actor, job):
            return
        try:
            with speaking(actor.club.language):
                await DOERS[type(job.work)](self._client, replace(actor, sites=self._sites), job)
        except UserError as error:
            log.info("club %s: %s is no longer needed: %s", job.club, job.work.stored_name, error)
        except Blocked as blocked:
            if not job.attempts:
                log.warning("club %s: %s waits: %s", job.club, job.work.stored_name, blocked)
            await job_attempts.hold(actor, job, blocked.until)
            return
        except Exception as error:
            expected = isinstance(error, discord.HTTPException | OSError)
            log.warning(
                "club %s: %s failed: %s", job.club, job.work.stored_name, error, exc_info=not expected
            )
            return
        await job_attempts.finish(actor, job)
