"""What kind of game is compared: whether it is chess, and whether the order of the sides means anything."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.model.game import Game
from bot.model.league import Policy
from bot.model.result import DRAW, Scoring
from bot.model.rules import Rules
from bot.ratings.registry import SYSTEMS, system_for

_TOO_OFTEN = 0.875
"""No home ground wins this share of the decided games."""
_FEWEST_DECIDED = 10


def is_chess(games: Sequence[Game], rules: Rules, policy: Policy | None) -> bool:
    """A file has no policy. It passes for chess if it has colours and draws, and no scores."""
    if policy is not None:
        return policy.scoring is Scoring.CHESS or SYSTEMS[rules.system].chess
    drawn = any(game.first_moves and game.result.points(0, 1) == 0.5 for game in games)
    return drawn and not any(game.result.scores for game in games)


def has_no_home(rules: Rules, policy: Policy | None) -> bool:
    """Whether the league is one where a line such as “Anna - Ben 3-1” says nothing of home and away."""
    return (
        policy is not None
        and not rules.advantage
        and (policy.neutral_ground or policy.scoring is Scoring.SETS)
    )


def names_winner_first(games: Iterable[Game]) -> bool:
    """Whether the first side wins so often that the order must have been chosen after the game."""
    points = [game.result.points(0, 1) for game in games if game.first_moves]
    won, lost = points.count(1), points.count(0)
    return won + lost >= _FEWEST_DECIDED and won > _TOO_OFTEN * (won + lost)


def without_advantage(rules: Rules) -> Rules:
    """The rules with the advantage set to 0, if their system has one by default."""
    system, game = system_for(rules), Game(0, 0, 0, ((1,), (2,)), DRAW)
    equals = dict.fromkeys(game.players, system.start())
    even = system.expect(game._replace(first_moves=True), equals) == system.expect(game, equals)
    return rules if even else replace(rules, advantage=0.0)
