"""How good forecasts were, and whether a lead is more than luck."""

from collections.abc import Sequence

import numpy as np

from bot.ratings.compare.forecasts import SidePairs
from bot.ratings.compare.values import Bin
from bot.ratings.likelihood import Floats

SUREST = 0.9999
"""Forecasts are capped at this.

A rounded table can expect exactly 1, and one upset would then cost infinity.
"""
RESAMPLES = 2000
CONFIDENCE = 0.95
_MOST_BLOCKS = 1000
_GAMES_PER_BIN = 20
_MOST_BINS = 10


class Scorer:
    """Scores forecasts against the results.

    Every game counts once, so a free-for-all's pairs share its weight.
    """

    def __init__(self, asked: SidePairs) -> None:
        self._games = np.array([pair.order - asked.start for pair in asked])
        self._results = np.array([pair.points for pair in asked])
        self._pairs = np.bincount(self._games)

    def log_losses(self, forecasts: Sequence[float]) -> Floats:
        expected, actual = np.clip(forecasts, 1 - SUREST, SUREST), self._results
        return self._per_game(-actual * np.log(expected) - (1 - actual) * np.log(1 - expected))

    def brier(self, forecasts: Sequence[float]) -> float:
        return float(self._per_game((self._results - np.array(forecasts)) ** 2).mean())

    def calibration(self, forecasts: Sequence[float]) -> tuple[Bin, ...]:
        """Expected and actual scores, in bins of about equal size.

        They are seen from the favourite's side, because some files always name the winner first.
        """
        first = np.array(forecasts)
        expected = np.maximum(first, 1 - first)
        actual = np.where(first > 0.5, self._results, np.where(first < 0.5, 1 - self._results, 0.5))
        count = max(2, min(_MOST_BINS, len(self._pairs) // _GAMES_PER_BIN))
        bins = np.digitize(expected, np.quantile(expected, np.arange(1, count) / count))
        members = (bins == number for number in np.unique(bins))
        return tuple(Bin(float(expected[m].mean()), float(actual[m].mean()), int(m.sum())) for m in members)

    def _per_game(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self._games, values) / self._pairs, np.float64)


def real_leads(current: Floats, rivals: Sequence[Floats]) -> list[bool]:
    """Whether each rival's losses per game are below the current ones by more than luck explains.

    A paired bootstrap of the t statistic. Each lead is held against the largest that chance gives
    any of the rivals, which allows for picking the best of many. Runs of games are drawn together,
    because a misjudged player stays misjudged for a while.
    """
    count = min(_MOST_BLOCKS, round(len(current) ** (2 / 3)))
    starts = np.arange(count) * len(current) // count
    leads = np.add.reduceat(current - np.array(rivals), starts, axis=1)
    draws = np.random.default_rng(0).integers(count, size=(RESAMPLES, count))
    by_chance = np.max([_t((lead - lead.mean())[draws]) for lead in leads], axis=0)
    return [bool(t > max(0.0, float(np.quantile(by_chance, CONFIDENCE)))) for t in _t(leads)]


def _t(samples: Floats) -> Floats:
    # The small term keeps rounding noise between two equal rows from counting as a lead.
    return np.asarray(samples.mean(axis=1) / (samples.std(axis=1) + 1e-9), np.float64)
