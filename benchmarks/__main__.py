"""Prints each figure beside its baseline from the same run."""

import argparse
import asyncio
import tempfile
from pathlib import Path

import discord

from benchmarks import club, commands, replaying, running, storing, strength, website
from benchmarks.figures import Figure

BENCHMARKS = {
    one.__name__: one
    for one in (
        storing.record,
        commands.commands,
        storing.void,
        replaying.replay,
        running.stalls,
        running.burst,
        running.memory,
        website.site,
    )
}
NAMES = ["strength", *BENCHMARKS]


async def measure(size: int, names: list[str]) -> None:
    print(f"\n{club.PLAYERS:,} players, {size:,} games")
    with tempfile.TemporaryDirectory(prefix="elobot-bench-") as folder:
        big = club.build(Path(folder), size)
        print(Figure("elobot import", big.import_seconds, "s"), flush=True)
        for name in names:
            async for figure in BENCHMARKS[name](big):
                print(figure, flush=True)


parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--games", type=int, nargs="+", default=[100_000, 1_000_000])
parser.add_argument("--only", nargs="+", choices=NAMES, default=NAMES)
arguments = parser.parse_args()
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
if "strength" in arguments.only:
    print(strength.strength(), flush=True)
if in_a_club := [name for name in arguments.only if name in BENCHMARKS]:
    for games in arguments.games:
        asyncio.run(measure(games, in_a_club))
