"""Keeps a restored game from counting a series twice, once whole and once game by game."""

from collections.abc import Sequence

from bot.club.games import fixture_matching
from bot.club.games.series import finding
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.game import Game
from bot.model.result import Kind
from bot.store import Store


def _told_otherwise(game: Game, others: Sequence[Game]) -> list[Game]:
    return [one for one in others if one.whole != game.whole and one.result.kind is Kind.PLAYED]


async def doubt(store: Store, games: Sequence[Game]) -> Text | None:
    """Refuses what would count twice in a fixture. Friendlies may have been another series, so that is asked."""
    maybe: set[int] = set()
    for game in (one for one in games if one.series and one.result.kind is Kind.PLAYED):
        fixture = await store.seasons.fixture_of(game.number) if game.round else None
        if fixture is None:
            maybe.update(one.number for one in _told_otherwise(game, await finding.beside(store, game)))
            continue
        state, fixture = await fixture_matching.find(store, fixture.id)
        for other in _told_otherwise(game, state.games_of(fixture)):
            first = min(game, other, key=lambda one: one.number)
            # A single game may follow a whole series that ended level and needs a winner.
            if not first.whole or state.series(fixture, [first]).is_over:
                raise UserError(
                    "Games #{number} and #{other} tell the same series, so it would count twice. "
                    "Void #{other} first.",
                    number=game.number,
                    other=other.number,
                )
    if not maybe:
        return None
    return Text(
        "The same series may count already, as {games}. If so, void that first.",
        games=[f"#{number}" for number in sorted(maybe)[:10]],
    )
