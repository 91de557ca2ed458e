"""A Kalman filter on the score. A result stands for a rating gap, and ratings move towards that gap."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bot.locales import Plural, Text
from bot.model import position
from bot.model.game import Game
from bot.model.result import Result
from bot.model.rules import Period
from bot.ratings import lines
from bot.ratings.equations import Figure, exact, root, total
from bot.ratings.lines import Working
from bot.ratings.system import State, States, Strength, System, Terms
from bot.ratings.systems.elo import expected, mean_rating, ratings_of
from bot.ratings.systems.glicko import PROVISIONAL, SUREST_SEED

if TYPE_CHECKING:
    from bot.ratings.likelihood import Floats

Number = TypeVar("Number", float, "Floats")
"""The tuning passes an array, with a value for each of its candidates."""

NARROWEST_WIN = 100
"""The gap that a win without any lead stands for."""
PLAIN_WIN = 350
"""The gap that a win without a score stands for. It puts a league without scores on Elo's scale."""
WIN_BONUS = 100
"""A side that wins just as expected is credited with half of this."""
ROUT = 6
"""No lead is clearer than the root of this."""
LUCK = 250
"""The deviation of what one game shows from the true gap."""
DRIFT_PER_GAME = 5
"""It keeps ratings moving where all games bear one date."""
CAUTION = 9
"""How much the variance of a gap draws a forecast towards a half."""
YEAR = 365


class Verdict(NamedTuple):
    """How one side did against another."""

    sign: int
    """1 for a win, 0 for a draw and −1 for a loss."""
    scores: tuple[float, float] | None = None
    """The higher score comes first. Only the places say who won, since the lowest score may."""
    shootout: bool = False

    def gap(self, lead_worth: Number) -> Number | float:
        """The rating gap that the result stands for."""
        if self.scores is None:
            return self.sign * (NARROWEST_WIN if self.shootout else PLAIN_WIN)
        return self.sign * (NARROWEST_WIN + lead_worth * clearness(*self.scores))


def verdict_of(result: Result, side: int, other: int) -> Verdict:
    places, scores = result.places, result.scores
    if shootout := places[side] == places[other]:
        places, scores = result.shootout or places, None
    sign = (places[side] < places[other]) - (places[side] > places[other])
    pair = (max(scores[side], scores[other]), min(scores[side], scores[other])) if scores else None
    return Verdict(sign, pair, shootout and sign != 0)


def clearness(high: float, low: float) -> float:
    """The lead, measured in leads that luck alone would give.

    Those grow with the root of all points scored, so goals, sets and points to 21 need no scale of their own.
    """
    lead = high - low
    return lead / math.hypot(math.sqrt(1 + abs(high) + abs(low)), lead / math.sqrt(ROUT))


def credited(surprise: Number, sign: int) -> Number:
    """The surprise with the bonus for winning.

    The bonus grows as a winner falls short of what was expected, and is always more than the shortfall.
    So every win gains, and a clearer win gains more.
    """
    if not sign:
        return surprise
    with_bonus: Number = (surprise + sign * (surprise * surprise + WIN_BONUS**2) ** 0.5) / 2
    return with_bonus


