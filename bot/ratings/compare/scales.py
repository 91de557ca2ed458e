"""Translates start ratings and adjustments from a league's system to the scale of another."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from operator import attrgetter

from bot.model.game import Adjustment, Game
from bot.model.result import DRAW
from bot.ratings.likelihood import POINTS
from bot.ratings.system import State, System
from bot.ratings.systems.skill import Skill


def same_scale(one: type[System], other: type[System]) -> bool:
    """Whether a league can take its figures from one system to the other as they are."""
    return one.decimals == other.decimals


def translated(
    adjustments: Sequence[Adjustment], source: System, target: System, games: Sequence[Game]
) -> list[Adjustment]:
    """The adjustments, so that they say the same of each player in `target` as they do in `source`.

    Across scales, a player keeps their odds against somebody as strong as a newcomer. `games` are in order.
    """
    # Where 0 means that a player has no rating, it says nothing about their strength.
    if source.unrated and not target.unrated:
        adjustments = [replace(made, rating=made.rating or None) for made in adjustments]
    if same_scale(type(source), type(target)):
        return list(adjustments)
    factor = _points_per_log_odds(target) / _points_per_log_odds(source)
    source_par, target_par = cache(partial(_par, source)), cache(partial(_par, target))
    played, done, found = Counter[int](), 0, []
    for made in sorted(adjustments, key=attrgetter("position", "id")):
        while done < len(games) and games[done].position < made.position:
            played.update(games[done].players)
            done += 1
        if made.games is not None:
            played[made.player] = made.games
        rating, count = made.rating, played[made.player]
        if rating is not None:
            rating = target_par(count) + (rating - source_par(count)) * factor
        found.append(replace(made, rating=rating, points=made.points * factor))
    return found


def _par(system: System, games: int) -> float:
    """The rating of somebody who is as strong as a newcomer, after so many games."""
    start = system.start()
    if isinstance(system, Skill):
        # The listed μ − 3σ rises as σ narrows, although the skill stays the same.
        return start.rating + 3 * (start.deviation - system.seeded(start, 0.0, games).deviation)
    return start.rating or 1500.0


def _points_per_log_odds(system: System) -> float:
    if not isinstance(system, Skill):
        return POINTS
    chance = system.expect(Game(0, 0, 0, ((1,), (2,)), DRAW), {1: State(1.0), 2: State(0.0)})
    return 1 / math.log(chance / (1 - chance))
