"""Who played in a row and how it ended, once the columns have their roles."""

import re
from collections import Counter
from functools import cached_property
from itertools import groupby, islice

from bot.formats.tables.cells import as_number
from bot.formats.tables.content import TAKE_BACK
from bot.formats.tables.grid import Memo, Row, filled, own_memo, picker
from bot.formats.tables.headers import meaning, tokens
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.flags import TICKS
from bot.formats.tables.rows.outcomes import Outcomes
from bot.formats.tables.rows.said import Said
from bot.formats.tables.rows.sides import SideReader, is_log, log_owner
from bot.formats.tables.rows.states import by_forfeit, forfeit_cells, idle_cells
from bot.formats.values import ReadOptions, Role, WhoseLog, WrongReading
from bot.model.errors import UserError, excerpt
from bot.model.player import checked_name
from bot.model.result import BYE, Result
from bot.results import Line, parse_line, spelling
from bot.results.days import DATE
from bot.results.reading import Side, not_played

_TOTAL = re.compile(r"(?:grand |match )?totals?:?|sum(?:me)?:?|gesamt(?:ergebnis)?:?", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(?:N/A|NV|[A-Z/0]{3,6}!)")
_SELF = {
    "me",
    "i",
    "myself",
    "self",
    "you",
    "us",
    "we",
    "player",
    "ich",
    "wir",
    "moi",
    "yo",
    "io",
    "eu",
    "ik",
}
_SCORE = re.compile(r"(?<![\d:.-])[\d½]{1,2} ?[-:] ?[\d½]{1,2}$|[;,\t].*[;,\t]")
_WHEN = re.compile(rf"(?:{DATE.pattern})(?:,? (?:at |um )?\d\d?:\d\d)?")


class NoGame(Exception):
    """The row holds no game: it is a subheading, a total or a row that is yet to be filled in."""


def no_players() -> UserError:
    return UserError("I can't tell which columns hold the players.")


def no_result() -> UserError:
    return UserError("I can't tell which column holds the result.")


class RowReader:
    """Reads each row's sides and result. Making one raises `UserError` if the roles don't give both."""

    def __init__(self, table: FileTable, options: ReadOptions) -> None:
        self._options = options
        called = log_owner(table)
        owner = options.owner or (called if called and called.casefold() not in _SELF else None)
        self._side_reader = SideReader(table, owner)
        self.worded = not self._side_reader.columns
        if self.worded and not table.having(Role.GAME):
            raise no_players()
        self._outcomes = Outcomes(table, options.dialect)
        if not self.worded and not self._outcomes.given:
            raise no_result()
        if is_log(table) and not owner:
            raise WhoseLog("The file names only the opponents. Whose games are these?")
        self._names = picker(self._side_reader.columns or table.having(Role.GAME))
        self._sides = Memo(self._side_reader.sides)
        self._lines = own_memo(self._line)
        # “Player” and “Opponent” don't say who had White, and nor do “Winner” or a list of those who played.
        opposed = any(meant.tag == "opponent" for meant in table.meanings) or is_log(table)
        firsts = [meaning(table.headers[at]).role for at in table.having(Role.FIRST)]
        self._ordered = bool(firsts) and Role.WINNER not in firsts and not opposed
        self._table = table
        self._idle, self._forfeits = idle_cells(table), forfeit_cells(table, self._side_reader.columns)
        self.heeded = {at for at, _ in (*self._idle, *self._forfeits)}
        """The columns that say of some rows that they don't count as played."""
        self.may_have_sets = self._outcomes.is_written
        self._ends = [(table.lines[at], table.rows[at]) for at in (0, -1) if table.rows]
        self.taken_for = self._outcomes.claims.taken_for
        self.blank_byes = 0
        self.forfeited: list[int] = []
        """The lines that have a result, but are marked as forfeits."""
        self.unscored: list[int] = []
        """The lines whose score was left out because it contradicts the winner."""

    def sets(self, row: Row, result: Result) -> tuple[tuple[int, int], ...]:
        return self._outcomes.sets(row, result)

    def read(self, line: int, row: Row) -> tuple[tuple[Side, ...], Result, bool]:
        if self._idle and any(row[at] in idle for at, idle in self._idle):
            raise not_played()
        cells = self._names(row)
        if self.worded:
            return self._in_words(cells[0], row)
        sides = self._sides[cells]
        if not all(sides) or len(sides) < 2:
            present = tuple(side for side in sides if side)
            if len(present) < 2:
                return present, self._alone(line, row, cells, present), self._ordered
            sides = present
        result, unscored = self._outcomes.read(row, sides)
        if self._forfeits and len(sides) == 2 and any(row[at] in marks for at, marks in self._forfeits):
            result = by_forfeit(result)
            self.forfeited.append(line)
        elif unscored:
            self.unscored.append(line)
        return sides, result, self._ordered

    def _alone(self, line: int, row: Row, cells: tuple[str, ...], sides: tuple[Side, ...]) -> Result:
        """The bye in a row with at most one side. If it isn't a bye, this raises what the row is instead."""
        said = self._outcomes.said(row)
        if sides and (
            self._side_reader.says_bye(cells) or spelling.BYE.search(said.text) or self._is_ticked_bye(row)
        ):
            return BYE
        if self._takes_back(row):
            raise WrongReading(
                "Line {line} takes a game back, and I can't tell which. Take both out of the file.", line=line
            )
        first = next(filter(None, row))
        if _TOTAL.fullmatch(first) or (
            filled(row) == 1 and not _SCORE.search(_WHEN.sub("", first[:200].lower()))
        ):
            raise NoGame
        if not sides and (line, row) == self._ends[0] and all(cells):
            raise NoGame  # It only holds a place, or a first rating.
        if not any(cells) and (line, row) == self._ends[-1] and self._adds_up(row):
            raise NoGame
        if not any(cells) and any(map(_FORMULA_ERROR.fullmatch, row)):  # Its formulas wait for the names.
            raise NoGame
        if filled(row) > 1 and not str(said).strip("-* "):
            if sides and not self._outcomes.ranked:
                raise not_played()
            if not sides:
                raise NoGame
        if sides and self._has_blank_byes:
            self.blank_byes += 1
            return BYE
        raise UserError("A player's name is missing. Fill it in, or write “bye” if there was no opponent.")

    def _takes_back(self, row: Row) -> bool:
        """Whether the row is an event of a log that cancels the game with some id."""
        pointing = (
            cell and "id" in tokens(header) for header, cell in zip(self._table.headers, row, strict=True)
        )
        return any(map(TAKE_BACK.fullmatch, row)) and any(pointing) and not self._options.columns

    def _is_ticked_bye(self, row: Row) -> bool:
        pairs = zip(self._table.headers, row, strict=True)
        return any(TICKS.get(cell.casefold()) == 1 and "bye" in tokens(header) for header, cell in pairs)

    def _adds_up(self, row: Row) -> bool:
        """Whether the last row is a total without a label. Its formula may cover only some of the rows."""
        columns, above = self._table.having(Role.FIRST_SCORE, Role.SECOND_SCORE), len(self._table.rows) - 1
        for at in columns:
            scores = [as_number(cell) or 0 for cell in islice(self._table.rows.column(at), above)]
            total = as_number(row[at]) or 0
            if not total or not (total == sum(scores) or 10 * max(scores, default=0) < total < sum(scores)):
                return False
        return bool(columns) and above > 2

    @cached_property
    def _has_blank_byes(self) -> bool:
        """Whether several rounds each have one row without a second side, nearly all with the same result."""
        table = self._table
        results: list[Said] = []
        if not table.having(Role.ROUND) or len(self._side_reader.columns) != 2 or self._outcomes.ranked:
            return False
        for _, rows in groupby(table.rows, table.cell(Role.ROUND)):
            lone = list(islice((row for row in rows if sum(map(bool, self._names(row))) == 1), 2))
            if len(lone) > 1 or (lone and not self._names(lone[0])[0]):
                return False
            results += map(self._outcomes.said, lone)
        return len(results) > 2 and max(Counter(results).values()) >= 0.8 * len(results)

    def _in_words(self, cell: str, row: Row) -> tuple[tuple[Side, ...], Result, bool]:
        if not cell and not str(self._outcomes.said(row)):
            raise NoGame
        try:
            return self._lines[cell][:3]
        except UserError as error:
            if not self._outcomes.given:
                raise
            try:
                # Only the pairing is here, and the result has a column of its own.
                sides, _, ordered = self._lines[f"{cell} 1-0"][:3]
            except UserError:
                raise error from None
        return sides, self._outcomes.read(row, sides)[0], ordered

    def _line(self, cell: str) -> Line:
        line = parse_line(cell, self._options.dialect, lambda _: False, authored=False)
        if len(set(map(len, line.sides))) > 1:
            team = max(line.sides, key=len)
            raise UserError(
                "I can't tell whether “{text}” is one name or a team. Give each side its own column.",
                text=excerpt(" & ".join(team)),
            )
        sides = tuple(tuple(map(checked_name, side)) for side in line.sides)
        return line._replace(sides=self._side_reader.checked(sides))
