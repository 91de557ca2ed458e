"""A series of up to so many games between two sides: where it stands, and which scores it can end with.

A drawn game is half a point for each side. A series is over once a side has more than half of all its points, or its
games are used up.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from bot.model import position
from bot.model.game import Game
from bot.model.result import Kind, Result, from_scores
from bot.model.seasons.season import Fixture
from bot.model.seconds import DAY

LONGEST_PAUSE = 6 * 3600
"""Outside a season, a series goes on all day, and past midnight after a pause of at most this many seconds."""


class Series(NamedTuple):
    best_of: int
    needs_winner: bool = False
    """If it is level after its last game, the next win decides."""
    games: tuple[Game, ...] = ()
    """Those that were needed so far."""
    points: tuple[float, float] = (0.0, 0.0)
    """For the sides as its first game has them."""

    @property
    def result(self) -> Result | None:
        """For the sides as its first game has them. None while games are left."""
        if self.games and self.games[-1].whole:
            return self.games[-1].result_in_order_of(self.games[0])
        ended = 2 * max(self.points) > self.best_of or sum(self.points) >= self.best_of
        return from_scores(self.points) if ended else None

    @property
    def is_over(self) -> bool:
        result = self.result
        return result is not None and not (self.needs_winner and (result.shootout or result.places) == (1, 1))

    @property
    def goes_on(self) -> bool:
        return bool(self.games) and not self.is_over

    def after(self, games: Iterable[Game]) -> "Series":
        """The series with these games too. One that comes after its end changes nothing."""
        series = self
        for game in games:
            if series.is_over:
                break
            played = (*series.games, game)
            result = game.result_in_order_of(played[0]) or game.result
            if game.whole:
                first, second = result.scores or series.points
            else:
                won = Result(result.shootout or result.places).points(0, 1)
                first, second = series.points[0] + won, series.points[1] + 1 - won
            series = series._replace(games=played, points=(first, second))
        return series


def is_whole_score(result: Result, best_of: int) -> bool:
    """Whether a series can end with this score."""
    if best_of == 1 or result.kind is not Kind.PLAYED or result.scores is None or len(result.scores) != 2:
        return False
    low, high = sorted(result.scores)
    if low < 0 or (2 * high) % 1 or (low + high) % 1 or low + high > best_of:
        return False
    return 2 * (high - 1) <= best_of and (2 * high > best_of or low + high == best_of)


def whole_scores(best_of: int, draws: bool) -> Iterator[Result]:
    """Every score that a series can end with. Without `draws`, those with half points are left out."""
    points = [half / 2 for half in range(0, best_of + 3, 1 if draws else 2)]
    results = (from_scores((first, second)) for first in reversed(points) for second in points)
    return (result for result in results if is_whole_score(result, best_of))


def sitting(game: Game, games: Iterable[Game]) -> list[Game]:
    """The game with those that no long pause parts from it, in the order in which they were reported."""

    def moment(one: Game) -> int:
        return position.ordinal(one.position) * DAY + position.second_of(one.position)

    ordered = sorted([game, *games], key=moment)
    sittings = [ordered[:1]]
    for one, next_one in pairwise(ordered):
        if one.day != next_one.day and moment(next_one) - moment(one) > LONGEST_PAUSE:
            sittings.append([])
        sittings[-1].append(next_one)
    return sorted(next(one for one in sittings if game in one), key=lambda one: one.number)


def lapses(latest: Game) -> datetime:
    """When the sitting of this game ends if none follows, by the club's clock."""
    seconds = max(DAY, position.second_of(latest.position) + LONGEST_PAUSE + 1)
    return datetime.combine(latest.day, time()) + timedelta(seconds=seconds)


def before(game: Game, others: Iterable[Game]) -> Series:
    """Outside a season, the latest series that its sides' other games had made when this one was reported."""
    series = Series(game.best_of)
    for one in sitting(game, others):
        if one.number >= game.number:
            break
        series = continued(series, one).after([one])
    return series


def around(game: Game, others: Iterable[Game]) -> Series:
    """Outside a season, the game's series with its later games too."""
    series = Series(game.best_of)
    for one in sitting(game, others):
        joined = continued(series, one)
        if one.number > game.number and not joined.games:
            break
        series = joined.after([one])
    return series


def continued(series: Series, game: Game) -> Series:
    """Outside a season, the series to which a game is added: the one that goes on, or else a new one."""
    joins = series.goes_on and series.best_of == game.best_of and not game.whole
    return series if joins else Series(game.best_of)


def holding(fixture: Fixture, games: Iterable[int]) -> Fixture:
    """The fixture with just the games of these numbers."""
    *earlier, last = sorted(set(games)) or [0]
    return replace(fixture, game=last or None, earlier=tuple(earlier))
