"""Work that goes from one club to the next."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable

from bot.store import Database, Unusable

AT_ONCE = 4
"""More than there are workers, each of which may keep one club waiting."""


async def for_each(db: Database, clubs: Iterable[int], work: Callable[[int], Awaitable[object]]) -> None:
    """A club that waits or fails holds up no other. The first failure that the log lacks is raised at the end."""
    failures: list[Exception] = []
    left = deque(clubs)

    async def go_round() -> None:
        while left:
            try:
                async with db.in_passing(club := left.popleft()):
                    await work(club)
            except Unusable:
                pass
            except Exception as error:
                failures.append(error)

    await asyncio.gather(*(go_round() for _ in range(min(AT_ONCE, len(left)))))
    if failures:
        raise failures[0]
