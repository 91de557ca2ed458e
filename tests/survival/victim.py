"""The process that is killed: the real bot at work, telling its parent how far it has come.

Each phase repeats a round of steps. Before a step it sends the games as they must be afterwards,
worked out here and not read from the database.
"""

import asyncio
import os
import random
import shutil
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

import simcord
from simcord.http import router

from bot.app import create_bot
from bot.club.core import heavy
from bot.config import load
from bot.store import Database, backups, database, migrate
from tests.world import START, Server, World, text

ROUNDS = 12
LARGE = int(os.environ.get("KILL_GAMES", "1000"))
"""So many games a worker imports in a round."""
RELEASED = migrate.scripts()
PLACES = {"1-0": (1, 2), "0-1": (2, 1), "1/2-1/2": (1, 1)}
TALLY = "SELECT count(*), total(status = 'void') FROM games"


class Row(NamedTuple):
    first: str
    second: str
    places: tuple[int, int]
    status: str = "counted"


def with_rewrites(count):
    """The real migrations and some that rewrite all games and ratings, adding a mark to each game."""
    return RELEASED + [
        f"""BEGIN IMMEDIATE;
        CREATE TABLE old_history AS SELECT * FROM history;
        DELETE FROM history;
        UPDATE games SET round = coalesce(round, '') || 'x';
        CREATE TABLE ballast AS SELECT zeroblob(2000) FROM games;  -- More than SQLite's cache holds.
        INSERT INTO history SELECT * FROM old_history;
        DROP TABLE old_history;
        DROP TABLE ballast;
        PRAGMA user_version = {len(RELEASED) + number + 1};
        COMMIT;"""
        for number in range(count)
    ]


def release(count, patch=setattr):
    """Be a later elobot, which has so many more migrations."""
    for module in (database, backups):
        patch(module, "scripts", lambda: with_rewrites(count))


def config_in(folder):
    folder.mkdir(exist_ok=True)
    path = folder / "config.toml"
    path.write_text('lichess_url = "http://127.0.0.1:9"\nchesscom_url = "http://127.0.0.1:9"\n')
    return path


