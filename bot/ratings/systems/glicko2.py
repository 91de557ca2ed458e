"""Glicko-2. The steps are those of Glickman's “Example of the Glicko-2 system”."""

import math
from collections.abc import Sequence
from typing import ClassVar

from bot.locales import Text
from bot.model import position
from bot.model.game import Game
from bot.ratings.equations import Figure, root
from bot.ratings.lines import Working
from bot.ratings.system import State
from bot.ratings.systems.glicko import IDLE_PERIOD, Glicko

SCALE = 173.7178
_TOLERANCE = 1e-6
_WILDEST = 0.5
"""Our limit on the volatility, which a long run of upsets in one period would blow up."""


def new_volatility(phi: float, sigma: float, v: float, delta: float, tau: float) -> float:
    """The new volatility of step 5, found by the Illinois method."""
    origin, spread, surprise, stiffness = 2 * math.log(sigma), phi * phi + v, delta * delta, 1 / (tau * tau)

    def f(x: float) -> float:
        power = math.exp(x)
        total = spread + power
        return power * (surprise - total) / (2 * total * total) - (x - origin) * stiffness

    a, f_a = origin, f(origin)
    b = math.log(surprise - spread) if surprise > spread else origin - tau
    f_b = f(b)
    while surprise <= spread and f_b < 0:
        b -= tau
        f_b = f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        if f_c * f_b <= 0:
            a, f_a = b, f_b
        else:
            f_a /= 2
        b, f_b = c, f_c
    return math.exp(a / 2)


def explain_search(old: float, new: float, working: Working) -> Figure:
    """The line for step 5, which has no formula. Returns the printed new volatility."""
    found = working.given(new, 6)
    working.say(Text("Volatility, found by trial: {old} → {new}", old=working.given(old, 6), new=found))
    return found


class Glicko2(Glicko):
    label = Text("Glicko-2")
    q = 1 / SCALE
    first_volatility = 0.06
    tau: ClassVar[float] = 0.5

    def growth(self, state: State, days: int) -> float:
        """An idle period adds σ² to φ²."""
        return (state.volatility * SCALE) ** 2 * days / IDLE_PERIOD

    def growth_formula(self, state: State, days: int, working: Working) -> Figure:
        return (working.given(state.volatility, 6) * SCALE).squared * days / IDLE_PERIOD

    def explain_volatility(self, deviation: Figure, old: float, new: float, working: Working) -> Figure:
        widened = root(deviation.squared + (explain_search(old, new, working) * SCALE).squared)
        return working.work(Text("Deviation with volatility"), widened)

    def idle_until(self, games: Sequence[Game], day: int) -> int:
        """Step 6 covers the period itself, so only the time before it is idle."""
        if self.rules.period.by_calendar:
            return self.rules.period.span(games[0].day)[0].toordinal() - 1
        return position.ordinal(games[0].position)

    def update(
        self, deviation: float, volatility: float, information: float, surplus: float
    ) -> tuple[float, float, float]:
        phi, v = deviation / SCALE, 1 / information  # Steps 2 and 3
        sigma = min(_WILDEST, new_volatility(phi, volatility, v, v * surplus, self.tau))  # Steps 4 and 5
        variance = 1 / (1 / (phi * phi + sigma * sigma) + information)  # Steps 6 and 7
        return SCALE * variance, SCALE * math.sqrt(variance), sigma
