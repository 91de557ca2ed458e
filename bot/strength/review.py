"""Winning chances, accuracy and turning points, from the engine's verdicts."""

import math
import statistics
from collections.abc import Sequence
from itertools import pairwise

from bot.strength.moves import san_of
from bot.strength.values import Ply, TurningPoint, Verdict

TURNING_LOSS = 0.15
MOST_TURNING_POINTS = 3


def chance(centipawns: int) -> float:
    """The share of the points that such a lead brings, by Lichess's curve."""
    return 1 / (1 + math.exp(-0.00368208 * max(-2000, min(2000, centipawns))))


def with_hindsight(plies: Sequence[Ply], verdicts: Sequence[Verdict]) -> list[Verdict]:
    """A position is worth at least what the played move leads to, also where a short search misses that."""
    found = list(verdicts)
    for at in reversed(range(len(found) - 1)):
        reached = -found[at + 1].centipawns
        if reached > found[at].centipawns:
            found[at] = Verdict(reached, plies[at].uci)
    return found


def white_chances(verdicts: Sequence[Verdict]) -> tuple[float, ...]:
    return tuple(chance(-one.centipawns if at % 2 else one.centipawns) for at, one in enumerate(verdicts))


def losses(plies: Sequence[Ply], verdicts: Sequence[Verdict]) -> list[float]:
    """The chances that each judged move gave away. The engine's own choice loses nothing."""
    return [
        0.0 if ply.uci == before.best else max(0.0, chance(before.centipawns) - chance(-after.centipawns))
        for ply, (before, after) in zip(plies, pairwise(verdicts), strict=False)
    ]


def accuracy(lost: Sequence[float]) -> float:
    """One side's accuracy from 0 to 100. The harmonic mean keeps easy moves from hiding a blunder."""
    moves = [max(0.0, 103.1668 * math.exp(-4.354 * loss) - 3.1668) for loss in lost]
    return (statistics.fmean(moves) + statistics.harmonic_mean([max(10.0, one) for one in moves])) / 2


def turning_points(plies: Sequence[Ply], verdicts: Sequence[Verdict]) -> tuple[TurningPoint, ...]:
    lost = losses(plies, verdicts)
    worst = sorted(range(len(lost)), key=lambda at: -lost[at])[:MOST_TURNING_POINTS]
    return tuple(
        TurningPoint(
            at + 1,
            plies[at].san,
            san_of(plies[at].fen, verdicts[at].best),
            chance(verdicts[at].centipawns),
            chance(-verdicts[at + 1].centipawns),
        )
        for at in sorted(worst)
        if lost[at] >= TURNING_LOSS
    )
