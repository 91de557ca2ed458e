"""Each club has a file of its own, so that none waits for another and none is lost with another."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path

import pytest

from bot.model import allocator
from bot.model.league import Club
from bot.model.player import Person, Player
from bot.model.stored import jobs
from bot.model.website import Website
from bot.store import Database, Unusable, layout
from bot.store.database import ReadOnlyDatabase
from bot.store.files import club_files, file, large_writes, open_files
from bot.store.migrate import scripts
from tests.processes import is_running, until, workers_of
from tests.world import sql

SOON = file.BUSY_SECONDS / 2
"""Whoever waited for a lock would take longer."""


@pytest.fixture
async def db(tmp_path):
    async with Database(tmp_path / "elobot.sqlite3") as db:
        await found(db, 1, "Anna")
        await found(db, 2, "Ben")
        yield db


async def found(db, club, name):
    async with db.write(club) as store:
        await store.club.save(Club(club))
        await store.players.save(Player(await store.next_id("players"), name))


async def names(db, club):
    async with db.read(club) as store:
        return [player.name for player in (await store.players.all()).values()]


def path(db, club):
    return layout.club_file(db.path, club)


def stored(db):
    return b"".join(one.read_bytes() for one in db.path.parent.rglob("*") if one.is_file())


def held_open(db):
    """The files of clubs for which this process has a descriptor."""
    targets = []
    for descriptor in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            targets.append(descriptor.readlink())
    return {one.name.partition(".")[0] for one in targets if one.parent == layout.clubs_folder(db.path)}


async def others_go_on(db):
    async with asyncio.timeout(SOON):
        await found(db, 2, "Bea")
        await found(db, 3, "Cem")
        await db.scrub(2)
        assert await names(db, 2) == ["Ben", "Bea"] and await names(db, 4) == []
        await db.delete(3)
        assert await db.clubs() == [1, 2]


@pytest.mark.parametrize("holder", ["this process", "a worker", "another process"])
async def test_open_write_delays_no_other_club_and_no_reader(db, holder):
    async with AsyncExitStack() as stack:
        if holder == "another process":
            stack.enter_context(closing(sqlite3.connect(path(db, 1)))).execute("BEGIN IMMEDIATE")
        else:
            await stack.enter_async_context(db.lend(1) if holder == "a worker" else db.write(1))
        waiting = asyncio.create_task(found(db, 1, "Ada"))
        await others_go_on(db)
        async with asyncio.timeout(SOON):
            assert list(await db.survey()) == [1, 2] and await names(db, 1) == ["Anna"]
        assert not waiting.done()
    await waiting
    assert await names(db, 1) == ["Anna", "Ada"]


async def test_many_blocked_readers_delay_no_other_club(db):
    go = asyncio.Event()

    async def linger():
        async with db.read(1):
            await go.wait()

    readers = asyncio.gather(*(linger() for _ in range(200)))
    await others_go_on(db)
    go.set()
    await readers


async def test_scrub_gives_way_to_a_long_reader_and_leaves_no_trace_after_it(db, monkeypatch):
    monkeypatch.setattr(file, "READER_PATIENCE", 0.01)
    await found(db, 1, "Quirinus")
    log = path(db, 1).with_suffix(".sqlite3-wal")
    async with db.read(1) as reader, asyncio.timeout(SOON):
        await reader.players.all()
        async with db.write(1) as store:
            await store.players.save(Player(2, "Former player"))
            await store.club._scope.run("DELETE FROM earlier_names WHERE club = ?1")
            await store.club._scope.run("DELETE FROM names WHERE club = ?1")
        size = log.stat().st_size
        with pytest.raises(TimeoutError, match="reader"):
            await db.scrub(1)
        assert log.stat().st_size == size and b"Quirinus" in stored(db)
        await found(db, 1, "Ada")
    await db.scrub(1)
    assert b"quirinus" not in stored(db).lower()


async def test_large_write_empties_its_own_log(db):
    async with db.write(1) as store:
        await store.club._scope.run(
            "INSERT INTO organisers VALUES (?1, 7, hex(zeroblob(?2)))", file.LARGE_LOG // 2 + 100_000
        )
    assert path(db, 1).with_suffix(".sqlite3-wal").stat().st_size == 0


async def test_only_a_large_write_gets_a_flusher_which_ends_with_it_and_leaves_the_lock(db):
    def flushers():
        return workers_of(os.getpid(), b"flusher.py")

    async with db.write(1) as store:
        await store.club.set_organiser(Person(7, "Olga"), True)
        await asyncio.sleep(3 * large_writes.LOOK_SECONDS)
        assert not flushers()
        await store.club.set_organiser(Person(8, "x" * (large_writes.FLUSHED_LOG + file.LARGE_LOG)), True)
        await until(flushers)
        (flusher,) = flushers()
        opened = Path(f"/proc/{flusher}/fd")
        await until(lambda: path(db, 1) in {link.resolve() for link in opened.iterdir()})
    await until(lambda: not is_running(flusher))
    # Only a connection's shared lock keeps another process from having the file to itself.
    script = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('PRAGMA journal_mode = DELETE')"
    other = subprocess.run([sys.executable, "-c", script, path(db, 1)], capture_output=True, check=False)
    assert b"database is locked" in other.stderr


async def test_open_files_are_bounded_and_one_in_use_stays(tmp_path, monkeypatch):
    monkeypatch.setattr(open_files, "MOST", 5)
    monkeypatch.setattr(open_files, "KEPT", 3)
    counts = []

    async def use(club):
        await found(db, club, "Anna")
        async with db.read(club):
            counts.append(len({name for name in held_open(db) if name.isdigit()}))

    async with Database(tmp_path / "elobot.sqlite3") as db:
        async with db.write(1) as store:
            await asyncio.gather(*map(use, range(2, 22)))
            await store.club.save(Club(1))
        assert max(counts) <= 5 and await db.clubs() == list(range(1, 22))
        await until(lambda: len(held_open(db)) == 3)
        kept = held_open(db)
        assert len(await db.survey()) == 21
        await until(lambda: held_open(db) <= kept)
    assert held_open(db) == set()


async def test_idle_files_close_and_their_memory_goes_back(db, monkeypatch):
    monkeypatch.setattr(open_files, "IDLE_SECONDS", 0.01)
    monkeypatch.setattr(open_files, "RUSH", 2)
    given_back = []
    monkeypatch.setattr(allocator, "give_back", lambda: given_back.append(True))
    async with AsyncExitStack() as stack:
        for club in range(3, 3 + club_files.RESTING + 2):
            await found(db, club, "Cem")
            await stack.enter_async_context(db.read(club))
        for club in (1, 2):
            await stack.enter_async_context(db.read(club))
        assert not given_back
    await until(lambda: given_back and len(held_open(db)) == club_files.RESTING)


async def test_neither_a_read_nor_a_write_that_founds_nothing_leaves_a_file(db):
    assert await names(db, 3) == []
    async with db.write(4) as store:
        await store.jobs.cancel(jobs.Scrub())
    with pytest.raises(ZeroDivisionError):
        async with db.write(5) as store:
            await store.club.save(Club(5))
            raise ZeroDivisionError
    assert await db.clubs() == [1, 2]
    assert {one.name.partition(".")[0] for one in path(db, 1).parent.iterdir()} == {"1", "2"}


async def test_two_processes_found_one_club_together(db):
    async with Database(db.path) as other:
        await asyncio.gather(*(found(one, 3, f"Player {n}") for n, one in enumerate([db, other] * 4)))
    assert len(await names(db, 3)) == 8


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda one: one.unlink(), "is missing"),
        (lambda one: one.write_bytes(b""), "is empty"),
        (lambda one: one.write_bytes(b"no database" * 500), "is damaged"),
        (lambda one: one.write_bytes(one.read_bytes()[:20_000]), "is damaged"),
    ],
)
async def test_lost_file_never_begins_anew_until_the_club_is_deleted(db, caplog, harm, said):
    await db.close()
    harm(path(db, 1))
    async with db:
        for attempt in (names(db, 1), found(db, 1, "Ada")):
            with pytest.raises(Unusable):
                await attempt
        await others_go_on(db)
        assert list(await db.survey()) == [2]
        (line,) = caplog.messages
        assert f"1.sqlite3 {said}" in line and "elobot delete --club 1" in line
        await db.delete(1)
        await found(db, 1, "Ada")
        assert await names(db, 1) == ["Ada"]


async def test_file_that_is_behind_is_upgraded_when_used_and_a_newer_one_is_refused(db, caplog):
    newest = len(scripts()) + 1
    later = f"BEGIN IMMEDIATE; UPDATE players SET name = name || '!'; PRAGMA user_version = {newest}; COMMIT;"
    await db.close()
    async with Database(db.path, [*scripts(), later]) as upgraded:
        assert await asyncio.gather(*(names(upgraded, 1) for _ in range(3))) == [["Anna!"]] * 3
        sql(path(db, 2), "PRAGMA user_version = 99")
        with pytest.raises(Unusable):
            await found(upgraded, 2, "Bea")
    assert "newer elobot" in caplog.text and sql(path(db, 2), "SELECT name FROM players") == [("Ben",)]


async def test_write_that_waited_for_a_deletion_goes_to_a_new_file(db):
    with closing(sqlite3.connect(path(db, 1))) as deleter:
        deleter.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(found(db, 1, "Ada"))
        await asyncio.sleep(0.02)
        sql(db.path, "DELETE FROM club_files WHERE club = 1")
        layout.delete(path(db, 1))
    await waiting
    assert await names(db, 1) == ["Ada"] and sql(path(db, 1), "SELECT name FROM players") == [("Ada",)]


async def test_deletion_waits_for_a_write_of_another_process_and_leaves_no_trace(db):
    async with Database(db.path) as other:
        async with db.write(1):
            deleting = asyncio.create_task(other.delete(1))
            await asyncio.sleep(0.05)
            assert path(db, 1).exists()
        await deleting
    assert b"Anna" not in stored(db) and await db.clubs() == [2]
    await db.survey()
    await until(lambda: held_open(db) == {"2"})


DIES_DELETING = """
import asyncio, os, pathlib, sys
from bot.store import Database

