"""Finds the table in a grid: its header and its rows, without the titles above them."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import compress, islice, repeat, zip_longest
from operator import itemgetter

from bot.formats.compact import Problems, Rows
from bot.formats.tables.content import is_number, mostly
from bot.formats.tables.export import SIGNATURE
from bot.formats.tables.grid import BATCH, TOP, Grid, Row, distinct, filled, listed
from bot.formats.tables.headers import UNKNOWN, Meaning, meaning
from bot.formats.tables.judging.header import SAMPLE, header_row, is_record, with_upper_row
from bot.formats.values import Column, Problem, Role
from bot.locales import Plural, Text
from bot.model.errors import excerpt
from bot.model.player import name_key

_RULING = "-=_:+"
_RULER = re.compile(f"[{_RULING} ]{{3,}}")
_TOO_WIDE = Text(
    "This row has more cells than the table has columns. If a name or a number holds the "
    "separator, put it in quotation marks."
)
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
        if len(columns) > 1:
            return map(self.cell(role), self.rows)
        return self.rows.column(columns[0]) if columns else repeat("", len(self.rows))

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
    grid = _without_subheaders(_without_rulers(grid))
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
    for first in range(0, len(grid.rows), BATCH):
        own, rows = grid.lines[first : first + BATCH], grid.rows[first : first + BATCH]
        if first < start or header in rows or set(map(len, rows)) != {expected}:
            body = [
                pair
                for n, pair in enumerate(zip(own, rows, strict=True), first)
                if n not in titles and pair[1] != header
            ]
            table.problems.extend(Problem(line, _TOO_WIDE) for line, row in body if any(row[expected:]))
            own = [line for line, row in body if not any(row[expected:])]
            rows = [(row + ("",) * expected)[:expected] for _, row in body if not any(row[expected:])]
        lines.extend(own)
        table.rows.extend(rows)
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
    if not any(cell[:1] in _RULING for cell in distinct(grid.rows.column(0))):
        return grid
    kept = [not (row[0][:1] in _RULING and _RULER.fullmatch("".join(row))) for row in grid.rows]
    if all(kept) or not any(kept):
        return grid
    return Grid.of(compress(grid.numbered(), kept))


def _without_subheaders(grid: Grid) -> Grid:
    """The grid without rows that head a team match's boards, with “Elo” over the ratings and the teams as players."""
    top = grid.rows[:SAMPLE]
    words = {
        (at, cell)
        for at, cells in enumerate(islice(zip_longest(*top, fillvalue=""), SAMPLE))
        for cell in set(cells)
        if cells.count(cell) > 1 and meaning(cell).role is Role.RATING and mostly(cells, is_number)
    }

    def heads(row: Row) -> bool:
        return sum(at < len(row) and row[at] == cell for at, cell in words) > 1

    # A header that comes again differs at most in its round or its date, and not in the two sides.
    found = set(filter(heads, top))
    changing = sum(len(set(cells)) > 1 for cells in zip(*found, strict=False))
    if changing < 2 or all(any(meaning(cell).role in SIDES for cell in row) for row in found):
        return grid
    return Grid.of(pair for pair in grid.numbered() if not heads(pair[1]))
