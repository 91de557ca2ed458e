"""Reads those among a file's tables that are meant."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from bot.formats.record import names_in
from bot.formats.shapes.marks import is_word
from bot.formats.shapes.ranks import unless_places
from bot.formats.sources.direction import find_direction
from bot.formats.sources.rosters import with_names
from bot.formats.sources.series import as_one, stem
from bot.formats.tables.grid import Table, listed, too_many_rows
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
from bot.model.packed import field_of
from bot.model.player import name_key

_ANSWERABLE = AmbiguousDates | CloseReadings | HighOrLow | WhoseLog


def read_tables(tables: Sequence[Table], options: ReadOptions, workbook: bool = False) -> Reading:
    """Read the tables that hold games, or else players. If they may be different leagues, ask which."""
    if not tables:
        raise UserError("The file is empty. Choose one with games or players in it.")
    if options.sheet is None or not (workbook or len(tables) > 1):
        visible = [table for table in tables if table.visible] or tables
        return with_names(_choose(visible, options, workbook), tables)
    for table in tables:
        if name_key(table.name) == name_key(options.sheet):
            return with_names(_read(table, options), tables)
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
    # Numbers under people's names may as well be their ratings or their dues.
    if isinstance(reading.obstacle, HighOrLow):
        roles = {column.role for column in reading.columns}
        return 3 if roles & {Role.RESULT, Role.FIRST_SCORE, Role.WINNER} else 2
    if len(reading.games) > len(reading.problems) or isinstance(reading.obstacle, _ANSWERABLE):
        return 3
    # A table that names winners holds games, even if they can't be read yet.
    if isinstance(reading.obstacle, WrongReading) and any(
        Role.WINNER in (column.role, meaning(column.header).role) and is_word(column.example)
        for column in reading.columns
    ):
        return 3
    # Games that mostly have a problem still come before a roster, which may be only the standings.
    if (reading.problems and not reading.players) or isinstance(reading.obstacle, WrongReading):
        return 2
    return 1 if reading.players else 0


def _choose(tables: Sequence[Table], options: ReadOptions, workbook: bool) -> Reading:
    if len(tables) == 1:
        return _read(tables[0], options)
    readings = _readings([table for table in tables if table.grid.rows], options)
    best = max(map(_promise, readings.values()), default=0)
    fitting = [name for name, reading in readings.items() if _promise(reading) == best]
    if best == 3:
        fitting = _without_scraps(fitting, readings, {table.name: len(table.grid.rows) for table in tables})
        fitting = [
            name for name in readings if name in fitting or _is_sibling(name, fitting, readings, workbook)
        ]
    if len(fitting) != 1:
        if together := _together({name: readings[name] for name in fitting}, options):
            rest = listed([excerpt(name) for name in readings if name not in fitting])
            passed = [Text("I found no games in these: {names}.", names=rest)] if rest else []
            return replace(together, notes=[*together.notes, *passed])
        sheets = Text("The workbook has several sheets that could be meant. Which is it?")
        several = Text("The file has several tables that could be meant. Which is it?")
        return Reading(obstacle=Unclear(sheets if workbook else several, fitting, option="sheet"))
    name, reading = excerpt(fitting[0]), readings[fitting[0]]
    others = listed([excerpt(other) for other in readings if other != fitting[0]])
    sheet = Text(
        "Of the workbook's sheets, I read “{sheet}” and passed over these: {others}.",
        sheet=name,
        others=others,
    )
    table = Text(
        "Of the file's tables, I read “{table}” and passed over these: {others}.", table=name, others=others
    )
    return replace(reading, notes=[sheet if workbook else table, *reading.notes])


def _without_scraps(
    fitting: Sequence[str], readings: Mapping[str, Reading], rows: Mapping[str, int]
) -> list[str]:
    """Beside a table that reads well, leave out those under another header that only resemble games.

    A menu or a list of pairs has no result, a page's text may have only the byes, and statistics
    give at most a game or two between strangers.
    """
    main = max((readings[name] for name in fitting), key=lambda reading: len(reading.games))
    if not main.games or 10 * len(main.problems) > len(main.games):
        return list(fitting)
    players = set(names_in(main.games))

    def is_scrap(name: str) -> bool:
        reading = readings[name]
        if reading is main or (reading.header_key and reading.header_key == main.header_key):
            return False
        if isinstance(reading.obstacle, CloseReadings):
            return not reading.obstacle.has_result
        if reading.games and all(len(sides) == 1 for sides in field_of(reading.games, "sides")):
            return True
        few = 0 < len(reading.games) < 3 and 4 * (len(reading.games) + len(reading.unplayed)) < rows[name]
        return few and players.isdisjoint(names_in(reading.games))

    return [name for name in fitting if not is_scrap(name)]


def _readings(tables: Sequence[Table], options: ReadOptions) -> dict[str, Reading]:
    """Each table's reading. What one leaves open, a larger one with the same header may settle."""
    readings = {table.name: _read(table, options) for table in tables}
    if any(isinstance(reading.obstacle, AmbiguousDates) for reading in readings.values()):
        options = replace(options, dates=_date_order(tables, readings, options))
    models = sorted(readings.values(), key=lambda reading: len(reading.games))
    by_header = {model.header_key: model for model in models if model.games and model.header_key}
    for table in tables:
        reading = readings[table.name]
        if isinstance(reading.obstacle, AmbiguousDates) and options.dates:
            reading = _read(table, options)
        model = by_header.get(reading.header_key or "")
        if model and _sides(model) and (reading.obstacle or _sides(reading) != _sides(model)):
            roles = {
                str(n): column.role
                for n, column in enumerate(model.columns, 1)
                if column.example and not column.heeded
            }
            again = _read(table, replace(options, columns=roles))
            reading = again if again.games else reading
        readings[table.name] = reading
    return readings


