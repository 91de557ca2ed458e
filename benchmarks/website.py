"""The live website: its pages against those of a small club, and what its visitors cost a report."""

import asyncio
import itertools
import statistics
import sys
import tempfile
import time
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import aiohttp

from benchmarks import club as clubs
from benchmarks.club import CLUB, BigClub
from benchmarks.figures import Figure, medians
from benchmarks.loopback import ORGANISER, Loopback, user
from benchmarks.running import started
from bot.cli.data import acting
from bot.club.core import previews, visitors
from bot.club.leagues import website
from bot.config import load
from bot.store import Database
from bot.web import site as pages
from bot.web.routing import ROUTES
from bot.web.serving.supervisor import serving

SMALL = 1000
VISITORS = 50
REPORTS = 30


async def _play_a_season(discord: Loopback, club: BigClub) -> None:
    """Ten of the club's players, in round 1."""
    players = sorted({one for one, _, _ in club.games})[:10]
    entrants = ", ".join(f"{number:04}p" for number in players)
    await (await discord.slash(CLUB, ORGANISER, "season create", name="Spring")).answer
    await (await discord.slash(CLUB, ORGANISER, "season enter", players=entrants)).answer
    await (await discord.apply(await discord.slash(CLUB, ORGANISER, "season start"))).answer


@asynccontextmanager
async def _published(club: BigClub) -> AsyncIterator[tuple[Loopback, dict[str, str]]]:
    """The running bot, and the address of the middle page of each kind that its club has."""
    config = club.copy()
    file = load(config).database
    async with started(config, [CLUB]) as bot, serving(file, "127.0.0.1", 0) as server:
        await _play_a_season(bot.discord, club)
        async with Database(file) as db:
            await db.set_web_host(f"http://127.0.0.1:{server.port}")
            actor = await acting(db, CLUB)
            await previews.at_once(actor, website.PublishWebsite("Club"))
            address, visitor = (
                await website.address_of(actor),
                await visitors.visitor(db, CLUB, datetime.now(UTC)),
            )
            assert address and visitor
            kinds = {}
            for kind, route in ROUTES.items():
                every = [kind(*numbers) for numbers in await route.every(visitor)]
                for path in every[len(every) // 2 :]:
                    if (await pages.respond(visitor, path)).status == 200:
                        kinds[kind.pattern.replace("{}", "N")] = address + path
                        break
        yield bot.discord, kinds


@asynccontextmanager
async def _busy(addresses: list[str], rates: list[float]) -> AsyncIterator[None]:
    """Visitors keep the site busy inside the block. Their pages a second are added to `rates`."""
    command = (sys.executable, "-m", "benchmarks.visitors", str(VISITORS), *addresses)
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
    assert process.stdin and process.stdout and await process.stdout.readline()
    start = time.perf_counter()
    try:
        yield
    finally:
        process.stdin.close()
        loaded, _ = await process.communicate()
    rates.append(int(loaded) / (time.perf_counter() - start))


async def _reports(discord: Loopback, addresses: list[str]) -> Figure:
    members = itertools.count(100, 2)

    async def report() -> float:
        member = next(members)
        exchange = await discord.slash(CLUB, member, "report", opponent=user(member + 1), result="lost")
        assert "→" in str(await exchange.answer)
        took = time.perf_counter() - exchange.sent
        await asyncio.sleep(0.05)
        return took * 1000

    quiet: list[float] = []
    busy: list[float] = []
    rates: list[float] = []
    for _ in range(3):
        quiet += [await report() for _ in range(REPORTS)]
        async with _busy(addresses, rates):
            busy += [await report() for _ in range(REPORTS)]
    note = f"({statistics.mean(rates):.0f} pages a second)"
    return Figure(
        f"/report with {VISITORS} visitors",
        statistics.median(busy),
        "ms",
        statistics.median(quiet),
        1.5,
        note,
    )


async def site(club: BigClub) -> AsyncIterator[Figure]:
    async def get(address: str) -> None:
        async with session.get(address, raise_for_status=True) as answer:
            await answer.read()

    with tempfile.TemporaryDirectory(prefix="elobot-bench-") as folder:
        async with (
            _published(clubs.build(Path(folder), SMALL)) as (_, small),
            _published(club) as (discord, big),
            aiohttp.ClientSession() as session,
        ):
            for kind in filter(small.__contains__, big):
                took, in_small = await medians(21, partial(get, big[kind]), partial(get, small[kind]))
                yield Figure(kind, took * 1000, "ms", in_small * 1000, 3)
            yield await _reports(discord, list(big.values()))
