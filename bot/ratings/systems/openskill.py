"""OpenSkill's default model: Weng and Lin's approximation of Plackett-Luce."""

import math
from collections.abc import Sequence

from bot.locales import Text
from bot.ratings.systems.skill import BETA, TAU, Matchup, Side, Skill


class OpenSkill(Skill):
    label = Text("OpenSkill")

    def luck(self, players: int) -> float:
        """Luck adds β² for each side, whatever its size."""
        return 2 * BETA * BETA

    def chance(self, matchup: Matchup) -> float:
        return 1 / (1 + math.exp(-matchup.lead))

    def surprise(self, matchup: Matchup, points: float) -> tuple[float, float, float]:
        """v = S − E, and w = γ E (1 − E), where γ is the side's σ / c."""
        chance = self.chance(matchup)
        w = chance * (1 - chance) / matchup.spread
        return points - chance, w * math.sqrt(matchup.variances[0]), w * math.sqrt(matchup.variances[1])

    def rate_many(self, sides: list[Side], places: Sequence[int]) -> list[Side]:
        from openskill.models import PlackettLuce

        model = PlackettLuce(beta=BETA, tau=TAU)
        teams = [[model.rating(mu, sigma) for mu, sigma in side] for side in sides]
        return [[(one.mu, one.sigma) for one in team] for team in model.rate(teams, ranks=list(places))]
