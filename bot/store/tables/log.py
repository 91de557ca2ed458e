"""Who changed what."""

from datetime import date

from bot.model.log import LogEntry
from bot.store.scope import Tables


def _about(game: int | None) -> str:
    return "?2 IS NULL" if game is None else "game = ?2"


class Log(Tables):
    async def add(self, entry: LogEntry) -> None:
        await self._scope.save("log", entry)

    async def page(self, game: int | None, limit: int, offset: int) -> list[LogEntry]:
        where = f"{_about(game)} ORDER BY id DESC LIMIT ?3 OFFSET ?4"
        return await self._scope.select(LogEntry, "log", where, game, limit, offset)

    async def count(self, game: int | None) -> int:
        return int(
            await self._scope.value(f"SELECT count(*) FROM log WHERE club = ?1 AND {_about(game)}", game)
        )

    async def by(self, user: int | None) -> list[LogEntry]:
        return await self._scope.select(LogEntry, "log", "actor = ?2", user)

    async def amendments(self, first: date, last: date) -> list[LogEntry]:
        """The amendments of games that stood on one of these days before."""
        where = (
            "id IN (SELECT id FROM log INDEXED BY log_amendments WHERE club = ?1 AND action = 'amend'"
            " AND json_extract(before, '$.day') BETWEEN ?2 AND ?3)"
        )
        return await self._scope.select(LogEntry, "log", where, first.isoformat(), last.isoformat())
