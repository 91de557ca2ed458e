"""Reads the one among a file's tables that is meant."""

from collections.abc import Sequence
from dataclasses import replace

from bot.formats.shapes.marks import is_word
from bot.formats.shapes.ranks import unless_places
from bot.formats.sources.direction import find_direction
from bot.formats.tables.grid import Table, listed
from bot.formats.tables.headers import meaning
from bot.formats.tables.reader import read_grid
from bot.formats.values import (
    AmbiguousDates,
    CloseReadings,
    HighOrLow,
    Reading,
    ReadOptions,
    Role,
    WhoseLog,
    WrongReading,
)
from bot.locales import Text
from bot.model.choices import Unclear
from bot.model.errors import UserError, excerpt
from bot.model.player import name_key


def read_tables(tables: Sequence[Table], options: ReadOptions, workbook: bool = False) -> Reading:
    """Read the table that holds games, or else players. If several do, ask which."""
    if not tables:
        raise UserError("The file is empty. Choose one with games or players in it.")
    if options.sheet is None or not (workbook or len(tables) > 1):
        return _choose([table for table in tables if table.visible] or tables, options, workbook)
    for table in tables:
        if name_key(table.name) == name_key(options.sheet):
            return _read(table, options)
    name = excerpt(options.sheet)
    no_sheet = Text("The workbook has no filled sheet “{sheet}”. Which do you mean?", sheet=name)
    no_table = Text("The file has no table “{table}”. Which do you mean?", table=name)
    question = no_sheet if workbook else no_table
    return Reading(obstacle=Unclear(question, [table.name for table in tables], option="sheet"))


def _read(table: Table, options: ReadOptions) -> Reading:
    options, notes = replace(options, columns={}) if table.made else options, list(table.notes)
    reading = read_grid(table.grid, options)
    if not table.made:
        reading = unless_places(reading, options)
    if isinstance(reading.obstacle, HighOrLow) and (
        way := find_direction(table.grid, options, not table.made)
    ):
        notes.append(way.note)
        dialect = replace(options.dialect, high_wins=way.high_wins)
        reading = read_grid(table.grid, replace(options, dialect=dialect))
    if table.made:
        # The columns are ours, so there are none to show or to assign.
        reading = replace(reading, columns=(), top=(), header_key=None)
        problems = sorted([*table.problems, *reading.problems], key=lambda problem: problem.line)
        reading = replace(reading, problems=problems, unplayed=[*table.unplayed, *reading.unplayed])
    return replace(reading, notes=[*notes, *reading.notes]) if notes else reading


def _promise(reading: Reading) -> int:
    """How likely a table is the one that is meant."""
    if _is_only_words(reading):
        return 2
    if reading.games or isinstance(reading.obstacle, AmbiguousDates | CloseReadings | WhoseLog):
        return 3
    # A table that names winners holds games, even if they can't be read yet.
    if isinstance(reading.obstacle, WrongReading | HighOrLow) and any(
        Role.WINNER in (column.role, meaning(column.header).role) and is_word(column.example)
        for column in reading.columns
    ):
        return 3
    # Games that all have a problem still come before a roster, which may be only the standings.
    if (reading.problems and not reading.players) or isinstance(reading.obstacle, WrongReading | HighOrLow):
        return 2
    return 1 if reading.players else 0


def _is_only_words(reading: Reading) -> bool:
    """Whether a row or two of words, such as a page's menu, could be games only by the order of the words."""
    if not isinstance(reading.obstacle, CloseReadings) or not 0 < len(reading.top) <= 2:
        return False
    roles = {role for one in reading.obstacle.alternatives for role in one.columns.values()}
    return reading.header_key is None and roles <= {Role.WINNER, Role.LOSER, Role.PLACE, Role.IGNORE}


def _choose(tables: Sequence[Table], options: ReadOptions, workbook: bool) -> Reading:
    if len(tables) == 1:
        return _read(tables[0], options)
    readings = {table.name: _read(table, options) for table in tables if table.grid.rows}
    best = max(map(_promise, readings.values()), default=0)
    fitting = [name for name, reading in readings.items() if _promise(reading) == best]
    if len(fitting) != 1:
        sheets = Text("The workbook has several sheets that could be meant. Which is it?")
        several = Text("The file has several tables that could be meant. Which is it?")
        return Reading(obstacle=Unclear(sheets if workbook else several, fitting, option="sheet"))
    name, reading = excerpt(fitting[0]), readings[fitting[0]]
    others = listed([excerpt(other) for other in readings if other != fitting[0]])
    sheet = Text("Of the workbook's sheets, I read “{sheet}”.", sheet=name)
    table = Text(
        "Of the file's tables, I read “{table}” and passed over these: {others}.", table=name, others=others
    )
    return replace(reading, notes=[sheet if workbook else table, *reading.notes])
