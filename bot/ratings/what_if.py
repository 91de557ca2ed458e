"""Games that haven't been played: their forecast, and the fairest way to make two teams."""

from collections.abc import Sequence
from itertools import combinations

from bot.model.game import Game, Sides
from bot.model.result import DRAW, Result
from bot.ratings.replay import rate_step
from bot.ratings.system import Entry, States, System
from bot.ratings.timeline import Step


def expected(system: System, sides: Sides, states: States, at: int) -> float:
    return system.expect(Game(0, 0, at, sides, DRAW), states)


def would_do(system: System, sides: Sides, result: Result, states: States, at: int) -> dict[int, Entry]:
    """What this result would do to each player. `states` stays as it is."""
    step = Step(at, system.rules, [Game(0, 0, at, sides, result)])
    return {entry.player: entry for entry in rate_step(system, step, dict(states))}


def fairest(system: System, players: Sequence[int], states: States, at: int) -> Sides:
    """The two teams that are closest to even. Their sizes differ by one at most, and every split is tried."""
    splits = (
        (team, tuple(player for player in players if player not in team))
        for team in combinations(players, -(-len(players) // 2))
        if len(players) % 2 or players[0] in team
    )
    return min(splits, key=lambda sides: abs(expected(system, sides, states, at) - 0.5))
