"""Work that goes from one club to the next."""

from collections.abc import Awaitable, Callable, Iterable

from bot.store import Database, Unusable


async def for_each(db: Database, clubs: Iterable[int], work: Callable[[int], Awaitable[object]]) -> None:
    """A club that fails holds up no other. The first failure is raised at the end, unless the log has it."""
    failures = []
    for club in clubs:
        try:
            async with db.in_passing(club):
                await work(club)
        except Unusable:
            pass
        except Exception as error:
            failures.append(error)
    if failures:
        raise failures[0]
