"""Whether a player's wins look as if they were given to them.

A feeder loses at least two in three of their games against the winner, and either hardly plays anybody else or
lost them in one burst. A winner who has taken eight games from feeders is worth a look. Who reported the games
plays no part, and neither do ratings, since a fresh account has none to speak of.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.model import position
from bot.model.game import Game, Status

WINS = 8
MOSTLY = Fraction(2, 3)
RECENT = 10
"""A feeder is judged by so many of their latest games, so that an honest past hides nothing."""
FEW = 5
"""Whoever has lost fewer games than this may be a guest."""
DAYS = 30
WINNERS_GAMES = 100
"""So many of the winner's latest games are looked at."""


class Pattern(NamedTuple):
    feeders: frozenset[int]
    games: frozenset[int]
    """The games between the winner and the feeders, whoever won them."""


def _counted(games: Iterable[Game]) -> list[Game]:
    return sorted((game for game in games if game.status is Status.COUNTED), key=lambda game: game.position)


def _opponents(game: Game, player: int) -> list[int]:
    return [one for side in game.sides if player not in side for one in side]


def _wins(winner: int, meetings: Iterable[Sequence[Game]]) -> set[Game]:
    return {game for games in meetings for game in games[-RECENT:] if winner in game.winners}


def _has_burst(wins: Iterable[Game]) -> bool:
    days = sorted(position.ordinal(game.position) for game in wins)
    return len(days) >= WINS and days[-1] - days[-WINS] <= 1


def suspects(
    winner: int, games: Iterable[Game], excused: Collection[int] = (), unpaired: Collection[int] = ()
) -> dict[int, list[Game]]:
    """Those who mostly lose to the winner, with their games against them. Empty if that is too little to matter.

    `games` are the winner's latest.
    """
    chosen = [game for game in _counted(games) if game.is_chosen(unpaired)]
    meetings: dict[int, list[Game]] = defaultdict(list)
    for game in chosen:
        if position.ordinal(chosen[-1].position) - position.ordinal(game.position) < DAYS:
            for opponent in _opponents(game, winner):
                meetings[opponent].append(game)
    beaten = {
        opponent: met
        for opponent, met in meetings.items()
        if opponent not in excused and len(_wins(winner, [met])) >= MOSTLY * len(met[-RECENT:])
    }
    return beaten if len(_wins(winner, beaten.values())) >= WINS else {}


def pattern(
    winner: int, beaten: Mapping[int, Sequence[Game]], latest: Mapping[int, Iterable[Game]]
) -> Pattern | None:
    """`beaten` is what `suspects` gave, and `latest` has the latest games of the winner and of each of them."""

    def feeds(player: int) -> bool:
        own = _counted(latest[player])[-RECENT:]
        against = sum(winner in _opponents(game, player) for game in own)
        in_burst = _has_burst(_wins(winner, [beaten[player]]))
        return in_burst or (against > 0 and against >= MOSTLY * len(own))

    feeders = {player: met for player, met in beaten.items() if feeds(player)}
    wins = _wins(winner, feeders.values())
    steady = _wins(winner, (met for met in feeders.values() if len(_wins(winner, [met])) >= FEW))
    # Whoever plays every guest of a club collects such wins too, but slowly and among other games.
    in_a_row = wins.intersection(_counted(latest[winner])[-WINS:])
    if len(steady) < WINS and len(in_a_row) < WINS and not _has_burst(wins):
        return None
    return Pattern(frozenset(feeders), frozenset(game.number for met in feeders.values() for game in met))
