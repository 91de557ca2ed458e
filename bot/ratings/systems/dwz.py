"""The German federation's Wertungsordnung, for events that end from 8 June 2026."""

import math
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from bot.locales import Digits, Joined, Text
from bot.model.game import Game
from bot.model.rules import Period
from bot.ratings import lines
from bot.ratings.equations import Figure, equation, exact, normal_share, root
from bot.ratings.lines import Working, labelled
from bot.ratings.system import Role, State, States, Strength, Terms, shown
from bot.ratings.systems import federation
from bot.ratings.systems.dwz_performance import (
    Newcomer,
    Scored,
    count,
    first_dwz,
    joint_performances,
    performance,
    thousandths,
)
from bot.ratings.systems.federation import FEWEST_GAMES, Federation, Played, recall, remember

LOWEST = 1100.0
_IMPORTED_INDEX = 6
_STORED_DAYS = 730

# Annex 1.3: K0 for the indexes 1 to 10, and for any higher one.
_K0_YOUNG = (60, 60, 48, 46, 44, 42, 40, 38, 36, 34, 32)
_K0_ADULT = (60, 60, 44, 42, 40, 38, 36, 34, 32, 30, 28)
_K0_STRONG = (60, 60, 41, 39, 37, 35, 33, 31, 29, 27, 25)


DatedGame = tuple[int, Scored]
"""An unrated player's game against a rated one, with the last day of its event."""


class Factor(NamedTuple):
    base: int
    brake: float
    bonus: float

    @property
    def k(self) -> float:
        """K is K0 × b + a, to one decimal and at most 80.

        The inner rounding keeps a float's error from tipping a half.
        """
        return min(80.0, shown(round(10 * (self.base * self.brake + self.bonus), 9)) / 10)


def factor(rating: float, index: int, age: int | None, succeeded: bool) -> Factor:
    """The parts of K, by annex 1.3. Someone without a birth year counts as an adult."""
    if age is not None and age <= 25:
        row = _K0_YOUNG if rating < 2200 else _K0_STRONG
    else:
        row = _K0_ADULT if rating < 2000 else _K0_STRONG
    base = row[max(1, min(11, index)) - 1]
    if not succeeded:
        return Factor(base, (rating + 800) / 2400 if rating < 1600 else 1.0, 0.0)
    if age is not None and age <= 20:
        return Factor(base, 1.0, max(0.0, 2000 - rating) / 30)
    return Factor(base, 1.0, 4.0 if rating < 1600 else 0.0)


class Field(NamedTuple):
    """The ratings at which an event's players count for their opponents.

    Whoever stays unrated is left out.
    """

    ratings: dict[int, float]
    """Established ratings, and the first ratings earned here."""
    newcomers: dict[int, float]
    """The performance (Ri in the regulation) of each newcomer who earns a first DWZ in this event."""
    exceptional: dict[int, float]
    """A rated player's performance (Rh), where it is more than 300 above their rating."""


