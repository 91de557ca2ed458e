"""What is kept of each ranking's final board. The board itself is read from the history."""

from dataclasses import dataclass

from bot.store.scope import Tables


@dataclass(frozen=True, slots=True)
class Final:
    league: int
    reset: int
    seal: str
    """A digest of the board as it was when the ranking ended."""
    corrected: bool = False
    """The record now gives another board."""
    titles: tuple[tuple[int, int], ...] = ()
    """The players in the top places of the present board, each with their place."""


class Finals(Tables):
    async def of(self, league: int) -> dict[int, Final]:
        """By the reset's id."""
        return {one.reset: one for one in await self._scope.select(Final, "finals", "league = ?2", league)}

    async def save(self, final: Final) -> None:
        await self._scope.save("finals", final, key=2)

    async def delete(self, league: int, reset: int) -> None:
        await self._scope.run(
            "DELETE FROM finals WHERE club = ?1 AND league = ?2 AND reset = ?3", league, reset
        )
