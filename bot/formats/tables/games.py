"""A table's rows as games, in the order of play."""

from datetime import date
from itertools import groupby, pairwise
from operator import itemgetter

from bot.formats.tables.asides import without_asides
from bot.formats.tables.cells import read_flag, read_weight
from bot.formats.tables.dates import CellTime, Dates, is_undated, read_time
from bot.formats.tables.grid import Memo, listed
from bot.formats.tables.layout import FileTable
from bot.formats.tables.parties import in_teams, without_cooperative
from bot.formats.tables.rows.reader import NoGame, RowReader
from bot.formats.tables.rows.sides import side_columns
from bot.formats.values import FileGame, HighOrLow, Problem, Reading, ReadOptions, Role, checked_site
from bot.locales import Plural, Text
from bot.model.errors import UserError, excerpt
from bot.model.player import tidy
from bot.model.result import Kind
from bot.results import NotPlayed

_NO_MOMENT = CellTime()
Timed = list[tuple[FileGame, int | None]]
"""Games, each with a number that orders it within its day if the file gives a time."""


class GameReader:
    """Reads a table's games. It raises `UserError` if the table can't be read with these options."""

    def __init__(self, table: FileTable, options: ReadOptions) -> None:
        self._table = table
        self._rows = RowReader(table, options)
        self._date = table.cell(Role.DATE)
        dates = Dates(dict.fromkeys(map(self._date, table.rows)), options)
        self._days = Memo[str, CellTime](lambda cell: _NO_MOMENT if is_undated(cell) else dates.read(cell))

    def read(self) -> Reading:
        table = self._table
        time, event, season, round_, neutral, weight = map(
            table.cell, (Role.TIME, Role.EVENT, Role.SEASON, Role.ROUND, Role.NEUTRAL, Role.WEIGHT)
        )
        times, events, flags, weights = Memo(read_time), Memo(_event), Memo(read_flag), Memo(read_weight)
        rounds = Memo[str, str | None](lambda cell: tidy(cell) or None)
        site = table.cell(Role.SITE)
        games: Timed = []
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
                games.append((game, moment.second if unix is None else unix))
            except NotPlayed:
                unplayed.append(line)
            except NoGame:
                others.append(line)
            except HighOrLow:
                raise
            except UserError as error:
                table.problems.append(Problem(line, error.text))
        self._note(others, [game for game, _ in games])
        ordered_games = in_order(with_days(games, table.notes, table.problems), table.notes)
        if len(side_columns(table)) == 1 and table.having(Role.WINNER):
            ordered_games = in_teams(without_cooperative(ordered_games, table), table.notes)
        if not table.is_export:
            ordered_games = without_asides(ordered_games)
        problems = sorted(table.problems, key=itemgetter(0))
        return Reading(ordered_games, (), unplayed, problems, table.columns, table.notes)

    def _note(self, others: list[int], games: list[FileGame]) -> None:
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


def with_days(timed: Timed, notes: list[Text], problems: list[Problem]) -> Timed:
    """Give the undated games a neighbour's day, where dates began late or are written once a day.

    A lone gap among dated games is more likely a slip, and becomes a problem.
    """
    undated = [at for at, (game, _) in enumerate(timed) if game.day is None]
    if len(undated) in (0, len(timed)):
        return timed
    first, last = (
        next(at for at in order if timed[at][0].day) for order in (range(len(timed)), range(len(timed))[::-1])
    )
    day = timed[first][0].day
    newest_first = (timed[last][0].day or date.max) < (day or date.max)
    gaps = [at for at in undated if (at < last if newest_first else at > first)]
    slips = {at for at in gaps if _needs_a_day(timed, at)} if len(gaps) < max(2, len(timed) // 10) else set()
    kept: Timed = []
    borrowed = []
    for at, (game, second) in enumerate(timed):
        day = game.day or day
        if at in slips:
            cause = Text("The date is missing, though other rows have one. Fill it in.")
            problems.append(Problem(game.line, cause))
        elif game.day is None:
            borrowed.append(game.line)
            kept.append((game._replace(day=day), None))
        else:
            kept.append((game, second))
    if borrowed:
        notes.append(
            Plural(
                "Line {lines} has no full date, so it got that of the game next to it.",
                "Lines {lines} have no full date, so they got that of the games next to them.",
                len(borrowed),
                lines=listed(borrowed),
            )
        )
    return kept


def _needs_a_day(timed: Timed, at: int) -> bool:
    """A bye or a forfeit was played on no day, and a game between two of one day was played on that."""
    around = [game.day for game, _ in timed[max(at - 1, 0) : at + 2] if game.day]
    return timed[at][0].result.kind is Kind.PLAYED and not (len(around) == 2 and around[0] == around[1])


def in_order(timed: Timed, notes: list[Text]) -> list[FileGame]:
    days = [game.day for game, _ in timed if game.day]
    if not days:
        return [game for game, _ in timed]
    steps = [later > earlier for earlier, later in pairwise(days) if later != earlier]
    backwards = steps.count(False)
    if 2 * backwards > len(steps):
        notes.append(Text("The newest game comes first, so I read the file from the bottom up."))
        timed.reverse()
    if 0 < backwards < len(steps):
        notes.append(Text("The rows aren't in the order of their dates, so I sorted them."))
    timed.sort(key=lambda entry: entry[0].day or 0)
    if all(second is None for _, second in timed):
        return [game for game, _ in timed]
    games: list[FileGame] = []
    for _, group in groupby(timed, key=lambda entry: entry[0].day):
        day = list(group)
        # Times can be compared only if every game has one, and all or none have a zone.
        if len({(second is None, game.played_at is None) for game, second in day}) == 1:
            day.sort(key=lambda entry: entry[1] or 0)
        games += (game for game, _ in day)
    return games
