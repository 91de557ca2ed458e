"""A file's rows and its problems, kept in about as many bytes as their text has."""

import pickle
from array import array
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from operator import itemgetter
from typing import Any, NamedTuple, Self

from bot.formats.values import Problem
from bot.model.packed import Chunk, Packed

Row = tuple[str, ...]
PLAIN_ROWS = 65_536
"""So many rows stay as they are, which is quicker, unless they are wide."""
_PLAIN_WIDTH = 10
_BETWEEN = "\0"


class _Plain(NamedTuple):
    rows: list[Row]

    def field(self, index: int) -> Iterable[str]:
        return map(itemgetter(index), self.rows)

    def values(self) -> list[Row]:
        return self.rows

    def at(self, index: int) -> Row:
        return self.rows[index]


class _Texts(NamedTuple):
    """Rows whose cells are joined column by column. A cell of its own would take fifty bytes more."""

    columns: list[bytes]
    widths: Iterable[int] | None
    """The length of each row, if they differ."""

    def field(self, index: int) -> list[str]:
        return self.columns[index].decode(errors="surrogatepass").split(_BETWEEN)

    def values(self) -> Iterable[Row]:
        rows = zip(*map(self.field, range(len(self.columns))), strict=True)
        return (
            rows
            if self.widths is None
            else (row[:width] for row, width in zip(rows, self.widths, strict=True))
        )

    def at(self, index: int) -> Row:
        return list(self.values())[index]


class _Pickled(NamedTuple):
    data: bytes

    def field(self, index: int) -> Iterable[Any]:
        return map(itemgetter(index), self.values())

    def values(self) -> list[Any]:
        rows: list[Any] = pickle.loads(self.data)
        return rows

    def at(self, index: int) -> Any:
        return self.values()[index]


class Rows(Packed[Row]):
    """Rows of text. Read them in turn, in slices or by column, since a single one is slow to reach."""

    _chunk_size = 256

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        super().__init__(tuple, rows)

    def _chunk_of(self, rows: list[Row]) -> Chunk:
        if len(self) * max(_PLAIN_WIDTH, *map(len, rows)) < PLAIN_ROWS * _PLAIN_WIDTH:
            return _Plain(rows)
        texts = list(map(_BETWEEN.join, zip_longest(*rows, fillvalue="")))
        if not texts or any(text.count(_BETWEEN) >= len(rows) for text in texts):
            return _Pickled(pickle.dumps(rows))
        widths = array("i", map(len, rows))
        columns = [text.encode(errors="surrogatepass") for text in texts]
        return _Texts(columns, None if min(widths) == len(texts) else widths)

    def ending_in(self, endings: tuple[str, ...]) -> Iterator[str]:
        """The cells that end in one of these, each at least once. Rows that have none needn't be unpacked."""
        marks = [(ending + _BETWEEN).encode() for ending in endings]
        for chunk in self._chunks:
            text = _BETWEEN.encode().join([*chunk.columns, b""]) if isinstance(chunk, _Texts) else None
            if text is None or any(mark in text for mark in marks):
                yield from (cell for cell in set[str]().union(*chunk.values()) if cell.endswith(endings))
        yield from (cell for row in self._loose for cell in row if cell.endswith(endings))


class Problems(Packed[Problem]):
    _chunk_size = 256

    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        super().__init__(Problem, problems)

    def _chunk_of(self, rows: list[Problem]) -> Chunk:
        return _Pickled(pickle.dumps(rows))

    def by_line(self) -> Self:
        lines = array("i", self.column("line"))
        return self.in_order(array("i", sorted(range(len(lines)), key=lines.__getitem__)))