def _sides(reading: Reading) -> dict[int, Role]:
    """The columns of the two sides, in a table with a game a row."""
    roles = {at: column.role for at, column in enumerate(reading.columns)}
    sides: dict[int, Role] = {
        at: role for at, role in roles.items() if role in (Role.FIRST, Role.SECOND, Role.WINNER, Role.LOSER)
    }
    return sides if len(set(sides.values())) > 1 else {}


def _date_order(
    tables: Sequence[Table], readings: Mapping[str, Reading], options: ReadOptions
) -> Literal["dmy", "mdy"] | None:
    """The one order of day and month with which the tables that have dates are read as they were."""
    dated = [table for table in tables if (games := readings[table.name].games) and games[0].day]
    orders: list[Literal["dmy", "mdy"]] = ["dmy", "mdy"]
    fitting = [
        order
        for order in orders
        if all(
            _read(table, replace(options, dates=order)).games == readings[table.name].games for table in dated
        )
    ]
    return fitting[0] if len(fitting) == 1 else None


def _is_sibling(name: str, fitting: Sequence[str], readings: Mapping[str, Reading], workbook: bool) -> bool:
    """Whether a filled table that can't be read looks like those with games, so that it mustn't be passed over."""
    reading = readings[name]
    if len(reading.top) < 3 or not (reading.obstacle or reading.problems) or reading.unplayed:
        return False
    if workbook and all(stem(name) == stem(other) != "sheet" for other in fitting):
        return True
    if len(fitting) < 2:
        return reading.header_key is not None and reading.header_key == readings[fitting[0]].header_key
    common = set.intersection(
        *({column.header for column in readings[other].columns} for other in fitting)
    ) - {""}
    return len(common) > 1 and common <= {column.header for column in reading.columns}


def _together(readings: Mapping[str, Reading], options: ReadOptions) -> Reading | None:
    """All the tables as one, or the question that they have in common. None if one has to be chosen."""
    asking = [reading for reading in readings.values() if not reading.games]
    if not asking:
        together = as_one(readings)
        if together and len(together.games) > options.max_rows:
            raise too_many_rows(options.max_rows)
        return together
    headers = {reading.header_key for reading in readings.values()}
    one_series = len(headers) == 1 and None not in headers and len(set(map(stem, readings))) == 1
    return asking[0] if one_series and all(isinstance(one.obstacle, _ANSWERABLE) for one in asking) else None
