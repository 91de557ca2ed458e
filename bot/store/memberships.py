"""Which servers the bot is in, and when the data of those it was removed from is deleted."""

from collections.abc import Collection

import aiosqlite

from bot.model.shards import Shards
from bot.store.scope import as_json

GRACE = 30 * 86400
REPRIEVE = 86400
_AMONG = "IN (SELECT value FROM json_each(?1))"


class Memberships:
    """Across clubs, so this is no part of a `Store`."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, shards: Shards) -> dict[int, int | None]:
        """Each server with the time of its deletion, or None while the bot is in it."""
        rows = await self._connection.execute_fetchall("SELECT club, delete_at FROM memberships")
        return {club: delete_at for club, delete_at in rows if shards.serves(club)}

    async def joined(self, clubs: Collection[int]) -> list[int]:
        """Note that the bot is in these servers. Returns those that were waiting to be deleted."""
        ids = (as_json(list(clubs)),)
        await self._connection.execute_fetchall(
            "INSERT OR IGNORE INTO memberships (club) SELECT value FROM json_each(?1)", ids
        )
        rows = await self._connection.execute_fetchall(
            "UPDATE memberships SET delete_at = NULL, reprieved = 0"
            f" WHERE club {_AMONG} AND delete_at IS NOT NULL RETURNING club",
            ids,
        )
        return [club for (club,) in rows]

    async def removed(self, clubs: Collection[int], now: int) -> list[int]:
        """Returns those whose wait begins now. A server that never used the bot has nothing to wait for."""
        ids = as_json(list(clubs))
        await self._connection.execute_fetchall(
            f"DELETE FROM memberships WHERE club {_AMONG} AND delete_at IS NULL"
            " AND club NOT IN (SELECT club FROM club_files)",
            (ids,),
        )
        rows = await self._connection.execute_fetchall(
            f"UPDATE memberships SET delete_at = ?2 WHERE club {_AMONG} AND delete_at IS NULL RETURNING club",
            (ids, now + GRACE),
        )
        return [club for (club,) in rows]

    async def reprieve(self, clubs: Collection[int], now: int) -> list[int]:
        """Put off overdue deletions. Only once, or a bot that runs a few hours a day would never delete."""
        rows = await self._connection.execute_fetchall(
            f"UPDATE memberships SET delete_at = ?3, reprieved = 1 WHERE club {_AMONG}"
            " AND delete_at <= ?2 AND NOT reprieved RETURNING club",
            (as_json(list(clubs)), now, now + REPRIEVE),
        )
        return [club for (club,) in rows]

    async def limit_waits(self, now: int) -> None:
        """A deletion that a wrong clock has put far into the future gets its 30 days from now."""
        await self._connection.execute_fetchall(
            "UPDATE memberships SET delete_at = ?1, reprieved = 0 WHERE delete_at > ?1 + ?2",
            (now + GRACE, REPRIEVE),
        )

    async def close(self, clubs: Collection[int]) -> None:
        """These clubs are deleted without a trace, so nothing waits any more."""
        await self._connection.execute_fetchall(
            f"DELETE FROM memberships WHERE club {_AMONG} AND delete_at IS NOT NULL", (as_json(list(clubs)),)
        )
