"""A backup is one file with all clubs, and one club's bad file costs no other club its backup."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.model.errors import UserError
from bot.store import backups, gathering
from bot.store.backups import Backups
from bot.store.migrate import scripts
from bot.store.spreading import spread
from tests.store.folders import club_files, from_dump, rows, spread_rows, sql, watching, wreck

NOW = datetime(2026, 4, 1, tzinfo=UTC)
SCHEMA = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
HARMS = {
    "page": (wreck, "is damaged"),
    "text": (lambda file: file.write_text("no database" * 999), "isn't a database"),
    "empty": (lambda file: file.write_text(""), "it is empty"),
    "missing": (lambda file: file.unlink(), "is missing"),
    "orphan": (lambda file: sql(file, "INSERT INTO counters VALUES (404, 'x', 1)"), "counters → clubs"),
    "another club's": (lambda file: shutil.copy(max(file.parent.glob("*.sqlite3")), file), "it holds club"),
    "newer": (lambda file: sql(file, "PRAGMA user_version = 99"), "its format is 99"),
}


@pytest.fixture
def host(tmp_path):
    spread(path := from_dump("schemas/002.sql", tmp_path / "data", upgraded=True))
    return path


def test_gathering_undoes_spreading(tmp_path):
    host = from_dump("schemas/002.sql", tmp_path, upgraded=True)
    before, servers = rows(host), sql(host, "SELECT * FROM memberships")
    spread(host)
    backup = Backups(host).make("format-2", NOW, len(scripts()))
    assert rows(backup) == before and sql(backup, "SELECT * FROM memberships") == servers
    assert sql(backup, SCHEMA) == sql(host, SCHEMA) and sql(backup, "SELECT * FROM club_files") == []
    assert list(backup.parent.iterdir()) == [backup] and not list(tmp_path.rglob("*-wal"))


def test_jobs_whose_ids_clash_keep_their_order_under_unused_ids(host):
    for file in club_files(host).values():
        sql(file, "DELETE FROM jobs")
        sql(file, "DELETE FROM sqlite_sequence")
        for id, subject in ((9000, 3), (9001, 1), (9005, 2)):
            sql(file, "INSERT INTO jobs SELECT ?, id, 'x', ?, 0, 5, 0, NULL FROM clubs", id, subject)
    backup = Backups(host).make("format-2", NOW, len(scripts()))
    for club in club_files(host):
        ids, subjects = zip(
            *sql(backup, "SELECT id, subject FROM jobs WHERE club = ? ORDER BY id", club), strict=True
        )
        assert subjects == (3, 1, 2) and (ids == (9000, 9001, 9005) or min(ids) > 10**12)
    assert sql(backup, "SELECT seq FROM sqlite_sequence") == sql(backup, "SELECT max(id) FROM jobs")


def test_each_club_is_one_snapshot_while_it_is_written_to(host):
    with closing(sqlite3.connect(min(club_files(host).values()), timeout=0, isolation_level=None)) as writer:
        writer.executescript(
            "PRAGMA synchronous = OFF; UPDATE clubs SET organiser_role = 0; UPDATE reports SET channel = 0"
        )
        change = (
            "UPDATE clubs SET organiser_role = organiser_role + 1; UPDATE reports SET channel = channel + 1"
        )
        with watching(
            lambda event, name: (
                event == "c_call" and name == "execute" and writer.executescript(f"BEGIN; {change}; COMMIT")
            )
        ):
            backup = Backups(host).make("manual", NOW)
    pairs = "SELECT DISTINCT organiser_role, channel FROM clubs JOIN reports ON id = club WHERE id = ?"
    ((early, late),) = sql(backup, pairs, min(club_files(host)))
    assert early == late > 0


@pytest.mark.parametrize("note", ["DELETE FROM club_files", "UPDATE club_files SET deleting = TRUE"])
def test_club_that_is_deleted_meanwhile_is_not_missed(host, tmp_path, note):
    club, file = max(club_files(host).items())

    def delete(event, name):
        if name == "commit" and file.exists():
            file.unlink()
            sql(host, f"{note} WHERE club = ?", club)

    with watching(delete):
        contents = backups.copy(host, tmp_path / "copy", NOW)
    assert (contents.clubs, contents.left_out) == (2, {})


def test_file_that_is_not_listed_yet_or_not_upgraded_yet_is_gathered(host, tmp_path):
    later = f"BEGIN; ALTER TABLE players ADD COLUMN hat TEXT DEFAULT 'red'; PRAGMA user_version = {len(scripts()) + 1}; COMMIT;"
    with closing(sqlite3.connect(host)) as connection:
        connection.executescript(f"{later} DELETE FROM club_files WHERE club = {min(club_files(host))}")
    (target := tmp_path / "copy").touch()
    assert gathering.gather(gathering.Source.live(host), target, [*scripts(), later]).left_out == {}
    assert rows(target, but=["players"]) == spread_rows(host, but=["players"])
    assert sql(target, "SELECT DISTINCT club, hat FROM players") == [
        (club, "red") for club in club_files(host)
    ]


@pytest.mark.parametrize("harm", HARMS)
def test_bad_file_is_named_and_the_other_clubs_are_copied(host, tmp_path, harm):
    (club, bad), *others = club_files(host).items()
    do, cause = HARMS[harm]
    do(bad)
    for contents in (backups.verify(host), backups.copy(host, tmp_path / "copy", NOW)):
        assert contents.clubs == 2 and list(contents.left_out) == [club]
        assert cause in str(contents.left_out[club]) and str(bad) in str(contents.left_out[club])
    # A copy switches the websites off, so their cards are due.
    changed = ["gaps", "websites", "cards", "jobs"]
    assert rows(tmp_path / "copy", but=changed) == rows(*dict(others).values(), but=changed)


def test_no_backup_is_made_when_no_club_can_be_read(host):
    for file in club_files(host).values():
        wreck(file)
    with pytest.raises(UserError, match="is damaged"):
        Backups(host).daily(NOW, 2)
    assert Backups(host).files() == {}


def test_last_copy_of_a_damaged_club_stays_until_there_is_a_newer_one(host, logged_errors):
    folder, (club, file) = Backups(host), min(club_files(host).items())

    def run(*days):
        for day in days:
            folder.daily(NOW.replace(day=day), 2)
        return [time.day for time in folder.dailies()]

    assert run(1, 2) == [1, 2]
    wreck(file)
    assert run(3, 4, 5, 5, 6) == [2, 5, 6]
    last = folder.finished()[0]
    assert [f"`elobot restore {last} --club {club}`" in logged_errors.pop() for _ in range(4)] == [True] * 4
    folder.restore(last, NOW.replace(day=6) + timedelta(hours=1), club)
    assert run(7, 8) == [7, 8] and len(folder.files()) == 2
