"""OpenSkill's default model: Weng and Lin's approximation of Plackett-Luce."""

import math
from collections.abc import Sequence

from bot.locales import Text
from bot.ratings.equations import E, Figure, logistic, root
from bot.ratings.lines import Working
from bot.ratings.systems.skill import BETA, TAU, Matchup, Printed, Side, Skill


class OpenSkill(Skill):
    label = Text("OpenSkill")
    method = Text(
        "The rating is the skill μ less three times its deviation σ, which says how unsure it is. "
        "A surprise moves μ, and every game narrows σ. A win is 1 point and a draw ½."
    )

    def luck(self, players: int) -> int:
        """Luck adds β² for each side, whatever its size."""
        return 2

    def chance(self, matchup: Matchup) -> float:
        return 1 / (1 + math.exp(-matchup.lead))

    def surprise(self, matchup: Matchup, points: float) -> tuple[float, float, float]:
        """v = S − E, and w = γ E (1 − E), where γ is the side's σ / c."""
        chance = self.chance(matchup)
        w = chance * (1 - chance) / matchup.spread
        return points - chance, w * math.sqrt(matchup.variances[0]), w * math.sqrt(matchup.variances[1])

    def explain_surprise(self, matchup: Printed, points: float, working: Working) -> tuple[Figure, Figure]:
        score = working.expected(logistic(E, -matchup.lead))
        v = working.work(Text("Surprise"), points - score, 4, signed=True)
        narrowing = score * (1 - score) * root(matchup.variance) / matchup.spread
        return v, working.work(Text("Narrowing"), narrowing, 4)

    def rate_many(self, sides: list[Side], places: Sequence[int]) -> list[Side]:
        from openskill.models import PlackettLuce

        model = PlackettLuce(beta=BETA, tau=TAU)
        teams = [[model.rating(mu, sigma) for mu, sigma in side] for side in sides]
        return [[(one.mu, one.sigma) for one in team] for team in model.rate(teams, ranks=list(places))]
