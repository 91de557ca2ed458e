"""Turns readings into ranges, for one game or several.

A reading is the player's rating plus two errors: one of the game, which averages out, and one of the
player, which doesn't. Only the joined reading is drawn towards the usual player, so that pull fades as
games add up.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist

from bot.strength.values import Estimate

USUAL = NormalDist(1600, 380)
"""The ratings of those who play on Lichess, game by game."""
LOWEST, HIGHEST = 400, 3200
_REACH = NormalDist().inv_cdf(0.9)


def estimate(reading: float, noise: float, bias: float, games: int = 1) -> Estimate:
    error = noise + bias**2
    trust = USUAL.variance / (USUAL.variance + error)
    reach = _REACH * math.sqrt(trust * error)
    rating = max(LOWEST + reach, min(HIGHEST - reach, USUAL.mean + trust * (reading - USUAL.mean)))
    return Estimate(round(rating), round(rating - reach), round(rating + reach), games, reading, noise, bias)


def joined(estimates: Sequence[Estimate]) -> Estimate:
    """One player's estimate from at least one of their games. A game that says more weighs more."""
    noise = 1 / sum(1 / one.noise for one in estimates)
    return estimate(
        sum(one.reading / one.noise for one in estimates) * noise,
        noise,
        sum(one.bias / one.noise for one in estimates) * noise,
        sum(one.games for one in estimates),
    )
