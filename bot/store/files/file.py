"""One SQLite file: a connection that writes, behind a lock, and a few that read. Each opens when it is needed."""

import asyncio
import sqlite3
import types
from collections.abc import AsyncIterator, Generator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.model import allocator
from bot.store.copying import BUSY_SECONDS
from bot.store.files.large_writes import LARGE_LOG, flushed_early, size_of
from bot.store.migrate import migrate, scripts
from bot.store.scope import Row

READERS = 3
READER_PATIENCE = 0.25
"""So many seconds the write lock may be held for a reader that still needs the write-ahead log."""
ROLLED_BACK = "The transaction was rolled back."
"""The note on an error that ended a write. After any other, an earlier write may have been saved."""
_FOR_WRITING = (
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    f" PRAGMA journal_size_limit = {LARGE_LOG}; PRAGMA temp_store = FILE;"
)


class Absent(sqlite3.OperationalError):
    """There is no such file."""


class File:
    """Another process may delete the file, and make it anew. No transaction begins on the one that is gone."""

    def __init__(self, path: Path, migrations: Sequence[str] | None = None, read_only: bool = False) -> None:
        self.path = path
        self.lock = asyncio.Lock()
        self._migrations = migrations or scripts()
        self._read_only = read_only
        self._log = Path(f"{path}-wal")
        self._turns = asyncio.Semaphore(READERS)
        self._inodes: dict[aiosqlite.Connection, int] = {}
        """Every open connection, with the file that it was opened on."""
        self._idle: list[aiosqlite.Connection] = []
        self._writer: aiosqlite.Connection | None = None
        self._closed = False

    def create(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            # SQLite gives its side files the mode of this one.
            self.path.touch(mode=0o600)

    async def upgrade(self) -> None:
        async with self.lock:
            await migrate(await self._current_writer(), self._migrations)

    async def close(self) -> None:
        async with self.lock:
            self._closed = True
            await self.disconnect()

    async def disconnect(self) -> None:
        """The writer is last, as the last connection tidies the write-ahead log away."""
        self._idle.clear()
        while self._inodes:
            await self._drop(min(self._inodes, key=lambda one: one is self._writer))

    async def __aenter__(self) -> Self:
        """For a file that stands alone. It is made, or upgraded."""
        try:
            self.create()
            await self.upgrade()
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self.lock, flushed_early(self.path, self._log):
            try:
                writer = await self._begin()
                before = size_of(self._log)
                yield writer
                # Whoever deletes the file may have disconnected.
                if self._writer:
                    await writer.commit()
            except BaseException as error:
                error.add_note(ROLLED_BACK)
                if self._writer:
                    await self._writer.rollback()
                raise
            # Otherwise the next small write would have to clear up after this one.
            if size_of(self._log) - before > LARGE_LOG:
                with suppress(sqlite3.OperationalError, TimeoutError):
                    await _empty_log(writer)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self.reader() as connection:
            try:
                await connection.execute_fetchall("BEGIN")
                yield connection
            finally:
                await connection.rollback()

    @asynccontextmanager
    async def reader(self) -> AsyncIterator[aiosqlite.Connection]:
        """For a single query, which needs no transaction around it."""
        async with self._turns:
            while self._idle and not self._is_current(self._idle[-1]):
                await self._drop(self._idle.pop())
            connection = self._idle.pop() if self._idle else await self._connect(writes=False)
            try:
                yield connection
            finally:
                if connection in self._inodes:
                    self._idle.append(connection)

    async def rows(self, sql: str, *values: object) -> list[Row]:
        async with self.reader() as connection:
            return list(await connection.execute_fetchall(sql, values))

    async def scrub(self) -> None:
        """Rewrite the file, so that nothing deleted is left in its free space or its write-ahead log.

        Raises TimeoutError beside a long reader.
        """
        async with self.lock, flushed_early(self.path, self._log):
            writer = await self._current_writer()
            # Each attempt beside the same reader would add a copy of the file to the log.
            await _empty_log(writer)
            await writer.execute_fetchall("VACUUM")
            await _empty_log(writer)

    async def _begin(self) -> aiosqlite.Connection:
        while True:
            writer = await self._current_writer()
            await writer.execute_fetchall("BEGIN IMMEDIATE")
            # Whoever deletes the file holds this same lock, so from here on it stays.
            if self._is_current(writer):
                return writer

    async def _current_writer(self) -> aiosqlite.Connection:
        if self._writer and not self._is_current(self._writer):
            await self._drop(self._writer)
        if self._writer is None:
            self._writer = await self._connect(writes=True)
        return self._writer

    async def _connect(self, writes: bool) -> aiosqlite.Connection:
        self._require_open()
        if (inode := self._inode()) is None:
            raise Absent(f"{self.path} is missing")
        uri = f"{self.path.absolute().as_uri()}?mode={'ro' if self._read_only else 'rw'}"
        try:
            connection = await _opened(uri)
        except sqlite3.OperationalError as error:
            if self._inode() is None:
                raise Absent(f"{self.path} is missing") from error
            raise
        try:
            await self._check(connection, writes)
            await connection.executescript(_FOR_WRITING if writes else "PRAGMA query_only = ON")
            self._require_open()
        except BaseException:
            await connection.close()
            raise
        self._inodes[connection] = inode
        return connection

    async def _check(self, connection: aiosqlite.Connection, writes: bool) -> None:
        """Called for each new connection, before it changes anything."""

    async def _drop(self, connection: aiosqlite.Connection) -> None:
        del self._inodes[connection]
        if connection is self._writer:
            self._writer = None
        await connection.close()

    def _require_open(self) -> None:
        if self._closed:
            raise sqlite3.OperationalError("the database is closed")

    def _is_current(self, connection: aiosqlite.Connection) -> bool:
        return self._inodes[connection] == self._inode()

    def _inode(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:
            return None


@types.coroutine
def _opened(uri: str) -> Generator[Any, None, aiosqlite.Connection]:
    """Each connection starts a thread. With the usual stacks, those of 50 clubs wouldn't fit under a limit of 1 GB."""
    with allocator.small_stacks():
        opening = aiosqlite.connect(uri, uri=True, isolation_level=None, timeout=BUSY_SECONDS).__await__()
    return (yield from opening)


async def _empty_log(writer: aiosqlite.Connection) -> None:
    try:
        await writer.execute_fetchall(f"PRAGMA busy_timeout = {int(READER_PATIENCE * 1000)}")
        ((busy, _, _),) = await writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        await writer.execute_fetchall(f"PRAGMA busy_timeout = {int(BUSY_SECONDS * 1000)}")
    if busy:
        raise TimeoutError("a reader still needs the write-ahead log")
