"""The tables as a visitor of the website reads them."""

from collections.abc import Iterable

from bot.model.player import Player
from bot.store.tables.players import Players


def _public(player: Player) -> Player:
    """A field is left out unless it is named here."""
    return Player(
        player.id,
        player.name,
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
