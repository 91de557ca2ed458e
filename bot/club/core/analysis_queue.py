"""Lets one analysis of chess games run at a time, for all clubs together.

The queue is in memory. When the bot stops, whoever is in it is told to ask again.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from bot.locales import Text
from bot.model.errors import UserError

MOST_REQUESTS = 10
REMINDER_SECONDS = 10
FAREWELL_SECONDS = 3
_STOPPING = Text("I'm shutting down, so I can't analyse this now. Run `/strength` again when I'm back.")


class _Request(NamedTuple):
    task: asyncio.Task[Any]
    scope: asyncio.Timeout
    """It has no deadline. Giving it one ends the request."""


class AnalysisQueue:
    def __init__(self, engine: Path | None = None) -> None:
        self.engine = engine
        """Where the host's config says that Stockfish is."""
        self._requests: dict[int, _Request] = {}
        self._line: list[asyncio.Event] = []
        """The first is being served. Each is set when the line moves."""
        self._closed = False

    @asynccontextmanager
    async def request(self, user: int) -> AsyncIterator[None]:
        """Hold one of the places while the games are fetched, wait for their turn and are analysed."""
        if self._closed:
            raise UserError(_STOPPING)
        if user in self._requests:
            raise UserError("I'm still working on your last `/strength`. Wait for its answer first.")
        if len(self._requests) >= MOST_REQUESTS:
            raise UserError(
                "{count} analyses are in line already, which is all that I take. Try again in a few minutes.",
                count=MOST_REQUESTS,
            )
        task, scope = asyncio.current_task(), asyncio.timeout(None)
        assert task is not None
        self._requests[user] = _Request(task, scope)
        try:
            async with scope:
                yield
        except TimeoutError:
            if scope.expired():
                raise UserError(_STOPPING) from None
            raise
        finally:
            del self._requests[user]

    @asynccontextmanager
    async def turn(self, progress: Callable[[Text], Awaitable[None]]) -> AsyncIterator[None]:
        """Wait until those who came earlier are done, and say the place in line meanwhile."""
        self._line.append(moved := asyncio.Event())
        try:
            while place := self._line.index(moved):
                moved.clear()
                await progress(
                    Text("I analyse for one member at a time. You are number {place} in line …", place=place)
                )
                # A message is dropped if it follows another too closely, so the place is said again.
                with suppress(TimeoutError):
                    async with asyncio.timeout(REMINDER_SECONDS):
                        await moved.wait()
            yield
        finally:
            self._line.remove(moved)
            for waiting in self._line:
                waiting.set()

    async def close(self) -> None:
        """End every request, and leave a moment for its member to be told."""
        if self._closed:
            return
        self._closed, requests = True, list(self._requests.values())
        for request in requests:
            request.scope.reschedule(0)
        if requests:
            await asyncio.wait([request.task for request in requests], timeout=FAREWELL_SECONDS)
