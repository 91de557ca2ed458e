"""What an organiser's version of a game means for its series."""

from collections.abc import Mapping

from bot.club.games import fixture_matching
from bot.club.games.same_game import meeting_of
from bot.club.games.series import finding, scores
from bot.club.games.series.scores import Doubt
from bot.club.words.series import standing
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.game import Game
from bot.model.league import League
from bot.model.result import Kind
from bot.seasons.series import Series, around
from bot.store import Store


async def read(
    store: Store,
    league: League,
    old: Game,
    new: Game,
    fixture: int | None,
    names: Mapping[int, str],
    whole: bool | None,
) -> Game | Doubt:
    """A friendly keeps the length of its series, so a game from before the league's setting stays on its own."""
    best_of, others = (old.best_of if old.league == league.id else league.policy.best_of), []
    if fixture is not None:
        state, filled = await fixture_matching.find(store, fixture)
        best_of = state.rules_in(filled.round).best_of
        others = [one for one in state.games_of(filled) if one.number != new.number]
    elif old.series > 0 and not old.round and meeting_of(new) == meeting_of(old):
        others = [one for one in around(old, await finding.beside(store, old)).games if one is not old]
    if len(new.sides) != 2:
        best_of = 1
    if whole is None and best_of == old.best_of and new.result.scores in _both_ways(old):
        whole = old.whole and old.result.kind is Kind.PLAYED
    game = scores.read(new, Series(best_of), league.policy.scoring, names, whole, fixture is not None)
    if isinstance(game, Game) and game.whole and game.result.kind is Kind.PLAYED:
        singles = [one for one in others if not one.whole]
        if singles:
            raise UserError(
                "This series is reported game by game, so its whole score would count {games} twice. Give this "
                "game's own result, or void the others first.",
                games=[f"#{one.number}" for one in singles],
            )
    return game


def _both_ways(game: Game) -> list[tuple[float, ...] | None]:
    return [game.result.scores, game.result.flipped().scores]


async def notes(
    store: Store, old: Game, new: Game, fixture: int | None, names: Mapping[int, str]
) -> list[Text]:
    """Where a fixture's series will stand, or what else the game has become."""
    if new.series and fixture is not None:
        state, filled = await fixture_matching.find(store, fixture)
        games = {one.number: one for one in (*state.games_of(filled), new)}
        return [standing(state.series(filled, (games[number] for number in sorted(games))), names)]
    if new.series in (0, old.series):
        return []
    if new.whole:
        return [standing(Series(new.best_of).after([new]), names)]
    return [Text("It is one game of a best of {count}.", count=new.best_of)]
