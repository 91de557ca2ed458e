"""The memory of an idle bot, with any process that it has started."""

from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks import processes
from benchmarks.club import CLUB, BigClub, new_config
from benchmarks.figures import Figure
from benchmarks.running import started


async def _idle(config: Path | None, servers: int = 1) -> float:
    async with started(config, list(range(CLUB, CLUB + servers))) as bot:
        await bot.rested()
        return processes.resident(bot.pid)


async def memory(club: BigClub) -> AsyncIterator[Figure]:
    yield Figure("idle memory", await _idle(club.copy()), "MB", await _idle(None), 2)
    yield Figure(
        "idle memory in 10,000 servers", await _idle(new_config(club.folder / "empty"), 10_000), "MB"
    )
    files = (club.folder / "original" / "data").rglob("*.sqlite3")
    yield Figure("database files", sum(file.stat().st_size for file in files) / 2**20, "MB")
