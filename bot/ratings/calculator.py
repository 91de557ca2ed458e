"""The calculator's sums.

Its made-up games go through the replay's own step, so they come out as real ones would.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bot.locales import Text
from bot.model import position
from bot.model.game import Game
from bot.model.result import DRAW, LOSS, WIN
from bot.model.rules import Rules
from bot.ratings.registry import system_for
from bot.ratings.replay import rate_step
from bot.ratings.system import State, Terms
from bot.ratings.systems import elo, fide, fide_tables
from bot.ratings.timeline import Step

_RESULTS = {1.0: WIN, 0.5: DRAW, 0.0: LOSS}
_ME = 0
_AT = position.day_start(date(2000, 1, 1))
"""The day of the made-up games.

Any day will do, since nobody in them has an age or an earlier rating list.
"""


class Played(NamedTuple):
    """A made-up game: the opponent's rating and the player's points."""

    opponent: float
    points: float
    name: str | None = None


class Rated(NamedTuple):
    """What one rating period does to the player."""

    before: State
    after: State
    changes: list[float]
    """The change from each game, before FIDE's rounding and a league's floor."""
    why_k: Text
    notes: list[Text]
    """Notes on the 700 rule, the rounding and the floor, where they applied."""


def _game(opponent: int, points: float) -> Game:
    return Game(opponent, 0, _AT, ((_ME,), (opponent,)), _RESULTS[points])


def as_period(rules: Rules, state: State, games: Sequence[Played]) -> Rated:
    """Rate the games together, all from the same starting rating."""
    states = {_ME: state} | {n: State(game.opponent) for n, game in enumerate(games, 1)}
    made = [_game(n, game.points) for n, game in enumerate(games, 1)]
    terms = Terms()
    rate_step(system_for(rules), Step(_AT, rules, made), states, terms)
    changes = [sum(term.change for term in terms[_ME] if term.game == game.number) for game in made]
    why_k, *notes = (term.text for term in terms[_ME] if term.game is None)
    return Rated(state, states[_ME], changes, why_k, notes)


def game_by_game(rules: Rules, state: State, games: Sequence[Played]) -> list[Rated]:
    """Rate the games one at a time, each from the rating that the one before left."""
    path = []
    for game in games:
        path.append(as_period(rules, state, [game]))
        state = path[-1].after
    return path


def curve(rules: Rules, gap: float) -> float:
    """The expected score at a gap, without the 400 rule."""
    return fide_tables.expected(gap) if rules.system == "fide" else elo.expected(gap)


def expected(rules: Rules, own: float, other: float) -> float:
    """The expected score that a change is reckoned from, so with the 400 rule where it applies."""
    if rules.system == "fide":
        return fide_tables.expected(fide.counted_gap(own, other))
    return system_for(rules).expect(_game(1, 0.5), {_ME: State(own), 1: State(other)})


def is_capped(rules: Rules, own: float, other: float) -> bool:
    """Whether the 400 rule makes a difference."""
    return expected(rules, own, other) != curve(rules, own - other)


def performance(rules: Rules, games: Sequence[Played]) -> float:
    """The performance rating: from FIDE's table in a FIDE league, and linear in an Elo league."""
    opponents, points = [game.opponent for game in games], sum(game.points for game in games)
    if rules.system == "fide":
        return sum(opponents) / len(games) + fide_tables.dp(points / len(games))
    return elo.linear_performance(opponents, points)
