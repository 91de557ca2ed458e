"""The clubs of a host file move into files of their own, and nothing that stops this loses a row."""

import errno
import random
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bot.store.spreading import spread
from tests.cli.running import ROOT
from tests.store.folders import (
    bytes_in,
    club_files,
    from_dump,
    left_by_kills,
    rows,
    spread_rows,
    sql,
    watching,
)

SCHEMA = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
NAME = b"Yuri"


@pytest.fixture
def host(tmp_path):
    return from_dump("schemas/001.sql", tmp_path / "data", upgraded=True)


def finishes(host, before):
    spread(host)
    assert not any(NAME in file.read_bytes() for file in host.parent.glob("elobot*"))
    assert rows(*club_files(host).values()) == before and not rows(host)
    assert sorted((host.parent / "clubs").iterdir()) == list(club_files(host).values())
    assert sql(host, "SELECT club FROM club_files") == [(club,) for club in club_files(host)]


@pytest.mark.parametrize("dump", ["release_1/database.sql", "schemas/002.sql"])
def test_each_club_gets_exactly_its_rows(tmp_path, dump):
    host = from_dump(dump, tmp_path, upgraded=True)
    sql(host, "CREATE TABLE later (note TEXT, club INTEGER)")
    sql(host, "INSERT INTO later SELECT language, id FROM clubs")
    before, servers = rows(host), sql(host, "SELECT * FROM memberships")
    last_job, clubs = sql(host, "SELECT seq FROM sqlite_sequence"), sql(host, "SELECT id FROM clubs")
    finishes(host, before)
    assert len(clubs) > 2 and sql(host, "SELECT * FROM memberships") == servers
    for (club,) in clubs:
        file = club_files(host)[club]
        assert sql(file, "SELECT id FROM clubs") == sql(file, "SELECT club FROM later") == [(club,)]
        assert sql(file, SCHEMA) == sql(host, SCHEMA) and sql(file, "SELECT * FROM memberships") == []
        assert sql(file, "SELECT seq FROM sqlite_sequence") == last_job
        assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    done = bytes_in(tmp_path)
    spread(host)
    assert bytes_in(tmp_path) == done


def test_next_start_finishes_after_a_kill_at_any_step(host):
    before = rows(host)
    assert NAME in host.read_bytes()
    killed = left_by_kills(host, lambda: spread(host))
    assert len(killed) > 6
    for left in killed:
        finishes(left, before)


@pytest.mark.parametrize("seed", range(3))
def test_next_start_finishes_after_an_error_at_a_random_step(host, tmp_path, seed):
    before, steps = rows(host), []
    trial = shutil.copytree(host.parent, tmp_path / "trial") / host.name
    with watching(lambda event, name: steps.append(name)):
        spread(trial)
    chance = random.Random(seed)
    for number, name in enumerate(
        chance.sample(["execute", "executescript", "commit", "replace", "fsync"], 4)
    ):
        attempt = shutil.copytree(host.parent, tmp_path / str(number)) / host.name
        left = [chance.randrange(steps.count(name))]

        def fail(event, called, name=name, left=left):
            left[0] -= called == name
            if left[0] < 0:
                raise OSError(errno.ENOSPC, "No space left on device")

        with pytest.raises(OSError, match="No space"), watching(fail):
            spread(attempt)
        finishes(attempt, before)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on a file's size.")
def test_write_that_the_system_refuses_leaves_no_half_file(host):
    before = rows(host)
    program = (
        "import pathlib, resource, sys; from bot.store.spreading import spread;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)); spread(pathlib.Path(sys.argv[1]))"
    )
    done = subprocess.run([sys.executable, "-c", program, host], capture_output=True, text=True, cwd=ROOT)
    assert "sqlite3.OperationalError" in done.stderr and not any((host.parent / "clubs").iterdir())
    finishes(host, before)


def test_several_may_start_together(host):
    before = rows(host)
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(spread, [host] * 3))
    finishes(host, before)
    assert not (host.parent / "backups").exists()


def test_files_beside_a_host_file_that_was_put_back_by_hand_are_shelved(host):
    before, saved = rows(host), host.read_bytes()
    spread(host)
    first, *_ = club_files(host).values()
    sql(first, "UPDATE players SET name = 'Later'")
    shutil.copy(first, first.with_stem("7"))
    later = bytes_in(first.parent)
    host.write_bytes(saved)
    finishes(host, before)
    (shelved,) = (host.parent / "backups").iterdir()
    assert bytes_in(shelved) == later


def test_rows_that_a_damaged_index_hides_are_not_dropped(host):
    sql(host, "CREATE TABLE later (club INTEGER, note TEXT)")
    sql(host, "CREATE INDEX later_by_club ON later (club) WHERE note = 'seen'")
    sql(host, "INSERT INTO later SELECT id, 'hidden' FROM clubs")
    with closing(sqlite3.connect(host)) as connection:
        connection.executescript(
            "PRAGMA writable_schema = ON; UPDATE sqlite_master"
            " SET sql = 'CREATE INDEX later_by_club ON later (club)' WHERE name = 'later_by_club'"
        )
    before = rows(host)
    with pytest.raises(sqlite3.DatabaseError, match="later were not copied"):
        spread(host)
    assert spread_rows(host) == before
