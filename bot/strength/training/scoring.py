"""Holds estimates against the real ratings."""

import random
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, median

from bot.strength.ranges import joined
from bot.strength.training.games import Rated
from bot.strength.values import Estimate

HEADER = f"{'':<44}{'games':>6}{'median':>8}{'error':>7}{'inside':>8}{'width':>7}{'of ten':>8}{'inside':>8}{'width':>7}"
NEAR = 50
"""Sides this close to a rating count as its level."""


def line(title: str, scored: Sequence[tuple[Rated, Sequence[Estimate]]]) -> str:
    """The error of always guessing the median, then the figures for one game and for ten of one level."""
    sides = [
        (at, *side)
        for at, (game, found) in enumerate(scored)
        for side in zip(game.ratings, found, strict=True)
    ]
    if not sides:
        return f"{title:<44}{0:>6}"
    middle, dice, tens = median(rating for _, rating, _ in sides), random.Random(0), []
    for _, level, _ in dice.choices(sides, k=1000):
        # One side a game, since both sides' estimates have nearly the same error.
        near = list(
            {at: (rating, found) for at, rating, found in sides if abs(rating - level) <= NEAR}.values()
        )
        if len(near) >= 10:
            ratings, estimates = zip(*dice.sample(near, 10), strict=True)
            tens.append((fmean(ratings), joined(estimates)))
    guessing = fmean(abs(rating - middle) for _, rating, _ in sides)
    return f"{title:<44}{len(scored):>6}{guessing:>8.0f}{_figures([side[1:] for side in sides]):>22}{_figures(tens):>23}"


def _figures(pairs: Sequence[tuple[float, Estimate]]) -> str:
    if not pairs:
        return ""
    error = fmean(abs(found.rating - rating) for rating, found in pairs)
    inside = fmean(found.low <= rating <= found.high for rating, found in pairs)
    return f"{error:.0f}{inside:>8.1%}{fmean(found.high - found.low for _, found in pairs):>7.0f}"


def weak_spots(scored: Sequence[tuple[Rated, Sequence[Estimate]]]) -> Iterator[str]:
    """The figures for the kinds of side that the model judges worst."""
    kinds: dict[str, Callable[[Rated, int], bool]] = {
        "rated under 1200": lambda game, rating: rating < 1200,
        "rated over 2000": lambda game, rating: rating > 2000,
        "300 or more apart": lambda game, rating: abs(game.ratings[0] - game.ratings[1]) >= 300,
        "under 20 moves": lambda game, rating: game.features.plies < 39,
    }
    for kind, fits in kinds.items():
        sides = [
            side
            for game, found in scored
            for side in zip(game.ratings, found, strict=True)
            if fits(game, side[0])
        ]
        yield f"{f'  {len(sides):,} sides {kind}':<58}{_figures(sides):>22}"
