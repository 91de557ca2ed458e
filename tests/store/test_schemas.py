"""A database of every released version must still open. make_schema_fixture.py writes them."""

from collections import Counter
from datetime import UTC, datetime

import pytest

from bot.club.core import audit
from bot.club.core.actor import operator
from bot.club.seasons.tables import all_tables
from bot.club.views import season_state
from bot.model.errors import UserError
from bot.store import Database, backups
from bot.store.migrate import scripts
from tests.store.folders import club_files, from_dump, rows, sql

VERSIONS = range(1, len(scripts()) + 1)
LATER = f"BEGIN IMMEDIATE; CREATE TABLE later (x); PRAGMA user_version = {len(scripts()) + 1}; COMMIT;"
SCHEMA = "SELECT name, sql FROM sqlite_master ORDER BY name"
ABOUT_THE_FILES = ("club_files", "site_hints", "stale_links", "sqlite_sequence")


def released(version, folder):
    path = from_dump(f"schemas/{version:03}.sql", folder)
    assert sql(path, "PRAGMA user_version") == [(version,)]
    return path


def sizes(path):
    """The rows in each table, of this file and of the clubs' files beside it."""
    found = Counter()
    for file in (path, *club_files(path).values()):
        for (table,) in sql(file, "SELECT name FROM sqlite_master WHERE type = 'table'"):
            found[table] += sql(file, f"SELECT count(*) FROM {table}")[0][0]
    return {table: count for table, count in found.items() if table not in ABOUT_THE_FILES}


@pytest.mark.parametrize("version", VERSIONS)
async def test_released_database_opens_whole(tmp_path, version):
    path = released(version, tmp_path)
    before = sizes(path)
    assert [table for table, count in before.items() if not count] == []
    async with Database(path) as db:
        assert backups.verify(path) == (VERSIONS[-1], before["clubs"], before["games"], {})
        for club in await db.clubs():
            findings = await audit.check(await operator(db, club, datetime.now(UTC)))
            assert sum(found.games for found in findings) and not any(found.wrong for found in findings)
            async with db.read(club) as store:
                await store.read_everything()
                for season in await store.seasons.all():
                    assert all_tables(await season_state.load(store, season))
    assert before.items() <= sizes(path).items()


async def test_first_release_with_many_clubs_opens_whole(tmp_path):
    expected = rows(from_dump("release_1/database.sql", tmp_path / "unspread", upgraded=True))
    path = from_dump("release_1/database.sql", tmp_path / "data")
    released_rows = rows(path)
    async with Database(path) as db:
        assert len(await db.clubs()) == 16
        (backup,) = db.backups.files()
    assert rows(*club_files(path).values()) == expected and rows(backup) == released_rows


@pytest.mark.parametrize("version", VERSIONS)
async def test_upgraded_schema_equals_a_new_one(tmp_path, version):
    """Fails if a released migration was edited, which no existing database would notice."""
    path, new = released(version, tmp_path), tmp_path / "new" / "elobot.sqlite3"
    async with Database(path), Database(new) as db:
        await operator(db, 5, datetime.now(UTC), create=True)
    expected = sql(new, SCHEMA)
    for file in (path, *club_files(path).values(), club_files(new)[5]):
        assert sql(file, SCHEMA) == expected


@pytest.mark.parametrize("used", [False, True])
async def test_migration_is_preceded_by_one_backup(tmp_path, used):
    path = released(VERSIONS[-1], tmp_path)
    if used:
        async with Database(path):
            pass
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
