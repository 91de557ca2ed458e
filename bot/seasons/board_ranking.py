"""Who did best on each board of a division of teams."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from bot.model.result import Kind
from bot.model.seasons.season import Division
from bot.seasons import matches
from bot.seasons.scoring import DECIMALS, outcomes, performance


class BoardStanding(NamedTuple):
    player: int
    rank: int
    points: float
    games: int
    performance: float


def board_rankings(division: Division, ratings: Mapping[int, float]) -> dict[int, list[BoardStanding]]:
    """Each board's players by points, then by performance. Only games that were played on that board count."""
    games: dict[int, dict[int, list[tuple[float, float]]]] = defaultdict(lambda: defaultdict(list))
    for board in (board for match in division.ties for board in match.boards):
        for side in outcomes([board]):
            player, other = (matches.seated(board, team or 0) for team in (side.entrant, side.opponent))
            if side.kind is Kind.PLAYED and player and other:
                games[board.board][player].append((side.score, performance(ratings[other], side.score)))
    return {board: _ranked(games[board]) for board in sorted(games)}


def _ranked(games: Mapping[int, list[tuple[float, float]]]) -> list[BoardStanding]:
    """Each game is a score and a performance."""
    keys = {
        player: (sum(score for score, _ in own), round(fmean(rating for _, rating in own), DECIMALS))
        for player, own in games.items()
    }
    order = sorted(keys.values(), reverse=True)
    rows = (
        BoardStanding(one, order.index(key) + 1, key[0], len(games[one]), key[1]) for one, key in keys.items()
    )
    return sorted(rows, key=lambda row: (row.rank, row.player))
