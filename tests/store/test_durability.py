"""Killing the process can't show a commit that only reached the system's cache, so this asks SQLite."""

import sqlite3

import pytest

from bot.model.errors import UserError
from bot.store import Database, backups

pytestmark = pytest.mark.on_disk

FULL = 2


@pytest.mark.parametrize("starts", [1, 2])
async def test_commit_waits_for_the_disk(tmp_path, starts):
    for _ in range(starts):
        async with Database(tmp_path / "elobot.sqlite3") as db, db.write(1) as store:
            # Only the connection that writes can tell: the setting isn't stored in the file.
            asked = store.club._scope.value
            assert await asked("SELECT synchronous FROM pragma_synchronous WHERE ?1") >= FULL
            assert await asked("SELECT journal_mode FROM pragma_journal_mode WHERE ?1") == "wal"


async def test_old_sqlite_is_named_before_a_file_is_made_or_blamed(tmp_path, monkeypatch):
    async with Database(good := tmp_path / "good.sqlite3"):
        pass
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(UserError, match=r"needs SQLite 3\.37 or newer, and this Python has 3\.36\.0"):
        await Database(tmp_path / "data" / "elobot.sqlite3").open()
    with pytest.raises(UserError, match="needs SQLite"):
        backups.verify(good)
    assert list(tmp_path.iterdir()) == [good]
