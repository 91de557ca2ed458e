"""A database in which a club's file can be tried out."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiosqlite

from bot.store.migrate import migrate, scripts
from bot.store.scope import Scope
from bot.store.store import Store


class Trial:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def at_version(self, version: int, club: int) -> Store:
        """Upgrade what it holds to this version of the schema, and begin to write."""
        await self._connection.commit()
        await migrate(self._connection, scripts()[:version])
        await self._connection.executescript("PRAGMA foreign_keys = ON; BEGIN")
        return Store(Scope(self._connection, club))


@asynccontextmanager
async def trial_database() -> AsyncIterator[Trial]:
    """It has no name. What doesn't fit SQLite's cache goes to a file that vanishes with the process."""
    async with aiosqlite.connect("", isolation_level=None) as connection:
        yield Trial(connection)
