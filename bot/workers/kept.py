"""What a preview keeps for its Apply, in a process that serves one club at a time. The bot's own keeps nothing."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

T = TypeVar("T")

_kept: dict[str, tuple[object, Any]] | None = None
_dropped: list[object] = []


@contextmanager
def keeping() -> Iterator[None]:
    global _kept
    _kept = {}
    try:
        yield
    finally:
        _kept = None
        free_dropped()


async def reused(name: str, inputs: object, work: Callable[[], Awaitable[T]]) -> T:
    """What the work gave last time, if its inputs were equal then. Only the last result of each name is kept."""
    if _kept is None:
        return await work()
    if name in _kept and _kept[name][0] == inputs:
        _kept[name] = _kept.pop(name)  # The one that was used last stands last.
        return cast(T, _kept[name][1])
    # The old result must not take up memory beside the new one.
    _kept.pop(name, None)
    free_dropped()
    _kept[name] = inputs, (result := await work())
    return result


def drop_unless(name: str, may_fit: Callable[[Any], bool]) -> None:
    """Free a result early, if a part of its inputs shows that it won't be used."""
    if _kept and name in _kept and not may_fit(_kept[name][0]):
        del _kept[name]


def anything() -> bool:
    return bool(_kept)


def drop() -> None:
    """Nothing is reused any more.

    The caller still works with the last result. Freeing it takes a while, so that waits until the answer is sent.
    """
    if _kept:
        _, (_, last) = _kept.popitem()
        _dropped.append(last)
        _kept.clear()


def free_dropped() -> None:
    _dropped.clear()
