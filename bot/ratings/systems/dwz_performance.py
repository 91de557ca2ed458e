"""The DWZ's expected score, and the ratings at which it equals the score: Rh, Ri and the first DWZ.

The regulation searches for them in whole points with three-decimal tables. So does this, since an
exact solution ends a few points away from its worked example.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

from bot.ratings.system import shown
from bot.ratings.systems.federation import FEWEST_GAMES

_GAP = NormalDist(0, 200 * math.sqrt(2))
_MOST_STEPS = 200


class Scored(NamedTuple):
    opponent: float
    """The opponent's rating."""
    points: float
    length: int = 1


class Newcomer(NamedTuple):
    known: Sequence[Scored]
    """Games against rated players, with the stored ones."""
    others: Sequence[tuple[int, float, int]] = ()
    """Games against other newcomers: who, the points, and out of how many games."""

    def against(self, ratings: Mapping[int, float]) -> list[Scored]:
        """The games that count once these newcomers have these ratings."""
        return [*self.known, *(Scored(ratings[who], s, n) for who, s, n in self.others if who in ratings)]


def thousandths(gap: float) -> int:
    """The expected score (1 + erf(D / 400)) / 2, rounded to three decimals."""
    return int(500 * (1 + math.erf(gap / 400)) + 0.5)


def _difference(p: float) -> float:
    """The rating gap at which `p` is the expected score. The table ends at 99.5%, which is 729 points."""
    return shown(_GAP.inv_cdf(max(0.005, min(0.995, shown(p, 3)))))


def count(games: Sequence[Scored]) -> int:
    return sum(game.length for game in games)


def _mean(games: Sequence[Scored]) -> float:
    return shown(sum(game.opponent * game.length for game in games) / count(games))


def estimate(games: Sequence[Scored]) -> float:
    """A first estimate of the performance (Rp): the opponents' mean plus the gap that fits the share scored."""
    return _mean(games) + _difference(sum(game.points for game in games) / count(games))


def _fictitious(games: Sequence[Scored]) -> list[Scored]:
    """No rating expects a 100% score, so the regulation adds to it one draw against the opponents' mean."""
    return [Scored(_mean(games), 0.5)] if all(game.points == game.length for game in games) else []


def _step(rating: float, games: Sequence[Scored]) -> float:
    surplus = sum(1000 * points - length * thousandths(rating - other) for other, points, length in games)
    return _difference(0.5 + surplus / 1000 / count(games))


def _solve(field: Mapping[int, Newcomer], ratings: dict[int, float]) -> dict[int, float]:
    for _ in range(_MOST_STEPS):
        steps = {player: _step(ratings[player], one.against(ratings)) for player, one in field.items()}
        if not any(steps.values()):
            break
        ratings = {player: ratings[player] + step for player, step in steps.items()}
    return ratings


def performance(games: Sequence[Scored]) -> float | None:
    """The performance (Rh): the rating at which the expected score is the real one. It needs 5 games."""
    if count(games) < FEWEST_GAMES:
        return None
    games = [*games, *_fictitious(games)]
    return _solve({0: Newcomer(games)}, {0: estimate(games)})[0]


def start_values(field: Mapping[int, Newcomer]) -> dict[int, float]:
    """First estimates (Rp) for the newcomers with 5 games and half a point.

    The first pass counts only games against rated players. The second also counts those against the
    newcomers whom the first found.
    """
    starts: dict[int, float] = {}
    for _ in range(2):
        games = {player: one.against(starts) for player, one in field.items() if player not in starts}
        for player, own in games.items():
            if count(own) >= FEWEST_GAMES and any(game.points for game in own):
                starts[player] = estimate(own)
    return starts


def joint_performances(field: Mapping[int, Newcomer]) -> dict[int, float]:
    """The performance (Ri) of every newcomer who earns a first DWZ, solved for all of them together."""
    starts = start_values(field)
    chosen = {
        player: Newcomer([*one.known, *_fictitious(one.against(starts))], one.others)
        for player, one in field.items()
        if player in starts
    }
    return _solve(chosen, starts)


def first_dwz(ri: float) -> float:
    """The first DWZ for a performance. Under 2000 it is lifted, to at least 1100."""
    if ri >= 2000:
        return ri
    return shown(ri + 0.08 * (2000 - ri) if ri >= 1100 else 1100 + 0.72 * max(ri, 0) / 11)
