"""A row per player and a column per game, which is a column per player turned on its side."""

import re
from dataclasses import replace

from bot.formats.compact import Rows
from bot.formats.shapes import marks
from bot.formats.shapes.by_column.player_columns import read_player_columns
from bot.formats.shapes.found import Reshaped
from bot.formats.shapes.ranks import answered
from bot.formats.shapes.sample import TOTAL, Sample
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.grid import Grid, Row
from bot.formats.tables.rows.flags import worded_flags
from bot.formats.values import CloseReadings, Reading, ReadOptions, Role, WrongReading
from bot.locales import Text
from bot.model.errors import excerpt

# A round or a hole may be only a part of a game, or hold games at several tables.
_GAME = re.compile(r"(?:g|game|spiel|partie|race|rennen) ?#?\d+", re.IGNORECASE)


def read_game_columns(grid: Grid, options: ReadOptions) -> Reshaped | None:
    header = next((at for at, row in enumerate(grid.rows[:5]) if sum(map(_names_a_game, row)) > 2), None)
    if header is None:
        return None
    sample = Sample(grid, header, options)
    answer = answered(sample)
    if options.columns and not answer:
        return None
    games = [at for at, text in enumerate(sample.headers) if _names_a_game(text)]
    named = [at for at in sample.having(marks.is_word) if at not in games]
    named = [at for at in named if sample.says(at, marks.NAMING)] or named
    rows = [row for row in sample.rows if named and row[named[0]] and not TOTAL.fullmatch(row[named[0]])]
    # A row may describe each game, by its day or its map.
    about = [row for row in rows if not any(row[at] and marks.is_mark(row[at]) for at in games)]
    rows = [row for row in rows if row not in about]
    if (
        not sample.whole
        or len(sample.columns) < sample.width
        or len(named) != 1
        or not _are_contests(rows, games)
    ):
        return None
    days = next(
        (row for row in (sample.headers, *about) if all(looks_like_date(row[at]) for at in games)), None
    )
    turned = [("Date" if days else "Game", *(row[named[0]] for row in rows))]
    turned += [((days or sample.headers)[at], *(row[at] for row in rows)) for at in games]
    options = replace(options, columns={str(n + 2): answer for n in range(len(rows))} if answer else {})
    found = read_player_columns(
        Sample(Grid([0, *(at + 1 for at in games)], Rows(turned)), 0, options), options
    )
    if found is None:
        return None
    columns = sample.described(dict.fromkeys(games, Role.RESULT) | {named[0]: Role.PLAYER})
    for left_out in (own for own in found.reading.columns[1:] if own.role is Role.IGNORE and own.example):
        doubt = WrongReading(
            "The table seems to have a column for each game, but I can't read the row of “{name}”. "
            "Give it results like the others', and empty the cells of games that weren't played.",
            name=excerpt(left_out.header),
        )
        return Reshaped(Reading(columns=columns, obstacle=doubt), sure=False)
    if isinstance(asked := found.reading.obstacle, CloseReadings):
        asked.alternatives = [
            way._replace(columns={str(at + 1): way.columns["2"] for at in games})
            for way in asked.alternatives
        ]
    note = Text("The table has a column for each game. Where I name a line or a row, count the columns.")
    return Reshaped(
        replace(found.reading, columns=columns, notes=[note, *found.reading.notes[1:]]), sure=bool(answer)
    )


def _are_contests(rows: list[Row], games: list[int]) -> bool:
    """Whether the cells are scores or places, or else wins and losses that are about as many in each game.

    Other wins and losses by day are those of a team's members against strangers.
    """
    if flags := worded_flags(row[at] for row in rows for at in games):
        points = [[flags.get(row[at].casefold()) for row in rows if row[at]] for at in games]
        even = sum(abs(own.count(1) - own.count(0)) < 2 for own in points)
        return len(games) > 7 and even >= 0.95 * len(games)
    return len({marks.figure(row[at]) for row in rows for at in games} - {None, 0, 0.5}) > 2


def _names_a_game(header: str) -> bool:
    return bool(_GAME.fullmatch(header)) or looks_like_date(header)
