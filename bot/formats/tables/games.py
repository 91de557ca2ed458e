"""A table's rows as games, in the order of play."""

from collections.abc import Sequence

from bot.formats.tables.asides import without_asides
from bot.formats.tables.cells import read_flag, read_weight
from bot.formats.tables.dates import CellTime, Dates, is_undated, read_time
from bot.formats.tables.doubts import check_gaps, check_left_out
from bot.formats.tables.grid import Memo, Row, listed
from bot.formats.tables.layout import FileTable
from bot.formats.tables.order import Timed, in_order, with_days
from bot.formats.tables.parties import in_squads, in_teams, without_cooperative
from bot.formats.tables.rows.reader import NoGame, RowReader
from bot.formats.tables.rows.sides import side_columns
from bot.formats.tables.rows.states import forfeits_note
from bot.formats.tables.rows.winners import has_team_aliases
from bot.formats.values import (
    FileGame,
    HighOrLow,
    Problem,
    Reading,
    ReadOptions,
    Role,
    WrongReading,
    checked_site,
)
from bot.locales import Plural, Text
from bot.model.errors import UserError, excerpt
from bot.model.player import tidy
from bot.results import NotPlayed

_NO_MOMENT = CellTime()
_DETAILS = (Role.NEUTRAL, Role.EVENT, Role.SEASON, Role.ROUND, Role.WEIGHT)


class GameReader:
    """Reads a table's games. It raises `UserError` if the table can't be read with these options."""

    def __init__(self, table: FileTable, options: ReadOptions) -> None:
        self._table, self._told = table, bool(options.columns)
        self._rows = RowReader(table, options)
        dates = Dates(table.column(Role.DATE), options)
        self._days = Memo[str, CellTime](lambda cell: _NO_MOMENT if is_undated(cell) else dates.read(cell))

    def read(self) -> Reading:
        table = self._table
        times, details = Memo(read_time), _details()
        described = zip(*map(table.column, _DETAILS), strict=True)
        rows = zip(
            table.lines,
            table.rows,
            *map(table.column, (Role.DATE, Role.TIME, Role.SITE)),
            described,
            strict=True,
        )
        timed = Timed()
        unplayed, others = [], []
        for line, row, date, time, site, cells in rows:
            try:
                sides, result, ordered = self._rows.read(line, row)
                moment = self._days[date]
                day = moment.day
                if day and time:
                    clock = times[time]
                    moment = clock if clock.day else clock._replace(day=day)
                unix = None if moment.offset is None else moment.unix
                neutral, event, round_, weight = details[cells]
                key = checked_site(site) if site else None
                sets = self._rows.sets(row, result) if result.scores and self._rows.may_have_sets else ()
                game = FileGame(
                    line, day, sides, result, ordered and not neutral, event, round_, weight, unix, key, sets
                )
                timed.add(game, moment.second if unix is None else unix)
            except NotPlayed:
                unplayed.append(line)
            except NoGame:
                others.append(line)
            except (HighOrLow, WrongReading):
                raise
            except UserError as error:
                table.problems.append(Problem(line, error.text))
        if not self._told:
            check_gaps(table, timed.games)
            check_left_out(table, [*unplayed, *others], timed.games)
        self._note(others, timed.games)
        ordered_games = in_order(with_days(timed, table.notes, table.problems), table.notes)
        if len(side_columns(table)) == 1 and table.having(Role.WINNER):
            ordered_games = in_teams(without_cooperative(ordered_games, table), table.notes)
        elif has_team_aliases(table) or any(meant.tag == "standing" for meant in table.meanings):
            ordered_games = in_teams(ordered_games, table.notes)
        if not table.is_export:
            ordered_games = in_squads(without_asides(ordered_games), table)
        columns = [one._replace(heeded=at in self._rows.heeded) for at, one in enumerate(table.columns)]
        return Reading(ordered_games, (), unplayed, table.problems.by_line(), columns, table.notes)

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
        if self._rows.forfeited:
            notes.append(forfeits_note(self._rows.forfeited))
        if self._rows.blank_byes:
            notes.append(Text("I took the rows without an opponent for byes."))
        for text, name in list(self._rows.taken_for.items())[:10]:
            notes.append(Text("I took the winner “{text}” for {name}.", text=excerpt(text), name=name))
        team = self._rows.worded and next(
            (side for game in games for side in game.sides if len(side) > 1), None
        )
        if team:
            notes.append(Text("Cells such as “{text}” were read as teams.", text=excerpt(" & ".join(team))))


def _details() -> Memo[Row, tuple[bool, str | None, str | None, float | None]]:
    """Reads whether the ground was neutral, the event, the round and the weight, which many games share."""
    flags, events, weights = Memo(read_flag), Memo(_event), Memo(read_weight)
    rounds = Memo[str, str | None](lambda cell: tidy(cell) or None)

    def read(cells: Row) -> tuple[bool, str | None, str | None, float | None]:
        neutral, event, season, round_, weight = cells
        return flags[neutral], events[event, season], rounds[round_], weights[weight]

    return Memo(read)


def _event(cells: tuple[str, str]) -> str | None:
    event, season = map(tidy, cells)
    return (event if season in event else f"{event} {season}".strip()) or None
