"""Finds the table in a grid: its header and its rows, without the titles above them."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import compress, repeat
from operator import itemgetter

from bot.formats.compact import Problems, Rows
from bot.formats.tables.export import SIGNATURE
from bot.formats.tables.grid import TOP, Grid, Row, filled, listed
from bot.formats.tables.headers import UNKNOWN, Meaning
from bot.formats.tables.judging.header import SAMPLE, header_row, is_record, with_upper_row
from bot.formats.values import Column, Problem, Role
from bot.locales import Plural, Text
from bot.model.errors import excerpt
from bot.model.player import name_key

_RULER = re.compile(r"[-=_:+ ]{3,}")
SIDES = (Role.FIRST, Role.SECOND, Role.WINNER, Role.LOSER, Role.PLACE)
DATE_PARTS = ("year", "month", "day")


@dataclass(slots=True)
class FileTable:
    headers: Row
    """The headers, which are empty strings if the file has none."""
    lines: Sequence[int]
    rows: Rows
    """The rows, each as long as `headers`."""
    meanings: list[Meaning]
    notes: list[Text]
    problems: Problems

    def having(self, *roles: Role) -> list[int]:
        """The indexes of the columns that have one of these roles."""
        return [at for at, meant in enumerate(self.meanings) if meant.role in roles]

    def cell(self, role: Role) -> Callable[[Row], str]:
        """A function that takes the cell with that role from a row."""
        columns = self.having(role)
        parts = {self.meanings[at].tag: at for at in columns}
        if role is Role.DATE and set(parts) == set(DATE_PARTS):
            return lambda row: "-".join(row[parts[part]] for part in DATE_PARTS).strip("-")
        return itemgetter(columns[0]) if columns else lambda _: ""

    def cells(self, columns: Sequence[int]) -> Iterator[Row]:
        """Each row's cells in these columns."""
        return zip(*map(self.rows.column, columns), strict=True) if columns else repeat((), len(self.rows))

    def column(self, role: Role) -> Iterator[str]:
        """Each row's cell with that role."""
        columns = self.having(role)
        return self.rows.column(columns[0]) if len(columns) == 1 else map(self.cell(role), self.rows)

    @property
    def is_export(self) -> bool:
        return {header.casefold() for header in self.headers} >= SIGNATURE

    @property
    def is_roster(self) -> bool:
        return bool(self.having(Role.PLAYER)) and not self.having(*SIDES, Role.GAME, Role.RESULT)

    @property
    def top(self) -> list[list[str]]:
        return [list(map(excerpt, row)) for row in (self.headers, *self.rows[:4]) if any(row)]

    @property
    def header_key(self) -> str | None:
        text = "\n".join(map(name_key, self.headers)).rstrip()
        return sha256(text.encode(errors="replace")).hexdigest()[:32] if text else None

    @property
    def columns(self) -> list[Column]:
        top = self.rows[:SAMPLE]
        return [
            Column(header, meant.role, excerpt(next((row[at] for row in top if row[at]), "")))
            for at, (header, meant) in enumerate(zip(self.headers, self.meanings, strict=True))
        ]


def find_table(grid: Grid) -> FileTable:
    """The rows below the header, with no roles yet."""
    grid = _without_rulers(grid)
    at = header_row(grid.rows)
    header = () if at is None else grid.rows[at]
    usual = Counter(map(filled, grid.rows[:SAMPLE])).most_common(1)[0][0]
    start = at or 0
    if at is None:
        start = next((n for n, row in enumerate(grid.rows[:TOP]) if filled(row) >= min(usual, 2)), 0)
    # Sorting a sheet can leave games above its header.
    titles = {n for n in range(start) if not is_record(grid.rows[n], max(usual, 3))}
    expected = len(header) or Counter(map(len, grid.rows[start : start + SAMPLE])).most_common(1)[0][0]
    lines = array("i")
    table = FileTable((), lines, Rows(), [], [], Problems())
    for number, (line, row) in enumerate(grid.numbered()):
        if row == header or number in titles:
            continue
        if len(row) > expected and any(row[expected:]):
            cause = Text(
                "This row has more cells than the table has columns. If a name or a number holds the "
                "separator, put it in quotation marks."
            )
            table.problems.append(Problem(line, cause))
            continue
        lines.append(line)
        table.rows.append(row if len(row) == expected else (row + ("",) * expected)[:expected])
    table.headers = with_upper_row(grid.rows[at - 1], header) if at else header or ("",) * expected
    table.meanings = [UNKNOWN] * expected
    if titles:
        table.notes.append(
            Plural(
                "Line {lines} is a title and was left out.",
                "Lines {lines} are titles and were left out.",
                len(titles),
                lines=listed([grid.lines[number] for number in sorted(titles)]),
            )
        )
    return table


def _without_rulers(grid: Grid) -> Grid:
    """The grid without its rows of dashes or the like, unless that is all it has."""
    kept = [not (row[0][:1] in "-=_:+" and _RULER.fullmatch("".join(row))) for row in grid.rows]
    if all(kept) or not any(kept):
        return grid
    return Grid.of(compress(grid.numbered(), kept))
