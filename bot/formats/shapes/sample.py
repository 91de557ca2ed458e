"""The top of a table, from which its shape is judged."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from copy import copy
from functools import reduce
from itertools import islice

from bot.formats.shapes.marks import COSTS, LOW_GAMES, figure, in_words, is_word
from bot.formats.tables.cells import is_blank
from bot.formats.tables.dates import looks_like_date, might_be_date
from bot.formats.tables.grid import TOP, Grid, Row, filled
from bot.formats.tables.headers import meaning
from bot.formats.values import Column, ReadOptions, Role
from bot.model.errors import excerpt
from bot.model.player import name_key

ROWS = 240
WIDTH = 120
TOTAL = re.compile(
    r"(?:grand )?totals?:?|sum(?:me)?:?|gesamt\w*:?|average|avg|schnitt|wins|siege|totaal|totale|合計", re.I
)
_RULER = re.compile(r"[-=_:+ ]*")
Body = Iterator[tuple[int, Row]]


class Sample:
    """A table's header and first rows. Without a header, `headers` holds empty strings."""

    def __init__(self, grid: Grid, header: int | None, options: ReadOptions, skipped: int = 0) -> None:
        self._grid = grid
        self._header = () if header is None else grid.rows[header]
        self._start = _first_full(grid.rows) if header is None else header + 1
        self.titles = [cell for row in grid.rows[: header or 0] for cell in row[:WIDTH] if cell]
        """What stands above the header."""
        self.above = grid.rows[header - 1] if header else ()
        """The row right above the header."""
        self._start += skipped
        self.width = max(map(len, [self._header, *grid.rows[self._start : self._start + ROWS]]))
        self.headers = self._padded(self._header)
        self._changes: tuple[Callable[[Body], Body], ...] = ()
        self._take_top()
        told = {name_key(key): role for key, role in options.columns.items()}
        self.chosen = {
            at: role
            for at, text in enumerate(self.headers if told else ())
            if (role := told.get(str(at + 1)) or told.get(name_key(text)))
        }
        """The roles that the user has given."""

    def _take_top(self) -> None:
        top = list(islice(self.body(), ROWS + 1))
        self.whole = len(top) <= ROWS
        self.lines = [line for line, _ in top]
        self.rows = [row for _, row in top]
        self.columns: list[Row] = list(islice(zip(*self.rows, strict=True), WIDTH))

    def changed(self, change: Callable[[Body], Body]) -> "Sample":
        """The same table, with its rows passed through this function."""
        other = copy(self)
        other._changes = (*self._changes, change)
        other._take_top()
        return other

    def _padded(self, row: Row) -> Row:
        return row + ("",) * (self.width - len(row))

    def body(self) -> Body:
        """All rows below the header with their lines, leaving out rulers and repeated headers."""
        return reduce(lambda rows, change: change(rows), self._changes, self._below_header())

    def _below_header(self) -> Body:
        for line, row in islice(zip(self._grid.lines, self._grid.rows, strict=True), self._start, None):
            if row != self._header and not is_ruler(row):
                yield line, self._padded(row)

    def role(self, at: int) -> Role:
        """The role that the user gave a column, or else the one that its header suggests."""
        return self.chosen.get(at) or meaning(self.headers[at]).role

    def says(self, at: int, words: re.Pattern[str]) -> bool:
        """Whether the header, taken apart into words in lower case, has these words."""
        return bool(words.search(in_words(self.headers[at])))

    def having(self, test: Callable[[str], object], share: float = 0.8) -> list[int]:
        """The columns in which this share of the filled cells pass the test, unless the user ignores them."""
        return [
            at
            for at, cells in enumerate(self.columns)
            if self.chosen.get(at) is not Role.IGNORE and passes(cells, test, share)
        ]

    def date_column(self) -> int | None:
        named = [at for at in range(len(self.columns)) if self.role(at) is Role.DATE]
        named = [at for at in named if passes(self.columns[at], might_be_date, 0.5)]
        named.sort(key=lambda at: (at not in self.chosen, meaning(self.headers[at]).rank))
        return next(iter(named or self.having(looks_like_date)), None)

    def names_two_sides(self, beside: Container[int] = ()) -> bool:
        """Whether columns of words, other than these, are headed as the two sides of a game."""
        worded = [at for at in self.having(is_word) if at not in beside]
        roles = {self.role(at) for at in worded if meaning(self.headers[at]).tag != "opponent"}
        ranked = roles >= {Role.WINNER, Role.LOSER} and Role.PLAYER not in roles
        return roles >= {Role.FIRST, Role.SECOND} or ranked

    def may_count_down(self) -> bool:
        """Whether the table mentions strokes, penalties or a game such as golf, in which the lowest score wins."""
        said = in_words(*self.titles, *self.headers[:WIDTH])
        return bool(COSTS.search(said) or LOW_GAMES.search(said))

    def described(self, roles: Mapping[int, Role]) -> list[Column]:
        return [
            Column(header, roles.get(at, Role.IGNORE), excerpt(next((r[at] for r in self.rows if r[at]), "")))
            for at, header in enumerate(self.headers)
        ]


def is_ruler(row: Row) -> bool:
    return all(map(_RULER.fullmatch, row))


def is_total(row: Row) -> bool:
    return any(map(TOTAL.fullmatch, row[:3]))


def passes(cells: Sequence[str], test: Callable[[str], object], share: float) -> bool:
    """Whether this share of the cells that aren't blank pass the test. It stops as soon as they can't."""
    counts = Counter(cells)
    total = len(cells) - counts.pop("", 0)
    failed = blank = 0
    for cell, count in counts.items():
        if is_blank(cell):
            blank += count
        elif not test(cell):
            failed += count
            if failed > (1 - share) * total:
                return False
    return total > blank and failed <= (1 - share) * (total - blank)


def find_header(rows: Sequence[Row]) -> int | None:
    """The first row that is nearly as full as any, if it holds words that don't come again in their columns."""
    at = _first_full(rows)
    row, below = rows[at][:WIDTH], [other for other in rows[at + 1 : at + TOP] if other != rows[at]]
    if any(figure(cell) is not None or looks_like_date(cell) for cell in row):
        return None
    recurs = any(is_word(a) and a == b for other in below for a, b in zip(row, other, strict=False))
    return None if recurs else at


def _first_full(rows: Sequence[Row]) -> int:
    counts = [filled(row) for row in rows[:TOP]]
    fullest = max(counts)
    return next(
        at for at, count in enumerate(counts) if 10 * count >= 7 * fullest or count == fullest - 1 > 1
    )
