"""A restore swaps many files. Whatever stops it, the data is the old or the restored, and never a mixture."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.model.errors import UserError
from bot.store import Database
from bot.store.backups import Backups
from bot.store.spreading import spread
from tests.store.folders import bytes_in, club_files, from_dump, left_by_kills, rows, sql, wreck

NOW = datetime(2026, 4, 1, tzinfo=UTC)


def mark(host, zone):
    for file in club_files(host).values():
        sql(file, "UPDATE clubs SET time_zone = ?", zone)


async def zones(host):
    """After a start, what tells each club's data from that of another time."""
    async with Database(host) as db:
        assert await db.clubs() == list(club_files(host))
    return [sql(file, "SELECT time_zone FROM clubs")[0][0] for file in club_files(host).values()]


def found_club(host, club):
    """It begins as a copy of the host file, which is empty but for the host's own tables."""
    file = shutil.copy(host, host.parent / "clubs" / f"{club}.sqlite3")
    sql(file, "INSERT INTO clubs (id, language, time_zone) VALUES (?, 'en', 'later')", club)
    sql(host, "INSERT INTO club_files (club) VALUES (?)", club)


@pytest.fixture
def host(tmp_path):
    spread(path := from_dump("schemas/001.sql", tmp_path / "data", upgraded=True))
    return path


@pytest.fixture
def backup(host):
    """Of two clubs. Both have changed since, and a third was founded."""
    mark(host, "earlier")
    file = Backups(host).make("manual", NOW)
    mark(host, "later")
    found_club(host, 1 << 62)
    return file


EARLIER, LATER = ["earlier"] * 2, ["later"] * 3


@pytest.fixture
def released(tmp_path):
    file = from_dump("schemas/001.sql", tmp_path / "released")
    sql(file, "UPDATE clubs SET time_zone = 'earlier'")
    return file


async def test_replaced_files_are_kept_byte_for_byte_and_take_the_restore_back(host, backup):
    clubs, before = bytes_in(host.parent / "clubs"), host.read_bytes()
    _, kept = Backups(host).restore(backup, NOW)
    assert await zones(host) == EARLIER
    assert kept.read_bytes() == before and bytes_in(kept.with_suffix(".clubs")) == clubs
    Backups(host).restore(kept, NOW)
    assert await zones(host) == LATER and bytes_in(kept.with_suffix(".clubs")) == clubs


@pytest.mark.parametrize("one", [False, True])
async def test_kill_at_any_step_leaves_the_old_or_the_restored(host, backup, one):
    club, restored = (min(club_files(host)), ["earlier", "later", "later"]) if one else (None, EARLIER)
    killed = left_by_kills(host, lambda: Backups(host).restore(backup, NOW, club))
    outcomes = [await zones(left) for left in killed]
    unchanged = outcomes.count(LATER)
    assert 3 < unchanged < len(killed) and outcomes[unchanged:] == [restored] * (len(killed) - unchanged)
    first = Backups(killed[unchanged])
    first.restore(next(first.folder.glob("*replaced.sqlite3")), NOW, club)
    assert await zones(first.database) == LATER


@pytest.mark.parametrize("deleted", [1, 2])
async def test_older_release_may_run_after_an_interrupted_restore(host, backup, released, deleted):
    stale = shutil.copytree(host.parent / "clubs", host.parent.with_name("stale"))
    Backups(host).restore(released, NOW)
    assert sql(host, "PRAGMA user_version") == [(1,)] and not club_files(host)
    shutil.copytree(stale, host.parent / "clubs", dirs_exist_ok=True)
    tables = {table for table, _ in rows(host)} - {"clubs"}
    for (club,) in sql(host, "SELECT id FROM clubs LIMIT ?", deleted):
        for table in tables:
            sql(host, f"DELETE FROM {table} WHERE club = ?", club)
        sql(host, "DELETE FROM clubs WHERE id = ?", club)
    if deleted == 1:
        assert await zones(host) == ["earlier"]
    else:
        with pytest.raises(UserError, match="knows of no club"):
            await zones(host)


