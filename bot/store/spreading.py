"""Moves the clubs that lie in the host file, after an upgrade or a restore, into files of their own.

All of it blocks. While the host file holds clubs, it is the truth, and any other club file is from
another time unless the host file lists it. One commit of the host file ends that, so whatever stops
the work before it, the next start begins again.
"""

import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store import copying, layout
from bot.store.shelf import Shelf

PATIENCE = 3600
"""Seconds to wait for another process that has begun."""


def spread(host: Path) -> None:
    with copying.connect(copying.live(host), PATIENCE) as connection:
        if copying.held(connection):
            connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST; BEGIN IMMEDIATE"
            )
            if clubs := copying.held(connection):
                _move_out(connection, host, clubs)
            connection.rollback()
        _leave_no_trace(connection)


def _move_out(connection: sqlite3.Connection, host: Path, clubs: list[int]) -> None:
    folder = layout.clubs_folder(host)
    folder.mkdir(mode=0o700, exist_ok=True)
    for unfinished in folder.glob("*.spreading*"):
        unfinished.unlink()
    _shelve_stale_files(host, set(layout.listed(connection)) - set(clubs))
    files = {club: layout.club_file(host, club) for club in clubs}
    try:
        extract(connection, host, {club: file.with_suffix(".spreading") for club, file in files.items()})
        for file in files.values():
            file.with_suffix(".spreading").replace(file)
        layout.flush(folder)
        layout.flush(folder.parent)
        secrets = dict(connection.execute("SELECT club, secret FROM websites"))
        for club in clubs:
            layout.enlist(connection, club, secrets.get(club))
        with copying.without_triggers(connection):
            for table in copying.club_tables(connection):
                connection.execute(f'DELETE FROM "{table}"')
    except Exception:
        # The disk may be full. After a failed commit the files stay, as it may have reached the disk.
        for file in files.values():
            copying.remove(file.with_suffix(".spreading"))
            copying.remove(file)
        raise
    connection.commit()


def _shelve_stale_files(host: Path, staying: set[int]) -> None:
    """They may be all that is left of later games, if the host file was put back by hand."""
    spared = {None, *staying}
    stale = [file for file in layout.clubs_folder(host).iterdir() if _club_of(file) not in spared]
    if stale:
        kept = Shelf(host).new_name("stale", datetime.now(UTC)).with_suffix(".clubs")
        kept.mkdir(mode=0o700)
        for file in stale:
            layout.flush(Path(shutil.move(file, kept)))
        layout.flush(kept)
        layout.flush(kept.parent)


def _club_of(file: Path) -> int | None:
    """Also of a side file."""
    number, found, _ = file.name.partition(".sqlite3")
    return int(number) if found and number.removeprefix("-").isdecimal() else None


def extract(source: sqlite3.Connection, path: Path, files: dict[int, Path]) -> None:
    """Write new, verified files for these clubs. `source` is open on `path`, and nobody writes to it."""
    tables = copying.club_tables(source)
    schema = source.execute(
        "SELECT type = 'trigger', sql FROM sqlite_master WHERE name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY rowid"
    ).fetchall()
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript(_script(sql for is_trigger, sql in schema if not is_trigger))
        blank.execute(f"PRAGMA user_version = {copying.value(source, 'PRAGMA user_version')}")
        triggers = _script(sql for is_trigger, sql in schema if is_trigger)
        copied = dict.fromkeys(tables, 0)
        for club, file in files.items():
            file.touch(mode=0o600, exist_ok=False)
            with copying.scratch(file) as made:
                blank.backup(made)
                _fill(made, path, club, tables)
                made.executescript(triggers)
                copying.require_whole(made)
                for table in tables:
                    copied[table] += copying.value(made, f'SELECT count(*) FROM "{table}"')
                made.execute("PRAGMA journal_mode = WAL").fetchall()
            layout.flush(file)
    for table, column in tables.items():
        # Counted without the index through which the rows were found, which may be damaged.
        count = f'SELECT count(*) FROM "{table}" NOT INDEXED WHERE +{column} IN ({",".join(map(str, files))})'
        if copying.value(source, count) != copied[table]:
            raise sqlite3.DatabaseError(f"rows of the table {table} were not copied")


def _script(statements: Iterable[str]) -> str:
    return "".join(f"{sql};" for sql in ("BEGIN", *statements, "COMMIT"))


def _fill(made: sqlite3.Connection, source: Path, club: int, tables: dict[str, str]) -> None:
    with copying.attached(made, copying.live(source)):
        made.execute("BEGIN")
        for table, column in tables.items():
            made.execute(
                f'INSERT INTO main."{table}" SELECT * FROM other."{table}" WHERE {column} = ?', (club,)
            )
        copying.raise_sequences(made)
        made.commit()


def _leave_no_trace(connection: sqlite3.Connection) -> None:
    """It asks the file what is owed, so a start after a kill catches up."""
    connection.execute(f"PRAGMA busy_timeout = {copying.BUSY_SECONDS * 1000}")
    if copying.value(connection, "PRAGMA freelist_count"):
        connection.execute("VACUUM")
    else:
        connection.execute("PRAGMA busy_timeout = 0")
    # If another process is in the way, its own start or its end does the same.
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
