"""Mixes all systems' forecasts into one.

No league can rate by the mix, but it shows how much is left to gain.
"""

from collections.abc import Sequence

import numpy as np

from bot.ratings.compare.scoring import SUREST

_PULL = 10.0
"""How strongly the weights are pulled towards being equal, so that a few games can't make them extreme."""
_MOST_STEPS = 200


def blend(forecasts: Sequence[Sequence[float]], results: Sequence[float]) -> list[float]:
    """Mix the forecasts.

    The weights are fitted to the first forecasts, whose `results` are known. Only the later forecasts are
    returned.
    """
    chances = np.clip(forecasts, 1 - SUREST, SUREST).T
    odds = np.log(chances / (1 - chances))
    known, actual = odds[: len(results)], np.array(results)
    weights = equal = np.full(len(forecasts), 1 / len(forecasts))
    # Logistic regression by Böhning's bound on the curvature, with which no step can overshoot.
    inverse = np.linalg.inv(known.T @ known / 4 + _PULL * np.eye(len(equal)))
    for _ in range(_MOST_STEPS):
        expected = (1 + np.tanh(known @ weights / 2)) / 2
        step = inverse @ (known.T @ (actual - expected) - _PULL * (weights - equal))
        weights = weights + step
        if np.abs(step).max() < 1e-6:
            break
    return list(map(float, (1 + np.tanh(odds[len(results) :] @ weights / 2)) / 2))
