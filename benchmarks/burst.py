"""200 reports at once, while another club's import reads and while it saves, all under the cap on memory."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.club import CLUB, BigClub, new_config
from benchmarks.figures import Figure
from benchmarks.loopback import Exchange
from benchmarks.running import PATIENCE, Running, started
from benchmarks.uploads import CAP

OTHERS = range(CLUB + 1, CLUB + 51)
EACH = 4


async def _reports(bot: Running, first: int, phase: str, work: Exchange) -> Figure:
    note = "(the import had ended already)" if work.answer.done() else ""
    await bot.stall()
    members = range(first, first + 2 * EACH, 2)
    reports = [await bot.report(club, member, member + 1) for member in members for club in OTHERS]
    await asyncio.gather(*(one.shows("→") for one in reports))
    slowest, stall = max(one.took for one in reports), await bot.stall()
    note = f"(slowest first response; slowest answer {slowest:.2f} s, longest stall {stall:.0f} ms) {note}"
    return Figure(f"200 reports, import {phase}", max(one.first for one in reports), "s", target=1, note=note)


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0


async def burst(club: BigClub) -> AsyncIterator[Figure]:
    """The import is saving once the write-ahead log of its club has grown by a megabyte. Its end isn't awaited."""
    upload = club.upload()
    async with (
        started(new_config(club.folder / "empty"), [CLUB, *OTHERS], CAP) as bot,
        asyncio.timeout(PATIENCE),
    ):
        preview = await bot.ask(CLUB, "data import", file=upload.file)
        await asyncio.sleep(0.3)
        reading = await _reports(bot, 100, "reading", preview)
        await preview.answer
        await asyncio.sleep(2)
        log = Path(f"{bot.file(CLUB)}-wal")
        before, applied = _size(log), await bot.discord.apply(preview)
        while _size(log) < before + (1 << 20) and not applied.answer.done():
            await asyncio.sleep(0.01)
        saving = await _reports(bot, 200, "saving", applied)
        wrong = sum([abs(await bot.count(other) - 2 * EACH) for other in OTHERS])
    for figure in (reading, saving, Figure("reports lost or doubled", wrong, "", target=0)):
        yield figure
