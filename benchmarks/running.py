"""The bot in a process of its own: its stalls, its response times and its memory."""

import asyncio
import signal
import sqlite3
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.club import CLUB, BigClub
from benchmarks.figures import Figure
from benchmarks.loopback import ORGANISER, Exchange, Loopback, user
from bot.club.transfer.imports import MAX_UPLOAD
from bot.config import load

EMPTY = CLUB + 1
OTHERS = list(range(CLUB + 2, CLUB + 52))
SETTLE_SECONDS = 4
"""discord.py waits two seconds for further servers before it is ready."""


class _Running(NamedTuple):
    discord: Loopback
    process: asyncio.subprocess.Process

    async def stall(self) -> float:
        assert self.process.stdout
        self.process.send_signal(signal.SIGUSR1)
        while not (line := await self.process.stdout.readline()).startswith(b"stall"):
            assert line, "the bot has ended"
        return float(line.split()[1]) * 1000

    def megabytes(self, kind: str = "VmRSS") -> float:
        return (
            int(Path(f"/proc/{self.process.pid}/status").read_text().split(f"{kind}:")[1].split()[0]) / 1024
        )


def _upload(club: BigClub) -> Path:
    """As much of the club's file as Discord users may upload."""
    (file := club.folder / "upload.csv").write_bytes(club.file.read_bytes()[:MAX_UPLOAD].rpartition(b"\n")[0])
    return file


@asynccontextmanager
async def started(club: BigClub, config: Path | None, guilds: list[int]) -> AsyncIterator[_Running]:
    async with Loopback(guilds, _upload(club)) as discord:
        arguments = ["run", "--config", str(config)] if config else []
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            "benchmarks.probed",
            discord.address,
            *arguments,
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            await asyncio.wait_for(discord.connected.wait(), 60)
            await asyncio.sleep(SETTLE_SECONDS)
            # The day's backup is made at the start.
            while config and not list(config.parent.glob("data/backups/*.sqlite3")):
                await asyncio.sleep(0.5)
            yield _Running(discord, process)
        finally:
            process.kill()
            await process.wait()


async def memory(club: BigClub) -> AsyncIterator[Figure]:
    sizes = []
    for guilds in ([CLUB], list(range(CLUB, CLUB + 10_000))):
        async with started(club, club.copy(), guilds) as bot:
            sizes.append(bot.megabytes())
    async with started(club, None, [CLUB]) as alone:
        yield Figure("idle memory", sizes[0], "MB", alone.megabytes(), 2)
    yield Figure("idle memory in 10,000 servers", sizes[1], "MB")
    yield Figure("database file", load(club.copy()).database.stat().st_size / 2**20, "MB")


async def stalls(club: BigClub) -> AsyncIterator[Figure]:
    works: dict[str, tuple[int, str, dict[str, str | int | Path]]] = {
        "the first chart": (CLUB, "profile", {"player": "0001p"}),
        "a later chart": (CLUB, "profile", {"player": "0002p"}),
        "an import": (EMPTY, "data import", {"file": _upload(club)}),
        "a replay": (CLUB, "game void", {"game": 1}),
        "a comparison": (CLUB, "league compare", {}),
    }
    async with started(club, club.copy(), [CLUB, EMPTY]) as bot:
        for work, (guild, command, options) in works.items():
            await bot.stall()
            start = time.perf_counter()
            exchange = await bot.discord.slash(guild, ORGANISER, command, **options)
            if work in ("an import", "a replay"):
                exchange = await bot.discord.apply(exchange)
            await exchange.answer
            note = f"(all of it: {time.perf_counter() - start:.1f} s; peak {bot.megabytes('VmHWM'):.0f} MB)"
            await asyncio.sleep(1)
            yield Figure(f"longest stall: {work}", await bot.stall(), "ms", target=100, note=note)


async def _reports(discord: Loopback, first: int) -> list[Exchange]:
    return [
        await discord.slash(guild, member, "report", opponent=user(member + 1), result="lost")
        for member in range(first, first + 8, 2)
        for guild in OTHERS
    ]


async def _write_locked(file: Path) -> None:
    with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as connection:
        while True:
            try:
                connection.executescript("BEGIN IMMEDIATE; ROLLBACK")
            except sqlite3.OperationalError:
                return
            await asyncio.sleep(0.05)


async def burst(club: BigClub) -> AsyncIterator[Figure]:
    """Once while the import reads and rates, and once while it holds the write lock."""
    config = club.copy()
    file = load(config).database
    async with started(club, config, [EMPTY, *OTHERS]) as bot:
        preview = await bot.discord.slash(EMPTY, ORGANISER, "data import", file=_upload(club))
        await asyncio.sleep(0.3)
        bursts = {"reading": await _reports(bot.discord, 100)}
        await asyncio.gather(preview.answer, *(one.answer for one in bursts["reading"]))
        await asyncio.sleep(3)
        done = await bot.discord.apply(preview)
        await _write_locked(file)
        bursts["saving"] = await _reports(bot.discord, 200)
        await asyncio.gather(done.answer, *(one.answer for one in bursts["saving"]))
    with closing(sqlite3.connect(file)) as connection:
        sql = "SELECT count(*) FROM games WHERE club >= ? AND status = 'counted'"
        (stored,) = connection.execute(sql, OTHERS[:1]).fetchone()
    for phase, exchanges in bursts.items():
        slowest = max(one.first or 0 for one in exchanges)
        yield Figure(f"200 reports, import {phase}", slowest, "s", target=1, note="(slowest first response)")
    yield Figure("reports lost or doubled", abs(400 - stored), "", target=0)
