"""What other clubs feel of the large club's heavy work: the time to their reports' committed answers."""

import asyncio
import itertools
import statistics
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from functools import partial
from typing import NamedTuple

from benchmarks import processes
from benchmarks.club import CLUB, BigClub, small_upload
from benchmarks.figures import Figure, failure, percentile
from benchmarks.loopback import Exchange, Failed
from benchmarks.running import PATIENCE, Running, started
from benchmarks.uploads import one_row
from benchmarks.works import EMPTY, WORKS, Works
from bot.model.errors import UserError
from bot.strength import engine

BUSY = range(CLUB + 1, CLUB + 4)
QUIET = range(BUSY.stop, BUSY.stop + 66)
"""They take turns, and are more than the bot keeps open. So each of their reports finds its file closed."""
MEMBERS = dict.fromkeys(BUSY, 90) | dict.fromkeys(QUIET, 12)
EARLIER_GAMES = dict.fromkeys(BUSY, 1000) | dict.fromkeys(QUIET, 100)
A_SECOND = 12
WHEN_IDLE, WHEN_BUSY = 500, 300
"""At least so many reports make a figure."""
PARTS = [*(f"beside-{name}" for name in WORKS), "one-row", "charts"]


def _pairs(members: int) -> Iterator[tuple[int, int]]:
    """No two members meet twice, and each reports as often as any other. The first pairs bring everybody in."""
    half = members // 2
    yield from ((100 + one, 100 + one + half) for one in range(half))
    yield from ((100 + one, 100 + (one + gap) % members) for gap in range(1, half) for one in range(members))


class _Phase(NamedTuple):
    reports: list[float]
    rounds: list[float]
    stall: float
    peak: float
    lag: float
    """The most that this process was late with a report."""

    def figures(self, name: str, idle: "_Phase | None") -> Iterator[Figure]:
        note = f"({len(self.reports)} reports, median {statistics.median(self.reports):.0f} ms"
        note += f", slowest {max(self.reports):.0f} ms"
        note += f"; one was sent {self.lag:.0f} ms late)" if self.lag > 50 else ")"
        baseline = percentile(idle.reports, 0.99) if idle else None
        yield Figure(
            f"reports' p99: {name}", percentile(self.reports, 0.99), "ms", baseline, idle and 5, note
        )
        yield Figure(f"  longest stall: {name}", self.stall, "ms", target=100)
        if idle:
            note = f"(median of {len(self.rounds)}; all processes peak at {self.peak:.0f} MB)"
            yield Figure(f"  the work itself: {name}", statistics.median(self.rounds), "s", note=note)


class _Neighbours:
    def __init__(self, bot: Running) -> None:
        self._bot = bot
        self._pairs = {club: _pairs(members) for club, members in MEMBERS.items()}
        self._turns = (club for quiet in itertools.cycle(QUIET) for club in (*BUSY, quiet))
        self._sent = Counter[int]()

    async def establish(self, club: BigClub) -> None:
        for one, members in MEMBERS.items():
            await self._bot.import_(one, small_upload(club.folder / "earlier.csv", EARLIER_GAMES[one]))
            await asyncio.gather(*[(await self._report(one)).shows("→") for _ in range(members // 2)])
        await asyncio.sleep(2)

    async def _report(self, club: int) -> Exchange:
        self._sent[club] += 1
        return await self._bot.report(club, *next(self._pairs[club]))

    async def beside(self, work: Callable[[], Awaitable[float]], least: int) -> _Phase:
        """Reports go out by the clock, whether or not the last was answered. The work repeats until they are enough."""
        reports: list[Exchange] = []
        rounds: list[float] = []
        lags: list[float] = []

        async def send() -> None:
            for due in itertools.count(time.perf_counter(), 1 / A_SECOND):
                await asyncio.sleep(due - time.perf_counter())
                lags.append(time.perf_counter() - due)
                reports.append(await self._report(next(self._turns)))

        await self._bot.stall()
        async with asyncio.timeout(PATIENCE):
            with processes.watching(self._bot.pid) as peak:
                sending = asyncio.create_task(send())
                try:
                    while len(reports) < least and not sending.done():
                        rounds.append(await work())
                    # What the work leaves to be freed counts too.
                    await asyncio.sleep(0.5)
                finally:
                    if not sending.cancel():
                        sending.result()
            await asyncio.gather(*(one.shows("→") for one in reports))
        times = [one.took * 1000 for one in reports]
        return _Phase(times, rounds, await self._bot.stall(), peak.together, max(lags) * 1000)

    async def lost_or_doubled(self) -> Figure:
        wrong = [
            abs(await self._bot.count(club) - EARLIER_GAMES[club] - sent) for club, sent in self._sent.items()
        ]
        return Figure(
            "reports lost or doubled", sum(wrong), "", target=0, note=f"(of {self._sent.total():,})"
        )


async def _one_row(bot: Running, club: BigClub) -> Figure:
    large, small = [], []
    for number in range(3):
        large.append(await bot.import_(CLUB, one_row(club.folder, number)))
        small.append(await bot.import_(BUSY[0], one_row(club.folder, number)))
    note = "(preview and Apply, against a small club)"
    return Figure("one-row import", statistics.median(large), "s", statistics.median(small), note=note)


async def _chart(bot: Running, name: str, player: int) -> Figure:
    await bot.stall()
    await (await bot.ask(CLUB, "profile", player=f"{player:04}p")).shows(".png")
    await asyncio.sleep(1)
    return Figure(f"longest stall: {name}", await bot.stall(), "ms", target=100)


def _has_engine() -> bool:
    try:
        return bool(engine.find_engine())
    except UserError:
        return False


async def neighbours(club: BigClub, parts: list[str]) -> AsyncIterator[Figure]:
    """All parts share one bot, and all works one baseline."""
    names = [name for name in WORKS if f"beside-{name}" in parts]
    if "analyse" in names and not _has_engine():
        names.remove("analyse")
        print("Stockfish isn't installed, so no analysis is measured.")
    async with started(club.copy(), [CLUB, *BUSY, *QUIET, *EMPTY]) as bot:
        others, works = _Neighbours(bot), Works(bot, club)
        await others.establish(club)
        # An analysis draws a chart too, so these come before it.
        if "charts" in parts:
            yield await _chart(bot, "the first chart", 1)
            yield await _chart(bot, "a later chart", 2)
        if names:
            idle = await others.beside(lambda: asyncio.sleep(0.1, result=0.0), WHEN_IDLE)
            for figure in idle.figures("idle", None):
                yield figure
            if statistics.median(idle.reports) > 1000 / A_SECOND:
                raise Failed(
                    "reports queue up on the idle bot, so any ratio would flatter. Is the machine busy?"
                )
        for name in names:
            try:
                figures = list(
                    (await others.beside(partial(WORKS[name], works), WHEN_BUSY)).figures(name, idle)
                )
            except (Failed, TimeoutError) as error:
                figures = [failure(f"reports' p99: {name}", error)]
            for figure in figures:
                yield figure
        yield await others.lost_or_doubled()
        if "one-row" in parts:
            yield await _one_row(bot, club)
