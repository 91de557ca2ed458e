"""Logs that are kept per player, and so list every game under both sides, or under everybody in it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from bot.formats.tables.grid import MANY_NAMES, Memo
from bot.formats.tables.headers import meaning, tokens
from bot.formats.values import FileGame, Reading, Role
from bot.locales import Text
from bot.model.packed import Packed
from bot.model.player import name_key
from bot.model.result import Result
from bot.results.reading import Side

_ENOUGH = 2_000
"""So many games show how a table with ordered sides is kept."""
_Views = tuple[int, ...]
"""How often a game was listed under each of its sides or players."""


def without_mirrored_games(reading: Reading) -> Reading:
    """Keep one of each game, if nearly all are listed from every view."""
    if len(reading.games) < 4 or _may_be_return_matches(reading):
        return reading
    if any(len(game.sides) != 2 for game in reading.games):
        return reading
    in_teams = any(len(game.sides[0]) > 1 for game in reading.games)
    for by_player in (True, False) if in_teams else (False,):
        if games := _once_each(reading.games, by_player):
            note = Text("The games are listed under both of their players, so I counted each once.")
            return replace(reading, games=games, notes=[*reading.notes, note])
    return reading


def _may_be_return_matches(reading: Reading) -> bool:
    """Whether the sides have an order, and chance could explain that the games recur with the sides changed.

    The stronger player often wins both games, but hardly ever by the same score each time.
    """
    first = reading.games[:_ENOUGH]
    if not any(game.first_moves for game in first):
        return False
    scores = {frozenset(game.result.scores) for game in first if game.result.scores}
    if len(scores) > 3 and len(first) >= 8 and all(len(game.sides) == 2 for game in first):
        return not _once_each(first, by_player=False)
    firsts = [column.header for column in reading.columns if meaning(column.header).role is Role.FIRST]
    # White and Home take turns by the rules, while “Player 1” is only a column.
    if any(not tokens(header) & {"1", "a", "one"} for header in firsts):
        return True
    return len(first) < (60 if firsts else 20) or len({game.sides[0] for game in first}) < 4


def _once_each(listed: Sequence[FileGame], by_player: bool) -> Sequence[FileGame]:
    """The games, or none if over a tenth of them lack a view. A row is from the view of whom it names first."""
    keys = Memo(name_key, MANY_NAMES)
    teams = Memo[Side, Side](lambda side: tuple(sorted(map(keys.__getitem__, side))))
    flipped, shared = Memo(Result.flipped), Memo[_Views, _Views](lambda views: views)
    # Only the day's games that still lack a view are kept, by their players' names and their result.
    waiting: dict[tuple[object, ...], _Views] = {}
    firsts, day, missing = bytearray(), None, 0
    for game in listed:
        if game.day != day:
            waiting, day = {}, game.day
        one, other = teams[game.sides[0]], teams[game.sides[1]]
        low, high, result = (one, other, game.result) if one < other else (other, one, flipped[game.result])
        key = (*low, result, *high)
        seats = low + high if by_player else (low, high)
        views = list(waiting.pop(key, None) or [0] * len(seats))
        seat = seats.index(keys[game.sides[0][0]] if by_player else one)
        firsts.append(views[seat] == max(views))
        missing += firsts[-1] * len(seats) - 1
        views[seat] += 1
        if min(views) < max(views):
            waiting[key] = shared[tuple(views)]
        # Each further row can give at most one of the missing views.
        if missing - (len(listed) - len(firsts)) > len(listed) // 10:
            return ()
    return Packed(FileGame, compress(listed, firsts)) if missing <= sum(firsts) // 10 else ()
