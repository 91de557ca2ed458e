"""The pictures that came with reports and disputes."""

from typing import NamedTuple

from bot.store.scope import Tables


class Pictures(NamedTuple):
    of_report: bytes | None = None
    of_dispute: bytes | None = None


class Screenshots(Tables):
    async def of(self, game: int) -> Pictures:
        sql = "SELECT of_dispute, picture FROM screenshots WHERE club = ?1 AND game = ?2"
        found = {row[0]: row[1] for row in await self._scope.rows(sql, game)}
        return Pictures(found.get(False), found.get(True))

    async def add(self, game: int, of_dispute: bool, sender: int | None, at: int, picture: bytes) -> None:
        """A picture that is there already stays."""
        await self._scope.run(
            "INSERT INTO screenshots VALUES (?1, ?2, ?3, ?4, ?5, length(?6), ?6) ON CONFLICT DO NOTHING",
            game,
            of_dispute,
            sender,
            at,
            picture,
        )

    async def take_back(self, game: int, sender: int | None) -> None:
        sql = "DELETE FROM screenshots WHERE club = ?1 AND game = ?2 AND sender = ?3"
        await self._scope.run(sql, game, sender)

    async def expire(self, sent_until: int) -> None:
        await self._scope.run("DELETE FROM screenshots WHERE club = ?1 AND sent_at <= ?2", sent_until)

    async def trim(self, room: int) -> None:
        """Delete the oldest until the rest fit into so many bytes. Those of open games go last."""
        await self._scope.run(
            "DELETE FROM screenshots WHERE rowid IN (SELECT id FROM (SELECT rowid AS id, sum(size) OVER ("
            " ORDER BY game IN (SELECT game FROM open_games WHERE club = ?1) DESC, sent_at DESC, rowid DESC"
            ") AS filled FROM screenshots INDEXED BY screenshots_by_age WHERE club = ?1) WHERE filled > ?2)",
            room,
        )
