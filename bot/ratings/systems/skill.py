"""What OpenSkill and TrueSkill share: a skill μ with a deviation σ, listed as μ − 3σ.

A state holds the listed figure and σ, so an adjustment moves μ. Two sides have a closed form, which
is many times faster than the packages. More sides go to the package.
"""

import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from bot.locales import Text
from bot.model.game import Game
from bot.model.rules import Period
from bot.ratings.equations import Figure, exact, root, total
from bot.ratings.lines import Working
from bot.ratings.system import State, States, Strength, System, Terms

SIGMA = 25 / 3
BETA = 25 / 6
TAU = 25 / 300
FURTHEST = 20.0
"""A gap counts as at most this many spreads, since chances far beyond it round to zero."""

Side = list[tuple[float, float]]
"""Each member's μ and σ."""


class Matchup(NamedTuple):
    """Two sides before their game, as the first sees them."""

    spread: float
    """The deviation of the gap between their performances, called c in the papers."""
    lead: float
    """The gap between their sums of μ, in spreads."""
    players: int
    variances: tuple[float, float]


class Printed(NamedTuple):
    """A matchup as its lines print it."""

    spread: Figure
    lead: Figure
    players: int
    variance: Figure
    """That of the first side."""


class Skill(System):
    options = frozenset[str]()
    periods = (Period.GAME,)
    teams = True
    decimals = 2
    band_label = Text("True skill lies in this range.\nThe rating is its cautious end.")

    @abstractmethod
    def luck(self, players: int) -> int:
        """How many times β² the form of the day adds to the variance of a game of two sides."""

    @abstractmethod
    def chance(self, matchup: Matchup) -> float:
        """The first side's expected score."""

    @abstractmethod
    def surprise(self, matchup: Matchup, points: float) -> tuple[float, float, float]:
        """How far the result moves the players: v, and each side's w.

        v moves the first side's μ up and the second's down, and w narrows a side's σ.
        """

    @abstractmethod
    def explain_surprise(self, matchup: Printed, points: float, working: Working) -> tuple[Figure, Figure]:
        """Write the lines for `chance` and `surprise`. Returns the first side's printed v and w."""

    @abstractmethod
    def rate_many(self, sides: list[Side], places: Sequence[int]) -> list[Side]:
        """Each member's new μ and σ after a game of three sides or more."""

    def start(self) -> State:
        return State(0.0, SIGMA)

    def seeded(self, state: State, rating: float, games: int | None) -> State:
        """The rating is the listed μ − 3σ. Earlier games count as even games of one against one."""
        if games is None:
            return state._replace(rating=rating)
        sigma = SIGMA
        for _ in range(min(games, 1000)):
            side = [(0.0, sigma)]
            sigma = self._rate_two([side, side], 1.0)[0][0][1]
        return state._replace(rating=rating, deviation=sigma)

    def band(self, state: State) -> tuple[float, float]:
        """The band is μ ± 3σ, so the listed figure, which is cautious on purpose, is its lower edge."""
        return state.rating, state.rating + 6 * state.deviation

    def expect(self, game: Game, states: States) -> float:
        return self.chance(self._matchup(_sides(game, states)[:2]))

    def rate(
        self, games: Sequence[Game], states: States, day: int, terms: Terms | None = None
    ) -> dict[int, Strength]:
        (game,) = games
        before = _sides(game, states)
        if len(before) == 2:
            after = self._rate_two(before, game.result.points(0, 1))
        else:
            after = self._rate_within_reach(before, game.result.places)
        rated: dict[int, Strength] = {}
        for players, side in zip(game.sides, after, strict=True):
            for player, (mu, sigma) in zip(players, side, strict=True):
                rated[player] = (mu - 3 * sigma, sigma, 0.0, None)
        if terms is not None:
            for index, players in enumerate(game.sides):
                for member, player in enumerate(players):
                    if terms.wants(player):
                        working = Working(terms, player, game.number)
                        self._explain(game, index, member, before, after[index][member], working)
        return rated

    def _matchup(self, sides: list[Side]) -> Matchup:
        gap = first = second = 0.0
        for mu, sigma in sides[0]:
            gap, first = gap + mu, first + sigma * sigma + TAU * TAU
        for mu, sigma in sides[1]:
            gap, second = gap - mu, second + sigma * sigma + TAU * TAU
        players = len(sides[0]) + len(sides[1])
        spread = math.sqrt(first + second + self.luck(players) * BETA * BETA)
        return Matchup(spread, max(-FURTHEST, min(FURTHEST, gap / spread)), players, (first, second))

    def _rate_two(self, sides: list[Side], points: float) -> list[Side]:
        """μ' = μ + σ² / c × v and σ'² = σ² (1 − σ² / c² × w), after τ² was added to σ²."""
        matchup = self._matchup(sides)
        v, first, second = self.surprise(matchup, points)
        after = []
        for side, push, w in ((sides[0], v, first), (sides[1], -v, second)):
            members = []
            for mu, sigma in side:
                variance = sigma * sigma + TAU * TAU
                share = variance / matchup.spread
                members.append((mu + share * push, math.sqrt(variance * (1 - share / matchup.spread * w))))
            after.append(members)
        return after

    def _rate_within_reach(self, sides: list[Side], places: Sequence[int]) -> list[Side]:
        """Only gaps matter, so the package gets the sides centred on zero and not too far apart."""
        totals = [sum(mu for mu, _ in side) for side in sides]
        middle = (min(totals) + max(totals)) / 2
        reach = FURTHEST / 2 * BETA * math.sqrt(sum(sorted(map(len, sides))[:2]))
        shifts = [
            (max(-reach, min(reach, total - middle)) - total) / len(side)
            for total, side in zip(totals, sides, strict=True)
        ]
        return _shifted(self.rate_many(_shifted(sides, shifts), places), [-shift for shift in shifts])

    def _explain(
        self,
        game: Game,
        index: int,
        member: int,
        sides: list[Side],
        new: tuple[float, float],
        working: Working,
    ) -> None:
        (mu, sigma), (new_mu, new_sigma) = sides[index][member], new
        skill, deviation = working.given(mu, 4), working.given(sigma, 4)
        working.say(Text("Skill μ {mu}, deviation σ {sigma}", mu=skill, sigma=deviation))
        if len(sides) == 2:
            matchup = self._explain_matchup(sides[index], sides[1 - index], working)
            variance = matchup.variance
            if len(sides[index]) > 1:
                variance = working.work(Text("Own variance"), _variance([(mu, sigma)], working), 4)
            v, w = self.explain_surprise(matchup, game.result.points(index, 1 - index), working)
            moved = variance / matchup.spread * v
            narrowed = root(variance * (1 - variance / matchup.spread.squared * w))
            working.change(moved, new_mu - mu, Text("Change from μ"), 4)
            after = working.work(Text("New σ"), narrowed, 4)
        else:
            place = Text("Place {place} of {sides}", place=game.result.places[index], sides=len(sides))
            working.say(place)
            working.say(Text("With more than two sides, no short formula gives the new μ and σ."))
            new_skill, after = working.given(new_mu, 4), working.given(new_sigma, 4)
            working.say(Text("New μ {mu}, new σ {sigma}", mu=new_skill, sigma=after))
            working.change(new_skill - skill, new_mu - mu, Text("Change from μ"), 4)
        working.change(3 * (deviation - after), 3 * (sigma - new_sigma), Text("Change from σ"), 4)

    def _explain_matchup(self, own: Side, other: Side, working: Working) -> Printed:
        ours, theirs = (total(working.given(mu, 4) for mu, _ in side) for side in (own, other))
        gap = working.work(Text("Gap in μ"), ours - theirs, 4, signed=True)
        label = Text("Team's variance") if len(own) > 1 else Text("Own variance")
        variance = working.work(label, _variance(own, working), 4)
        against = working.work(Text("Other side's variance"), _variance(other, working), 4)
        players = len(own) + len(other)
        luck = self.luck(players) * working.given(BETA, 4).squared
        spread = working.work(Text("Spread"), root(variance + against + luck), 4)
        lead = working.work(Text("Lead"), gap / spread, 4, signed=True)
        if abs(lead.value) > FURTHEST:
            lead = exact(math.copysign(FURTHEST, lead.value))
            working.say(Text("So wide a lead counts as {lead}", lead=lead.signed))
        return Printed(spread, lead, players, variance)


def _variance(side: Side, working: Working) -> Figure:
    """The members' σ², each with the τ² that is added before every game."""
    drift = working.given(TAU, 4).squared.times(len(side))
    return total(working.given(sigma, 4).squared for _, sigma in side) + drift


def _sides(game: Game, states: States) -> list[Side]:
    return [
        [(states[p].rating + 3 * states[p].deviation, states[p].deviation) for p in side]
        for side in game.sides
    ]


def _shifted(sides: list[Side], shifts: list[float]) -> list[Side]:
    return [[(mu + shift, sigma) for mu, sigma in side] for side, shift in zip(sides, shifts, strict=True)]
