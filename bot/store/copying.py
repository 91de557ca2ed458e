"""What spreading, gathering and restoring share: reading a file, checking it and copying a club's rows.

All of it blocks. SQLite does the copying, so other threads run meanwhile.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store import layout

BUSY_SECONDS = 10
_CLUB_TABLES = """
SELECT t.name, c.name FROM main.sqlite_master AS t, pragma_table_info(t.name, 'main') AS c
WHERE t.type = 'table' AND c.name = iif(t.name = 'clubs', 'id', 'club') ORDER BY t.rowid
"""


def live(file: Path) -> str:
    """The URI of a file that others may be writing. If nobody is, no side files are left behind."""
    return f"{file.resolve().as_uri()}?mode=rw"


def at_rest(file: Path) -> str:
    """The URI that reads a file and changes nothing. Beside an empty file, SQLite would delete the log."""
    logged = Path(f"{file}-wal").exists() and file.exists() and file.stat().st_size
    return f"{file.resolve().as_uri()}?mode=ro{'' if logged else '&immutable=1'}"


def connect(uri: str, patience: float = BUSY_SECONDS) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(uri, uri=True, timeout=patience, isolation_level=None))


@contextmanager
def scratch(file: Path) -> Iterator[sqlite3.Connection]:
    """For a file that counts only once it is flushed and renamed, so nothing waits for the disk."""
    with connect(live(file)) as connection:
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
        yield connection


@contextmanager
def attached(connection: sqlite3.Connection, uri: str) -> Iterator[None]:
    """Inside the block, the file is the schema `other`. What the block hasn't committed is rolled back."""
    connection.execute("ATTACH ? AS other", (uri,))
    try:
        yield
    finally:
        connection.rollback()
        connection.execute("DETACH other")


def value(connection: sqlite3.Connection, sql: str, *parameters: object) -> int:
    ((found,),) = connection.execute(sql, parameters).fetchall()
    return int(found)


def has_table(connection: sqlite3.Connection, table: str) -> bool:
    return bool(value(connection, "SELECT count(*) FROM main.sqlite_master WHERE name = ?", table))


def listed(host: sqlite3.Connection) -> list[int]:
    """The clubs that lie outside this file. Format 1 knows of none."""
    return layout.listed(host) if has_table(host, "club_files") else []


def held(connection: sqlite3.Connection, schema: str = "main") -> list[int]:
    """The clubs that lie in this file."""
    return [club for (club,) in connection.execute(f"SELECT id FROM {schema}.clubs ORDER BY id")]


def club_tables(connection: sqlite3.Connection) -> dict[str, str]:
    """Each table that belongs in a club's file, with the column that names the club."""
    return {
        table: column for table, column in connection.execute(_CLUB_TABLES) if table not in layout.HOST_TABLES
    }


def require_whole(connection: sqlite3.Connection, schema: str = "main") -> None:
    """Raises the first thing that SQLite's own checks find wrong."""
    found = [text for (text,) in connection.execute(f"PRAGMA {schema}.integrity_check") if text != "ok"]
    found += [f"{row[0]} → {row[2]}" for row in connection.execute(f"PRAGMA {schema}.foreign_key_check")]
    if found:
        raise sqlite3.DatabaseError(" ".join(found[0].split()))


@contextmanager
def without_triggers(connection: sqlite3.Connection) -> Iterator[None]:
    """Rows come and go just as they are. After an error, roll back or drop the file."""
    triggers = connection.execute(
        "SELECT name, sql FROM main.sqlite_master WHERE type = 'trigger' ORDER BY rowid"
    ).fetchall()
    for name, _ in triggers:
        connection.execute(f'DROP TRIGGER main."{name}"')
    yield
    for _, sql in triggers:
        connection.execute(sql)


def raise_sequences(connection: sqlite3.Connection) -> None:
    """Give out no id that `other` has given out."""
    connection.execute(
        "INSERT INTO main.sqlite_sequence SELECT name, 0 FROM other.sqlite_sequence"
        " WHERE name NOT IN (SELECT name FROM main.sqlite_sequence)"
    )
    connection.execute(
        "UPDATE main.sqlite_sequence AS ours SET seq = theirs.seq FROM other.sqlite_sequence AS theirs"
        " WHERE ours.name = theirs.name AND theirs.seq BETWEEN ours.seq AND 1 << 48"
    )


def remove(file: Path) -> None:
    """The side files go first, as SQLite would apply an old log to the next file of this name."""
    for end in (*layout.SIDE_FILES, ""):
        Path(f"{file}{end}").unlink(missing_ok=True)
