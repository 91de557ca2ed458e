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
from bot.ratings import lines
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


class Skill(System):
    options = frozenset[str]()
    periods = (Period.GAME,)
    teams = True
    decimals = 2

    @abstractmethod
    def luck(self, players: int) -> float:
        """The variance that the form of the day adds to a game of two sides."""

    @abstractmethod
    def chance(self, matchup: Matchup) -> float:
        """The first side's expected score."""

    @abstractmethod
    def surprise(self, matchup: Matchup, points: float) -> tuple[float, float, float]:
        """How far the result moves the players: v, and each side's w.

        v moves the first side's μ up and the second's down, and w narrows a side's σ.
        """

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
        """The band is centred on μ. So it lies above the listed figure, which is cautious on purpose."""
        mu = state.rating + 3 * state.deviation
        return mu - 1.96 * state.deviation, mu + 1.96 * state.deviation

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
            for index in range(len(before)):
                self._explain(game, index, before, after[index], terms)
        return rated

    def _matchup(self, sides: list[Side]) -> Matchup:
        gap = first = second = 0.0
        for mu, sigma in sides[0]:
            gap, first = gap + mu, first + sigma * sigma + TAU * TAU
        for mu, sigma in sides[1]:
            gap, second = gap - mu, second + sigma * sigma + TAU * TAU
        players = len(sides[0]) + len(sides[1])
        spread = math.sqrt(first + second + self.luck(players))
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

    def _explain(self, game: Game, index: int, before: list[Side], after: Side, terms: Terms) -> None:
        own, others = before[index], before[:index] + before[index + 1 :]
        totals = [f"{sum(mu for mu, _ in side):.3f}" for side in (own, *others)]
        common = [Text("Side's μ {own} against {others}", own=totals[0], others=totals[1:])]
        if len(others) == 1:
            matchup = self._matchup([own, others[0]])
            v = self.surprise(matchup, game.result.points(index, 1 - index))[0]
            common.append(Text("Spread c {spread}", spread=f"{matchup.spread:.3f}"))
            common.append(lines.expected(self.chance(matchup)))
            common.append(Text("Surprise v {v}: μ moves by σ² / c × v", v=f"{v:+.4f}"))
        else:
            common.append(
                Text("Place {place} of {sides}", place=game.result.places[index], sides=len(before))
            )
        for player, (mu, sigma), (new_mu, new_sigma) in zip(game.sides[index], own, after, strict=True):
            rating = f"{mu:.3f} − 3 × {sigma:.3f} = {mu - 3 * sigma:.2f}"
            for text in (Text("Rating μ − 3σ: {formula}", formula=rating), *common):
                terms.add(player, text, game=game.number)
            for formula, change in (
                (f"μ: {new_mu:.3f} − {mu:.3f}", new_mu - mu),
                (f"σ: 3 × ({sigma:.3f} − {new_sigma:.3f})", 3 * (sigma - new_sigma)),
            ):
                terms.add(player, lines.change(formula, change), change, game.number)


def _sides(game: Game, states: States) -> list[Side]:
    return [
        [(states[p].rating + 3 * states[p].deviation, states[p].deviation) for p in side]
        for side in game.sides
    ]


def _shifted(sides: list[Side], shifts: list[float]) -> list[Side]:
    return [[(mu + shift, sigma) for mu, sigma in side] for side, shift in zip(sides, shifts, strict=True)]
