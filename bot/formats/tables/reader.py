"""From a grid to its games or its roster."""

from dataclasses import replace

from bot.formats import shapes
from bot.formats.tables.doubts import (
    check_draws,
    check_players,
    check_rows,
    without_level_sets,
    without_slipped_scores,
)
from bot.formats.tables.games import GameReader
from bot.formats.tables.grid import Grid, too_many_rows
from bot.formats.tables.judging.choice import assign_roles
from bot.formats.tables.layout import FileTable, find_table
from bot.formats.tables.mirrors import without_mirrored_games
from bot.formats.tables.roster import read_roster
from bot.formats.tables.surnames import with_full_names
from bot.formats.values import AmbiguousDates, CloseReadings, HighOrLow, Reading, ReadOptions, WhoseLog
from bot.locales import Text
from bot.model.errors import UserError


def read_grid(grid: Grid, options: ReadOptions) -> Reading:
    """Read a table of any shape. Raises `UserError` for one that no options would make readable."""
    if not grid.rows:
        raise UserError("The file is empty. Choose one with games or players in it.")
    gap = shapes.standings_from(grid)
    if gap and not any(column.isdecimal() and int(column) > gap for column in options.columns):
        reading = read_grid(shapes.up_to(grid, gap), options)
        note = Text("I left out the standings to the right of column {column}.", column=gap)
        return replace(reading, notes=[note, *reading.notes])
    table = find_table(grid)
    if len(table.rows) + len(table.problems) > options.max_rows:
        raise too_many_rows(options.max_rows)
    if table.is_export:
        reading = _by_rows(table, options)
    else:
        if (joined := shapes.unwrapped(grid)) is not grid:
            table = find_table(joined)
        reading = _in_any_shape(joined, table, options)
    return replace(reading, top=table.top, header_key=table.header_key)


def _in_any_shape(grid: Grid, table: FileTable, options: ReadOptions) -> Reading:
    other = next(shapes.reshaped(grid, options), None)
    if other is None or not other.sure:
        plain = _checked(without_mirrored_games(_by_rows(table, options)), options)
        asks = isinstance(plain.obstacle, AmbiguousDates | CloseReadings | HighOrLow | WhoseLog)
        if other is None or plain.games or (asks and not other.reading.games):
            return plain
    return _checked(other.reading, options)


def _by_rows(table: FileTable, options: ReadOptions) -> Reading:
    table = with_full_names(table)
    try:
        assign_roles(table, options)
        if table.is_roster:
            return read_roster(table, options)
        return without_slipped_scores(GameReader(table, options).read(), table)
    except UserError as error:
        return Reading(columns=table.columns, notes=table.notes, obstacle=error)


def _checked(reading: Reading, options: ReadOptions) -> Reading:
    try:
        check_rows(reading)
        check_draws(reading, options)
        check_players(reading, options)
        return without_level_sets(reading, options)
    except UserError as error:
        return Reading(columns=reading.columns, notes=reading.notes, obstacle=error)