@pytest.mark.parametrize("one", [False, True])
def test_club_file_in_use_is_refused(host, backup, one):
    club, file = min(club_files(host).items())
    before = bytes_in(host.parent)
    with closing(sqlite3.connect(file)) as worker:
        worker.execute("SELECT * FROM clubs").fetchall()
        with pytest.raises(UserError, match=f"{club}.sqlite3 is in use"):
            Backups(host).restore(backup, NOW, club if one else None)
    assert bytes_in(host.parent) == before


@pytest.mark.parametrize("state", ["damaged", "missing", "deleted"])
@pytest.mark.parametrize("older", [False, True])
async def test_one_club_comes_back_alone(host, backup, released, state, older):
    (club, file), *others = club_files(host).items()
    wreck(file)
    damaged, untouched = file.read_bytes(), [other.read_bytes() for _, other in others]
    if state != "damaged":
        file.unlink()
    if state == "deleted":
        for table in ("club_files", "memberships"):
            sql(host, f"DELETE FROM {table} WHERE club = ?", club)
    contents, kept = Backups(host).restore(released if older else backup, NOW, club)
    assert [other.read_bytes() for _, other in others] == untouched
    assert (
        (kept.with_suffix(".clubs") / file.name).read_bytes() == damaged if state == "damaged" else not kept
    )
    assert await zones(host) == ["earlier", "later", "later"]
    games = sql(backup, "SELECT * FROM games WHERE club = ?", club)
    assert sql(file, "SELECT * FROM games") == games and contents.games == len(games)
    assert sql(
        host, "SELECT count(*) FROM memberships JOIN club_files USING (club) WHERE club = ?", club
    ) == [(1,)]


async def test_club_that_a_backup_lacks_stays_as_it_is(host, tmp_path, logged_errors):
    club, file = min(club_files(host).items())
    mark(host, "earlier")
    file.rename(tmp_path / "away")
    backup = Backups(host).make("manual", NOW)
    assert "is missing" in logged_errors.pop()
    (tmp_path / "away").rename(file)
    mark(host, "later")
    with pytest.raises(UserError, match=f"doesn't hold club {club}"):
        Backups(host).restore(backup, NOW, club)
    assert list(Backups(host).restore(backup, NOW)[0].left_out) == [club]
    assert await zones(host) == ["later", "earlier"]


async def test_copy_of_the_whole_folder_is_a_backup_and_a_part_of_it_is_not(host, backup, tmp_path):
    copy = shutil.copytree(host.parent, tmp_path / "usb") / host.name
    mark(host, "latest")
    club, file = min(club_files(copy).items())
    with pytest.raises(UserError, match=f"one club, and would replace them all. Add `--club {club}`"):
        Backups(host).restore(file, NOW)
    with pytest.raises(UserError, match="only lists the clubs"):
        Backups(host).restore(tmp_path / shutil.copy(host, host.with_name("copy.sqlite3")), NOW)
    Backups(host).restore(file, NOW, club)
    assert await zones(host) == ["later", "latest", "latest"]
    Backups(host).restore(copy, NOW)
    assert await zones(host) == LATER


async def test_lost_folder_of_clubs_is_refused_with_the_way_back(host, backup):
    shutil.rmtree(host.parent / "clubs")
    with pytest.raises(UserError, match=f"clubs' files is missing.* `elobot restore {backup}`"):
        await zones(host)
    Backups(host).restore(backup, NOW)
    assert await zones(host) == EARLIER


@pytest.mark.parametrize("state", ["missing", "empty", "never used"])
async def test_lost_host_file_is_refused_and_made_anew_from_the_clubs(host, backup, tmp_path, state):
    servers = sql(host, "SELECT * FROM memberships")
    host.unlink()
    if state == "empty":
        host.touch()
    elif state == "never used":
        await zones(new := tmp_path / "new" / host.name)
        new.rename(host)
    with pytest.raises(UserError, match=f"`elobot restore {host.parent / 'clubs'}`"):
        await zones(host)
    Backups(host).restore(host.parent / "clubs", NOW)
    assert await zones(host) == LATER and sql(host, "SELECT * FROM memberships") == servers != []
