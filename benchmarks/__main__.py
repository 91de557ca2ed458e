"""Prints each figure beside its baseline from the same run."""

import argparse
import asyncio
import compileall
import tempfile
import time
import traceback
from collections.abc import AsyncIterator
from pathlib import Path

import discord

import bot
from benchmarks import (
    burst,
    club,
    commands,
    memory,
    neighbours,
    replaying,
    storing,
    strength,
    uploads,
    website,
)
from benchmarks.figures import Figure, failure
from benchmarks.loopback import Failed

BENCHMARKS = {
    one.__name__: one
    for one in (
        storing.record,
        commands.commands,
        storing.void,
        replaying.replay,
        memory.memory,
        uploads.upload,
        burst.burst,
        website.site,
    )
}
NAMES = ["strength", "events", *BENCHMARKS, *neighbours.PARTS]


shown: list[Figure] = []


def say(figure: Figure) -> None:
    shown.append(figure)
    print(figure, flush=True)


async def show(name: str, figures: AsyncIterator[Figure]) -> None:
    """One that fails doesn't cost the others their run."""
    try:
        async for figure in figures:
            say(figure)
    except Exception as error:
        if not isinstance(error, Failed):
            traceback.print_exc()
        say(failure(name, error))


async def measure(size: int, names: list[str]) -> None:
    print(f"\n{club.PLAYERS:,} players, {size:,} games")
    with tempfile.TemporaryDirectory(prefix="elobot-bench-") as folder:
        big = club.build(Path(folder), size)
        say(Figure("elobot import", big.import_seconds, "s"))
        for name in filter(BENCHMARKS.__contains__, names):
            await show(name, BENCHMARKS[name](big))
        if parts := [name for name in neighbours.PARTS if name in names or "neighbours" in names]:
            await show("neighbours", neighbours.neighbours(big, parts))


parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--games", type=int, nargs="+", default=[100_000, 1_000_000])
parser.add_argument("--only", nargs="+", choices=[*NAMES, "neighbours"], default=NAMES)
arguments = parser.parse_args()
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
# pip does this when it installs the bot. Without it, PYTHONDONTWRITEBYTECODE has each worker compile the source.
compileall.compile_dir(bot.__path__[0], quiet=1)
began = time.monotonic()
if "strength" in arguments.only:
    say(strength.strength())
if "events" in arguments.only:
    asyncio.run(show("events", uploads.events()))
if in_a_club := [name for name in arguments.only if name not in ("strength", "events")]:
    for games in arguments.games:
        asyncio.run(measure(games, in_a_club))
print(f"\nThat took {(time.monotonic() - began) / 60:.1f} minutes.")
if bad := [figure.work.strip() for figure in shown if not figure.holds]:
    raise SystemExit(f"Failed or missed: {'; '.join(bad)}")
