"""Which void games were voided in one step. A trigger takes out a game that is restored."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.model.game import Game, Status
from bot.store.scope import Tables


class Voided(NamedTuple):
    batch: int
    was: Status


class VoidedTogether(Tables):
    async def add(self, games: Iterable[Game]) -> None:
        """`games` are as they were before."""
        batch = await self._scope.next_id("voided_together")
        await self._scope.many(
            "INSERT INTO voided_together VALUES (?1, ?2, ?3, ?4)",
            [(game.number, batch, game.status.value) for game in games],
        )

    async def all(self) -> dict[int, Voided]:
        """By the game's number."""
        rows = await self._scope.rows("SELECT game, batch, status FROM voided_together WHERE club = ?1")
        return {game: Voided(batch, Status(status)) for game, batch, status in rows}
