"""TrueSkill (Herbrich, Minka and Graepel). Its package is an extra because of its licence."""

import math
from collections.abc import Sequence
from importlib.util import find_spec
from statistics import NormalDist

from bot.locales import Text
from bot.ratings.systems.skill import BETA, TAU, Matchup, Side, Skill

_DRAWS = 0.1
_DRAW_MARGIN = NormalDist().inv_cdf((1 + _DRAWS) / 2) * BETA


def _pdf(x: float) -> float:
    return math.exp(-x * x / 2) / math.sqrt(math.tau)


def _cdf(x: float) -> float:
    # erfc keeps its precision far out in the tail, where 1 + erf has none.
    return math.erfc(-x / math.sqrt(2)) / 2


def _margin(matchup: Matchup) -> float:
    """ε: performances closer than this many spreads make a draw."""
    return _DRAW_MARGIN * math.sqrt(matchup.players) / matchup.spread


class TrueSkill(Skill):
    label = Text("TrueSkill")

    @classmethod
    def available(cls) -> bool:
        return find_spec("trueskill") is not None

    def luck(self, players: int) -> float:
        return players * BETA * BETA

    def chance(self, matchup: Matchup) -> float:
        """The chance of a win plus half the chance of a draw."""
        margin = _margin(matchup)
        return (_cdf(matchup.lead - margin) + _cdf(matchup.lead + margin)) / 2

    def surprise(self, matchup: Matchup, points: float) -> tuple[float, float, float]:
        """The mean and variance corrections of a normal distribution cut off at the draw margin."""
        margin = _margin(matchup)
        if points == 0.5:
            high, low = margin - abs(matchup.lead), -margin - abs(matchup.lead)
            chance = _cdf(high) - _cdf(low)
            v = (_pdf(low) - _pdf(high)) / chance
            w = v * v + (high * _pdf(high) - low * _pdf(low)) / chance
            return -v if matchup.lead < 0 else v, w, w
        sign = 1 if points else -1
        lead = sign * matchup.lead - margin
        v = _pdf(lead) / _cdf(lead)
        w = v * (v + lead)
        return sign * v, w, w

    def rate_many(self, sides: list[Side], places: Sequence[int]) -> list[Side]:
        import trueskill  # type: ignore[import-untyped]

        model = trueskill.TrueSkill(beta=BETA, tau=TAU, draw_probability=_DRAWS)
        teams = [[model.create_rating(mu, sigma) for mu, sigma in side] for side in sides]
        return [[(one.mu, one.sigma) for one in team] for team in model.rate(teams, ranks=places)]
