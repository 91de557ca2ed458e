"""What a worker keeps from a preview for its Apply. Any other process keeps nothing."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")

_kept: dict[str, tuple[object, Any]] | None = None


def enable() -> None:
    global _kept
    _kept = {}


async def reused(name: str, inputs: object, work: Callable[[], Awaitable[T]]) -> T:
    """What the work gave last time, if its inputs were equal then. Only the last result of each name is kept."""
    if _kept is None:
        return await work()
    if name in _kept and _kept[name][0] == inputs:
        return cast(T, _kept[name][1])
    # The old result must not take up memory beside the new one.
    _kept.pop(name, None)
    _kept[name] = inputs, (result := await work())
    return result


def anything() -> bool:
    return bool(_kept)


def drop() -> None:
    if _kept:
        _kept.clear()
