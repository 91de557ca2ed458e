"""Fits the stages by ridge regression. Each learns from answers that the one before gave for unseen games."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from bot.model.errors import UserError
from bot.strength.features import BUCKETS, Numbers
from bot.strength.model import Calibration, Model, Stage
from bot.strength.training.games import Rated
from bot.strength.values import Estimate

FOLDS = 8
FEWEST_GAMES = 40
HABIT_PENALTY = 80.0
SHARED_PENALTY, OWN_PENALTY = 300.0, 3000.0
"""For what both sides' features have in common, and for how they differ."""
USUAL_BIAS, USUAL_BIAS_PAIRS = 0.25, 50
"""The personal share of the error that is assumed, and as how many pairs of games that assumption counts."""


def fit(games: Sequence[Rated]) -> tuple[Model, list[list[tuple[Rated, list[Estimate]]]]]:
    """The model, and each stage's cross-validated estimates."""
    depths = np.array([len(game.features.blocks) for game in games])
    deepest = max((depth for depth in (1, 2, 3) if (depths >= depth).sum() >= FEWEST_GAMES), default=0)
    if not deepest:
        raise UserError(
            "Training needs at least {fewest} rated games with the engine's verdicts.", fewest=FEWEST_GAMES
        )
    ratings = np.array([game.ratings for game in games], dtype=float)
    folds = np.arange(len(games)) % FOLDS
    habits, answers = _fit_habits(games, ratings.mean(axis=1), folds)
    # Every stage is calibrated on the most complete games, so that all of them use the same scale.
    gauge = [at for at, known in enumerate(depths) if known >= deepest]
    if len(slower := [at for at in gauge if not games[at].bullet]) >= FEWEST_GAMES:
        gauge = slower
    stages, calibrations, checks = [], [], []
    for depth in range(deepest):
        rows = [at for at, known in enumerate(depths) if known > depth]
        inputs = np.array([np.column_stack([answers[at], games[at].features.blocks[depth]]) for at in rows])
        wanted, unseen = ratings[rows], np.zeros((len(rows), 2))
        stages.append(_fit_stage(inputs, wanted))
        for fold in range(FOLDS):
            out = folds[rows] == fold
            unseen[out] = _fit_stage(inputs[~out], wanted[~out]).answers(inputs[out])
        answers[rows] = unseen
        calibration = _calibrate([games[at] for at in gauge], answers[gauge], ratings[gauge])
        calibrations.append(calibration)
        checks.append(
            [
                (games[at], [calibration.estimate(one, games[at].features.plies) for one in answers[at]])
                for at in gauge
            ]
        )
    return Model(habits, stages, calibrations), checks


def _fit_habits(games: Sequence[Rated], levels: Numbers, folds: NDArray[np.intp]) -> tuple[Numbers, Numbers]:
    """The weights, and each side's sum by weights that never saw its game."""
    sides = [side for game in games for side in game.features.habits]
    sizes = np.array([len(side.buckets) for side in sides])
    starts = np.cumsum(sizes) - sizes
    buckets, amounts = (
        np.concatenate([one.buckets for one in sides]),
        np.concatenate([one.amounts for one in sides]),
    )

    def sums(weights: Numbers) -> Numbers:
        return np.add.reduceat(weights[buckets] * amounts, starts).reshape(-1, 2)

    def solved(among: NDArray[np.bool_]) -> Numbers:
        def spread(values: Numbers) -> Numbers:
            centred = (values - values[among].mean()) * among
            return np.bincount(
                buckets, np.repeat(centred, sizes[::2] + sizes[1::2]) * amounts, BUCKETS
            ).astype(float)

        return _solve(
            lambda weights: spread(sums(weights).sum(axis=1)) + HABIT_PENALTY * weights, spread(levels)
        )

    answers = np.zeros((len(games), 2))
    for fold in range(FOLDS):
        unseen = sums(solved(folds != fold))
        # The fit has no constant, so each fold's sums would otherwise start from a level of their own.
        answers[folds == fold] = (unseen - unseen[folds != fold].mean())[folds == fold]
    weights = solved(folds >= 0)
    return weights, answers + sums(weights).mean()


def _solve(times: Callable[[Numbers], Numbers], wanted: Numbers) -> Numbers:
    """Conjugate gradients, which need only the matrix's product with a vector."""
    found, rest, direction = np.zeros_like(wanted), wanted, wanted
    for _ in range(200):
        if (size := rest @ rest) <= 1e-6 * (wanted @ wanted):
            break
        product = times(direction)
        step = size / (direction @ product)
        found, rest = found + step * direction, rest - step * product
        direction = rest + (rest @ rest) / size * direction
    return found


def _fit_stage(inputs: Numbers, ratings: Numbers) -> Stage:
    lowest, highest = np.quantile(inputs, [0.002, 0.998], axis=(0, 1))
    # The answer so far is left free, or the best and the worst players would be cut off.
    lowest[0], highest[0] = -10_000, 10_000
    held = np.clip(inputs, lowest, highest)
    centre, scale = held.mean(axis=(0, 1)), held.std(axis=(0, 1)) + 1e-6
    white, black = ((held - centre) / scale).transpose(1, 0, 2)
    shared = _ridge(white + black, ratings.mean(axis=1) - ratings.mean(), SHARED_PENALTY) / scale
    apart = _ridge(white - black, (ratings[:, 0] - ratings[:, 1]) / 2, OWN_PENALTY) / scale
    return Stage(lowest, highest, shared + apart, shared - apart, float(ratings.mean() - 2 * shared @ centre))


def _ridge(inputs: Numbers, wanted: Numbers, penalty: float) -> Numbers:
    penalties = np.diag([1.0] + [penalty] * (inputs.shape[1] - 1))
    return np.linalg.solve(inputs.T @ inputs + penalties, inputs.T @ wanted).astype(float)


def _calibrate(games: Sequence[Rated], answers: Numbers, ratings: Numbers) -> Calibration:
    """Regressing the answer on the rating, and not the other way round, undoes the pull to the mean."""
    slope, offset = np.polyfit(ratings.ravel(), answers.ravel(), 1)
    if slope <= 0:
        raise UserError("These games are too few or too alike to learn from. Add more, of all strengths.")
    errors = (answers - offset) / slope - ratings
    variance = float((errors**2).mean())
    personal = variance * _personal_share(games, errors)
    shortness = np.array([1 / game.features.plies for game in games])
    by_length = np.polyfit(shortness, (errors**2).mean(axis=1), 1)[0]
    by_length = float(np.clip(by_length, 0, (variance - personal) / shortness.mean()))
    noise = variance - personal - by_length * float(shortness.mean())
    return Calibration(float(offset), float(slope), noise, by_length, math.sqrt(personal))


def _personal_share(games: Sequence[Rated], errors: Numbers) -> float:
    """How strongly the errors of two games by one player go together."""
    by_player = defaultdict(list)
    for game, pair in zip(games, errors / errors.std(), strict=True):
        for player, error in zip(game.players, pair, strict=True):
            if player:
                by_player[player].append(error)
    products = [one * other for own in by_player.values() for one, other in combinations(own[:5], 2)]
    share = (sum(products) + USUAL_BIAS * USUAL_BIAS_PAIRS) / (len(products) + USUAL_BIAS_PAIRS)
    return float(np.clip(share, 0.05, 0.9))
