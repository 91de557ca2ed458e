"""The clubs' files: opened, founded and deleted, and refused if they are lost."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiosqlite

from bot.locales import Text, speaking
from bot.model.errors import UserError
from bot.store import layout
from bot.store.backups import Backups
from bot.store.files import blank
from bot.store.files.file import ROLLED_BACK, Absent, File
from bot.store.files.host import Host
from bot.store.files.open_files import OpenFiles
from bot.store.migrate import migrate, version_of

log = logging.getLogger(__name__)

RESTING = 4
_HAS_CLUB = "SELECT 1 FROM clubs"
UNUSABLE = Text("I can't read this club's data. Tell whoever hosts me: my log says how to bring it back.")


class Unusable(UserError):
    """A club's file is missing, damaged or of another format. The log has said so."""


class _Fault(Exception):
    """What is wrong with a file, for the log."""


class _OtherFormat(_Fault):
    """The file is whole, so no backup is needed."""


class _ClubFile(File):
    def __init__(self, host: Host, club: int, migrations: Sequence[str], read_only: bool) -> None:
        super().__init__(layout.club_file(host.path, club), migrations, read_only)
        self._host = host
        self._club = club
        self._upgrading = asyncio.Lock()
        self.founding = asyncio.Lock()

    async def _check(self, connection: aiosqlite.Connection, writes: bool) -> None:
        """Nothing is written to a file whose loss would go unnoticed."""
        version, known = await version_of(connection), len(self._migrations)
        if version < 1:
            raise _Fault("is empty, or isn't elobot's.")
        if version > known:
            raise _OtherFormat(f"is from a newer elobot (format {version}). Upgrade elobot.")
        if version < known:
            if self._read_only:
                raise _OtherFormat("waits for the bot to upgrade it.")
            async with self._upgrading:
                await connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
                await migrate(connection, self._migrations)
        if writes and not await self._host.lists(self._club):
            await self._host.enlist(self._club)


class ClubFiles:
    """The file is the truth. The host file's list only tells a club that is lost from one that is new."""

    def __init__(self, host: Host, migrations: Sequence[str], read_only: bool) -> None:
        self._host = host
        self._migrations = migrations
        self._read_only = read_only
        # A process that only reads isn't told of a deletion, so it keeps no file for long.
        self.open = OpenFiles(
            lambda club: _ClubFile(host, club, migrations, read_only), 0 if read_only else RESTING
        )
        self._empty = File(host.path, migrations, read_only)
        """The host file has every table of a club, and no rows in them."""
        self._logged: dict[int, float] = {}

    def path(self, club: int) -> Path:
        return layout.club_file(self._host.path, club)

    async def close(self) -> None:
        await self.open.close()
        await self._empty.close()

    @asynccontextmanager
    async def reading(self, club: int, one_query: bool = False) -> AsyncIterator[aiosqlite.Connection]:
        """A club that doesn't exist reads as empty, and gets no file."""
        begin = File.reader if one_query else File.reading
        async with AsyncExitStack() as stack:
            connection = None
            if await self._exists(club):
                file = await stack.enter_async_context(self._using(club))
                with suppress(Absent):
                    connection = await stack.enter_async_context(begin(file))
            yield connection or await stack.enter_async_context(begin(self._empty))

    @asynccontextmanager
    async def writing(self, club: int) -> AsyncIterator[aiosqlite.Connection]:
        """The first write makes the file, which stays if the club has its row by then."""
        async with self._using(club) as file:
            founded = False
            try:
                async with AsyncExitStack() as stack:
                    connection = None
                    while connection is None:
                        try:
                            connection = await stack.enter_async_context(file.writing())
                        except Absent:
                            if self._read_only:
                                raise
                            founded |= await self._found(club, file)
                    yield connection
            finally:
                if founded:
                    await self.drop_if_empty(club)

    async def scrub(self, club: int) -> None:
        async with self._using(club) as file:
            with suppress(Absent):
                await file.scrub()

    async def delete(self, club: int) -> None:
        """It works on a file that is lost, too."""
        async with self.open.using(club) as file, AsyncExitStack() as stack:
            try:
                await stack.enter_async_context(file.writing())
            except (sqlite3.DatabaseError, _Fault) as error:
                # Nobody can write to such a file, so it needs no lock.
                if not isinstance(error, Absent | _Fault) and not _is_damage(error):
                    raise
            await self._delete(club, file)
        self.open.let_go([club])
        self._logged.pop(club, None)

    async def drop_if_empty(self, club: int) -> None:
        """Remove a file that holds no club. A failure must not pass for that of a write which went before."""
        try:
            async with self._using(club) as file:
                if await file.rows(_HAS_CLUB):
                    return
                async with file.writing() as connection:
                    if not await connection.execute_fetchall(_HAS_CLUB):
                        await self._delete(club, file)
            self.open.let_go([club])
        except Absent:
            pass
        except (sqlite3.OperationalError, OSError) as error:
            log.warning("club %s: can't remove its empty file: %s", club, error)

    async def adopt(self, club: int) -> bool:
        """List a file that was put here by hand, or whose deletion broke off. False if it holds no club."""
        async with self.reading(club, one_query=True) as connection:
            rows = await connection.execute_fetchall(
                "SELECT secret FROM clubs LEFT JOIN websites ON club = id WHERE id = ?", (club,)
            )
        for (secret,) in () if self._read_only else rows:
            if secret is not None:
                await self._host.note_secret(club, secret)
            await self._host.enlist(club)
        return bool(rows)

    async def _delete(self, club: int, file: File) -> None:
        """Call this inside a write on the file, so that no other process is in one."""
        # Windows deletes no file that is open, which also protects the writes of other processes.
        if os.name == "nt":
            await file.disconnect()
        await self._host.delete_file(club)

    async def _exists(self, club: int) -> bool:
        if self.path(club).exists():
            return True
        if not await self._host.lists(club):
            return False
        # It may have been founded or deleted while the list was read.
        if self.path(club).exists() or not await self._host.lists(club):
            return self.path(club).exists()
        raise await self._refusal(club, _Fault("is missing."))

    async def _found(self, club: int, file: _ClubFile) -> bool:
        async with file.founding:
            if await self._exists(club):
                return False
            # SQLite would apply a write-ahead log that is left to the new file.
            await self._host.finish_deleting()
            try:
                await asyncio.to_thread(blank.found, file.path, self._migrations)
            except OSError as error:
                failure = sqlite3.OperationalError(error.strerror)
                failure.add_note(ROLLED_BACK)
                raise failure from error
            return True

    @asynccontextmanager
    async def _using(self, club: int) -> AsyncIterator[_ClubFile]:
        try:
            async with self.open.using(club) as file:
                yield file
        except _Fault as fault:
            raise await self._refusal(club, fault) from None
        except sqlite3.DatabaseError as error:
            if _is_damage(error):
                raise await self._refusal(club, _Fault(f"is damaged ({error}).")) from error
            raise

    async def _refusal(self, club: int, fault: _Fault) -> Unusable:
        """A busy club would fill the log, so it is told once an hour."""
        now = asyncio.get_running_loop().time()
        if self._logged.get(club, now) <= now:
            self._logged[club] = now + 3600
            said = f"{self.path(club)} {fault}"
            if not isinstance(fault, _OtherFormat):
                way_back = await asyncio.to_thread(Backups(self._host.path).way_back, club)
                with speaking("en"):
                    said += f" {way_back}"
            log.error("club %s: %s", club, said)
        return Unusable(UNUSABLE)


def _is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
