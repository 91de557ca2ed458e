"""A few workers for all clubs together. They start when they are needed, and end when they are not."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from enum import Enum
from typing import Any, NamedTuple

from bot.workers.process import Answers, BrokeOff, Process
from bot.workers.wire import Task

SIZE = 3
PER_LANE = 2
"""It is below the size, so that a lane never waits for the other to empty."""
IDLE_SECONDS = 30
KEEPING_SECONDS = 10 * 60
"""So long a preview's work waits for its Apply, unless another club needs the worker."""
STUDY_SECONDS = 12 * 60
"""So long a study may have its worker. The wait in line doesn't count."""


class TooLong(Exception):
    """A study was ended at its time limit."""


class Lane(Enum):
    WORK = "work"
    """Changes and look-ups, which take seconds."""
    STUDY = "study"
    """What may take many minutes, such as a comparison."""


class _Key(NamedTuple):
    club: int
    lane: Lane


class _Waiting(NamedTuple):
    key: _Key
    admitted: asyncio.Future[None]


class _Resting(NamedTuple):
    process: Process
    keeps_for: _Key | None
    timer: asyncio.TimerHandle


class Pool:
    """A club has one worker at most in each lane. Once served, it stands behind all clubs that wait."""

    def __init__(self) -> None:
        self._line: list[_Waiting] = []
        self._served: set[_Key] = set()
        self._busy: set[Process] = set()
        self._resting: list[_Resting] = []
        self._ending: set[asyncio.Future[None]] = set()
        self._closed = False

    async def run(
        self, club: int, lane: Lane, task: Task, answers: Answers, waits: Callable[[], Awaitable[None]]
    ) -> Any:
        """Return or raise what the task does. `waits` is called if it can't begin at once."""
        key = _Key(club, lane)
        async with self._turn(key, waits):
            self._busy.add(process := self._take(key))
            limit = asyncio.timeout(STUDY_SECONDS if lane is Lane.STUDY else None)
            try:
                async with limit:
                    outcome = await process.do(task, answers)
            except BaseException as error:
                self._end(process)
                if isinstance(error, TimeoutError) and limit.expired():
                    raise TooLong from None
                raise
            finally:
                self._busy.remove(process)
            if self._closed or (outcome.bloated and not outcome.keeps):
                self._end(process)
            else:
                self._rest(process, key if outcome.keeps else None)
        return outcome.result()

    async def close(self) -> None:
        """Kill all workers. What they hadn't committed is undone."""
        self._closed = True
        for process in self._busy:
            process.kill()
        while self._resting:
            self._end(self._wake(self._resting[0]))
        await asyncio.gather(*self._ending)

    @asynccontextmanager
    async def _turn(self, key: _Key, waits: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
        self._line.append(me := _Waiting(key, asyncio.get_running_loop().create_future()))
        try:
            self._admit()
            if not me.admitted.done():
                await waits()
                await asyncio.shield(me.admitted)
            yield
        finally:
            if me.admitted.done():
                self._served.remove(key)
                self._line.sort(key=lambda one: one.key == key)
            else:
                self._line.remove(me)
            self._admit()

    def _admit(self) -> None:
        for one in list(self._line):
            lanes = Counter(key.lane for key in self._served)
            if one.key not in self._served and lanes.total() < SIZE and lanes[one.key.lane] < PER_LANE:
                self._line.remove(one)
                self._served.add(one.key)
                one.admitted.set_result(None)

    def _take(self, key: _Key) -> Process:
        if self._closed:
            raise BrokeOff("the bot is shutting down")
        for dead in [one for one in self._resting if not one.process.alive]:
            self._end(self._wake(dead))
        for wanted in (key, None):
            if found := next((one for one in self._resting if one.keeps_for == wanted), None):
                return self._wake(found)
        if len(self._busy) + len(self._resting) >= SIZE:
            self._end(self._wake(self._resting[0]))
        return Process()

    def _rest(self, process: Process, keeps_for: _Key | None) -> None:
        seconds = KEEPING_SECONDS if keeps_for else IDLE_SECONDS
        timer = asyncio.get_running_loop().call_later(seconds, lambda: self._end(self._wake(resting)))
        resting: _Resting = _Resting(process, keeps_for, timer)
        self._resting.append(resting)

    def _wake(self, resting: _Resting) -> Process:
        self._resting.remove(resting)
        resting.timer.cancel()
        return resting.process

    def _end(self, process: Process) -> None:
        process.kill()
        self._ending.add(ending := asyncio.get_running_loop().run_in_executor(None, process.reap))
        ending.add_done_callback(self._ending.discard)
