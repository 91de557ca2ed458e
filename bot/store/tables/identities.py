"""Members' claims to a name, and merges."""

from dataclasses import dataclass
from enum import StrEnum

from bot.model.game import Adjustment, Status
from bot.model.player import Player
from bot.model.site import Site
from bot.store.scope import Tables
from bot.store.tables.accounts import Account


class Outcome(StrEnum):
    APPROVED = "approved"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


@dataclass(frozen=True, slots=True)
class NameClaim:
    user: int
    name: str
    player: int
    channel: int | None
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class Merge:
    """All that is needed to take two players apart again."""

    source: int
    target: int
    before: tuple[Player, Player]
    names: tuple[str, ...]
    games: tuple[int, ...]
    clashes: tuple[tuple[int, Status], ...]
    """The games that were voided, since both played in them or each had a copy."""
    adjustments: tuple[Adjustment, ...]
    accounts: tuple[Site, ...]
    """The sites whose account moved, since the target had no proved one there."""
    accounts_before: tuple[Account, ...] = ()
    """The site accounts of both players. It is empty in merges that an earlier version stored."""


class Identities(Tables):
    async def claims(self) -> list[NameClaim]:
        return await self._scope.select(NameClaim, "name_claims")

    async def save_claim(self, claim: NameClaim) -> None:
        await self._scope.save("name_claims", claim)

    async def drop_claim(self, user: int | None) -> None:
        await self._scope.run("DELETE FROM name_claims WHERE club = ?1 AND user = ?2", user)

    async def merges(self) -> list[Merge]:
        return await self._scope.select(Merge, "merges")

    async def save_merge(self, merge: Merge) -> None:
        await self._scope.save("merges", merge)

    async def drop_merge(self, source: int) -> None:
        await self._scope.run("DELETE FROM merges WHERE club = ?1 AND source = ?2", source)
