"""Who reported a game, and what became of the report."""

from collections.abc import Iterable

from bot.model.report import Report
from bot.store.scope import Tables, as_json


class Reports(Tables):
    async def get(self, game: int) -> Report | None:
        return await self._scope.find(Report, "reports", "game = ?2", game)

    async def some(self, games: Iterable[int]) -> dict[int, Report]:
        where = "game IN (SELECT value FROM json_each(?2))"
        return {r.game: r for r in await self._scope.select(Report, "reports", where, as_json(list(games)))}

    async def save(self, report: Report) -> None:
        await self._scope.save("reports", report)

    async def set_message(self, game: int, channel: int, message: int) -> None:
        await self._scope.run(
            "UPDATE reports SET channel = ?3, message = ?4 WHERE club = ?1 AND game = ?2",
            game,
            channel,
            message,
        )

    async def all(self) -> list[Report]:
        return await self._scope.select(Report, "reports")

    async def end_disputes(self, games: Iterable[int]) -> None:
        await self._scope.many(
            "UPDATE reports SET dispute = NULL WHERE club = ?1 AND game = ?2", [(n,) for n in games]
        )