def die(event, arguments):
    if event == "os.remove" and str(arguments[0]).endswith(sys.argv[2]):
        os._exit(9)

async def delete():
    async with Database(pathlib.Path(sys.argv[1])) as db:
        sys.addaudithook(die)
        await db.delete(1)

asyncio.run(delete())
"""


@pytest.mark.parametrize(("before", "left"), [("1.sqlite3", ["Anna"]), ("1.sqlite3-wal", [])])
async def test_killed_deletion_leaves_the_club_whole_or_gone(db, before, left):
    command = [sys.executable, "-c", DIES_DELETING, db.path, before]
    assert (await asyncio.to_thread(subprocess.run, command)).returncode == 9
    async with Database(db.path) as restarted:
        assert await names(restarted, 1) == left and (1 in await restarted.clubs()) == bool(left)
        assert (b"Anna" in stored(db)) == bool(left)


async def test_club_that_begins_again_repeats_no_jobs_id(db):
    ids = set()
    for _ in range(2):
        await db.delete(1)
        await found(db, 1, "Anna")
        async with db.write(1) as store:
            await store.jobs.schedule(jobs.Scrub(), 5)
            ids |= {job.id for job in await store.jobs.all()}
    assert len(ids) == 2


async def test_survey_opens_only_the_files_that_changed(db, monkeypatch):
    await db.close()
    async with db:
        assert [facts.first_due for facts in (await db.survey()).values()] == [None, None]
        await until(lambda: not held_open(db))
        async with Database(db.path) as other, other.write(2) as store:
            await store.jobs.schedule(jobs.Scrub(), 5)
        heard, opened, connect = [], [], sqlite3.connect
        db.on_job = lambda *job: heard.append(job)
        monkeypatch.setattr(sqlite3, "connect", lambda at, **how: opened.append(at) or connect(at, **how))
        await db.survey()
    assert heard == [(2, 5)] and [uri.rpartition("/")[2] for uri in opened] == ["2.sqlite3?mode=rw"]


async def test_web_process_finds_new_sites_by_their_own_row_and_lets_go_of_files(db, monkeypatch):
    monkeypatch.setattr(open_files, "IDLE_SECONDS", 0.01)
    async with ReadOnlyDatabase(db.path) as web:
        assert await web.club_at("first secret") is None
        await found(db, 3, "Cem")
        async with db.write(3) as store:
            await store.website.save(Website("Club", "first secret"))
        with pytest.raises(ZeroDivisionError):
            async with db.write(3) as store:
                await store.website.save(Website("Club", "second secret"))
                raise ZeroDivisionError
        assert (await web.club_at("first secret"), await web.club_at("second secret")) == (3, None)
        assert b"first secret" not in b"".join(one.read_bytes() for one in db.path.parent.glob("elobot*"))
        await db.delete(3)
        await until(lambda: "3" not in held_open(db))
        assert await web.club_at("first secret") is None
