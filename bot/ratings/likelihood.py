"""The numerical work of `universal`. It has its own module so that numpy is loaded only for a fit."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from bot.model import position
from bot.model.game import Game

Floats = NDArray[np.float64]

POINTS = 400 / math.log(10)
"""Elo points per unit of log-odds."""
_PRECISION = 1e-4 / POINTS
_MOST_STEPS = 100


class Pairs:
    """Games as a sparse matrix: a row for each pair of sides, and a column for each player."""

    def __init__(self, games: Sequence[Game], weights: Sequence[float]) -> None:
        players: list[int] = []
        sizes: list[int] = []
        scores: list[float] = []
        for game in games:
            sides = game.sides
            for one, two in ((0, 1),) if len(sides) == 2 else combinations(range(len(sides)), 2):
                players += sides[one] + sides[two]
                sizes += len(sides[one]), len(sides[two])
                scores.append(game.result.points(one, two))
        ids, self._columns = np.unique(players, return_inverse=True)
        self.players: list[int] = ids.tolist()
        size = np.array(sizes)
        # A side plays at its members' mean, and the second side counts against the first.
        self._shares = np.repeat(np.tile([1.0, -1.0], len(scores)) / size, size)
        self._rows = np.repeat(np.arange(len(sizes)) // 2, size)
        self._scores = np.array(scores)
        rivals = np.array([len(game.sides) - 1 for game in games])
        rows = rivals * (rivals + 1) // 2
        self._first_row = np.concatenate([[0], np.cumsum(rows)])
        self._weights = np.repeat(np.array(weights) / rivals, rows)
        self._days = np.repeat([position.ordinal(game.position) for game in games], rows)

    def solve(
        self, start: int, end: int, today: int, half_life: float, prior: float, near: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """Each player's points above the mean and their deviation, from `games[start:end]`.

        Newton's method. An earlier answer as `near` only saves steps.
        """
        low, high = self._first_row[[start, end]]
        cells = slice(*np.searchsorted(self._rows, [low, high]))
        rows, columns, shares = self._rows[cells] - low, self._columns[cells], self._shares[cells]
        scores = self._scores[low:high]
        weights = self._weights[low:high] * 0.5 ** ((today - self._days[low:high]) / half_life)
        pull = (POINTS / prior) ** 2

        def gaps(strengths: Floats) -> Floats:
            return _sums(rows, shares * strengths[columns], len(scores))

        def per_player(values: Floats, factors: Floats = shares) -> Floats:
            return _sums(columns, factors * values[rows], len(self.players))

        def cost(strengths: Floats) -> float:
            gap = gaps(strengths)
            misfit = weights * (np.logaddexp(0, gap) - scores * gap)
            return float(misfit.sum()) + pull * _dot(strengths, strengths) / 2

        def curved(direction: Floats) -> Floats:
            return per_player(information * gaps(direction)) + pull * direction

        strengths = np.zeros(len(self.players)) if near is None else near / POINTS
        reached = cost(strengths)
        for _ in range(_MOST_STEPS):
            expected = (1 + np.tanh(gaps(strengths) / 2)) / 2
            information = weights * expected * (1 - expected)
            diagonal = per_player(information, shares**2) + pull
            step = _conjugate_gradient(
                curved, per_player(weights * (scores - expected)) - pull * strengths, diagonal
            )
            # A full step can overshoot where the curve is flat.
            while np.abs(step).max() > _PRECISION and (lower := cost(strengths + step)) > reached:
                step /= 2
            strengths = strengths + step
            if np.abs(step).max() <= _PRECISION:
                break
            reached = lower
        return POINTS * strengths, POINTS / np.sqrt(diagonal)


def _sums(groups: NDArray[np.intp], values: Floats, count: int) -> Floats:
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


def _dot(one: Floats, other: Floats) -> float:
    # Not `@`, which wakes BLAS's threads: on a busy machine that costs more than the sum.
    return float((one * other).sum())


def _conjugate_gradient(times: Callable[[Floats], Floats], target: Floats, diagonal: Floats) -> Floats:
    """An approximate x with times(x) = target. Newton's next step corrects the error that is left."""
    answer, rest = np.zeros_like(target), target
    direction = rest / diagonal
    size = _dot(rest, direction)
    enough = max(size * 1e-4, 1e-24)
    for _ in range(len(target)):
        if size <= enough:
            break
        image = times(direction)
        length = size / _dot(direction, image)
        answer += length * direction
        rest = rest - length * image
        scaled = rest / diagonal
        size, before = _dot(rest, scaled), size
        direction = scaled + size / before * direction
    return answer
