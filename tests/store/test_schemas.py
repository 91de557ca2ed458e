"""A database of every released version must still open. make_schema_fixture.py writes them."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.club.core import audit
from bot.club.core.actor import operator
from bot.club.seasons.tables import all_tables
from bot.club.views import season_state
from bot.model.errors import UserError
from bot.store import Database
from bot.store.migrate import scripts

VERSIONS = range(1, len(scripts()) + 1)
LATER = f"BEGIN IMMEDIATE; CREATE TABLE later (x); PRAGMA user_version = {len(scripts()) + 1}; COMMIT;"


def sql(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def released(version, folder):
    path = folder / "elobot.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.executescript((Path(__file__).parent / "schemas" / f"{version:03}.sql").read_text("utf-8"))
    assert sql(path, "PRAGMA user_version") == [(version,)]
    return path


def sizes(path):
    tables = sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {table: sql(path, f"SELECT count(*) FROM {table}")[0][0] for (table,) in tables}


@pytest.mark.parametrize("version", VERSIONS)
async def test_released_database_opens_whole(tmp_path, version):
    path = released(version, tmp_path)
    before = sizes(path)
    assert [table for table, rows in before.items() if not rows] == []
    async with Database(path) as db:
        assert await db.damage() == []
        for club in await db.clubs():
            findings = await audit.check(await operator(db, club, datetime.now(UTC)))
            assert sum(found.games for found in findings) and not any(found.wrong for found in findings)
            async with db.read(club) as store:
                await store.read_everything()
                for season in await store.seasons.all():
                    assert all_tables(await season_state.load(store, season))
    assert before.items() <= sizes(path).items()


@pytest.mark.parametrize("version", VERSIONS)
async def test_upgraded_schema_equals_a_new_one(tmp_path, version):
    """Fails if a released migration was edited, which no existing database would notice."""
    schemas = []
    for path in (released(version, tmp_path), tmp_path / "new" / "elobot.sqlite3"):
        async with Database(path):
            schemas.append(sql(path, "SELECT name, sql FROM sqlite_master ORDER BY name"))
    assert schemas[0] == schemas[1]


async def test_migration_is_preceded_by_one_backup(tmp_path):
    path = released(VERSIONS[-1], tmp_path)
    before = sizes(path)
    for _ in range(2):
        async with Database(path, [*scripts(), LATER]):
            (backup,) = (tmp_path / "backups").iterdir()
    assert sizes(backup) == before and sizes(path) == before | {"later": 0}


async def test_no_migration_without_its_backup(tmp_path):
    path = released(VERSIONS[-1], tmp_path)
    (tmp_path / "backups").write_text("a file in the folder's place")
    with pytest.raises(UserError, match="backups"):
        await Database(path, [*scripts(), LATER]).open()
    assert "later" not in sizes(path)
