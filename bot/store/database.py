"""The SQLite file: one connection that writes, behind a lock, and a few that read."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import aiosqlite

from bot.model.errors import UserError
from bot.model.shards import Shards
from bot.model.stored.job import Job, Work
from bot.model.stored.jobs import RedrawCards
from bot.store import clocks, effort
from bot.store.backups import Backups, damage_of
from bot.store.memberships import Memberships
from bot.store.migrate import migrate, refuse_newer, require_sqlite, scripts, version_of
from bot.store.scope import Scope
from bot.store.store import Store
from bot.store.tables import jobs, websites
from bot.workers.pool import Pool

READERS = 4
BUSY_SECONDS = 10
ROLLED_BACK = "The transaction was rolled back."
"""The note on an error that ended a write. After any other, an earlier write may have been saved."""
_CLOSE = (
    "UPDATE counters SET value = value + ?3 WHERE club = ?1 AND name = 'revision'"
    " RETURNING EXISTS (SELECT 1 FROM jobs WHERE club = ?1 AND kind = ?2 AND due = 0)"
)
"""Counts a write, and says whether a trigger has scheduled the redraw job."""


class Database:
    def __init__(self, path: Path, migrations: Sequence[str] | None = None) -> None:
        self.path = path
        self.backups = Backups(path)
        self._migrations = migrations or scripts()
        self.on_job: Callable[[int], None] = lambda due: None
        """Called after a commit that scheduled a job."""
        self.workers: Pool | None = None
        """The processes for heavy work. Without them, as on the command line, this process does it."""
        self._lock = asyncio.Lock()
        self._turns = asyncio.Semaphore(READERS)
        self._connections: list[aiosqlite.Connection] = []
        self._idle: list[aiosqlite.Connection] = []

    async def open(self) -> None:
        require_sqlite()
        try:
            await asyncio.to_thread(self.backups.refuse_if_database_lost)
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                # SQLite gives its side files the mode of this one.
                self.path.touch(mode=0o600)
            self._writer = await self._connect()
            version = await version_of(self._writer)
            refuse_newer(version, len(self._migrations))
            if 0 < version < len(self._migrations):
                await asyncio.to_thread(self.backups.make, f"format-{version}", datetime.now(UTC), version)
            await self._writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            )
            await migrate(self._writer, self._migrations)
        except BaseException as error:
            await self.close()
            if isinstance(error, OSError | sqlite3.Error):
                raise UserError(
                    "Can't open the database {file}: {cause}.", file=str(self.path), cause=str(error)
                ) from error
            raise

    async def join(self) -> None:
        """Open what another process has opened and upgraded already. A worker does this for each task."""
        self._writer = await self._connect()
        await self._writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")

    async def close(self) -> None:
        async with self._lock:
            self._idle.clear()
            while self._connections:
                await self._connections.pop().close()

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    @asynccontextmanager
    async def write(self, club: int, revises: bool = True) -> AsyncIterator[Store]:
        """All or nothing. When the block is left, the change is on the disk.

        Without `revises` the club's revision stays, which is for a write that no proposal's effect depends on.
        """
        async with self._writing() as connection:
            scope = Scope(connection, club)
            yield Store(scope)
            if await scope.value(_CLOSE, RedrawCards.stored_name, revises):
                scope.falls_due(0)
        effort.lift()
        if scope.first_due is not None:
            self.on_job(scope.first_due)

    @asynccontextmanager
    async def lend(self, club: int) -> AsyncIterator[None]:
        """Keep this process's writes to a club waiting while a worker writes, and then look for its jobs."""
        try:
            async with self._lock:
                yield
        finally:
            self.on_job(0)

    @asynccontextmanager
    async def read(self, club: int) -> AsyncIterator[Store]:
        """A snapshot that no write disturbs. Don't nest these: there are only a few."""
        async with self._reading() as connection:
            yield Store(Scope(connection, club))

    async def clubs(self) -> list[int]:
        async with self._reading() as connection:
            return [club for (club,) in await connection.execute_fetchall("SELECT id FROM clubs ORDER BY id")]

    async def club_at(self, secret: str) -> int | None:
        """The club whose website has this secret in its address."""
        async with self._reading() as connection:
            return await websites.club_at(connection, secret)

    async def set_web_host(self, url: str | None) -> None:
        """Store where the websites are served, or that they aren't."""
        async with self._writing() as connection:
            await websites.set_host(connection, url)

    async def clubs_ahead(self, now: int) -> list[int]:
        """The clubs in which a wrong clock has left times in the future."""
        async with self._reading() as connection:
            return await clocks.clubs_ahead(connection, now)

    async def to_forget(self) -> list[tuple[int, int]]:
        """The club and number of each forgotten player whom a restore has brought back."""
        async with self._reading() as connection:
            rows = await connection.execute_fetchall("SELECT club, player FROM to_forget")
        return [(club, player) for club, player in rows]

    @asynccontextmanager
    async def memberships(self) -> AsyncIterator[Memberships]:
        """A write transaction on the list of servers, which belongs to no single club."""
        async with self._writing() as connection:
            yield Memberships(connection)

    async def deletions(self, shards: Shards) -> dict[int, int]:
        """The clubs that the bot was removed from, each with the time of its deletion."""
        async with self._reading() as connection:
            return await Memberships(connection).deletions(shards)

    async def next_jobs(self, limit: int, skip: list[int], shards: Shards) -> list[Job[Work]]:
        """The jobs that fall due first, of every lane of these shards but those to skip."""
        async with self._reading() as connection:
            return await jobs.earliest(connection, limit, skip, shards)

    async def scrub(self) -> None:
        """Rewrite the file, so that nothing deleted is left in its free space or its write-ahead log."""
        async with self._lock:
            await self._writer.execute_fetchall("VACUUM")
            ((busy, _, _),) = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise TimeoutError("a reader still needs the write-ahead log")

    async def damage(self) -> list[str]:
        """What SQLite's own checks find wrong with the file."""
        return await asyncio.to_thread(damage_of, self.path)

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._lock:
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException as error:
                error.add_note(ROLLED_BACK)
                await self._writer.rollback()
                raise

    @asynccontextmanager
    async def _reading(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turns:
            connection = self._idle.pop() if self._idle else await self._connect("PRAGMA query_only = ON")
            try:
                await connection.execute_fetchall("BEGIN")
                yield connection
            finally:
                await connection.rollback()
                self._idle.append(connection)

    async def _connect(self, pragma: str | None = None) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(
            self._uri(), uri=True, isolation_level=None, timeout=BUSY_SECONDS
        )
        self._connections.append(connection)
        if pragma:
            await connection.execute_fetchall(pragma)
        return connection

    def _uri(self) -> str:
        return self.path.resolve().as_uri()


class ReadOnlyDatabase(Database):
    """For a process beside the bot. It can't create, upgrade or change the file."""

    async def open(self) -> None:
        require_sqlite()

    def _uri(self) -> str:
        return f"{super()._uri()}?mode=ro"
