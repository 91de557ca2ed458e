import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.model.errors import UserError
from bot.model.league import Club
from bot.model.player import Player
from bot.store import Database
from bot.store.scope import Scope


@pytest.fixture
async def db(tmp_path):
    async with Database(tmp_path / "data" / "elobot.sqlite3") as db:
        async with db.write(1) as store:
            await store.club.save(Club(1))
        yield db


async def test_simultaneous_transactions_all_commit(db):
    async def take():
        async with db.write(1) as store:
            return await store.next_id("games")

    assert sorted(await asyncio.gather(*(take() for _ in range(20)))) == list(range(1, 21))


async def test_readers_see_no_uncommitted_row_and_a_failure_leaves_none(db):
    with pytest.raises(ZeroDivisionError):
        async with db.write(1) as store:
            await store.players.save(Player(1, "Anna"))
            async with db.read(1) as reader:
                assert await reader.players.all() == {}
            raise ZeroDivisionError
    async with db.read(1) as reader:
        assert await reader.players.all() == {}


async def test_one_name_cannot_be_two_players(db):
    with pytest.raises(sqlite3.IntegrityError):
        async with db.write(1) as store:
            await store.players.save(Player(1, "Anna"), Player(2, "ANNA"))


async def test_statement_without_a_club_is_refused():
    with pytest.raises(ValueError, match="not scoped"):
        await Scope(None, 1).rows("SELECT * FROM games")


async def test_files_are_private(db):
    modes = {path.name: path.stat().st_mode & 0o777 for path in (db.path.parent, *db.path.parent.rglob("*"))}
    files = [f"{name}.sqlite3{end}" for name in ("elobot", "1") for end in ("", "-wal", "-shm")]
    assert modes == {"data": 0o700, "clubs": 0o700} | dict.fromkeys(files, 0o600)


async def test_newer_database_is_refused_untouched(tmp_path):
    path = tmp_path / "future.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(UserError, match="newer elobot"):
        await Database(path).open()
    assert path.read_bytes() == before
