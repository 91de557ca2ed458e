"""Plays the rest of a season many times. Arrays have a row per run and a column per entrant."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from bot.model.result import Kind
from bot.model.season import Division, Format
from bot.seasons import knockout, round_robin
from bot.seasons.pairing import round_count
from bot.seasons.scoring import outcomes
from bot.seasons.table import DECIMALS, table

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

RUNS = 2000
# A very large round robin gets fewer runs, so that about this many games are played in all.
GAMES = 8_000_000
LEAST_RUNS = 100
NOBODY = -1


class Simulation:
    def __init__(self, division: Division, expected: Callable[[int, int], float]) -> None:
        self.division, self.rules, self.expected = division, division.rules, expected
        self.ids = [entrant.id for entrant in division.entrants]
        self.column = {entrant: index for index, entrant in enumerate(self.ids)}
        self.active = np.array([not entrant.withdrawn for entrant in division.entrants])
        self.published = max((tie.round for tie in division.ties), default=0)
        self.coming = range(self.published + 1, round_count(division) + 1)
        self.standings = table(division)
        self.random = np.random.default_rng(0)
        played = [side.score for side in outcomes(division.ties) if side.kind is Kind.PLAYED]
        self.draw_rate = played.count(0.5) / len(played) if played else 0.0

    def places(self) -> dict[int, Indices]:
        """Where each active entrant ends in each run, from 0."""
        position = np.argsort([self.column[standing.entrant] for standing in self.standings])
        if self.rules.format is Format.KNOCKOUT:
            scores = self._knockout()
            settled = (scores == scores[0]).all(axis=0)
        else:
            scores, settled = self._league()
        # Today's table orders those who have finished. The tie-breaks of the others aren't known yet.
        lots = np.where(settled, 0.5 + position * 1e-9, self.random.random(scores.shape))
        order = np.lexsort((lots[:, self.active], -scores[:, self.active].round(DECIMALS)))
        ids = [entrant.id for entrant in self.division.entrants if not entrant.withdrawn]
        return dict(zip(ids, order.argsort().T, strict=True))

    def _expectations(self) -> Floats:
        """For ties whose colours aren't known. Taking turns evens out a first side's advantage."""
        matrix = np.full((len(self.ids), len(self.ids)), 0.5)
        for a, b in combinations(np.flatnonzero(self.active).tolist(), 2):
            first, second = (a, b) if (a + b) % 2 else (b, a)
            matrix[first, second] = score = self.expected(self.ids[first], self.ids[second])
            matrix[second, first] = 1 - score
        return matrix

    def _play(self, expected: Floats) -> Indices:
        """0 where the first side wins, 1 for a draw, 2 where it loses. The expected score is kept."""
        half_draw = np.minimum(self.draw_rate / 2, np.minimum(expected, 1 - expected))
        luck = self.random.random(expected.shape)
        return (luck >= expected - half_draw).astype(np.intp) + (luck >= expected + half_draw)

    def _league(self) -> tuple[Floats, NDArray[np.bool_]]:
        """The final points, and who has nothing left to play."""
        size, worth, swiss = len(self.ids), np.array(self.rules.points), self.rules.format is Format.SWISS
        today = np.zeros(size)
        for standing in self.standings:
            today[self.column[standing.entrant]] = standing.points
        fixtures = [
            (self.column[tie.first], self.column[tie.second], self.expected(tie.first, tie.second))
            for tie in self.division.ties
            if tie.result is None and tie.second is not None and not tie.annulled
        ]
        if self.coming and not swiss:
            unpublished, walkovers = self._rest_of_round_robin()
            fixtures += unpublished
            today += walkovers * worth[0]
        runs = min(RUNS, max(LEAST_RUNS, GAMES // max(len(fixtures), 1)))
        points, settled = np.tile(today, (runs, 1)), np.ones(size, dtype=np.bool_)
        if fixtures:
            first, second, expected = (np.array(column) for column in zip(*fixtures, strict=True))
            settled[first] = settled[second] = False
            for run in points:
                results = self._play(expected)
                run += np.bincount(first, worth[results], size) + np.bincount(
                    second, worth[2 - results], size
                )
        if self.coming and swiss:
            self._rest_of_swiss(points)
            settled[:] = False
        return points, settled

    def _rest_of_round_robin(self) -> tuple[list[tuple[int, int, float]], Floats]:
        """The fixtures still to be published, and how many each will win because of a withdrawal."""
        met = Counter((tie.first, tie.second) for tie in self.division.ties)
        cycles, matrix = round_robin.cycles(self.division), self._expectations().tolist()
        fixtures, walkovers = [], np.zeros(len(self.ids))
        for (a, one), (b, other) in combinations(enumerate(self.division.entrants), 2):
            left = cycles - met[one.id, other.id] - met[other.id, one.id]
            if not one.withdrawn and not other.withdrawn:
                fixtures += [(a, b, matrix[a][b])] * left
            elif one.first_round == other.first_round == 1 and not self.rules.annul_on_withdrawal:
                walkovers[b if one.withdrawn else a] += left
        return fixtures, walkovers

    def _rest_of_swiss(self, points: Floats) -> None:
        """Pairs at random inside each score group, and gives the last the bye."""
        matrix, worth = self._expectations(), np.array(self.rules.points)
        rows = np.arange(len(points))[:, None]
        for round in self.coming:
            entered = self.active & [entrant.first_round <= round for entrant in self.division.entrants]
            if entered.sum() < 2:
                continue
            resting = entered & [round in entrant.byes for entrant in self.division.entrants]
            points[:, resting] += worth[1]
            present = np.flatnonzero(entered & ~resting)
            lots = self.random.random((len(points), len(present))) * 10.0**-DECIMALS
            order = present[np.argsort(lots - points[:, present])]
            if len(present) % 2:
                points[rows, order[:, -1:]] += worth[0]
                order = order[:, :-1]
            first, second = order[:, ::2], order[:, 1::2]
            results = self._play(matrix[first, second])
            points[rows, first] += worth[results]
            points[rows, second] += worth[2 - results]

    def _knockout(self) -> Floats:
        """The round that each reaches."""
        progress = knockout.progress(self.division)
        reached = np.tile([float(int(progress[entrant])) for entrant in self.ids], (RUNS, 1))
        start = max(self.published, 1)
        rounds = range(start, round_count(self.division) + 1)
        if not rounds:
            return reached
        ties = knockout.boards(self.division, start) or {t.board: t for t in knockout.pair(self.division, 1)}
        alive = np.full((RUNS, 1 << (len(rounds) - 1)), NOBODY)
        for board, tie in ties.items():
            if (through := knockout.winner(self.division, tie)) is not None:
                alive[:, board - 1] = self.column[through]
            elif tie.second is not None and not knockout.decided(self.division, tie):
                first, second = (np.full(RUNS, self.column[side]) for side in (tie.first, tie.second))
                expected = np.full(RUNS, self.expected(tie.first, tie.second))
                alive[:, board - 1] = self._winners(first, second, expected)
        matrix = self._expectations() if len(rounds) > 1 else np.empty(0)
        for round in rounds:
            alive = np.where(self.active[alive], alive, NOBODY)
            runs, boards = np.nonzero(alive != NOBODY)
            reached[runs, alive[runs, boards]] = round + 1
            if round != rounds[-1]:
                first, second = alive[:, ::2], alive[:, 1::2]
                winners = self._winners(first, second, matrix[first, second])
                alive = np.where(first == NOBODY, second, np.where(second == NOBODY, first, winners))
        return reached

    def _winners(self, first: Indices, second: Indices, expected: Floats) -> Indices:
        if not self.rules.seed_wins_draws:
            return np.where(self.random.random(expected.shape) < expected, first, second)
        return np.asarray(np.choose(self._play(expected), (first, np.minimum(first, second), second)))
