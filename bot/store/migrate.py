"""Brings a database to the newest schema."""

import sqlite3
from collections.abc import Sequence
from importlib import resources

import aiosqlite

from bot.model.errors import UserError

OLDEST_SQLITE = (3, 37)
"""The first version of SQLite that has STRICT tables."""


def require_sqlite() -> None:
    """An older one would call a good database malformed."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UserError(
            "elobot needs SQLite {needed} or newer, and this Python has {found}. Use a newer Python or "
            "system, or the Docker image.",
            needed=".".join(map(str, OLDEST_SQLITE)),
            found=".".join(map(str, sqlite3.sqlite_version_info)),
        )


def scripts() -> list[str]:
    folder = resources.files("bot.store").joinpath("migrations")
    files = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=lambda f: f.name)
    return [file.read_text("utf-8") for file in files]


def refuse_newer(version: int, known: int) -> None:
    if version > known:
        raise UserError(
            "The database is from a newer elobot (format {found}; this one reads up to {known}). Upgrade elobot.",
            found=version,
            known=known,
        )


async def version_of(connection: aiosqlite.Connection) -> int:
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    return int(version)


async def migrate(connection: aiosqlite.Connection, migrations: Sequence[str]) -> None:
    """Each script holds its own BEGIN, version and COMMIT, as `executescript` ends a transaction."""
    for version, script in enumerate(migrations, 1):
        if await version_of(connection) >= version:
            continue
        try:
            await connection.executescript(script)
        except sqlite3.OperationalError:
            await connection.rollback()
            # Another shard, started at the same moment, may have been first.
            if await version_of(connection) < version:
                raise
