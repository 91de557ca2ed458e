"""The tools with which a format plays the rest of a season many times.

Arrays have a row for each run and a column for each entrant, in the order of the seeds.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.model.result import Kind
from bot.model.seasons.season import Division, Tie
from bot.seasons.formats.registry import format_of
from bot.seasons.scoring import DECIMALS, outcomes
from bot.seasons.table import table

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

RUNS = 2000
# A very large round robin gets fewer runs, so that about this many games are played in all.
GAMES = 8_000_000
LEAST_RUNS = 100


class Forecast(NamedTuple):
    scores: Floats
    """What orders the final table in each run. The highest comes first."""
    finished: NDArray[np.bool_]
    """For each entrant, whether they have nothing left to play."""


class Simulation:
    def __init__(
        self,
        division: Division,
        expected: Callable[[int, int], float],
        begun: Mapping[Tie, float],
        seed: int = 0,
    ) -> None:
        self._begun = begun
        self.division, self.expected, self._format = division, expected, format_of(division.rules)
        self.ids = [entrant.id for entrant in division.entrants]
        self.column = {entrant: index for index, entrant in enumerate(self.ids)}
        self.active = np.array([not entrant.withdrawn for entrant in division.entrants])
        self.worth = np.array(division.rules.points)
        self.published = max((tie.round for tie in division.ties), default=0)
        self.coming = range(self.published + 1, self._format.round_count(division) + 1)
        # The seed is fixed, so that the same table always shows the same chances.
        self.random = np.random.default_rng(seed)
        self._standings = table(division)
        played = [side.score for side in outcomes(division.ties) if side.kind is Kind.PLAYED]
        self._draw_rate = played.count(0.5) / len(played) if played else 0.0

    @cached_property
    def forecast(self) -> Forecast:
        return self._format.forecast(self)

    def places(self) -> dict[int, Indices]:
        """For each entrant who hasn't withdrawn, the final place in each run. The winner's is 0."""
        position = np.argsort([self.column[standing.entrant] for standing in self._standings])
        scores, finished = self.forecast
        # Today's table orders those who have finished. The others' tie-breaks aren't known, so lots do.
        lots = np.where(finished, 0.5 + position * 1e-9, self.random.random(scores.shape))
        order = np.lexsort((lots[:, self.active], -scores[:, self.active].round(DECIMALS)))
        ids = [entrant.id for entrant in self.division.entrants if not entrant.withdrawn]
        return dict(zip(ids, order.argsort().T, strict=True))

    def expected_in(self, tie: Tie) -> float:
        """The first entrant's expected score in an open tie."""
        return self._begun[tie] if tie in self._begun else self.expected(tie.first, tie.second or 0)

    def expectations(self) -> Floats:
        """Each entrant's expected score against each other, for ties whose colours aren't known yet.

        The first move alternates from pair to pair, which evens out its advantage.
        """
        matrix = np.full((len(self.ids), len(self.ids)), 0.5)
        for a, b in combinations(np.flatnonzero(self.active).tolist(), 2):
            first, second = (a, b) if (a + b) % 2 else (b, a)
            matrix[first, second] = score = self.expected(self.ids[first], self.ids[second])
            matrix[second, first] = 1 - score
        return matrix

    def play(self, expected: Floats) -> Indices:
        """Draw a result for each expected score: 0 if the first side wins, 1 for a draw, 2 if it loses.

        Draws come at the division's rate so far, as far as the expected score leaves room for them.
        """
        half_draw = np.minimum(self._draw_rate / 2, np.minimum(expected, 1 - expected))
        luck = self.random.random(expected.shape)
        return (luck >= expected - half_draw).astype(np.intp) + (luck >= expected + half_draw)

    def play_ties(
        self, unpublished: Sequence[tuple[int, int, float]] = (), walkovers: Sequence[int] = ()
    ) -> Forecast:
        """Today's points, plus those from the open ties and from the `unpublished` ones.

        Each of those is two columns and the first one's expected score. `walkovers` says for each
        column how many more ties it wins without playing.
        """
        size, worth = len(self.ids), self.worth
        today = np.zeros(size)
        for standing in self._standings:
            today[self.column[standing.entrant]] = standing.points
        if walkovers:
            today += np.array(walkovers) * worth[0]
        ties = [
            (self.column[tie.first], self.column[tie.second], self.expected_in(tie))
            for tie in self.division.ties
            if tie.result is None and tie.second is not None and not tie.annulled
        ]
        ties += unpublished
        runs = min(RUNS, max(LEAST_RUNS, GAMES // max(len(ties), 1)))
        points, finished = np.tile(today, (runs, 1)), np.ones(size, dtype=np.bool_)
        if ties:
            first, second, expected = (np.array(column) for column in zip(*ties, strict=True))
            finished[first] = finished[second] = False
            for run in points:
                results = self.play(expected)
                run += np.bincount(first, worth[results], size) + np.bincount(
                    second, worth[2 - results], size
                )
        return Forecast(points, finished)
