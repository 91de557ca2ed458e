"""Glickman's Glicko. Glicko-2 and Lichess subclass it and replace single steps."""

import math
from collections.abc import Sequence
from datetime import date
from typing import ClassVar

from bot.locales import Plural, Text
from bot.model import position
from bot.model.game import Game
from bot.ratings.equations import PI, E, Figure, exact, logistic, root, total
from bot.ratings.lines import Working
from bot.ratings.system import State, States, Strength, System, Terms, duels

IDLE_PERIOD = 30
"""The days in one idle period.

Glickman leaves the length open. With this one, a game a week holds a deviation near 80.
"""
C = 34.6
"""Glickman's c. With this value, a deviation grows from 50 back to 350 in 100 idle periods."""
PROVISIONAL = 110
SUREST_SEED = 60.0

GameFigures = tuple[int, int, float, float, int, float, float]
"""The game's number, the opponent, the advantage, the points, the length, g and E."""


class Glicko(System):
    label = Text("Glicko")
    method = Text(
        "The change is K × weight × (points − expected score). A win is 1 point and a draw ½. "
        "A deviation says how unsure a rating is: your own raises K, and the opponent's lowers the weight."
    )
    options = frozenset({"start", "advantage", "split_matches"})

    q: ClassVar[float] = math.log(10) / 400
    widest: ClassVar[float] = 350.0
    first_volatility: ClassVar[float] = 0.0
    white_advantage: ClassVar[float] = 0.0
    lowest: ClassVar[float] = -math.inf

    def growth(self, state: State, days: int) -> float:
        """What idle days add to the squared deviation: c² t."""
        return C * C * days / IDLE_PERIOD

    def growth_formula(self, state: State, days: int, working: Working) -> Figure:
        """`growth`, as it is printed."""
        return exact(C).squared * days / IDLE_PERIOD

    def explain_volatility(self, deviation: Figure, old: float, new: float, working: Working) -> Figure:
        """Write what `update` does with the volatility. Returns the deviation that K is worked out from."""
        return deviation

    def idle_until(self, games: Sequence[Game], day: int) -> int:
        """The last day that counts as idle. In Glicko, the period that is being rated counts too."""
        return day

    def update(
        self, deviation: float, volatility: float, information: float, surplus: float
    ) -> tuple[float, float, float]:
        """The factor that turns `surplus` into a rating change, and the new deviation and volatility.

        `information` is Σ g² E (1 − E) and `surplus` is Σ g (s − E), over the period's games.
        """
        variance = 1 / (1 / deviation**2 + self.q**2 * information)
        return self.q * variance, math.sqrt(variance), 0.0

    def start(self) -> State:
        rating = 1500.0 if self.rules.start is None else self.rules.start
        return State(rating, self.widest, self.first_volatility, peak=rating)

    def seeded(self, state: State, rating: float, games: int | None) -> State:
        """Earlier games narrow the deviation as games between equals would, for which g² E (1 − E) is a quarter."""
        if games is None:
            return state._replace(rating=rating)
        deviation = 1 / math.sqrt(1 / self.widest**2 + self.q**2 * games / 4)
        return state._replace(rating=rating, deviation=max(SUREST_SEED, deviation))

    def idle(self, state: State, day: int) -> State:
        return state._replace(deviation=self._deviation(state, day))

    def uncertain(self, state: State) -> bool:
        return state.deviation >= PROVISIONAL

    def band(self, state: State) -> tuple[float, float]:
        return state.rating - 1.96 * state.deviation, state.rating + 1.96 * state.deviation

    def expect(self, game: Game, states: States) -> float:
        own, other = states[game.sides[0][0]], states[game.sides[1][0]]
        day = position.ordinal(game.position)
        both = math.hypot(self._deviation(own, day), self._deviation(other, day))
        return self._g_and_e(own.rating + self._bonus(game) - other.rating, both)[1]

    def rate(
        self, games: Sequence[Game], states: States, day: int, terms: Terms | None = None
    ) -> dict[int, Strength]:
        until = self.idle_until(games, day)
        deviations = {side[0]: self._deviation(states[side[0]], until) for g in games for side in g.sides}
        # Per player: the information and the surplus of points.
        sums = {player: [0.0, 0.0] for player in deviations}
        met: dict[int, list[GameFigures]] = {
            p: [] for p in deviations if terms is not None and terms.wants(p)
        }
        for game in games:
            bonus = self._bonus(game)
            for player, other, points, length in duels(game, self.rules):
                gap = states[player].rating + bonus - states[other].rating
                g, e = self._g_and_e(gap, deviations[other])
                own = sums[player]
                own[0] += length * g * g * e * (1 - e)
                own[1] += g * (points - length * e)
                if player in met:
                    met[player].append((game.number, other, bonus, points, length, g, e))
                bonus = -bonus
        rated: dict[int, Strength] = {}
        for player, (information, surplus) in sums.items():
            state = states[player]
            factor, deviation, volatility = self.update(
                deviations[player], state.volatility, information, surplus
            )
            rated[player] = (max(self.lowest, state.rating + factor * surplus), deviation, volatility, None)
            if terms is not None and player in met:
                self._explain(
                    met[player], states, deviations, until, factor, rated[player], Working(terms, player)
                )
        return rated

    def _idle_days(self, state: State, day: int) -> int:
        since = state.last_day
        if since and self.rules.period.by_calendar:
            # A stored deviation dates from the end of its period.
            since = self.rules.period.span(date.fromordinal(since))[1].toordinal()
        return day - since if since and day > since else 0

    def _deviation(self, state: State, day: int) -> float:
        if day > state.last_day and (days := self._idle_days(state, day)):
            return min(self.widest, math.sqrt(state.deviation**2 + self.growth(state, days)))
        return state.deviation

    def _g_and_e(self, gap: float, deviation: float) -> tuple[float, float]:
        g = 1 / math.sqrt(1 + 3 * (self.q * deviation / math.pi) ** 2)
        odds = self.q * g * gap
        if not -30 < odds < 30:
            # Any further, and E (1 − E) would round to zero and be divided by.
            odds = math.copysign(30, odds)
        return g, 1 / (1 + math.exp(-odds))

    def _bonus(self, game: Game) -> float:
        if not game.first_moves:
            return 0.0
        return self.white_advantage if self.rules.advantage is None else self.rules.advantage

    def _explain(
        self,
        meetings: list[GameFigures],
        states: States,
        deviations: dict[int, float],
        until: int,
        factor: float,
        new: Strength,
        working: Working,
    ) -> None:
        terms, player = working.terms, working.player
        state, (rating, deviation, volatility, _) = states[player], new
        scale = working.given(1 / self.q, 4)
        own = self._explain_deviation(state, until, working)
        own = self.explain_volatility(own, state.volatility, volatility, working)
        printed = [
            _explain_meeting(one, states, deviations, scale, Working(terms, player, one[0]))
            for one in meetings
        ]
        information = total(gained for *_, gained in printed)
        if len(printed) > 1:
            information = working.work(Text("All information"), information, 4)
        k = working.work(Text("K"), scale / ((scale / own).squared + information))
        working.work(Text("New deviation"), root(k * scale))
        if deviation - math.sqrt(factor / self.q) > 1e-6:
            working.say(Text("The deviation is kept at its minimum of {value}", value=deviation))
        for (number, _, _, points, length, g, e), (weight, surplus, _) in zip(meetings, printed, strict=True):
            Working(terms, player, number).change(k * weight * surplus, factor * g * (points - length * e))
        if (lift := terms.rest(player, rating - state.rating)) > 1e-9:
            working.floor(rating, lift)

    def _explain_deviation(self, state: State, until: int, working: Working) -> Figure:
        deviation = working.given(state.deviation)
        if not (days := self._idle_days(state, until)):
            working.say(Text("Deviation: {value}", value=deviation))
            return deviation
        label = Plural("Deviation after {n} day", "Deviation after {n} days", days)
        deviation = working.work(label, root(deviation.squared + self.growth_formula(state, days, working)))
        if deviation.value <= self.widest:
            return deviation
        working.say(Text("The deviation is kept at its maximum of {value}", value=exact(self.widest)))
        return exact(self.widest)


def _explain_meeting(
    meeting: GameFigures, states: States, deviations: dict[int, float], scale: Figure, working: Working
) -> tuple[Figure, Figure, Figure]:
    """Returns the printed weight, the formula for the points above the expected ones, and the information."""
    _, other, bonus, points, length, _, _ = meeting
    gap = working.gap([states[working.player].rating], [states[other].rating], bonus)
    theirs = working.given(deviations[other])
    working.say(Text("Opponent's deviation: {value}", value=theirs))
    weight = working.work(Text("Weight"), 1 / root(1 + 3 * (theirs / scale / PI).squared), 4)
    score = working.expected(logistic(E, -gap * weight / scale))
    surplus = working.surplus(points, score, length)
    information = working.work(Text("Information"), (weight.squared * score * (1 - score)).times(length), 4)
    return weight, surplus, information
