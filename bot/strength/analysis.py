"""Analyses one game: a quick search for the model, and a deeper one for what people read."""

from collections.abc import Callable

from bot.strength import features, model, review
from bot.strength.engine import Engine
from bot.strength.values import Analysis, Play, Side

DEEP_NODES = 3000


def analyse(play: Play, engine: Engine, progress: Callable[[float], object] = lambda share: None) -> Analysis:
    """After each position, `progress` hears the share of this game that is done. It may raise to stop."""
    moves = [ply.uci for ply in play.plies]
    quick = list(engine.verdicts(moves[: features.PLIES], features.NODES))
    estimates = model.shipped().estimates(features.features(play, quick))
    deep = []
    for verdict in engine.verdicts(moves, DEEP_NODES, backwards=True):
        deep.append(verdict)
        progress(len(deep) / (len(moves) + 1))
    deep = review.with_hindsight(play.plies, deep[::-1])
    lost = review.losses(play.plies, deep)
    white, black = (Side(estimates[side], review.accuracy(lost[side::2])) for side in (0, 1))
    points = review.turning_points(play.plies, deep)
    return Analysis((white, black), review.white_chances(deep), points, bool(play.clocks))
