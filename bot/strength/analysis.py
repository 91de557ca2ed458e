"""Analyses one game: a quick search for the model, and a deeper one for what people read."""

from collections.abc import Callable

from bot.strength import ranges, review
from bot.strength.engine import Engine
from bot.strength.values import Analysis, Play, Side

DEEP_NODES = 4000


def analyse(play: Play, engine: Engine, progress: Callable[[float], object] = lambda share: None) -> Analysis:
    """After each position, `progress` hears the share of this game that is done. It may raise to stop."""
    moves = [ply.uci for ply in play.plies]
    deep = []
    for verdict in engine.verdicts(moves, DEEP_NODES):
        deep.append(verdict)
        progress(len(deep) / (len(moves) + 1))
    lost = review.losses(play.plies, deep)
    accuracies = [review.accuracy(lost[side::2]) for side in (0, 1)]
    white, black = (Side(ranges.estimate(1600 + 40 * (one - 75), 700**2, 200), one) for one in accuracies)
    return Analysis(
        (white, black), review.white_chances(deep), review.turning_points(play.plies, deep), False
    )
