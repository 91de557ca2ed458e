"""Bounds the analyses of chess games that are under way. They wait for their turn in the workers' line.

They are only in memory. When the bot stops, whoever waits for one is told to ask again.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from bot.locales import Text
from bot.model.errors import UserError

MOST_REQUESTS = 10
"""For each club, so that none can take another's places."""
FAREWELL_SECONDS = 3
_STOPPING = Text("I'm shutting down, so I can't analyse this now. Run `/strength` again when I'm back.")


class _Request(NamedTuple):
    club: int
    task: asyncio.Task[Any]
    scope: asyncio.Timeout
    """It has no deadline. Giving it one ends the request."""


class AnalysisQueue:
    def __init__(self, engine: Path | None = None) -> None:
        self.engine = engine
        """Where the host's config says that Stockfish is."""
        self._requests: dict[int, _Request] = {}
        self._closed = False

    @asynccontextmanager
    async def request(self, club: int, user: int) -> AsyncIterator[None]:
        """Hold one of the places while the games are fetched, wait for their turn and are analysed."""
        if self._closed:
            raise UserError(_STOPPING)
        if user in self._requests:
            raise UserError("I'm still working on your last `/strength`. Wait for its answer first.")
        if sum(one.club == club for one in self._requests.values()) >= MOST_REQUESTS:
            raise UserError(
                "{count} analyses are in line already, which is all that I take. Try again in a few minutes.",
                count=MOST_REQUESTS,
            )
        task, scope = asyncio.current_task(), asyncio.timeout(None)
        assert task is not None
        self._requests[user] = _Request(club, task, scope)
        try:
            async with scope:
                yield
        except TimeoutError:
            if scope.expired():
                raise UserError(_STOPPING) from None
            raise
        finally:
            del self._requests[user]

    async def close(self) -> None:
        """End every request, and leave a moment for its member to be told."""
        if self._closed:
            return
        self._closed, requests = True, list(self._requests.values())
        for request in requests:
            request.scope.reschedule(0)
        if requests:
            await asyncio.wait([request.task for request in requests], timeout=FAREWELL_SECONDS)
