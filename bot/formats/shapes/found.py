"""What a shape's reader gives, and how it is gathered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.formats.compact import Problems, Rows
from bot.formats.shapes.sample import Sample
from bot.formats.tables.dates import CellTime, Dates, is_undated
from bot.formats.tables.grid import Memo, listed
from bot.formats.tables.order import Timed, in_order, with_days
from bot.formats.values import FileGame, HighOrLow, Problem, Reading, ReadOptions, Role
from bot.locales import Plural, Text
from bot.model.errors import UserError
from bot.model.packed import Packed
from bot.results import NotPlayed


class Reshaped(NamedTuple):
    reading: Reading
    sure: bool
    """Whether the cells rule out a game a row. If they don't, a sound reading as a game a row comes first."""


class NoContest(Exception):
    """Somebody played alone, or all won or lost together."""


@dataclass(slots=True)
class Findings:
    """The games of a table so far, and the lines that gave none."""

    notes: list[Text]
    games: Packed[FileGame] = field(default_factory=lambda: Packed(FileGame))
    dates: Rows = field(default_factory=Rows)
    """Each game's date cell. It stays empty for a table that has no dates."""
    problems: Problems = field(default_factory=Problems)
    unplayed: list[int] = field(default_factory=list)
    uncontested: list[int] = field(default_factory=list)
    question: HighOrLow | None = None

    def add(self, game: FileGame, date: str) -> None:
        self.games.append(game)
        self.dates.append((date,))

    def failed(self, line: int, error: UserError | NoContest) -> None:
        """Keep why a line gave no game."""
        if isinstance(error, NoContest):
            self.uncontested.append(line)
        elif isinstance(error, NotPlayed):
            self.unplayed.append(line)
        elif isinstance(error, HighOrLow):
            self.question = error
        else:
            self.problems.append(Problem(line, error.text))

    def reading(self, sample: Sample, roles: Mapping[int, Role], options: ReadOptions) -> Reading:
        columns = sample.described(roles)
        if self.question:
            return Reading(columns=columns, notes=self.notes, obstacle=self.question)
        if self.uncontested:
            self.notes.append(
                Plural(
                    "The play in line {lines} was left out: it was solo, or all won or lost together.",
                    "The plays in lines {lines} were left out: they were solo, or all won or lost together.",
                    len(self.uncontested),
                    lines=listed(self.uncontested),
                )
            )
        try:
            games = self._dated(options) if any(self.dates.column(0)) else self.games
        except UserError as error:
            return Reading(columns=columns, notes=self.notes, obstacle=error)
        return Reading(games, (), self.unplayed, self.problems.by_line(), columns, self.notes)

    def _dated(self, options: ReadOptions) -> Sequence[FileGame]:
        dates = Dates(self.dates.column(0), options)
        days = Memo[str, CellTime](lambda cell: CellTime() if is_undated(cell) else dates.read(cell))
        timed = Timed()
        for game, cell in zip(self.games, self.dates.column(0), strict=True):
            try:
                moment = days[cell]
            except UserError as error:
                self.problems.append(Problem(game.line, error.text))
                continue
            unix = moment.unix
            timed.add(game._replace(day=moment.day, played_at=unix), unix or moment.second)
        return in_order(with_days(timed, self.notes, self.problems), self.notes)
