"""One strength per player, fitted to all games together, with no use of any earlier rating.

The fit maximises Σ w (S ln E + (1 − S) ln(1 − E)) − Σ (R − 1500)² / (2 × PRIOR²), where E is Elo's
curve. The prior makes that strictly concave, so unbeaten players and groups that never meet have
one finite answer too. docs/developers/forecasts.md says how the constants were chosen.
"""

import calendar
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bot.model import position
from bot.model.game import Game
from bot.model.packed import Packed
from bot.ratings.system import State

MEAN = 1500.0
PRIOR = 250.0
"""The standard deviation of strengths that is assumed before any game."""
HALF_LIFE = 1095.0
"""The days after which a game counts half."""
YEARS = 6


class UniversalRating(NamedTuple):
    rating: float
    deviation: float
    """The standard error. It takes the opponents' strengths as exact, so the true error is larger."""
    games: int
    wins: int
    draws: int
    losses: int
    last_day: int
    """The ordinal of the day of the last game."""

    @property
    def state(self) -> State:
        """The same figures as a `State`, which is what a leaderboard shows."""
        return State(self.rating, self.deviation, 0.0, None, self.games, self.wins, self.draws, self.losses)


def earliest(today: date) -> int:
    """The first position that counts: the day after this date 72 months ago."""
    year = today.year - YEARS
    if year < 1:
        return position.BEGINNING
    day = min(today.day, calendar.monthrange(year, today.month)[1])
    return position.day_end(date(year, today.month, day)) + 1


def fit(pools: Sequence[tuple[float, Sequence[Game]]], today: date) -> dict[int, UniversalRating]:
    """Each pool is a league's weight and games. A pool of weight 0 is left out."""
    from bot.ratings.likelihood import Pairs

    start, end = earliest(today), position.day_end(today)
    games = Packed(Game)
    weights: list[float] = []
    for weight, pool in pools:
        if weight > 0:
            games.extend(game for game in pool if start <= game.position <= end and game.rated)
            weights += [weight] * (len(games) - len(weights))
    if not games:
        return {}
    pairs = Pairs(games, weights)
    offsets, deviations = pairs.solve(0, len(games), today.toordinal(), HALF_LIFE, PRIOR)
    tallies = _tallies(games)
    return {
        player: UniversalRating(MEAN + offset, deviation, sum(tallies[player][:3]), *tallies[player])
        for player, offset, deviation in zip(
            pairs.players, offsets.tolist(), deviations.tolist(), strict=True
        )
    }


def _tallies(games: Sequence[Game]) -> dict[int, list[int]]:
    """Per player: wins, draws, losses and the last day."""
    tallies: dict[int, list[int]] = {}
    for game in games:
        day, places = position.ordinal(game.position), game.result.places
        best = min(places)
        top = 0 if places.count(best) == 1 else 1
        for side, place in zip(game.sides, places, strict=True):
            for player in side:
                tally = tallies.get(player) or tallies.setdefault(player, [0, 0, 0, 0])
                tally[top if place == best else 2] += 1
                if day > tally[3]:
                    tally[3] = day
    return tallies