class Dwz(Federation):
    """A state's `extra` holds the `index`, which counts a player's rated events.

    For an unrated player, it holds the `stored` games with their days.
    """

    label = Text("DWZ")
    method = Text(
        "The change is K × (points − expected score). A win is 1 point and a draw ½. "
        "Φ is the cumulative normal distribution."
    )
    periods = (Period.EVENT,)

    def seeded(self, state: State, rating: float, games: int | None) -> State:
        """Every five earlier games add one to the index.

        Without a number, it is that of an imported FIDE rating.
        """
        if not shown(rating):
            return state._replace(rating=self.start().rating, extra=None)
        index = (
            recall(state).get("index", _IMPORTED_INDEX) if games is None else max(1, games // FEWEST_GAMES)
        )
        return state._replace(rating=shown(rating), extra=remember(index=index))

    def expect(self, game: Game, states: States) -> float:
        own, other = (self.listed(states[side[0]]) for side in game.sides)
        return max(1, min(999, thousandths(own - other))) / 1000 if own and other else 0.5

    def rate(
        self, games: Sequence[Game], states: States, day: int, terms: Terms | None = None
    ) -> dict[int, Strength]:
        everybody = self.played(games)
        established = {player: rating for player in everybody if (rating := self.listed(states[player]))}
        stored = {player: _stored(states[player], day) for player in everybody if player not in established}
        field = _field(everybody, established, stored)
        rated: dict[int, Strength] = {}
        for player, played in everybody.items():
            own = terms if terms is not None and terms.wants(player) else None
            if own is not None:
                self.explain_listed(player, states[player], own)
            if player in established:
                rated[player] = self._established(player, states[player], played, field, day, own)
            else:
                rated[player] = _newcomer(player, stored[player], played, field, day, own)
        return rated

    def _established(
        self, player: int, state: State, played: list[Played], field: Field, day: int, terms: Terms | None
    ) -> Strength:
        before, surplus, counted = field.ratings[player], 0, False
        for _, other, points, length in played:
            if other in field.ratings:
                gap = before - field.exceptional.get(other, field.ratings[other])
                surplus, counted = surplus + int(1000 * points) - length * thousandths(gap), True
        if not counted:
            if terms is not None:
                for game, *_ in played:
                    federation.explain_uncounted(player, game, terms)
            return before, 0.0, 0.0, state.extra
        index, age = recall(state).get("index", 0), self.ages(player, date.fromordinal(day).year)
        parts = factor(before, index, age, surplus >= 0)
        k = state.k or self.rules.k or parts.k
        # 3.5.2: Rn = R0 + K (W − We), rounded half up, and at least 1100.
        change = math.floor(round(k * surplus / 1000, 9) + 0.5)
        rating = max(LOWEST, before + change)
        if terms is not None:
            if chosen := lines.k_chosen(state, self.rules):
                terms.add(player, chosen)
            else:
                _explain_k(player, before, parts, index, age is not None, terms)
            for one in played:
                _explain_game(player, one, field, k, terms)
            rule = Text("Rounded to whole points, halves up")
            federation.explain_rounding(player, rule, k * surplus / 1000, change, terms)
            if lift := rating - before - change:
                Working(terms, player).floor(rating, lift)
        return rating, 0.0, 0.0, remember(index=index + 1)


def _stored(state: State, day: int) -> list[DatedGame]:
    """4.1.1: stored games expire after two years."""
    games = recall(state).get("stored", ())
    return [(ended, Scored(*game)) for ended, game in games if day - ended <= _STORED_DAYS]


def _scored(played: list[Played], ratings: dict[int, float]) -> list[Scored]:
    return [Scored(ratings[other], points, length) for _, other, points, length in played if other in ratings]


def _field(
    everybody: Mapping[int, list[Played]], established: dict[int, float], stored: dict[int, list[DatedGame]]
) -> Field:
    newcomers = {
        player: Newcomer(
            [*(game for _, game in games), *_scored(everybody[player], established)],
            [(other, points, length) for _, other, points, length in everybody[player] if other in stored],
        )
        for player, games in stored.items()
    }
    found = joint_performances(newcomers) if newcomers else {}
    # The worked example rates the established against the first DWZ, not against Ri.
    ratings = established | {player: first_dwz(ri) for player, ri in found.items()}
    exceptional = {}
    for player, rating in established.items():
        # 3.6.3: whoever performs more than 300 above their rating counts at that for their opponents.
        rh = performance(_scored(everybody[player], ratings))
        if rh is not None and rh > rating + 300:
            exceptional[player] = rh
    return Field(ratings, found, exceptional)


def _newcomer(
    player: int, stored: list[DatedGame], played: list[Played], field: Field, day: int, terms: Terms | None
) -> Strength:
    games = [*stored, *((day, game) for game in _scored(played, field.ratings))]
    earned = player in field.newcomers
    if terms is not None:
        if stored:
            earlier = [game for _, game in stored]
            score = Digits(f"{sum(game.points for game in earlier):g} / {count(earlier)}")
            terms.add(player, Text("Stored from earlier events: {score}", score=score))
        for game, other, points, length in played:
            if other in field.ratings:
                rating = (
                    field.newcomers[other] if earned and other in field.newcomers else field.ratings[other]
                )
                federation.explain_towards_first(player, game, rating, points, length, terms)
            else:
                federation.explain_uncounted(player, game, terms)
        if earned:
            _explain_first(player, field.newcomers[player], field.ratings[player], terms)
        elif (total := count([game for _, game in games])) >= FEWEST_GAMES and any(
            g.points for _, g in games
        ):
            terms.add(player, Text("Still unrated: these games count from the next event"))
        else:
            federation.explain_waiting(player, total, terms)
    if earned:
        return field.ratings[player], 0.0, 0.0, remember(index=1)
    return 0.0, 0.0, 0.0, remember(stored=games)


def _explain_first(player: int, ri: float, first: float, terms: Terms) -> None:
    text = Text("The score is the expected one at a rating of {ri}", ri=exact(ri))
    terms.add(player, text, ri, role=Role.RATING)
    if ri < 2000:
        lifted = ri + 0.08 * (2000 - exact(ri)) if ri >= 1100 else 1100 + 0.72 * exact(max(ri, 0)) / 11
        text = labelled(Text("First DWZ, lifted under 2000 and rounded"), equation(lifted, 0))
        terms.add(player, text, first - ri, role=Role.RATING)
    else:
        terms.add(player, Text("From 2000 on, that is the first DWZ"), role=Role.RATING)


def _k_formula(rating: float, parts: Factor) -> Figure | None:
    """How the brake or the bonus changes the base. None where neither applies."""
    if parts.brake != 1:
        return parts.base * (exact(rating) + 800) / 2400
    if parts.bonus == 4:
        return exact(parts.base) + 4
    return parts.base + (2000 - exact(rating)) / 30 if parts.bonus else None


def _explain_k(player: int, rating: float, parts: Factor, index: int, by_age: bool, terms: Terms) -> None:
    figures = {"k": parts.k, "index": max(1, index)}
    full = Text("K {k}: from the base {base} at index {index}, at most 80", base=parts.base, **figures)
    if formula := _k_formula(rating, parts):
        label = Text("With the bonus") if parts.bonus else Text("With the brake")
        full = Joined("\n", full, labelled(label, equation(formula, 1)))
    if by_age:
        # The base and the bonus would give the age group away.
        terms.add(player, Text("K {k}: by the DWZ rule, at index {index}", **figures), private=full)
    else:
        terms.add(player, full)


def _explain_game(player: int, played: Played, field: Field, k: float, terms: Terms) -> None:
    game, opponent, points, length = played
    if opponent not in field.ratings:
        federation.explain_uncounted(player, game, terms)
        return
    own, other = field.ratings[player], field.exceptional.get(opponent, field.ratings[opponent])
    working = Working(terms, player, game.number)
    if opponent in field.exceptional:
        working.say(Text("The opponent counts at their performance, over 300 above their rating"))
    elif opponent in field.newcomers:
        working.say(Text("The opponent counts at their first DWZ"))
    # The regulation itself goes on with three decimals.
    score = equation(normal_share(working.gap([own], [other]) / (200 * root(exact(2)))), 3)
    working.say(labelled(Text("Expected score"), score))
    change = k * (points - length * thousandths(own - other) / 1000)
    working.change(k * working.surplus(points, score.result, length), change)
