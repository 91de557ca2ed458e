"""The host file, which holds what belongs to no single club. Every transaction on it is short."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiosqlite

from bot.model.shards import Shards
from bot.store import layout
from bot.store.files.file import File
from bot.store.memberships import Memberships
from bot.store.scope import as_json


class Host(File):
    def __init__(self, path: Path, migrations: Sequence[str], read_only: bool) -> None:
        super().__init__(path, migrations, read_only)
        self._to_list: set[int] = set()
        self._listing = asyncio.Lock()

    async def version(self) -> int:
        return int((await self.rows("PRAGMA user_version"))[0][0])

    async def keep_temporary_files_here(self) -> None:
        """The system's folder for them may lie in memory. This holds for all connections of the process."""
        folder = str(self.path.absolute().parent).replace("'", "''")
        with suppress(sqlite3.OperationalError):
            await self.rows(f"PRAGMA temp_store_directory = '{folder}'")

    async def listed(self) -> set[int]:
        """The clubs that must have a file."""
        return {club for (club,) in await self.rows("SELECT club FROM club_files WHERE NOT deleting")}

    async def lists(self, club: int) -> bool:
        return bool(await self.rows("SELECT 1 FROM club_files WHERE club = ? AND NOT deleting", club))

    async def enlist(self, club: int) -> None:
        """Clubs that are founded at the same time share one commit."""
        self._to_list.add(club)
        async with self._listing:
            if club in self._to_list:
                async with self.writing() as connection:
                    clubs = set(self._to_list)
                    present = [one for one in clubs if layout.club_file(self.path, one).exists()]
                    await connection.execute_fetchall(
                        "REPLACE INTO club_files (club) SELECT value FROM json_each(?)", (as_json(present),)
                    )
                self._to_list -= clubs

    async def delete_file(self, club: int) -> None:
        """After a kill, the club is either whole or gone, and never passes for lost."""
        async with self.writing() as connection:
            await connection.execute_fetchall("REPLACE INTO club_files VALUES (?, TRUE)", (club,))
        async with self.writing() as connection:
            await self._delete(connection, club)

    async def finish_deleting(self) -> None:
        """Clear away what a kill has left of the clubs whose file was already gone."""
        deleting = "SELECT club FROM club_files WHERE deleting"
        if await self.rows(deleting):
            async with self.writing() as connection:
                for (club,) in await connection.execute_fetchall(deleting):
                    if not layout.club_file(self.path, club).exists():
                        await self._delete(connection, club)

    async def _delete(self, connection: aiosqlite.Connection, club: int) -> None:
        for table in ("club_files", "site_hints", "stale_links"):
            await connection.execute_fetchall(f"DELETE FROM {table} WHERE club = ?", (club,))
        await asyncio.to_thread(layout.delete, layout.club_file(self.path, club))

    @asynccontextmanager
    async def memberships(self) -> AsyncIterator[Memberships]:
        async with self.writing() as connection:
            yield Memberships(connection)

    async def deletions(self, shards: Shards) -> dict[int, int]:
        rows = await self.rows("SELECT club, delete_at FROM memberships WHERE delete_at IS NOT NULL")
        return {club: due for club, due in rows if shards.serves(club)}

    async def deletion_of(self, club: int) -> int | None:
        """When the club is deleted, if the bot was removed from its server."""
        rows = await self.rows("SELECT delete_at FROM memberships WHERE club = ?", club)
        return rows[0][0] if rows else None

    async def web_host(self) -> str | None:
        return next((url for (url,) in await self.rows("SELECT url FROM web_host")), None)

    async def set_web_host(self, url: str | None) -> None:
        """If the host's address has changed, so have the links on every published club's cards."""
        if await self.web_host() != url:
            async with self.writing() as connection:
                await connection.execute_fetchall("DELETE FROM web_host")
                await connection.execute_fetchall(
                    "INSERT INTO web_host SELECT ?1 WHERE ?1 IS NOT NULL", (url,)
                )
                await connection.execute_fetchall(
                    "INSERT OR IGNORE INTO stale_links SELECT club FROM site_hints"
                )

    async def stale_links(self) -> list[int]:
        return [club for (club,) in await self.rows("SELECT club FROM stale_links")]

    async def links_renewed(self, club: int) -> None:
        async with self.writing() as connection:
            await connection.execute_fetchall("DELETE FROM stale_links WHERE club = ?", (club,))

    async def note_secret(self, club: int, secret: str) -> None:
        async with self.writing() as connection:
            await connection.execute_fetchall(
                "INSERT OR IGNORE INTO site_hints VALUES (?, ?)", (layout.hint_of(secret), club)
            )

    async def hinted(self, secret: str) -> list[int]:
        """Who may have this secret. A club that has removed the bot can't switch its site off, so it has none."""
        rows = await self.rows(
            "SELECT club FROM site_hints WHERE hint = ? AND NOT EXISTS"
            " (SELECT 1 FROM memberships WHERE club = site_hints.club AND delete_at IS NOT NULL)",
            layout.hint_of(secret),
        )
        return [club for (club,) in rows]
