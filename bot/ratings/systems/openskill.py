"""OpenSkill's default model: Weng and Lin's approximation of Plackett-Luce."""

import math
from collections.abc import Sequence

from bot.locales import Text
from bot.ratings.systems.skill import BETA, TAU, Match, Side, Skill


class OpenSkill(Skill):
    label = Text("OpenSkill")

    def luck(self, players: int) -> float:
        """β² for each side, whatever its size."""
        return 2 * BETA * BETA

    def chance(self, match: Match) -> float:
        return 1 / (1 + math.exp(-match.lead))

    def surprise(self, match: Match, points: float) -> tuple[float, float, float]:
        """v = S − E, and w = γ E (1 − E), where γ is the side's σ / c."""
        chance = self.chance(match)
        w = chance * (1 - chance) / match.spread
        return points - chance, w * math.sqrt(match.variances[0]), w * math.sqrt(match.variances[1])

    def rate_many(self, sides: list[Side], places: Sequence[int]) -> list[Side]:
        from openskill.models import PlackettLuce

        model = PlackettLuce(beta=BETA, tau=TAU)
        teams = [[model.rating(mu, sigma) for mu, sigma in side] for side in sides]
        return [[(one.mu, one.sigma) for one in team] for team in model.rate(teams, ranks=list(places))]
