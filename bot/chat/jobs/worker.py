"""The one loop that works off jobs. Between jobs it is a timer, not a sleeping task."""

import asyncio
import contextvars
import logging
from collections import defaultdict
from dataclasses import replace

import discord

from bot.chat.jobs.agenda import Agenda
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
from bot.store import Database, Unusable

log = logging.getLogger(__name__)

BATCH = 200
LOOKS = 4
"""So many clubs' jobs are read at once. It keeps room for commands when all clubs fall due together."""
LONGEST_SLEEP = 3600
"""The worker looks at the files this often, because the command line adds jobs too and can't wake it."""


class Worker:
    def __init__(self, client: discord.Client, db: Database, sites: Sites, shards: Shards) -> None:
        self._client = client
        self._db = db
        self._sites = sites
        self._shards = shards
        self._context: contextvars.Context | None = None
        self._agenda = Agenda()
        self._timer: asyncio.TimerHandle | None = None
        self._survey_timer: asyncio.TimerHandle | None = None
        self._survey: asyncio.Task[None] | None = None
        self._looks: dict[int, asyncio.Task[None]] = {}
        self._look_again: set[int] = set()
        self._busy: dict[int, asyncio.Task[None]] = {}

    def start(self) -> None:
        self._context = contextvars.copy_context()
        self._db.on_job = self.notice
        self._begin_survey()

    async def stop(self) -> None:
        self._context = None
        for timer in filter(None, (self._timer, self._survey_timer)):
            timer.cancel()
        tasks = [task for task in (self._survey, *self._looks.values(), *self._busy.values()) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def notice(self, club: int, due: int) -> None:
        """Call this when a job was scheduled, so that the worker wakes in time for it."""
        if self._shards.serves(club) and self._agenda.lower(club, due):
            self._wake()

    def _begin_survey(self) -> None:
        if self._survey_timer:
            self._survey_timer.cancel()
        if self._survey is None and self._context is not None:
            self._survey = asyncio.create_task(self._take_survey(), context=self._context.copy())

    async def _take_survey(self) -> None:
        pause = LONGEST_SLEEP
        try:
            await self._db.survey(self._shards)
        except Exception:
            log.exception("can't read the jobs")
            pause = RETRY
        self._survey = None
        self._survey_timer = asyncio.get_running_loop().call_later(pause, self._begin_survey)
        # The clock may have jumped past the timer.
        self._wake()

    def _wake(self) -> None:
        if self._context is None:
            return
        if self._timer:
            self._timer.cancel()
        while len(self._looks) < LOOKS and (club := self._agenda.take(channels.now())) is not None:
            if club in self._looks:
                self._look_again.add(club)
            else:
                self._looks[club] = asyncio.create_task(self._look(club), context=self._context.copy())
        if len(self._looks) < LOOKS and (due := self._agenda.first_due()) is not None:
            delay = max(0, due - discord.utils.utcnow().timestamp())
            self._timer = asyncio.get_running_loop().call_later(delay, self._wake, context=self._context)

    async def _look(self, club: int) -> None:
        """Start the club's due jobs, and put it down for the next. A busy lane does that when it is free."""
        now, busy = channels.now(), [lane for lane in (club, -club) if lane in self._busy]
        try:
            jobs = await self._db.next_jobs(club, BATCH, busy, now)
        except Exception as error:
            if not isinstance(error, Unusable):
                log.exception("club %s: can't read the jobs", club)
            self._agenda.lower(club, channels.now() + RETRY)
        else:
            by_lane = defaultdict(list)
            for job in jobs:
                if job.due <= now:
                    by_lane[job.lane].append(job)
            # Each club has a task of its own, so one whose channel hangs holds up no other.
            for lane, due in by_lane.items():
                self._busy[lane] = asyncio.create_task(self._serve(lane, due))
            if later := [job.due for job in jobs if job.due > now]:
                self._agenda.lower(club, later[0])
            elif len(jobs) == BATCH:
                self._look_again.add(club)
        del self._looks[club]
        if club in self._look_again:
            self._look_again.remove(club)
            self._agenda.lower(club, 0)
        self._wake()

    async def _serve(self, lane: int, jobs: list[Job[Work]]) -> None:
        try:
            for job in jobs:
                await self._work(job)
        except Exception as error:
            # Not even the failure could be stored. Pause, or the job would run again at once.
            log.error("club %s: can't update its jobs: %s", abs(lane), error)
            asyncio.get_running_loop().call_later(RETRY, self._free, lane)
        else:
            if (club := abs(lane)) in self._looks:
                self._free(lane)
            else:
                # This task looks for what follows itself, which saves starting another.
                self._looks[club] = self._busy.pop(lane)
                await self._look(club)

    def _free(self, lane: int) -> None:
        del self._busy[lane]
        self.notice(abs(lane), 0)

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
        except Unusable:
            raise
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
