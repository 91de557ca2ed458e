"""Keeps the files of the clubs that were used last open, and never more than a process may have."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.model import allocator
from bot.store.files.file import File

log = logging.getLogger(__name__)

F = TypeVar("F", bound=File)

MOST = 32
"""An open file takes 2 to 3 MB, and up to nine descriptors. One more club waits for its turn."""
KEPT = 28
"""Beyond these, a file is closed as soon as it is idle."""
IDLE_SECONDS = 2
"""Opening a file takes only a few milliseconds, so it needn't outlast more than the steps of one command."""
RUSH = 16
"""Once so many fewer files are open, their memory goes back to the system, for a worker may need it."""


@dataclass(slots=True)
class _Entry(Generic[F]):
    file: F
    users: int = 0
    has_place: bool = False
    door: asyncio.Lock = field(default_factory=asyncio.Lock)


class OpenFiles(Generic[F]):
    def __init__(self, make: Callable[[int], F], resting: int) -> None:
        """`resting` files stay open however long they are idle."""
        self._make = make
        self._resting = resting
        self._entries: dict[int, _Entry[F]] = {}
        self._idle: dict[int, float] = {}
        """Since when, from the longest."""
        self._places = asyncio.Semaphore(MOST)
        self._closing: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False
        self._crest = 0
        """The most files that were open since memory was last given back."""

    @asynccontextmanager
    async def using(self, club: int, in_passing: bool = False) -> AsyncIterator[F]:
        """A file that is opened `in_passing` is closed again, so that a round of all clubs pushes out none."""
        if self._closed:
            raise sqlite3.OperationalError("the database is closed")
        in_passing &= club not in self._entries
        entry = self._entries.get(club) or self._entries.setdefault(club, _Entry(self._make(club)))
        entry.users += 1
        self._idle.pop(club, None)
        try:
            if not entry.has_place:
                self._crest = max(self._crest, len(self._entries))
                self._trim()
                async with entry.door:
                    entry.has_place = entry.has_place or await self._places.acquire()
            yield entry.file
        finally:
            entry.users -= 1
            if not entry.users and not self._closed:
                self._idle[club] = asyncio.get_running_loop().time()
                if in_passing or not entry.has_place:
                    self._close(club)
                self._trim()

    def idle(self) -> list[int]:
        return list(self._idle)

    def let_go(self, clubs: Iterable[int]) -> None:
        """Close those of these files that are idle."""
        for club in clubs:
            if club in self._idle:
                self._close(club)

    async def close(self) -> None:
        self._closed = True
        if self._timer:
            self._timer.cancel()
        for club in list(self._entries):
            self._close(club)
        if self._closing:
            await asyncio.wait(self._closing)

    def _trim(self) -> None:
        while self._idle and len(self._entries) > KEPT:
            self._close(next(iter(self._idle)))
        if self._timer is None and len(self._idle) > self._resting:
            self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._rest)

    def _rest(self) -> None:
        self._timer = None
        limit = asyncio.get_running_loop().time() - IDLE_SECONDS
        for club, since in list(self._idle.items()):
            if since <= limit and len(self._idle) > self._resting:
                self._close(club)
        self._trim()

    def _close(self, club: int) -> None:
        """Closing writes the file's log back, for which no other club should wait."""
        self._idle.pop(club, None)
        self._closing.add(task := asyncio.create_task(self._give_up(self._entries.pop(club))))
        task.add_done_callback(self._closing.discard)

    async def _give_up(self, entry: _Entry[F]) -> None:
        try:
            await entry.file.close()
        except sqlite3.Error as error:
            log.warning("can't close %s: %s", entry.file.path, error)
        finally:
            if entry.has_place:
                self._places.release()
        if not self._closed and len(self._entries) + len(self._closing) + RUSH <= self._crest:
            self._crest = len(self._entries) + len(self._closing)
            await asyncio.to_thread(allocator.give_back)
