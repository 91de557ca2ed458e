"""Work that leaves the event loop."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
FEW = 200


async def aside(work: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
    return await asyncio.to_thread(work, *arguments, **options)


async def compute(size: int, work: Callable[[], T]) -> T:
    """Run the work in a thread, unless it is about so few games that the thread would cost more."""
    return work() if size < FEW else await aside(work)
