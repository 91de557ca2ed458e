"""Chooses the settings of an Elo-like system from the games it is given.

A replay for each candidate would take many minutes, so the search runs them all at once, with an
array in place of each rating. It only proposes: the reported figures come from a real replay.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.locales import Joined, Text
from bot.model import position
from bot.model.game import Adjustment, Carry, Game, Reset
from bot.model.rules import DatedRules, Rulebook, Rules
from bot.ratings.likelihood import POINTS
from bot.ratings.registry import system_for
from bot.ratings.resets import PULL
from bot.ratings.systems.weighted import Weighted

NEWCOMER_GAMES = 30
_KS = (8, 12, 16, 20, 25, 32, 40, 50, 64)
_NEWCOMER_FACTORS = (1, 1.5, 2, 3)
_ADVANTAGES = (0, 25, 50, 75, 100, 125, 150)
_DROPS = (100, 200, 300, 400)
_FOUNDING_SHARE = 0.05
"""Whoever joins after this share of the games is a later newcomer."""
_FEWEST_FOUNDING = 10
_WIDEST = 50.0

_Array = NDArray[np.float32]


class Candidate(NamedTuple):
    k: float
    newcomer_k: float
    advantage: float
    drop: float
    """How far below the founders a later newcomer starts."""

    def penalty(self) -> float:
        """A penalty for unusual settings, added to the summed log-loss, so that a few games can't choose extremes."""
        odd = math.log2(self.k / 25), math.log2(self.newcomer_k / 40), self.advantage / 75, self.drop / 200
        return sum(value**2 for value in odd) / 2


def tune(
    base: Rules, games: Sequence[Game], adjustments: Sequence[Adjustment], resets: Sequence[Reset]
) -> tuple[Rulebook, Text]:
    """The version of `base` that would have forecast `games` best, and its settings in words."""
    drops = [0, *(drop for drop in _DROPS if drop < _start(base))]
    advantages = _ADVANTAGES if any(game.first_moves for game in games) else (0,)
    candidates = [
        Candidate(k, k * factor, advantage, drop)
        for k, factor, advantage, drop in product(_KS, _NEWCOMER_FACTORS, advantages, drops)
    ]
    founders = max(_FEWEST_FOUNDING, int(len(games) * _FOUNDING_SHARE))
    since = position.after(games[founders - 1].position)
    losses = summed_losses(base, candidates, since, games, adjustments, resets)
    best = candidates[int(np.argmin(losses + [candidate.penalty() for candidate in candidates]))]
    return rulebook_of(base, best, since, len(advantages) > 1), Joined(
        ", ",
        Text("K {k}", k=best.k),
        Text("K {k} for newcomers", k=best.newcomer_k),
        Text("advantage {points}", points=best.advantage) if len(advantages) > 1 else None,
        Text(
            "start {rating} after game {number}",
            rating=_start(base) - best.drop,
            number=games[founders - 1].number,
        )
        if best.drop
        else None,
    )


def rulebook_of(base: Rules, candidate: Candidate, since: int, sided: bool = True) -> Rulebook:
    rules = replace(
        base,
        k=float(candidate.k),
        newcomer_k=float(candidate.newcomer_k),
        advantage=float(candidate.advantage) if sided else base.advantage,
    )
    later = DatedRules(since, replace(rules, start=_start(base) - candidate.drop))
    return (DatedRules(0, rules), later) if candidate.drop else (DatedRules(0, rules),)


def summed_losses(
    base: Rules,
    candidates: Sequence[Candidate],
    since: int,
    games: Sequence[Game],
    adjustments: Sequence[Adjustment],
    resets: Sequence[Reset] = (),
) -> NDArray[np.float64]:
    """Each candidate's log-loss over all the games. Ratings are in log-odds around the start."""
    k, newcomer_k, advantage, drop = (np.array(candidates).T / POINTS).astype(np.float32, order="C")
    start, founder, late = _start(base), np.zeros_like(drop), -drop
    ratings: dict[int, _Array] = {}
    played: dict[int, int] = {}
    own_k: dict[int, float] = {}
    pending: list[Adjustment | Reset] = [*adjustments, *resets]
    pending.sort(key=lambda made: (made.position, isinstance(made, Adjustment), made.id), reverse=True)
    losses = np.zeros(len(candidates))
    system = system_for(base)
    weighted = system if isinstance(system, Weighted) else None

    def rating_of(player: int, at: int) -> _Array:
        return ratings.setdefault(player, founder if at < since else late)

    def mean(side: tuple[int, ...], at: int) -> _Array:
        if len(side) == 1:
            return rating_of(side[0], at)
        return np.asarray(np.mean([rating_of(player, at) for player in side], axis=0))

    def adjust(made: Adjustment) -> None:
        if made.rating is not None:
            ratings[made.player] = np.full_like(drop, (made.rating - start) / POINTS)
        ratings[made.player] = rating_of(made.player, made.position) + np.float32(made.points / POINTS)
        if made.games is not None:
            played[made.player] = made.games
        if made.k is not None:
            own_k[made.player] = made.k / POINTS

    def restart(reset: Reset) -> None:
        if reset.ratings is Carry.RESET:
            ratings.update(dict.fromkeys(ratings, founder if reset.position < since else late))
            played.clear()
        elif reset.ratings is Carry.PULL and ratings:
            middle = np.mean(list(ratings.values()), axis=0)
            ratings.update({player: old + (middle - old) * PULL for player, old in ratings.items()})

    for game in games:
        while pending and pending[-1].position < game.position:
            if isinstance(made := pending.pop(), Reset):
                restart(made)
            else:
                adjust(made)
        rivals = len(game.sides) - 1
        pairs = list(combinations(range(rivals + 1), 2))
        gains: list[tuple[tuple[int, ...], _Array]] = []
        for one, two in pairs:
            first, second, score = game.sides[one], game.sides[two], game.result.points(one, two)
            deficit = mean(second, game.position) - mean(first, game.position)
            if game.first_moves and one == 0:
                deficit -= advantage
            # Absurd start ratings or scores must not overflow the power.
            deficit = np.minimum(deficit, _WIDEST)
            against = 1 + np.exp(deficit)
            losses += (np.log(against) - (1 - score) * deficit) / len(pairs)
            margin = weighted.margin(game, one, two) if weighted else 1.0
            gain = (score - 1 / against) * (margin / rivals)
            gains += (first, gain), (second, -gain)
        usual_k = game.weight / POINTS if weighted and game.weight else k
        for side, gain in gains:
            for player in side:
                new = played.get(player, 0) < NEWCOMER_GAMES
                ratings[player] = ratings[player] + gain * (
                    own_k.get(player) or (newcomer_k if new else usual_k)
                )
        for player in game.players:
            played[player] = played.get(player, 0) + 1
    return losses


def _start(rules: Rules) -> float:
    return system_for(rules).start().rating
