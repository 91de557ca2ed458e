"""Glicko-2 with the constants and limits of Lichess's scalachess."""

import math

from bot.locales import Text
from bot.model.rules import Period
from bot.ratings.equations import Figure
from bot.ratings.lines import Working
from bot.ratings.system import State
from bot.ratings.systems.glicko2 import SCALE, Glicko2, explain_search, new_volatility

_PERIODS_PER_DAY = 0.21436
_NARROWEST = 45.0
_MOST_VOLATILE = 0.1


class Lichess(Glicko2):
    label = Text("Lichess")
    periods = (Period.GAME,)
    chess = True
    widest = 500.0
    first_volatility = 0.09
    tau = 0.75
    white_advantage = 11.782457
    lowest = 400.0

    def growth(self, state: State, days: int) -> float:
        return (state.volatility * SCALE) ** 2 * days * _PERIODS_PER_DAY

    def growth_formula(self, state: State, days: int, working: Working) -> Figure:
        return (working.given(state.volatility, 6) * SCALE).squared * days * _PERIODS_PER_DAY

    def explain_volatility(self, deviation: Figure, old: float, new: float, working: Working) -> Figure:
        explain_search(old, new, working)
        return deviation

    def update(
        self, deviation: float, volatility: float, information: float, surplus: float
    ) -> tuple[float, float, float]:
        """As Glicko-2, but without step 6: only time widens a deviation.

        The limits apply after the rating has moved.
        """
        phi, v = deviation / SCALE, 1 / information
        sigma = min(_MOST_VOLATILE, new_volatility(phi, volatility, v, v * surplus, self.tau))
        variance = 1 / (1 / (phi * phi) + information)
        return SCALE * variance, max(_NARROWEST, SCALE * math.sqrt(variance)), sigma