class Margin(System):
    label = Text("Score margin")
    method = Text(
        "A result stands for a rating gap: the clearer the lead, the wider. The change is weight × "
        "(that gap − the real one), with a bonus so that a win always gains. "
        "A deviation says how unsure a rating is: your own raises the weight, and the others' lower it."
    )
    options = frozenset({"start", "advantage", "lead_worth", "newcomer_deviation", "drift"})
    periods = (Period.GAME,)
    teams = True
    by_score = True

    def start(self) -> State:
        rating = 1500.0 if self.rules.start is None else self.rules.start
        return State(rating, self.rules.newcomer_deviation, peak=rating)

    def seeded(self, state: State, rating: float, games: int | None) -> State:
        if games is None:
            return state._replace(rating=rating)
        return state._replace(
            rating=rating, deviation=math.sqrt(seeded_variance(self.rules.newcomer_deviation, games))
        )

    def idle(self, state: State, day: int) -> State:
        return state._replace(deviation=math.sqrt(self._variance(state, day)))

    def uncertain(self, state: State) -> bool:
        return state.deviation >= PROVISIONAL

    def band(self, state: State) -> tuple[float, float]:
        return state.rating - 1.96 * state.deviation, state.rating + 1.96 * state.deviation

    def expect(self, game: Game, states: States) -> float:
        variances = self._variances(game, states, position.ordinal(game.position))
        variance = _of_mean(game.sides[0], variances) + _of_mean(game.sides[1], variances)
        return expected(self._gap(game, 0, 1, states) * 400 / math.sqrt(400**2 + CAUTION * variance))

    def rate(
        self, games: Sequence[Game], states: States, day: int, terms: Terms | None = None
    ) -> dict[int, Strength]:
        """As in Elo, every pair of sides is one game, divided by the number of other sides."""
        (game,) = games
        sides, rivals = game.sides, len(game.sides) - 1
        variances = self._variances(game, states, day)
        of_sides = [_of_mean(side, variances) for side in sides]
        # The changes and the weights are per unit of a player's share in their side's variance.
        pulls: list[dict[int, float]] = [{} for _ in sides]
        weights = [0.0] * len(sides)
        for one, two in combinations(range(len(sides)), 2):
            verdict = verdict_of(game.result, one, two)
            surprise = verdict.gap(self.rules.lead_worth) - self._gap(game, one, two, states)
            weight = 1 / (of_sides[one] + of_sides[two] + LUCK**2) / rivals
            pulls[one][two] = weight * credited(surprise, verdict.sign)
            pulls[two][one] = -pulls[one][two]
            weights[one] += weight
            weights[two] += weight
        rated: dict[int, Strength] = {}
        for side, players in enumerate(sides):
            for player in players:
                variance = variances[player]
                share = variance / len(players)
                left = variance * (1 - share * weights[side] / len(players)) + DRIFT_PER_GAME**2
                rating = states[player].rating + share * math.fsum(pulls[side].values())
                rated[player] = (rating, math.sqrt(left), 0.0, None)
                if terms is not None and terms.wants(player):
                    changes = {other: share * pull for other, pull in pulls[side].items()}
                    self._explain(game, side, changes, states, day, Working(terms, player, game.number))
        return rated

    def _variance(self, state: State, day: int) -> float:
        grown = state.deviation**2 + self.rules.drift**2 * _idle_days(state, day) / YEAR
        return min(grown, self.rules.newcomer_deviation**2)

    def _variances(self, game: Game, states: States, day: int) -> dict[int, float]:
        return {player: self._variance(states[player], day) for side in game.sides for player in side}

    def _bonus(self, game: Game, side: int, other: int) -> float:
        return (self.rules.advantage or 0.0) * ((side == 0) - (other == 0)) if game.first_moves else 0.0

    def _gap(self, game: Game, side: int, other: int, states: States) -> float:
        gap = mean_rating(game.sides[side], states) - mean_rating(game.sides[other], states)
        return gap + self._bonus(game, side, other)

    def _explain(
        self, game: Game, side: int, changes: Mapping[int, float], states: States, day: int, working: Working
    ) -> None:
        team = game.sides[side]
        deviations = {
            player: working.given(math.sqrt(variance))
            for player, variance in self._variances(game, states, day).items()
        }
        own = deviations[working.player] = self._explain_deviation(states[working.player], day, working)
        if len(changes) > 1:
            working.say(lines.shared(len(game.sides)))
        weights = []
        for other, change in changes.items():
            opponents, verdict = game.sides[other], verdict_of(game.result, side, other)
            bonus = self._bonus(game, side, other)
            gap = working.gap(ratings_of(team, states), ratings_of(opponents, states), bonus)
            surprise = _explain_surprise(self._explain_verdict(verdict, working) - gap, verdict.sign, working)
            variance = _explain_variance(Text("Team's variance"), [deviations[one] for one in team], working)
            theirs = [deviations[one] for one in opponents]
            if len(theirs) == 1:
                working.say(Text("Opponent's deviation: {value}", value=theirs[0]))
            variance += _explain_variance(Text("Opponents' variance"), theirs, working)
            formula = own.squared.over(len(team)) / (variance + exact(LUCK).squared)
            weights.append(working.work(Text("Weight"), formula, 4))
            working.change((weights[-1] * surprise).over(len(changes)), change)
        left = own.squared * (1 - total(weights).over(len(team) * len(changes)))
        working.work(Text("New deviation"), root(left + exact(DRIFT_PER_GAME).squared))

    def _explain_deviation(self, state: State, day: int, working: Working) -> Figure:
        deviation, widest = working.given(state.deviation), exact(self.rules.newcomer_deviation)
        if days := _idle_days(state, day):
            label = Plural("Deviation after {n} day", "Deviation after {n} days", days)
            growth = exact(self.rules.drift).squared * days / YEAR
            deviation = working.work(label, root(deviation.squared + growth))
        else:
            working.say(Text("Deviation: {value}", value=deviation))
        if deviation.value <= widest.value:
            return deviation
        working.say(Text("The deviation is kept at its maximum of {value}", value=widest))
        return widest

    def _explain_verdict(self, verdict: Verdict, working: Working) -> Figure:
        if verdict.scores is None:
            gap = exact(verdict.gap(self.rules.lead_worth))
            if verdict.shootout:
                working.say(Text("The shoot-out stands for a gap of {gap}", gap=gap.signed))
            elif verdict.sign:
                working.say(Text("Without a score, the result stands for a gap of {gap}", gap=gap.signed))
            else:
                working.say(Text("A draw stands for a gap of 0"))
            return gap
        high, low = verdict.scores
        lead = working.work(Text("Lead"), exact(high) - low)
        formula = lead / root(1 + exact(abs(high)) + abs(low) + lead.squared / ROUT)
        size = NARROWEST_WIN + self.rules.lead_worth * working.work(Text("How clear it is"), formula, 4)
        return working.work(Text("The result as a gap"), size if verdict.sign > 0 else -size, signed=True)


def seeded_variance(newcomer_deviation: float, games: int) -> float:
    """What so many games against well-known opponents leave of a newcomer's variance."""
    return max(SUREST_SEED**2, 1 / (1 / newcomer_deviation**2 + games / LUCK**2))


def _idle_days(state: State, day: int) -> int:
    return day - state.last_day if 0 < state.last_day < day else 0


def _of_mean(side: tuple[int, ...], variances: Mapping[int, float]) -> float:
    """The variance of a side's mean rating."""
    return math.fsum([variances[player] for player in side]) / len(side) ** 2


def _explain_surprise(formula: Figure, sign: int, working: Working) -> Figure:
    surprise = working.work(Text("Surprise"), formula, signed=True)
    if not sign:
        return surprise
    bonus = root(surprise.squared + exact(WIN_BONUS).squared)
    if sign > 0:
        return working.work(Text("With the bonus for winning"), (surprise + bonus) / 2, signed=True)
    return working.work(Text("With the cost of losing"), (surprise - bonus) / 2, signed=True)


def _explain_variance(label: Text, deviations: Sequence[Figure], working: Working) -> Figure:
    squares = total(deviation.squared for deviation in deviations)
    return squares if len(deviations) == 1 else working.work(label, squares / exact(len(deviations)).squared)
