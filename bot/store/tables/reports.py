"""Who reported a game, and what became of the report."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.model.game import Status
from bot.model.report import Referral, Report
from bot.store.scope import Tables, as_json

_AMONG = "IN (SELECT value FROM json_each(?2))"


class ReportSummary(NamedTuple):
    """As much of a report as the limits need."""

    game: int
    at: int
    referral: str | None
    status: str
    sides: str

    @property
    def listed(self) -> bool:
        return self.referral == Referral.LIST

    @property
    def players(self) -> list[int]:
        return [player for side in json.loads(self.sides) for player in side]


class Reports(Tables):
    async def get(self, game: int) -> Report | None:
        return await self._scope.find(Report, "reports", "game = ?2", game)

    async def some(self, games: Iterable[int]) -> dict[int, Report]:
        where = "game IN (SELECT value FROM json_each(?2))"
        return {r.game: r for r in await self._scope.select(Report, "reports", where, as_json(list(games)))}

    async def save(self, report: Report) -> None:
        await self._scope.save("reports", report)

    async def all(self) -> list[Report]:
        return await self._scope.select(Report, "reports")

    async def made_by(self, users: Collection[int], since: int) -> list[ReportSummary]:
        """These users' reports after a moment, and their earlier ones that still wait."""
        columns = "SELECT r.game, r.reported_at, r.referral, g.status, g.sides"
        rows = await self._scope.rows(
            f"{columns} FROM reports r INDEXED BY reports_by_time"
            " CROSS JOIN games g ON g.club = ?1 AND g.number = r.game"
            f" WHERE r.club = ?1 AND r.reported_at > ?3 AND r.reporter {_AMONG}"
            f" UNION ALL {columns} FROM games g INDEXED BY games_pending"
            " CROSS JOIN reports r ON r.club = ?1 AND r.game = g.number"
            f" WHERE g.club = ?1 AND g.status = 'pending' AND r.reported_at <= ?3 AND r.reporter {_AMONG}",
            as_json(list(users)),
            since,
        )
        return [ReportSummary(*row) for row in rows]

    async def disputes_by(self, users: Collection[int], since: int) -> int:
        """The open ones, and those of their own reports after a moment that they then took back."""
        count: int = await self._scope.value(
            "SELECT (SELECT count(*) FROM reports INDEXED BY reports_disputed"
            f" WHERE club = ?1 AND dispute IS NOT NULL AND disputer {_AMONG})"
            " + (SELECT count(*) FROM reports r INDEXED BY reports_by_time"
            " CROSS JOIN games g ON g.club = ?1 AND g.number = r.game WHERE r.club = ?1"
            f" AND r.reported_at > ?3 AND r.disputer {_AMONG} AND r.reporter = r.disputer AND g.status = ?4)",
            as_json(list(users)),
            since,
            Status.WITHDRAWN,
        )
        return count

    async def end_disputes(self, games: Iterable[int]) -> None:
        await self._scope.many(
            "UPDATE reports SET dispute = NULL WHERE club = ?1 AND game = ?2", [(n,) for n in games]
        )

    async def end_undo(self, games: Iterable[int]) -> None:
        await self._scope.run(
            f"UPDATE reports SET undo_until = NULL WHERE club = ?1 AND undo_until AND game {_AMONG}",
            as_json(list(games)),
        )
