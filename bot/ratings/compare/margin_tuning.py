"""Chooses the settings of `margin` from the games it is given.

As in `tuning`, all candidates run at once, and the reported figures come from a real replay.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from bot.locales import Joined, Text
from bot.model import position
from bot.model.game import Adjustment, Carry, Game, Reset
from bot.model.rules import DatedRules, Rulebook, Rules
from bot.ratings.likelihood import POINTS, Floats
from bot.ratings.registry import system_for
from bot.ratings.resets import PULL
from bot.ratings.systems import margin

_LEAD_FACTORS = (0.7, 1, 1.4)
_DEVIATION_FACTORS = (0.6, 1, 1.4)
_DRIFT_FACTORS = (0.5, 1, 2, 4)
_ADVANTAGES = (0, 35, 70, 105, 140)
_DROPS = (0, 150, 350, 550)
_FOUNDING_SHARE = 0.05
"""Whoever joins after this share of the games is a later newcomer."""
_FEWEST_FOUNDING = 10
_PROOF = 2.0
"""The summed log-loss that a setting must save to leave its default. Luck seldom saves that much."""


class Candidate(NamedTuple):
    lead_worth: float
    newcomer_deviation: float
    drift: float
    advantage: float
    drop: float
    """How far below the founders a later newcomer starts."""

    def penalty(self, usual: "Candidate") -> float:
        """What is added to its summed log-loss. A deep drop costs more, since members would feel a wrong one."""
        changed = sum(own != default for own, default in zip(self, usual, strict=True))
        return _PROOF * changed + (self.drop / 200) ** 2


def tune(
    base: Rules, games: Sequence[Game], adjustments: Sequence[Adjustment], resets: Sequence[Reset]
) -> tuple[Rulebook, Text]:
    """The version of `base` that would have forecast `games` best, and its settings in words."""
    start, sided = system_for(base).start().rating, any(game.first_moves for game in games)
    usual = Candidate(base.lead_worth, base.newcomer_deviation, base.drift, 0, 0)
    candidates = [
        Candidate(*(float(round(value)) for value in values))
        for values in product(
            [usual.lead_worth * factor for factor in _LEAD_FACTORS],
            [usual.newcomer_deviation * factor for factor in _DEVIATION_FACTORS],
            [usual.drift * factor for factor in _DRIFT_FACTORS],
            _ADVANTAGES if sided else (0,),
            [drop for drop in _DROPS if not drop or drop < start],
        )
    ]
    last_founding = games[max(_FEWEST_FOUNDING, int(len(games) * _FOUNDING_SHARE)) - 1]
    since = position.after(last_founding.position)
    losses = summed_losses(base, candidates, since, games, adjustments, resets)
    best = candidates[int(np.argmin(losses + [candidate.penalty(usual) for candidate in candidates]))]
    lead = Text("a clear lead worth {points}", points=best.lead_worth)
    deviation = Text("deviation {points} for newcomers", points=best.newcomer_deviation)
    drift = Text("drift {points}", points=best.drift)
    advantage = Text("advantage {points}", points=best.advantage)
    later = Text("start {rating} after game {number}", rating=start - best.drop, number=last_founding.number)
    words = Joined(", ", lead, deviation, drift, advantage if sided else None, later if best.drop else None)
    return rulebook_of(base, best, since), words


def rulebook_of(base: Rules, candidate: Candidate, since: int) -> Rulebook:
    rules = replace(
        base,
        lead_worth=candidate.lead_worth,
        newcomer_deviation=candidate.newcomer_deviation,
        drift=candidate.drift,
        advantage=candidate.advantage or None,
    )
    later = DatedRules(since, replace(rules, start=system_for(base).start().rating - candidate.drop))
    return (DatedRules(0, rules), later) if candidate.drop else (DatedRules(0, rules),)


def summed_losses(
    base: Rules,
    candidates: Sequence[Candidate],
    since: int,
    games: Sequence[Game],
    adjustments: Sequence[Adjustment],
    resets: Sequence[Reset] = (),
) -> Floats:
    """Each candidate's log-loss over all the games."""
    trial = _Trial(system_for(base).start().rating, candidates, since)
    pending: list[Adjustment | Reset] = [*adjustments, *resets]
    pending.sort(key=lambda made: (made.position, isinstance(made, Adjustment), made.id), reverse=True)
    for game in games:
        while pending and pending[-1].position < game.position:
            if isinstance(made := pending.pop(), Reset):
                trial.restart(made)
            else:
                trial.adjust(made)
        trial.play(game)
    return trial.losses


