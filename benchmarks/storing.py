"""Recording and voiding a game, against SQLite doing the bare writes."""

import itertools
import random
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from datetime import UTC, datetime

import aiosqlite

from benchmarks.club import CLUB, PLAYERS, BigClub
from benchmarks.figures import Figure, medians
from bot.cli.data import acting
from bot.club.core import ledger, previews
from bot.club.games.corrections import Restore, Void
from bot.config import load
from bot.model import position
from bot.model.game import Game
from bot.model.result import WIN
from bot.store import Database
from bot.store.layout import club_file
from bot.workers.pool import Pool

PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
ENTRY = "VALUES (?, 1, ?, ?, ?, ?, 0, 0, NULL, 1, 1, 0, 0, 1500, 1, NULL)"


async def record(club: BigClub) -> AsyncIterator[Figure]:
    file = load(club.copy()).database
    twin = shutil.copy(club_file(file, CLUB), file.with_name("twin"))
    chance, numbers, now = random.Random(2), itertools.count(len(club.games) + 1), datetime.now(UTC)
    async with Database(file) as db, aiosqlite.connect(twin, isolation_level=None) as bare:
        actor = await acting(db, CLUB)
        await bare.executescript(PRAGMAS)
        async with actor.read() as store:
            (league,) = await store.leagues.all()

        async def ours() -> None:
            one, two = chance.sample(range(1, PLAYERS + 1), 2)
            async with actor.write() as store:
                number = await store.next_id("games")
                game = Game(
                    number, 1, position.of_moment(now, actor.club.zone, number), ((one,), (two,)), WIN
                )
                await ledger.change(actor, store, ledger.Edit(league, new=[game]))

        async def baseline() -> None:
            players, number = chance.sample(range(1, PLAYERS + 1), 2), next(numbers)
            at = position.of_moment(now, actor.club.zone, number)
            entries = [(CLUB, player, at, 1500, chance.gauss(1500, 200)) for player in players]
            await bare.execute("BEGIN IMMEDIATE")
            await bare.execute(
                "INSERT INTO games VALUES (?, ?, 1, ?, ?, '[]', 'counted', 0, NULL, NULL, NULL, NULL, 0, 0, 0)",
                (CLUB, number, at, str([[player] for player in players])),
            )
            await bare.executemany(f"INSERT INTO history {ENTRY}", entries)
            await bare.executemany(f"REPLACE INTO standings {ENTRY}", entries)
            await bare.commit()

        took, bare_took = await medians(500, ours, baseline)
    yield Figure("record and rate a game", took * 1000, "ms", bare_took * 1000, 4)


def _plain_history(club: BigClub) -> list[tuple[int, int, int, float, float]]:
    ratings, history = [1500.0] * PLAYERS, []
    for number, (one, two, points) in enumerate(club.games):
        own, other = ratings[one], ratings[two]
        change = 20 * (points - 1 / (1 + 10 ** ((other - own) / 400)))
        ratings[one], ratings[two] = own + change, other - change
        history += [
            (CLUB, one + 1, number, own, own + change),
            (CLUB, two + 1, number, other, other - change),
        ]
    return history


async def void(club: BigClub) -> AsyncIterator[Figure]:
    """The preview and Apply, as the bot does them. A restore costs the same as a void, and makes the next void possible."""
    file = load(club.copy()).database
    twin = shutil.copy(club_file(file, CLUB), file.with_name("twin"))
    corrections = itertools.cycle([Void(1), Restore(1)])
    async with Database(file) as db:
        db.workers = Pool()
        actor = await acting(db, CLUB)
        with closing(sqlite3.connect(twin)) as bare:
            bare.executescript(
                PRAGMAS + "CREATE TABLE plain (club, player, game, before, rating,"
                " PRIMARY KEY (club, player, game)) WITHOUT ROWID"
            )

            async def ours() -> None:
                preview = await previews.propose(actor, next(corrections))
                assert (await previews.agree(actor, preview.draft)).applied

            async def baseline() -> None:
                with bare:
                    bare.execute("DELETE FROM plain")
                    bare.executemany("INSERT INTO plain VALUES (?, ?, ?, ?, ?)", _plain_history(club))

            async def without_workers() -> None:
                assert db.workers is not None
                await db.workers.close()
                db.workers = Pool()

            took, warm, bare_took, _ = await medians(5, ours, ours, baseline, without_workers)
    yield Figure("void the oldest game", took, "s", bare_took, 2, "(with the start of a worker)")
    yield Figure("the same, with a worker at hand", warm, "s", bare_took)
