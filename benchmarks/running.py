"""The bot in a process of its own, against the loopback."""

import asyncio
import gc
import itertools
import signal
import sqlite3
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from benchmarks import processes
from benchmarks.club import Upload
from benchmarks.loopback import ORGANISERS, Exchange, Failed, Json, Loopback, user
from bot.config import load
from bot.store import layout

SETTLE_SECONDS = 3
"""discord.py waits two seconds for further servers before it is ready."""
PATIENCE = 15 * 60
"""Discord's, for an answer."""


class Running:
    def __init__(self, discord: Loopback, process: asyncio.subprocess.Process, config: Path | None) -> None:
        self.discord, self.process, self.pid = discord, process, process.pid
        self._host = load(config).database if config else Path()
        self._organisers = itertools.cycle(ORGANISERS)

    def file(self, club: int) -> Path:
        return layout.club_file(self._host, club)

    def backups(self) -> list[Path]:
        return list(self._host.parent.glob("backups/*.sqlite3"))

    async def backed_up(self) -> None:
        async with asyncio.timeout(PATIENCE):
            while not self.backups():
                await asyncio.sleep(0.05)

    async def stall(self) -> float:
        """The longest since the last call, in milliseconds."""
        assert self.process.stdout
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGUSR1)
        while not (line := await self.process.stdout.readline()).startswith(b"stall"):
            if not line:
                raise Failed("the bot has ended")
        return float(line.split()[1]) * 1000

    async def rested(self) -> None:
        """Wait until the workers have ended, but no longer than one that keeps nothing stays."""
        for _ in range(40):
            await asyncio.sleep(1)
            if processes.family(self.pid) == [self.pid]:
                return

    async def count(self, club: int, rows: str = "games WHERE status = 'counted'") -> int:
        """What is committed to a club's file."""

        def read() -> int:
            with closing(sqlite3.connect(f"{self.file(club).as_uri()}?mode=ro", uri=True)) as connection:
                return int(connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])

        return await asyncio.to_thread(read) if self.file(club).exists() else 0

    async def ask(self, club: int, command: str, **values: str | int | Json | Path) -> Exchange:
        """Organisers take turns, since each may ask for only so much heavy work."""
        return await self.discord.slash(club, next(self._organisers), command, **values)

    async def report(self, club: int, loser: int, winner: int) -> Exchange:
        """One's own loss counts at once, so the answer follows the commit of the game and its ratings."""
        return await self.discord.slash(club, loser, "report", opponent=user(winner), result="lost")

    async def agree(self, preview: Exchange, label: str = "Apply") -> float:
        """The seconds of the preview and of Apply together."""
        async with asyncio.timeout(PATIENCE):
            await (applied := await self.discord.apply(preview, label)).answer
        return preview.took + applied.took

    async def import_(self, club: int, upload: Upload) -> float:
        before = await self.count(club)
        took = await self.agree(await self.ask(club, "data import", file=upload.file))
        if (added := await self.count(club) - before) != upload.games:
            raise Failed(f"{added} of {upload.games} games were imported")
        return took


@asynccontextmanager
async def started(config: Path | None, guilds: list[int], cap: int | None = None) -> AsyncIterator[Running]:
    """Without a config, it is discord.py alone. `cap` limits the address space of each process, in megabytes."""
    # This process holds the stopwatch, so its own collector mustn't stall it with what earlier work has left.
    gc.collect()
    gc.freeze()
    async with Loopback(guilds) as discord:
        command = [sys.executable, "-m", "benchmarks.probed", discord.address]
        command += ["run", "--config", str(config)] if config else []
        limited = ["sh", "-c", f'ulimit -v {cap * 1024} && exec "$@"', "sh"] if cap else []
        has_clubs = config is not None and any(config.parent.glob("data/clubs/*"))
        process = await asyncio.create_subprocess_exec(*limited, *command, stdout=asyncio.subprocess.PIPE)
        try:
            await asyncio.wait_for(discord.connected.wait(), 60)
            await asyncio.sleep(SETTLE_SECONDS)
            bot = Running(discord, process, config)
            if has_clubs:
                # The day's backup is made at the start.
                await bot.backed_up()
            yield bot
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
            gc.unfreeze()