class _Trial:
    """A replay of `margin` with an array in place of each figure. No array of a player is changed in place."""

    def __init__(self, start: float, candidates: Sequence[Candidate], since: int) -> None:
        columns = np.array(candidates, np.float64).T.copy()
        self.lead_worth, self.deviation, drift, self.advantage, drop = columns
        self.widest, self.daily = self.deviation**2, drift**2 / margin.YEAR
        self.since, self.founder, self.late = since, np.full_like(drop, start), start - drop
        self.ratings: dict[int, Floats] = {}
        self.variances: dict[int, Floats] = {}
        self.last_days: dict[int, int] = {}
        self.losses: Floats = np.zeros(len(candidates))

    def enter(self, player: int, at: int) -> None:
        self.ratings[player] = self.founder if at < self.since else self.late
        self.variances[player] = self.widest

    def adjust(self, made: Adjustment) -> None:
        if made.player not in self.ratings:
            self.enter(made.player, made.position)
        if made.rating is not None:
            self.ratings[made.player] = np.full_like(self.losses, made.rating)
            if made.games is not None:
                deviations, of_candidate = np.unique(self.deviation, return_inverse=True)
                seeded = [margin.seeded_variance(deviation, made.games) for deviation in deviations]
                self.variances[made.player] = np.array(seeded)[of_candidate]
        self.ratings[made.player] = self.ratings[made.player] + made.points

    def restart(self, reset: Reset) -> None:
        if reset.ratings is Carry.RESET:
            for player in self.ratings:
                self.enter(player, reset.position)
        elif reset.ratings is Carry.PULL and self.ratings:
            mean = np.mean(list(self.ratings.values()), axis=0)
            self.ratings = {player: old + (mean - old) * PULL for player, old in self.ratings.items()}

    def play(self, game: Game) -> None:
        ratings, variances, sides = self.ratings, self.variances, game.sides
        day, rivals = position.ordinal(game.position), len(sides) - 1
        for player in game.players:
            if player not in ratings:
                self.enter(player, game.position)
            if (days := day - self.last_days.get(player, day)) > 0:
                variances[player] = variances[player] + self.daily * days
            variances[player] = np.minimum(variances[player], self.widest)
            self.last_days[player] = day
        means = [_sum(ratings, side, len(side)) for side in sides]
        of_sides = [_sum(variances, side, len(side) ** 2) for side in sides]
        pulls: list[Floats | float] = [0.0] * len(sides)
        weights = list(pulls)
        for one, two in combinations(range(len(sides)), 2):
            gap, variance = means[one] - means[two], of_sides[one] + of_sides[two]
            if game.first_moves and one == 0:
                gap += self.advantage
            odds = gap * (400 / POINTS) / np.sqrt(400**2 + margin.CAUTION * variance)
            # Absurd start ratings must not overflow the power.
            odds = np.minimum(odds, 50.0)
            loss = np.log(1 + np.exp(odds)) - game.result.points(one, two) * odds
            self.losses += loss / math.comb(len(sides), 2)
            verdict = margin.verdict_of(game.result, one, two)
            weight = (1 / rivals) / (variance + margin.LUCK**2)
            pull = weight * margin.credited(verdict.gap(self.lead_worth) - gap, verdict.sign)
            pulls[one], pulls[two] = pulls[one] + pull, pulls[two] - pull
            weights[one], weights[two] = weights[one] + weight, weights[two] + weight
        for index, side in enumerate(sides):
            for player in side:
                share = variances[player] / len(side)
                ratings[player] = ratings[player] + share * pulls[index]
                learnt = share * share * weights[index]
                variances[player] = variances[player] - learnt + margin.DRIFT_PER_GAME**2


def _sum(values: dict[int, Floats], side: tuple[int, ...], divisor: int) -> Floats:
    if len(side) == 1:
        return values[side[0]]
    return np.asarray(np.sum([values[player] for player in side], axis=0) / divisor)
