"""TrueSkill (Herbrich, Minka and Graepel). Its package is an extra because of its licence."""

import math
from collections.abc import Sequence
from importlib.util import find_spec
from statistics import NormalDist

from bot.locales import Text
from bot.ratings.equations import Figure, cdf, exact, normal_density, normal_share, pdf, root
from bot.ratings.lines import Working
from bot.ratings.systems.skill import BETA, TAU, Matchup, Printed, Side, Skill

_DRAWS = 0.1
_DRAW_MARGIN = NormalDist().inv_cdf((1 + _DRAWS) / 2) * BETA


def _margin(matchup: Matchup) -> float:
    """ε: performances closer than this many spreads make a draw."""
    return _DRAW_MARGIN * math.sqrt(matchup.players) / matchup.spread


class TrueSkill(Skill):
    label = Text("TrueSkill")
    method = Text(
        "The rating is the skill μ less three times its deviation σ, which says how unsure it is. "
        "A surprise moves μ, and every game narrows σ. φ is the normal density, and Φ its distribution function."
    )

    @classmethod
    def available(cls) -> bool:
        return find_spec("trueskill") is not None

    def luck(self, players: int) -> int:
        return players

    def chance(self, matchup: Matchup) -> float:
        """The chance of a win plus half the chance of a draw."""
        margin = _margin(matchup)
        return (cdf(matchup.lead - margin) + cdf(matchup.lead + margin)) / 2

    def surprise(self, matchup: Matchup, points: float) -> tuple[float, float, float]:
        """The mean and variance corrections of a normal distribution cut off at the draw margin."""
        margin = _margin(matchup)
        if points == 0.5:
            high, low = margin - abs(matchup.lead), -margin - abs(matchup.lead)
            chance = cdf(high) - cdf(low)
            v = (pdf(low) - pdf(high)) / chance
            w = v * v + (high * pdf(high) - low * pdf(low)) / chance
            return -v if matchup.lead < 0 else v, w, w
        sign = 1 if points else -1
        lead = sign * matchup.lead - margin
        v = pdf(lead) / cdf(lead)
        w = v * (v + lead)
        return sign * v, w, w

    def explain_surprise(self, matchup: Printed, points: float, working: Working) -> tuple[Figure, Figure]:
        lead, width = matchup.lead, working.given(_DRAW_MARGIN, 4) * root(exact(matchup.players))
        margin = working.work(Text("Draw margin"), width / matchup.spread, 4)
        working.expected((normal_share(lead - margin) + normal_share(lead + margin)) / 2)
        if points == 0.5:
            # The lower tail is used for either side, since a calculator keeps its precision there.
            behind = lead if lead.value < 0 else -lead
            high = working.work(Text("Upper edge of a draw"), behind + margin, 4)
            low = working.work(Text("Lower edge of a draw"), behind - margin, 4)
            chance = normal_share(high) - normal_share(low)
            first, second = (high, low) if lead.value < 0 else (low, high)
            surprise = (normal_density(first) - normal_density(second)) / chance
            v = working.work(Text("Surprise"), surprise, 4, signed=True)
            narrowing = v.squared + (high * normal_density(high) - low * normal_density(low)) / chance
        else:
            beyond = working.work(
                Text("Winner's lead less the margin"), (lead if points else -lead) - margin, 4
            )
            surprise = normal_density(beyond) / normal_share(beyond)
            v = working.work(Text("Surprise"), surprise if points else -surprise, 4, signed=True)
            size = v if points else -v
            narrowing = size * (size + beyond)
        return v, working.work(Text("Narrowing"), narrowing, 4)

    def rate_many(self, sides: list[Side], places: Sequence[int]) -> list[Side]:
        import trueskill  # type: ignore[import-untyped]

        model = trueskill.TrueSkill(beta=BETA, tau=TAU, draw_probability=_DRAWS)
        teams = [[model.create_rating(mu, sigma) for mu, sigma in side] for side in sides]
        return [[(one.mu, one.sigma) for one in team] for team in model.rate(teams, ranks=places)]
