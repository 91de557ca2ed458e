"""Looks at the processes that a test has started, through Linux's /proc."""

import asyncio
from contextlib import suppress
from pathlib import Path

_GONE = (FileNotFoundError, ProcessLookupError)


def is_running(pid):
    """A killed process holds its files until its last thread has ended."""
    try:
        stats = [(task / "stat").read_text() for task in Path(f"/proc/{pid}/task").iterdir()]
    except _GONE:
        return Path(f"/proc/{pid}").exists()
    return any(stat.rpartition(") ")[2][0] not in "ZX" for stat in stats)


def workers_of(pid, named=b"bot.workers"):
    found = []
    for task in Path(f"/proc/{pid}/task").iterdir():
        with suppress(*_GONE):
            children = (task / "children").read_text().split()
            found += [int(one) for one in children if named in Path(f"/proc/{one}/cmdline").read_bytes()]
    return found


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)
