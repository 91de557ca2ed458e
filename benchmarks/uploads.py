"""What an upload takes in time and memory, and how both grow with its games and its events."""

import statistics
import tempfile
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from benchmarks import processes
from benchmarks.club import CLUB, BigClub, Upload, new_config, small_upload
from benchmarks.figures import Figure, failure
from benchmarks.loopback import Failed
from benchmarks.running import Running, started

CAP = 1024
LINEAR = 4.8
"""Four times the size may cost so many times as much."""
EVENTS = 20_000
GAMES_AN_EVENT = 5


class _Cost(NamedTuple):
    seconds: float
    idle: float
    peak: processes.Peak

    @property
    def above_idle(self) -> float:
        return self.peak.together - self.idle


async def _cost(bot: Running, upload: Upload) -> _Cost:
    idle = processes.resident(bot.pid)
    with processes.watching(bot.pid) as peak:
        seconds = await bot.import_(CLUB, upload)
    return _Cost(seconds, idle, peak)


def _growth(what: str, whole: _Cost, quarter: _Cost) -> Iterator[Figure]:
    yield Figure(f"time for 4× the {what}", whole.seconds, "s", quarter.seconds, LINEAR)
    yield Figure(
        f"memory for 4× the {what}", whole.above_idle, "MB", quarter.above_idle, LINEAR, "(above idle)"
    )


def one_row(folder: Path, number: int) -> Upload:
    """A game of today, which differs for each number."""
    file = folder / f"row-{number}.csv"
    file.write_text(f"date,white,black,result\n{datetime.now(UTC).date()},0100p,{101 + number:04}p,1-0\n")
    return Upload(file, 1)


async def upload(club: BigClub) -> AsyncIterator[Figure]:
    """Each import has a new bot. If one fails under the cap, the other figures are taken without it."""

    async def cost(file: Upload, cap: int | None) -> _Cost:
        async with started(new_config(club.folder / "empty"), [CLUB], cap) as bot:
            return await _cost(bot, file)

    file, cap = club.upload(), CAP
    try:
        whole = await cost(file, cap)
        yield Figure(
            "upload under a 1 GB cap", whole.peak.reserved, "MB", None, CAP, "(largest address space)"
        )
    except (Failed, TimeoutError) as error:
        yield failure("upload under a 1 GB cap", error)
        whole = await cost(file, cap := 0)
    note = f"({file.games:,} games, {file.file.stat().st_size / 2**20:.1f} MB)"
    yield Figure("upload, peak of all processes", whole.peak.together, "MB", target=500, note=note)
    for figure in _growth("games", whole, await cost(club.upload(1 / 4), cap)):
        yield figure


async def events() -> AsyncIterator[Figure]:
    costs, previews = [], []
    with tempfile.TemporaryDirectory(prefix="elobot-bench-") as name:
        folder = Path(name)
        for count in (EVENTS, EVENTS // 4):
            async with started(new_config(folder / "bot"), [CLUB]) as bot:
                costs.append(await _cost(bot, small_upload(folder / "a.csv", count * GAMES_AN_EVENT, count)))
                if (stored := await bot.count(CLUB, "events")) != count:
                    raise Failed(f"{stored} of {count} events were imported")
                times = []
                for number in range(5):
                    preview = await bot.ask(CLUB, "data import", file=one_row(folder, number).file)
                    await preview.shows("'Apply'")
                    times.append(preview.took)
                previews.append(statistics.median(times))
    for figure in _growth("events", *costs):
        yield figure
    yield Figure("one-row preview, 4× the events", previews[0] * 1000, "ms", previews[1] * 1000, LINEAR)
