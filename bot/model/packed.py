"""Many named tuples in little memory."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import chain, islice
from operator import attrgetter, eq, itemgetter, le
from typing import Any, Protocol, Self, TypeVar

from bot.model.indexed import Indexed
from bot.model.packed_columns import Fields

T = TypeVar("T", bound=tuple[Any, ...])
CHUNK = 2048
_SORTED_AT_ONCE = 32_768


class Chunk(Protocol):
    """Some rows of a packed list."""

    def values(self) -> Iterable[Any]: ...

    def at(self, index: int) -> Any: ...

    def field(self, index: int) -> Iterable[Any]: ...


class Packed(Indexed[T]):
    """A list that only grows, and keeps its rows column by column. A game takes about 40 bytes, not 300.

    Numbers are stored as such. Tuples that seldom recur are taken apart, and such texts are joined. Any other
    value is kept by reference, so whoever fills this should give the same object for the same side or day.
    A row is built anew each time that it is read.
    """

    _chunk_size = CHUNK

    def __init__(self, kind: type[T], rows: Iterable[T] = ()) -> None:
        self._kind = kind
        self._chunks: list[Chunk] = []
        self._loose: list[T] = []
        self.extend(rows)

    def append(self, row: T) -> None:
        self._loose.append(row)
        if len(self._loose) == self._chunk_size:
            self._pack()

    def extend(self, rows: Iterable[T]) -> None:
        rest = iter(rows)
        while True:
            self._loose += islice(rest, self._chunk_size - len(self._loose))
            if len(self._loose) < self._chunk_size:
                return
            self._pack()

    def _pack(self) -> None:
        self._chunks.append(self._chunk_of(self._loose))
        self._loose = []

    def _chunk_of(self, rows: list[T]) -> Chunk:
        return Fields.of(self._kind, rows)

    def _emptied(self) -> Self:
        other = copy(self)
        other._chunks, other._loose = [], []
        return other

    def column(self, field: int | str) -> Iterator[Any]:
        """One field of every row, by its number or its name. This is much quicker than building the rows."""
        at = field if isinstance(field, int) else self._kind._fields.index(field)  # type: ignore[attr-defined]
        packed = chain.from_iterable(chunk.field(at) for chunk in self._chunks)
        return chain(packed, map(itemgetter(at), self._loose))

    def in_order(self, order: Sequence[int]) -> Self:
        """The rows in another order, which lists each index once. Only a few are unpacked at a time."""
        if all(map(le, order, islice(order, 1, None))):
            return self
        places = array("i", [0]) * len(self)
        for place, index in enumerate(order):
            places[index] = place
        parts = [self._emptied() for _ in range(0, len(self), _SORTED_AT_ONCE)]
        for place, row in zip(places, self, strict=True):
            parts[place // _SORTED_AT_ONCE].append(row)
        ordered = self._emptied()
        for start in range(0, len(self), _SORTED_AT_ONCE):
            wanted = order[start : start + _SORTED_AT_ONCE]
            rows = dict(zip(sorted(wanted), parts.pop(0), strict=True))
            ordered.extend(map(rows.__getitem__, wanted))
        return ordered

    def __len__(self) -> int:
        return len(self._chunks) * self._chunk_size + len(self._loose)

    def __iter__(self) -> Iterator[T]:
        return self._from_chunk(0)

    def _from_chunk(self, number: int) -> Iterator[T]:
        chunks = map(self._chunks.__getitem__, range(number, len(self._chunks)))
        return chain(chain.from_iterable(chunk.values() for chunk in chunks), self._loose)

    def _at(self, place: int) -> T:
        number, place = divmod(place, self._chunk_size)
        row: T = self._loose[place] if number == len(self._chunks) else self._chunks[number].at(place)
        return row

    def _span(self, places: range) -> list[T]:
        if places.step != 1:
            return super()._span(places)
        number, place = divmod(places.start, self._chunk_size)
        return list(islice(self._from_chunk(number), place, place + len(places)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Packed | list | tuple):
            return NotImplemented
        return self is other or (len(self) == len(other) and all(map(eq, self, other)))

    def __repr__(self) -> str:
        return f"Packed({self[:3]!r} of {len(self)})"


def field_of(rows: Iterable[tuple[Any, ...]], name: str) -> Iterator[Any]:
    """One field of named tuples, whether they are packed or not."""
    return rows.column(name) if isinstance(rows, Packed) else map(attrgetter(name), rows)
