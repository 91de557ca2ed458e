"""Makes a club's empty file without running the migrations each time. All of it blocks."""

import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

from bot.store import layout

_making = threading.Lock()


def found(file: Path, migrations: Sequence[str]) -> None:
    """The file appears whole or not at all. One that another process has just made stays."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.deserialize(_migrated(migrations))
        # A club that is deleted and begun again must not repeat a job's id, from which a post's nonce is made.
        connection.execute("INSERT INTO sqlite_sequence VALUES ('jobs', ?)", (time.time_ns() // 1_000_000,))
        content = _in_wal_mode(connection.serialize())
    if not file.parent.is_dir():
        file.parent.mkdir(mode=0o700, exist_ok=True)
        layout.flush(file.parent.parent)
    descriptor, name = tempfile.mkstemp(layout.UNFINISHED, dir=file.parent)
    try:
        with os.fdopen(descriptor, "wb") as staged:
            staged.write(content)
            staged.flush()
            os.fsync(descriptor)
        try:
            os.link(name, file)
        except OSError:
            # Some file systems have no links.
            if not file.exists():
                Path(name).rename(file)
    finally:
        Path(name).unlink(missing_ok=True)
    layout.flush(file.parent)


def _migrated(migrations: Sequence[str]) -> bytes:
    with _making:
        return _run(tuple(migrations))


@cache
def _run(migrations: tuple[str, ...]) -> bytes:
    with closing(sqlite3.connect(":memory:")) as connection:
        for script in migrations:
            connection.executescript(script)
        return connection.serialize()


def _in_wal_mode(content: bytes) -> bytes:
    """A database in memory can't be put into that mode, for which two bytes of the header stand."""
    return content[:18] + b"\2\2" + content[20:]
