"""Heavy work in the large club, through Discord. Each checks that it succeeded, and returns its seconds."""

import asyncio
import itertools
import signal
import time
from collections.abc import Awaitable, Callable

from benchmarks.club import CLUB, BigClub
from benchmarks.loopback import Failed
from benchmarks.running import Running
from benchmarks.strength import GAME

EMPTY = range(CLUB + 1000, CLUB + 1100)
"""Each import fills another of these clubs."""


class Works:
    def __init__(self, bot: Running, club: BigClub) -> None:
        self._bot, self._upload = bot, club.upload()
        self._pgn = club.folder / "game.pgn"
        self._pgn.write_text(GAME)
        self._empty, self._voids = iter(EMPTY), itertools.cycle([True, False])
        self._forgettable = iter(sorted({one for one, _, _ in club.games[:2000]}, reverse=True))

    async def backup(self) -> float:
        for file in self._bot.backups():
            await asyncio.to_thread(file.unlink)
        start = time.perf_counter()
        while not self._bot.backups():
            # The upkeep ignores this while it is at work.
            self._bot.process.send_signal(signal.SIGUSR2)
            await asyncio.sleep(0.2)
        return time.perf_counter() - start

    async def void(self) -> float:
        """A restore costs the same, and makes the next void possible."""
        voids = next(self._voids)
        took = await self._bot.agree(
            await self._bot.ask(CLUB, "game void" if voids else "game restore", game=1)
        )
        if await self._bot.count(CLUB, "games WHERE number = 1 AND status = 'counted'") == voids:
            raise Failed("the oldest game is as it was")
        return took

    async def compare(self) -> float:
        await (asked := await self._bot.ask(CLUB, "league compare")).shows("Which system fits")
        return asked.took

    async def analyse(self) -> float:
        await (asked := await self._bot.ask(CLUB, "strength", file=self._pgn)).shows("ccuracy")
        return asked.took

    async def export(self) -> float:
        await (asked := await self._bot.ask(CLUB, "data export", format="csv")).shows("'filename'")
        return asked.took

    async def forget(self) -> float:
        """It ends when the club's file has been rewritten."""
        name = f"{next(self._forgettable):04}p"
        preview = await self._bot.ask(CLUB, "player forget", player=name)
        await self._bot.agree(preview, "Forget for good")
        if await self._bot.count(CLUB, f"players WHERE name = '{name}'"):
            raise Failed(f"{name} isn't forgotten")
        while await self._bot.count(CLUB, "jobs WHERE kind = 'scrub' AND subject = 0"):
            await asyncio.sleep(0.1)
        return time.perf_counter() - preview.sent

    async def import_(self) -> float:
        return await self._bot.import_(next(self._empty), self._upload)


WORKS: dict[str, Callable[[Works], Awaitable[float]]] = {
    work.__name__.rstrip("_"): work
    for work in (
        Works.backup,
        Works.void,
        Works.analyse,
        Works.export,
        Works.forget,
        Works.import_,
        Works.compare,
    )
}
"""The imports add to what is backed up. The comparison is last, since the other clubs grow much meanwhile."""
