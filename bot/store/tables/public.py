"""The tables as a visitor of the website reads them."""

from collections.abc import Iterable

from bot.model.game import Game, Status
from bot.model.player import Player, shortened
from bot.model.report import Report
from bot.store.tables.accounts import Account, Accounts
from bot.store.tables.games import Games
from bot.store.tables.players import Players
from bot.store.tables.reports import Reports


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
    async def get(self, player: int) -> Player | None:
        return (await self.some([player])).get(player)

    async def some(self, ids: Iterable[int]) -> dict[int, Player]:
        return {number: _public(player) for number, player in (await super().some(ids)).items()}

    async def all(self) -> dict[int, Player]:
        return {number: _public(player) for number, player in (await super().all()).items()}

    async def names(self, ids: Iterable[int]) -> dict[int, str]:
        return {number: player.name for number, player in (await self.some(ids)).items()}


class PublicGames(Games):
    """A game that doesn't count isn't there."""

    _LISTED = "g.status = 'counted'"

    async def _select(self, clause: str, *values: object) -> list[Game]:
        return [game for game in await super()._select(clause, *values) if game.status is Status.COUNTED]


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
