"""What each set of rules expected of each game, knowing only what came before it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

import numpy as np

from bot.model.game import Game
from bot.model.packed import CHUNK, Packed
from bot.model.portions import portions
from bot.model.result import DRAW
from bot.model.rules import Rulebook, Rules, rules_at
from bot.ratings import universal
from bot.ratings.likelihood import Pairs
from bot.ratings.registry import system_for
from bot.ratings.replay import rate_step
from bot.ratings.system import Ages, State, System
from bot.ratings.systems.elo import expected
from bot.ratings.timeline import Cutter, Record, Step, event_ends

MOST_REFITS = 300


class SidePair(NamedTuple):
    """Two sides of one game, whose result is to be forecast. A free-for-all has several such pairs."""

    order: int
    """The game's place among all games."""
    game: Game
    """The two sides with the result blanked out, so that no forecast can read it."""
    points: float


class SidePairs:
    """Every pair of sides in the games from the index `start` on. They are made anew on each pass."""

    def __init__(self, games: Sequence[Game], start: int) -> None:
        self._games, self.start = Packed(Game, islice(games, start, None)), start

    def __iter__(self) -> Iterator[SidePair]:
        for order, game in enumerate(self._games, self.start):
            sides = game.sides
            for one, two in combinations(range(len(sides)), 2):
                blank = game._replace(
                    sides=(sides[one], sides[two]), result=DRAW, first_moves=game.first_moves and not one
                )
                yield SidePair(order, blank, game.result.points(one, two))


def closed_steps(record: Record) -> Iterator[Step]:
    """Those of `timeline`, without holding them all. The record's games must be in order."""
    still_open = {event.id for event in record.events.values() if event.last_day is None}
    ends = event_ends(record.rulebook, record.games, still_open) if record.events else {}
    cutter = Cutter(record, still_open, ends, keeps_open=False)
    for some in portions(record.games, CHUNK):
        yield from cutter.take(some)
    yield from cutter.finish().closed


def by_rules(rulebook: Rulebook, steps: Iterable[Step], ages: Ages, asked: SidePairs) -> Iterator[float]:
    """Forecast each pair from the ratings after the last closed period.

    A period's step stands at or after its last game, so no forecast has seen its own game.
    """

    @cache
    def system_of(rules: Rules) -> System:
        return system_for(rules, ages)

    states: dict[int, State] = {}
    step = next(later := iter(steps), None)
    rater = system_of(rulebook[0].rules)
    for _, game, _ in asked:
        while step and step.position < game.position:
            if rater.rules is not step.rules:
                rater = system_of(step.rules)
            rate_step(rater, step, states)
            step = next(later, None)
        rules = rules_at(rulebook, game.position)
        system = rater if rater.rules is rules else system_of(rules)
        yield system.expect(game, {player: states.get(player) or system.start() for player in game.players})


def by_universal(games: Sequence[Game], asked: SidePairs) -> Iterator[float]:
    """Forecast each pair from universal ratings.

    They are fitted anew at even intervals, each time to the earlier games only.
    """
    pairs = Pairs(games, [1.0] * len(games))
    offsets = np.zeros(len(pairs.players))
    ratings: dict[int, float] = {}
    due = asked.start
    interval = -(-(len(games) - due) // MOST_REFITS)
    for order, game, _ in asked:
        if order == due:
            start = bisect_left(games, universal.earliest(game.day), key=attrgetter("position"))
            offsets, _ = pairs.solve(
                start, order, game.day.toordinal(), universal.HALF_LIFE, universal.PRIOR, offsets
            )
            ratings = dict(zip(pairs.players, offsets.tolist(), strict=True))
            due += interval
        own, other = (fmean([ratings[player] for player in side]) for side in game.sides)
        yield expected(own - other)
