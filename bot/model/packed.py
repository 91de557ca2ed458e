"""Many named tuples in little memory."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, repeat
from operator import is_
from typing import Any, NamedTuple, TypeVar, overload

T = TypeVar("T", bound=tuple[Any, ...])
CHUNK = 2048


class _Same(NamedTuple):
    value: object

    def values(self, count: int) -> Iterable[Any]:
        return repeat(self.value, count)

    def at(self, index: int) -> Any:
        return self.value


class _Each(NamedTuple):
    items: Sequence[Any]

    def values(self, count: int) -> Iterable[Any]:
        return self.items

    def at(self, index: int) -> Any:
        return self.items[index]


class _Pairs(NamedTuple):
    """Such as a game's two sides. Few pairs recur, but their halves do."""

    first: Sequence[Any]
    second: Sequence[Any]

    def values(self, count: int) -> Iterable[Any]:
        return zip(self.first, self.second, strict=True)

    def at(self, index: int) -> Any:
        return self.first[index], self.second[index]


def _column(values: tuple[Any, ...]) -> _Same | _Each | _Pairs:
    if all(map(is_, values, repeat(values[0]))):
        return _Same(values[0])
    kinds = set(map(type, values))
    if kinds == {int} and min(values) >= -(1 << 63) and max(values) < 1 << 63:
        return _Each(array("q", values))
    if kinds == {tuple} and set(map(len, values)) == {2}:
        return _Pairs(*zip(*values, strict=True))
    return _Each(values)


class Packed(Sequence[T]):
    """A list that only grows, and keeps its rows column by column. A game takes about 40 bytes, not 300.

    Whole numbers are stored as such. Any other value is kept by reference, so whoever fills this should give
    the same object for the same side, day or result. A row is built anew each time that it is read.
    """

    def __init__(self, kind: type[T], rows: Iterable[T] = ()) -> None:
        self._kind = kind
        self._chunks: list[list[_Same | _Each | _Pairs]] = []
        self._loose: list[T] = []
        self.extend(rows)

    def append(self, row: T) -> None:
        self._loose.append(row)
        if len(self._loose) == CHUNK:
            self._pack()

    def extend(self, rows: Iterable[T]) -> None:
        rest = iter(rows)
        while True:
            self._loose += islice(rest, CHUNK - len(self._loose))
            if len(self._loose) < CHUNK:
                return
            self._pack()

    def _pack(self) -> None:
        self._chunks.append([_column(values) for values in zip(*self._loose, strict=True)])
        self._loose = []

    def __len__(self) -> int:
        return len(self._chunks) * CHUNK + len(self._loose)

    def __iter__(self) -> Iterator[T]:
        rows = (zip(*[column.values(CHUNK) for column in chunk], strict=True) for chunk in self._chunks)
        return chain(map(partial(tuple.__new__, self._kind), chain.from_iterable(rows)), self._loose)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self[one] for one in range(len(self))[index]]
        number, place = divmod(range(len(self))[index], CHUNK)
        if number == len(self._chunks):
            return self._loose[place]
        return tuple.__new__(self._kind, [column.at(place) for column in self._chunks[number]])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Packed | list | tuple):
            return NotImplemented
        return self is other or (len(self) == len(other) and all(map(tuple.__eq__, self, other)))

    def __repr__(self) -> str:
        return f"Packed({self[:3]!r} of {len(self)})"
