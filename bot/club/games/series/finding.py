"""Which series a game belongs to. That is read from the record each time, so every correction shows at once."""

from collections.abc import Iterable
from datetime import timedelta

from bot.club.games.fixture_matching import Match
from bot.club.games.same_game import meeting_of
from bot.club.views import season_state
from bot.model.game import Game, Status
from bot.model.league import League
from bot.seasons import series
from bot.seasons.series import Series
from bot.store import Store


async def ahead_of(
    store: Store, league: League, game: Game, match: Match | None, unstored: Iterable[Game] = ()
) -> Series:
    """The series that a new game would join as a single game. `unstored` are friendlies that come with it."""
    if len(game.sides) != 2 or (match and match.state.season.rules.best_of == 1):
        return Series(1)
    if match is not None:
        return _in_fixture(match, game)
    return await among_friendlies(store, game.in_series(league.policy.best_of), unstored)


async def among_friendlies(store: Store, game: Game, unstored: Iterable[Game] = ()) -> Series:
    """The series outside a season that had begun before the game, or else an empty one."""
    if not game.series:
        return Series(1)
    first, last = game.day - timedelta(days=2), game.day + timedelta(days=1)
    near = await store.games.near([game.league], first, last, game.sides[0][:1])
    others = [
        one
        for one in (*near, *unstored)
        if one.series and one.number != game.number and one.status in (Status.COUNTED, Status.PENDING)
        if meeting_of(one) == meeting_of(game)
        if not (one.round and await store.seasons.fixture_of(one.number))
    ]
    return series.continued(series.before(game, others), game)


def _in_fixture(match: Match, game: Game) -> Series:
    state, fixture = match
    return state.series(fixture, [one for one in state.games_of(fixture) if one.number < game.number])


async def up_to(store: Store, game: Game) -> Series | None:
    """A stored game's series as that game left it. None if it is in no series."""
    if not game.series or game.status not in (Status.COUNTED, Status.PENDING):
        return None
    if game.round and (fixture := await store.seasons.fixture_of(game.number)):
        return _in_fixture(Match(await season_state.load(store, fixture.season), fixture), game).after([game])
    return (await among_friendlies(store, game)).after([game])
