"""The tables as a visitor of the website reads them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from bot.model.game import Event, Game, Status
from bot.model.league import League
from bot.model.player import Player, shortened
from bot.model.report import Report
from bot.model.seasons.season import Entrant, Season
from bot.model.titles import with_shortened
from bot.store.scope import Scope
from bot.store.tables.accounts import Account, Accounts
from bot.store.tables.games import Games
from bot.store.tables.groups import Group
from bot.store.tables.players import Players
from bot.store.tables.reports import Reports

T = TypeVar("T")
_TITLED = (League, Event, Season, Entrant, Group)
_SHORT = "club = ?1 AND player IN (SELECT id FROM players WHERE club = ?1 AND short_name)"


class PublicScope(Scope):
    """A name that the website shortens is shortened in titles too, in each spelling that its player has had."""

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope._connection, scope.club)
        self._names: list[tuple[int, str]] | None = None

    async def select(self, kind: type[T], table: str, where: str = "TRUE", *values: object) -> list[T]:
        records = await super().select(kind, table, where, *values)
        if not records or kind not in _TITLED:
            return records
        if self._names is None:
            rows = await self.rows(
                "SELECT player, (SELECT name FROM players WHERE club = ?1 AND id = player), name"
                f" FROM (SELECT player, name FROM names WHERE {_SHORT}"
                f" UNION SELECT player, name FROM earlier_names WHERE {_SHORT})"
            )
            # The alias “Anna” tells no more than “Anna S.” does.
            self._names = [(player, name) for player, own, name in rows if name not in shortened(own).split()]
        return [_retitled(record, self._names) for record in records] if self._names else records


def _retitled(record: Any, names: list[tuple[int, str]]) -> Any:
    if record.name is None:
        return record
    if isinstance(record, League):
        record = replace(record, resets=tuple(_retitled(reset, names) for reset in record.resets))
    squad = record.players if isinstance(record, Entrant) else ()
    theirs = [name for player, name in names if player in squad]
    return replace(record, name=with_shortened(record.name, (name for _, name in names), theirs))


def _public(player: Player) -> Player:
    """A field is left out unless it is named here."""
    return Player(
        player.id,
        shortened(player.name) if player.short_name else player.name,
        suspended=player.suspended,
        retired=player.retired,
        merged_into=player.merged_into,
        forgotten=player.forgotten,
    )


class PublicPlayers(Players):
    """A player is found only by their id, and has no name but the one that is shown."""

    async def get(self, player: int) -> Player | None:
        return (await self.some([player])).get(player)

    async def some(self, ids: Iterable[int]) -> dict[int, Player]:
        return {number: _public(player) for number, player in (await super().some(ids)).items()}

    async def all(self) -> dict[int, Player]:
        return {number: _public(player) for number, player in (await super().all()).items()}

    async def names(self, ids: Iterable[int]) -> dict[int, str]:
        return {number: player.name for number, player in (await self.some(ids)).items()}

    async def without_birth_year(self) -> list[str]:
        return []

    async def of_user(self, user: int | None) -> Player | None:
        return None

    async def users(self) -> dict[int, int]:
        return {}

    async def named(self, name: str) -> Player | None:
        return None

    async def search(self, text: str, limit: int) -> list[str]:
        return []

    async def keys(self) -> dict[str, int]:
        return {}

    async def spellings(self) -> dict[str, int]:
        return {}

    async def names_of(self, player: int) -> list[str]:
        return []

    async def earlier_names(self, player: int) -> list[str]:
        return []

    async def by_earlier_name(self) -> dict[str, list[int]]:
        return {}


class PublicGames(Games):
    """A game that doesn't count isn't there."""

    _LISTED = "g.status = 'counted'"

    def _shown(self, games: list[Game]) -> list[Game]:
        return [game for game in games if game.status is Status.COUNTED]


class PublicReports(Reports):
    """Nothing of a report is public: not who made it, nor its note, nor a dispute."""

    async def get(self, game: int) -> Report | None:
        return None

    async def some(self, games: Iterable[int]) -> dict[int, Report]:
        return {}


class PublicAccounts(Accounts):
    """An account on another site would undo a shortened name."""

    async def of_player(self, player: int) -> list[Account]:
        return []
