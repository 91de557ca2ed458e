"""Which series a game belongs to. That is read from the record each time, so every correction shows at once."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.club.games.fixture_matching import Match
from bot.club.games.same_game import meeting_of
from bot.club.views import season_state
from bot.model.game import Game, Status
from bot.model.league import League
from bot.model.seasons.season import Phase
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


async def beside(store: Store, game: Game, unstored: Iterable[Game] = ()) -> list[Game]:
    """The other games of any series that the same sides played in that sitting, outside a season."""
    first, last = game.day - timedelta(days=2), game.day + timedelta(days=1)
    near = await store.games.near([game.league], first, last, game.sides[0][:1])
    others = [
        one
        for one in (*near, *unstored)
        if one.series and one.number != game.number and one.status in (Status.COUNTED, Status.PENDING)
        if meeting_of(one) == meeting_of(game)
        if not (one.round and await store.seasons.fixture_of(one.number))
    ]
    return [one for one in series.sitting(game, others) if one is not game]


async def among_friendlies(store: Store, game: Game, unstored: Iterable[Game] = ()) -> Series:
    """The series outside a season that had begun before the game, or else an empty one."""
    if not game.series:
        return Series(1)
    return series.continued(series.before(game, await beside(store, game, unstored)), game)


def _in_fixture(match: Match, game: Game) -> Series:
    state, fixture = match
    return state.series(fixture, [one for one in state.games_of(fixture) if one.number < game.number])


class Place(NamedTuple):
    """Where a stored game stands in its series."""

    so_far: Series | None = None
    """The series as that game left it. None if it is in no series."""
    goes_on: bool = False
    """The series still takes a game, even after its later ones."""
    lapses: datetime | None = None
    """Outside a season, when it ends unfinished, by the club's clock."""


async def place_of(store: Store, game: Game) -> Place:
    if not game.series or game.status not in (Status.COUNTED, Status.PENDING):
        return Place()
    if game.round and (fixture := await store.seasons.fixture_of(game.number)):
        match = Match(await season_state.load(store, fixture.season), fixture)
        running = match.state.season.phase is Phase.RUNNING
        return Place(_in_fixture(match, game).after([game]), running and match.takes_a_game)
    others = await beside(store, game)
    so_far = series.continued(series.before(game, others), game).after([game])
    in_all = series.around(game, others)
    latest = in_all.games[-1]
    goes_on = in_all.goes_on and all(one.number <= latest.number for one in others)
    return Place(so_far, goes_on, series.lapses(latest) if goes_on else None)
