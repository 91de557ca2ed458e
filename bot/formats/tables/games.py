"""A table's rows as games, in the order of play."""

from collections.abc import Sequence

from bot.formats.tables.asides import without_asides
from bot.formats.tables.cells import read_flag, read_weight
from bot.formats.tables.dates import CellTime, Dates, is_undated, read_time
from bot.formats.tables.grid import Memo, listed
from bot.formats.tables.layout import FileTable
from bot.formats.tables.order import Timed, in_order, with_days
from bot.formats.tables.parties import in_teams, without_cooperative
from bot.formats.tables.rows.reader import NoGame, RowReader
from bot.formats.tables.rows.sides import side_columns
from bot.formats.values import FileGame, HighOrLow, Problem, Reading, ReadOptions, Role, checked_site
from bot.locales import Plural, Text
from bot.model.errors import UserError, excerpt
from bot.model.player import tidy
from bot.results import NotPlayed

_NO_MOMENT = CellTime()


class GameReader:
    """Reads a table's games. It raises `UserError` if the table can't be read with these options."""

    def __init__(self, table: FileTable, options: ReadOptions) -> None:
        self._table = table
        self._rows = RowReader(table, options)
        self._date = table.cell(Role.DATE)
        dates = Dates(table.column(Role.DATE) if table.having(Role.DATE) else (), options)
        self._days = Memo[str, CellTime](lambda cell: _NO_MOMENT if is_undated(cell) else dates.read(cell))

    def read(self) -> Reading:
        table = self._table
        time, event, season, round_, neutral, weight = map(
            table.cell, (Role.TIME, Role.EVENT, Role.SEASON, Role.ROUND, Role.NEUTRAL, Role.WEIGHT)
        )
        times, events, flags, weights = Memo(read_time), Memo(_event), Memo(read_flag), Memo(read_weight)
        rounds = Memo[str, str | None](lambda cell: tidy(cell) or None)
        site = table.cell(Role.SITE)
        timed = Timed()
        unplayed, others = [], []
        for line, row in zip(table.lines, table.rows, strict=True):
            try:
                sides, result, ordered = self._rows.read(line, row)
                moment = self._days[self._date(row)]
                day = moment.day
                if day and time(row):
                    clock = times[time(row)]
                    moment = clock if clock.day else clock._replace(day=day)
                unix = None if moment.offset is None else moment.unix
                game = FileGame(
                    line,
                    day,
                    sides,
                    result,
                    not flags[neutral(row)] and ordered,
                    events[event(row), season(row)],
                    rounds[round_(row)],
                    weights[weight(row)],
                    unix,
                    checked_site(cell) if (cell := site(row)) else None,
                    self._rows.sets(row, result) if self._rows.may_have_sets else (),
                )
                timed.add(game, moment.second if unix is None else unix)
            except NotPlayed:
                unplayed.append(line)
            except NoGame:
                others.append(line)
            except HighOrLow:
                raise
            except UserError as error:
                table.problems.append(Problem(line, error.text))
        self._note(others, timed.games)
        ordered_games = in_order(with_days(timed, table.notes, table.problems), table.notes)
        if len(side_columns(table)) == 1 and table.having(Role.WINNER):
            ordered_games = in_teams(without_cooperative(ordered_games, table), table.notes)
        if not table.is_export:
            ordered_games = without_asides(ordered_games)
        return Reading(ordered_games, (), unplayed, table.problems.by_line(), table.columns, table.notes)

    def _note(self, others: list[int], games: Sequence[FileGame]) -> None:
        notes = self._table.notes
        if others:
            notes.append(
                Plural(
                    "Line {lines} holds no game and was left out.",
                    "Lines {lines} hold no game and were left out.",
                    len(others),
                    lines=listed(others),
                )
            )
        if self._rows.unscored:
            notes.append(
                Plural(
                    "In line {lines}, the score doesn't fit the winner. I kept the winner and left out the score.",
                    "In lines {lines}, the score doesn't fit the winner. I kept the winner and left out the score.",
                    len(self._rows.unscored),
                    lines=listed(self._rows.unscored),
                )
            )
        if self._rows.blank_byes:
            notes.append(Text("I took the rows without an opponent for byes."))
        for text, name in list(self._rows.taken_for.items())[:10]:
            notes.append(Text("I took the winner “{text}” for {name}.", text=excerpt(text), name=name))
        team = self._rows.worded and next(
            (side for game in games for side in game.sides if len(side) > 1), None
        )
        if team:
            notes.append(Text("Cells such as “{text}” were read as teams.", text=excerpt(" & ".join(team))))


def _event(cells: tuple[str, str]) -> str | None:
    event, season = map(tidy, cells)
    return (event if season in event else f"{event} {season}".strip()) or None
