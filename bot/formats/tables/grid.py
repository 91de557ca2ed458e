"""A table as rows of text, whatever file it came from."""

import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from bot.formats.values import Problem
from bot.locales import Text
from bot.model.errors import UserError

MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_TABLES = 200
TOP = 30
"""The header is among this many filled rows."""

Row = tuple[str, ...]
Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """A cache that works out each distinct cell once, errors included.

    Files repeat the same names, days and results all the time.
    """

    def __init__(self, work: Callable[[Key], Value]) -> None:
        self._work = work
        self._refused: dict[Key, UserError] = {}

    def __missing__(self, key: Key) -> Value:
        if key not in self._refused:
            try:
                self[key] = value = self._work(key)
                return value
            except UserError as error:
                self._refused[key] = error
        raise self._refused[key].with_traceback(None)


def own_memo(method: Callable[[Key], Value]) -> Memo[Key, Value]:
    """A memo for the method's own object to keep. A plain one would form a cycle, which only a long collection frees."""
    weak = weakref.WeakMethod(method)

    def work(key: Key) -> Value:
        alive = weak()
        assert alive is not None
        return alive(key)

    return Memo(work)


class Grid(NamedTuple):
    """The rows that aren't empty, with their line numbers. They may differ in length."""

    lines: list[int]
    rows: list[Row]


class Table(NamedTuple):
    """One of a file's tables: a sheet, a list of records or a table on a page."""

    name: str
    grid: Grid
    notes: Sequence[Text] = ()
    problems: Sequence[Problem] = ()
    unplayed: Sequence[int] = ()
    visible: bool = True
    made: bool = False
    """True if the file has no columns, and its games were put into ours."""


def gather(records: Iterable[tuple[int, Sequence[str]]], clean: Callable[[str], str], max_rows: int) -> Grid:
    grid, shared, width = Grid([], []), Memo(clean).__getitem__, 0
    for line, record in records:
        if any(record[MAX_COLUMNS:]):
            raise UserError(
                "Line {line} has more than {limit} columns. Remove those that aren't needed.",
                line=line,
                limit=MAX_COLUMNS,
            )
        row = tuple(map(shared, record[:MAX_COLUMNS]))
        if not any(row):
            continue
        grid.lines.append(line)
        grid.rows.append(row)
        width = max(width, len(row))
        if len(grid.rows) > max_rows + TOP:
            raise too_many_rows(max_rows)
        if len(grid.rows) * width > MAX_CELLS:
            raise UserError(
                "The table has more than {limit} cells. Remove the columns that aren't needed.",
                limit=MAX_CELLS,
            )
    return grid


def too_many_rows(limit: int) -> UserError:
    return UserError("The file has more than {limit} rows. Split it into smaller files.", limit=limit)


def too_many_tables() -> UserError:
    return UserError(
        "The file has more than {limit} different tables or lists. Keep only the one with the games.",
        limit=MAX_TABLES,
    )


def filled(row: Row) -> int:
    return len(row) - row.count("")


def listed(lines: Sequence[object]) -> list[object]:
    """The first ten items, to name in a note."""
    return [*lines[:10], "…"] if len(lines) > 10 else list(lines)
