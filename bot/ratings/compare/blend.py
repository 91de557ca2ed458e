"""All systems' forecasts in one. No league can rate by it: it shows how much there is left to gain."""

from collections.abc import Sequence

import numpy as np

from bot.ratings.compare.scoring import SUREST

_PULL = 10.0
"""How firmly a few games are held to equal weights."""
_MOST_STEPS = 200


def blend(forecasts: Sequence[Sequence[float]], answers: Sequence[float]) -> list[float]:
    """Weigh the systems' log-odds by the first forecasts, whose `answers` are known, and give the rest."""
    chances = np.clip(forecasts, 1 - SUREST, SUREST).T
    odds = np.log(chances / (1 - chances))
    known, actual = odds[: len(answers)], np.array(answers)
    weights = equal = np.full(len(forecasts), 1 / len(forecasts))
    # Logistic regression by Böhning's bound on the curvature, with which no step can overshoot.
    inverse = np.linalg.inv(known.T @ known / 4 + _PULL * np.eye(len(equal)))
    for _ in range(_MOST_STEPS):
        expected = (1 + np.tanh(known @ weights / 2)) / 2
        step = inverse @ (known.T @ (actual - expected) - _PULL * (weights - equal))
        weights = weights + step
        if np.abs(step).max() < 1e-6:
            break
    return list(map(float, (1 + np.tanh(odds[len(answers) :] @ weights / 2)) / 2))
