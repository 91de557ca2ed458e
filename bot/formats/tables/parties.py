"""Teams that show only in their shared result. Several winners may also be a draw, or all against the game."""

import re
from collections import Counter
from itertools import groupby, islice

from bot.formats.tables.grid import Memo, listed
from bot.formats.tables.headers import meaning, words_in
from bot.formats.tables.layout import FileTable
from bot.formats.values import FileGame, Role
from bot.locales import Plural, Text
from bot.model.game import MAX_PLAYERS
from bot.model.packed import Packed
from bot.model.result import WIN

_GAME_NUMBER = re.compile(r"(?:game|match|spiel|partie)(?: (?:no|nr|number|id))?")
_TOP = 60


def in_teams(games: Packed[FileGame], notes: list[Text]) -> Packed[FileGame]:
    """The games with the winners as one team and the rest as another, if nearly all larger games end so."""
    larger = Counter(_has_two_camps(game) for game in games if len(game.sides) > 3)
    if larger.total() < 2 or larger[True] < 0.8 * larger.total():
        return games
    notes.append(Text("Players with the same result in a game were read as a team."))
    teamed = (
        _as_teams(game) if len(set(game.result.places)) == 2 < len(game.sides) else game for game in games
    )
    return Packed(FileGame, teamed)


def _has_two_camps(game: FileGame) -> bool:
    places = game.result.places
    return len(set(places)) == 2 and 1 < places.count(1) < len(places) - 1


def _as_teams(game: FileGame) -> FileGame:
    seats = [
        (name, place == 1)
        for side, place in zip(game.sides, game.result.places, strict=True)
        for name in side
    ]
    sides = tuple(tuple(name for name, won in seats if won is camp) for camp in (True, False))
    return game._replace(sides=sides, result=WIN)


def without_cooperative(games: Packed[FileGame], table: FileTable) -> Packed[FileGame]:
    """Leave out the plays of each title in which nobody ever beats anybody, where other titles have losers."""
    titles = [at for at, header in enumerate(table.headers) if meaning(header).role is Role.GAME]
    if not titles:
        return games
    title = dict(
        zip(table.lines, map(Memo(str.casefold).__getitem__, table.rows.column(titles[0])), strict=True)
    )
    contested = {title[game.line] for game in games if max(game.result.places) > 1}
    # A column that numbers the games holds no titles.
    if not contested or 2 * len(set(title.values())) > len(title):
        return games
    shared = [game.line for game in games if title[game.line] not in contested]
    if shared:
        table.notes.append(
            Plural(
                "The play in line {lines} was left out: it was solo, or all won or lost together.",
                "The plays in lines {lines} were left out: they were solo, or all won or lost together.",
                len(shared),
                lines=listed(shared),
            )
        )
    return Packed(FileGame, (game for game in games if title[game.line] in contested)) if shared else games


def in_squads(games: Packed[FileGame], table: FileTable) -> Packed[FileGame]:
    """Join the rows of each numbered game if all have the same result, as where a row holds a lane's two players.

    The boards of a team match don't all end alike.
    """
    keys = [
        at
        for at in table.having(Role.IGNORE)
        if _GAME_NUMBER.fullmatch(" ".join(words_in(table.headers[at][:60])))
    ]
    top = [row[keys[0]] for row in table.rows[:_TOP]] if keys else []
    if not 0 < 2 * len(set(top)) <= len(top):
        return games
    key = dict(zip(table.lines, table.rows.column(keys[0]), strict=True))
    joined = Packed(FileGame)
    for _, same in groupby(games, lambda game: (key[game.line], game.day)):
        rows = list(islice(same, MAX_PLAYERS))
        names = [name for row in rows for side in row.sides for name in side]
        if (
            len({row.result for row in rows}) > 1
            or not len(set(names)) == len(names) == 2 * len(rows) <= MAX_PLAYERS
        ):
            return games
        joined.append(rows[0]._replace(sides=(tuple(names[::2]), tuple(names[1::2]))))
    if len(joined) < 5 or 2 * len(joined) > len(games) or len({game.result for game in joined}) < 2:
        return games
    table.notes.append(
        Text("Rows with the same game number and result were read as one game between two teams.")
    )
    return joined
