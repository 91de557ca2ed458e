"""Data folders for the tests of spreading, gathering and restoring, and what a kill would leave of them."""

import os
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.migrate import scripts

HERE = Path(__file__).parent
OF_THE_HOST = {"memberships", "web_host", "club_files", "site_hints", "stale_links", "sqlite_sequence"}


def sql(path, query, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query, values).fetchall()


def from_dump(dump, folder, upgraded=False):
    """A host file that holds all its clubs, as an older release or a restore leaves it."""
    folder.mkdir(exist_ok=True)
    path = folder / "elobot.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.executescript((HERE / dump).read_text("utf-8"))
        if upgraded:
            connection.execute("PRAGMA journal_mode = WAL")
            for script in scripts()[connection.execute("PRAGMA user_version").fetchone()[0] :]:
                connection.executescript(script)
    return path


def club_files(host):
    return {int(file.stem): file for file in sorted((host.parent / "clubs").glob("*.sqlite3"))}


def rows(*files, but=()):
    """The clubs' rows in all these files together, each with its table."""
    found = Counter()
    for file in files:
        with closing(sqlite3.connect(file)) as connection:
            tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            for table in {name for (name,) in tables} - OF_THE_HOST - set(but):
                found.update((table, row) for row in connection.execute(f"SELECT * FROM {table}"))
    return found


def spread_rows(host, but=()):
    return rows(host, *club_files(host).values(), but=but)


def bytes_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def wreck(file):
    """Overwrites the page on which the games begin."""
    ((page,),) = sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'games'")
    ((size,),) = sql(file, "PRAGMA page_size")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xff" * size)


@contextmanager
def watching(events):
    """`events` hears of each call into SQLite or the system, before it and after it."""

    def profile(frame, event, function):
        if event in ("c_call", "c_return") and (
            isinstance(function.__self__, sqlite3.Connection) or function.__module__ == os.name
        ):
            events(event, function.__name__)

    sys.setprofile(profile)
    try:
        yield
    finally:
        sys.setprofile(None)


def left_by_kills(host, work):
    """Does the work. Returns the host file in a copy of the folder for each state that the folder went through."""
    folder, copies, seen = host.parent, [], set()

    def look(event, name):
        if event == "c_call" or name in ("stat", "lstat", "fspath"):
            return
        files = (file for file in folder.rglob("*") if not file.name.endswith("-shm"))
        # What a file holds counts only once it has its name.
        state = frozenset(
            (file.parent, file.suffix)
            if any(word in file.name for word in (".partial", ".spreading", ".unfinished"))
            else (file, file.stat().st_size)
            for file in files
        )
        if state not in seen:
            seen.add(state)
            copies.append(shutil.copytree(folder, folder.with_name(f"killed-{len(copies)}")) / host.name)

    with watching(look):
        work()
    return copies