class Victim:
    def __init__(self, folder, seed, pipe):
        self.folder, self.chance, self.pipe = folder, random.Random(seed), pipe
        self.games, self.open = [], False

    def acknowledge(self):
        if self.open:
            self.open = False
            self.pipe.send(("acknowledged", None))

    async def step(self, name, work):
        self.open = True
        self.pipe.send((name, self.games))
        result = await work
        assert not self.open, f"{name} got no answer"
        return result

    async def connect(self):
        dispatch = router.dispatch

        def watched(backend, method, path, **options):
            """A step is acknowledged at the moment that Discord gets its card."""
            answer = dispatch(backend, method, path, **options)
            body = options.get("json") or {}
            if path.startswith(("/interactions", "/webhooks")) and body.get("data", body).get("embeds"):
                self.acknowledge()
            return answer

        router.dispatch = watched
        config = load(config_in(self.folder))
        env = simcord.Env(create_bot(config), settle_timeout=25)
        env.backend.advance_clock((START - env.now()).total_seconds())
        await env.start()
        self.club = Server(World(env, config))
        await env.settle()

    def table(self, size):
        """Games on a day before all others, so that those are rated again."""
        day = date(2026, 1, 1) - timedelta(len(self.games))
        lines, rows = ["date,white,black,result"], []
        for _ in range(size):
            first, second = self.chance.sample(["Xia", "Yuri", "Zoe", "Umberto", "Vera", "Wolfgang"], 2)
            result = self.chance.choice(list(PLACES))
            lines.append(f"{day},{first},{second},{result}")
            rows.append(Row(first, second, PLACES[result]))
        return "\n".join(lines), rows

    async def fill(self, size):
        await self.connect()
        file, self.games = self.table(size)
        await self.club.load(file)

    async def reports(self):
        await self.connect()
        for number in range(ROUNDS):
            winner, loser = self.club.member(f"Winner {number}"), self.club.member(f"Loser {number}")
            await self.club.env.settle()
            self.games.append(Row(winner.name, loser.name, (1, 2), "pending"))
            card = await self.step("report", self.club.report(winner, loser))
            self.games[-1] = self.games[-1]._replace(status="counted")
            await self.step("confirm", self.club.press(loser, card, "Confirm"))

    async def corrections(self):
        await self.fill(200)
        decided = [at for at, game in enumerate(self.games) if game.places != (1, 1)]
        for at in decided[:ROUNDS]:
            for name, options, change in [
                ("void", {}, {"status": "void"}),
                ("restore", {}, {"status": "counted"}),
                ("amend", {"result": "draw"}, {"places": (1, 1)}),
            ]:
                preview = await self.club.organise(f"game {name}", game=at + 1, **options)
                self.games[at] = self.games[at]._replace(**change)
                await self.step(name, self.club.press(self.club.olga, preview, "Apply"))

    async def imports(self):
        await self.connect()
        for _ in range(ROUNDS):
            file, rows = self.table(200)
            preview = await self.club.upload(file)
            self.games += rows
            await self.step("import", self.club.press(self.club.olga, preview, "Apply"))

    async def until_answered(self, send):
        """Try again as an organiser would, if the worker was killed."""
        before = self.club.sql(TALLY)
        shown = await send()
        if self.open:
            assert "That broke off" in text(shown), text(shown)
            now = self.club.sql(TALLY)
            assert now in (before, [(len(self.games), sum(game.status == "void" for game in self.games))])
            self.pipe.send(("broke off", None))
            shown = await send()
            if now != before:
                assert "answered already" in text(shown)
                self.acknowledge()
        return shown

    async def staging(self):
        """A worker stages each change for its preview, and writes it at Apply."""
        heavy.LIGHT = 100
        await self.fill(200)
        club = self.club
        for number in range(ROUNDS):
            file, rows = self.table(LARGE)
            preview = await self.step("stage", self.until_answered(partial(club.upload, file)))
            self.games += rows
            await self.step("import", self.until_answered(partial(club.press, club.olga, preview, "Apply")))
            oldest = 200 + number * LARGE
            void = partial(club.organise, "game void", game=oldest + 1)
            preview = await self.step("stage", self.until_answered(void))
            self.games[oldest] = self.games[oldest]._replace(status="void")
            await self.step("void", self.until_answered(partial(club.press, club.olga, preview, "Apply")))

    worker_alone = staging

    async def spreading(self):
        """A backup takes the database's place, and its club gets a file."""
        await self.fill(1500)
        await self.club.env.bot.release()
        backup = self.club.env.bot.db.backups.make("manual", START)
        for number in range(ROUNDS):
            (making := self.folder / "making").mkdir()
            path = load(config_in(making)).database
            path.parent.mkdir()
            shutil.copy(backup, path)
            await self.migrate(load(making.rename(self.folder / str(number)) / "config.toml").database)

    async def migrate(self, path):
        async def opened():
            await db.open()
            await db.survey()
            self.acknowledge()

        db = Database(path)
        await self.step("migrate", opened())
        await db.close()

    async def first_schema(self):
        for number in range(ROUNDS):
            await self.migrate(load(config_in(self.folder / str(number))).database)

    async def later_migrations(self):
        await self.fill(1500)
        await self.club.env.bot.release()
        for number in range(1, ROUNDS + 1):
            release(number)
            await self.migrate(self.club.world.config.database)


def work(phase, folder, seed, pipe):
    async def until_killed():
        try:
            await getattr(Victim(folder, seed, pipe), phase)()
        except Exception as error:
            pipe.send(("failed", repr(error)))
        await asyncio.to_thread(pipe.recv)

    asyncio.run(until_killed())
