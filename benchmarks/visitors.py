"""Visitors who each load one page after another. It takes their number and the pages' addresses.

It prints a line once each has had a page, and the number of pages when its standard input closes.
"""

import asyncio
import itertools
import sys

import aiohttp


async def _visit(count: int, pages: list[str]) -> None:
    turns, loaded = itertools.cycle(pages), 0

    async def load() -> None:
        nonlocal loaded
        async with session.get(next(turns), raise_for_status=True) as answer:
            await answer.read()
        loaded += 1

    async def stay() -> None:
        while True:
            await load()

    async with aiohttp.ClientSession() as session, asyncio.TaskGroup() as group:
        await asyncio.gather(*(load() for _ in range(count)))
        staying, loaded = [group.create_task(stay()) for _ in range(count)], 0
        print("busy", flush=True)
        await asyncio.to_thread(sys.stdin.read)
        for visitor in staying:
            visitor.cancel()
    print(loaded)


if __name__ == "__main__":
    asyncio.run(_visit(int(sys.argv[1]), sys.argv[2:]))
