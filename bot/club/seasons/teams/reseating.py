"""Boards follow their players when one player turns out to be two."""

from collections.abc import Iterable
from dataclasses import replace

from bot.model.seasons.season import Fixture, Tie
from bot.store import Store


async def save(store: Store, boards: Iterable[Fixture]) -> None:
    """Store boards whose seats have other ids, also in the results that their season was closed with."""
    for board in boards:
        await store.seasons.save_fixtures(board)
        season = await store.seasons.get(board.season)
        if season is None or season.closing is None or board.match is None:
            continue
        ties = dict(season.closing.ties)
        if board.id in ties:
            ties[board.id] = _reseated(ties[board.id], board)
        if match := ties.get(board.match):
            ties[board.match] = match._replace(boards=tuple(_reseated(one, board) for one in match.boards))
        await store.seasons.save(replace(season, closing=replace(season.closing, ties=ties)))


def _reseated(tie: Tie, board: Fixture) -> Tie:
    if tie.board != board.board or board.players is None:
        return tie
    first, second = board.players
    # A game may have been played with the colours reversed.
    return tie._replace(players=(first, second) if tie.first == board.first else (second, first))
