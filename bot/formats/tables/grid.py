"""A table as rows of text, whatever file it came from."""

import weakref
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import filterfalse, islice
from operator import itemgetter
from typing import NamedTuple, TypeVar

from bot.formats.compact import Rows
from bot.formats.values import Problem
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.portions import portions

MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_TABLES = 200
TOP = 30
"""The header is among this many filled rows."""
BATCH = 256
"""So many rows are unpacked at a time."""
REMEMBERED = 16_384
"""A memo starts afresh when it has this many keys, since a large file may have a million different ones."""
MANY_NAMES = 200_000
"""A memo of names holds more, because each is slow to check and comes again anywhere in the file."""

Row = tuple[str, ...]
Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """A cache that works out each distinct cell once, errors included.

    Files repeat the same names, days and results all the time.
    """

    def __init__(self, work: Callable[[Key], Value], room: int = REMEMBERED) -> None:
        self._work, self._room = work, room
        self._refused: dict[Key, UserError] = {}

    def __missing__(self, key: Key) -> Value:
        if key not in self._refused:
            if len(self) >= self._room or len(self._refused) >= REMEMBERED:
                self.clear()
                self._refused.clear()
            try:
                self[key] = value = self._work(key)
                return value
            except UserError as error:
                self._refused[key] = _copied(error)
        raise _copied(self._refused[key])


def _copied(error: UserError) -> UserError:
    """The error without the frames that it passed through, which hold the whole table."""
    copy = type(error).__new__(type(error), *error.args)
    vars(copy).update(vars(error))
    return copy


def own_memo(method: Callable[[Key], Value], room: int = REMEMBERED) -> Memo[Key, Value]:
    """A memo for the method's own object to keep. A plain one would form a cycle, and so hold on to the table."""
    weak = weakref.WeakMethod(method)

    def work(key: Key) -> Value:
        alive = weak()
        assert alive is not None
        return alive(key)

    return Memo(work, room)


def distinct(items: Iterable[Key]) -> Iterator[Key]:
    """Each item once, in the order of its first turn. Among very many different items, some come again."""
    rest, seen = iter(items), set[Key]()
    while batch := dict.fromkeys(islice(rest, REMEMBERED)):
        yield from filterfalse(seen.__contains__, batch)
        if len(seen) < MANY_NAMES:
            seen.update(batch)


def counted(items: Iterable[Key]) -> Iterator[tuple[Key, int]]:
    """Each item with how often it occurs. In a long list it may come again, and its counts then add up."""
    rest = iter(items)
    while batch := Counter(islice(rest, 4 * REMEMBERED)):
        yield from batch.items()


class Grid(NamedTuple):
    """The rows that aren't empty, with their line numbers. They may differ in length."""

    lines: Sequence[int]
    rows: Rows

    @classmethod
    def of(cls, numbered: Iterable[tuple[int, Row]]) -> "Grid":
        lines, rows = array("i"), Rows()
        for batch in portions(numbered, BATCH):
            lines.extend(map(itemgetter(0), batch))
            rows.extend(map(itemgetter(1), batch))
        return cls(lines, rows)

    def numbered(self) -> Iterator[tuple[int, Row]]:
        return zip(self.lines, self.rows, strict=True)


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
    return Grid.of(_filled_rows(records, clean, max_rows))


def _filled_rows(
    records: Iterable[tuple[int, Sequence[str]]], clean: Callable[[str], str], max_rows: int
) -> Iterator[tuple[int, Row]]:
    cleaned, count, width = Memo(clean).__getitem__, 0, 0
    for line, record in records:
        if len(record) > width:
            if any(record[MAX_COLUMNS:]):
                raise UserError(
                    "Line {line} has more than {limit} columns. Remove those that aren't needed.",
                    line=line,
                    limit=MAX_COLUMNS,
                )
            record = record[:MAX_COLUMNS]
        row = tuple(map(cleaned, record))
        if not any(row):
            continue
        count += 1
        if len(row) > width:
            width = len(row)
        if count > max_rows + TOP:
            raise too_many_rows(max_rows)
        if count * width > MAX_CELLS:
            raise UserError(
                "The table has more than {limit} cells. Remove the columns that aren't needed.",
                limit=MAX_CELLS,
            )
        yield line, row


def too_many_rows(limit: int) -> UserError:
    return UserError("The file has more than {limit} rows. Leave out the oldest games.", limit=limit)


def too_many_tables() -> UserError:
    return UserError(
        "The file has more than {limit} different tables or lists. Keep only the one with the games.",
        limit=MAX_TABLES,
    )


def picker(columns: Sequence[int]) -> Callable[[Sequence[str]], Row]:
    """A function that takes a row's cells in these columns."""
    if len(columns) > 1:
        return itemgetter(*columns)
    return (lambda row: (row[columns[0]],)) if columns else lambda _: ()


def filled(row: Row) -> int:
    return len(row) - row.count("")


def listed(lines: Sequence[object]) -> list[object]:
    """The first ten items, to name in a note."""
    return [*lines[:10], "…"] if len(lines) > 10 else list(lines)
