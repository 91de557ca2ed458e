"""The ways in which a packed list keeps one field of some rows."""

from array import array
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, compress, islice, repeat
from operator import is_, is_not
from types import NoneType
from typing import Any, NamedTuple, Protocol

_BETWEEN = "\0"


class Column(Protocol):
    def values(self) -> Iterable[Any]: ...

    def at(self, index: int) -> Any: ...


class _Same(NamedTuple):
    value: object
    length: int

    def values(self) -> Iterable[Any]:
        return repeat(self.value, self.length)

    def at(self, index: int) -> Any:
        return self.value


class _Each(NamedTuple):
    items: Sequence[Any]

    def values(self) -> Iterable[Any]:
        return self.items

    def at(self, index: int) -> Any:
        return self.items[index]


class _Joined(NamedTuple):
    """Texts that don't recur, such as ids. Each would take fifty bytes more as an object of its own."""

    text: str

    def values(self) -> Iterable[Any]:
        return self.text.split(_BETWEEN)

    def at(self, index: int) -> Any:
        return self.text.split(_BETWEEN, index + 1)[index]


class Fields(NamedTuple):
    """Tuples of one kind and length, such as games or their two sides. Few recur, but their parts do."""

    kind: type[tuple[Any, ...]]
    columns: list[Column]

    @classmethod
    def of(cls, kind: type[tuple[Any, ...]], rows: Sequence[tuple[Any, ...]]) -> "Fields":
        return cls(kind, [_column(values) for values in zip(*rows, strict=True)])

    def values(self) -> Iterable[Any]:
        rows = zip(*[column.values() for column in self.columns], strict=True)
        return rows if self.kind is tuple else map(partial(tuple.__new__, self.kind), rows)

    def at(self, index: int) -> Any:
        return tuple.__new__(self.kind, [column.at(index) for column in self.columns])

    def field(self, index: int) -> Iterable[Any]:
        return self.columns[index].values()


class _Uneven(NamedTuple):
    """Tuples of different lengths, such as the sides of games with three or four players."""

    lengths: bytes
    parts: Column

    def values(self) -> Iterable[Any]:
        return map(tuple, map(islice, repeat(iter(self.parts.values())), self.lengths))

    def at(self, index: int) -> Any:
        start = sum(self.lengths[:index])
        return tuple(map(self.parts.at, range(start, start + self.lengths[index])))


class _Optional(NamedTuple):
    """Values with None among them."""

    present: bytes
    rest: Column

    def values(self) -> Iterable[Any]:
        return map(next, map((repeat(None), iter(self.rest.values())).__getitem__, self.present))

    def at(self, index: int) -> Any:
        return self.rest.at(self.present.count(1, 0, index)) if self.present[index] else None


def _column(values: tuple[Any, ...]) -> Column:
    if all(map(is_, values, repeat(values[0]))):
        return _Same(values[0], len(values))
    kinds = set(map(type, values))
    kind: type[Any] = next(iter(kinds - {NoneType}))
    if len(kinds - {NoneType}) > 1 or not (kind in (int, float, str) or issubclass(kind, tuple)):
        return _Each(values)
    if NoneType in kinds:
        present = bytes(map(is_not, values, repeat(None)))
        return _Optional(present, _column(tuple(compress(values, present))))
    if kind is str:
        return _texts(values)
    return _tuples(kind, values) if issubclass(kind, tuple) else _numbers(values)


def _recur(values: tuple[Any, ...], times: float) -> bool:
    return times * len(set(map(id, values))) <= len(values)


def _texts(values: tuple[str, ...]) -> Column:
    if _recur(values, 1.05):
        return _Each(values)
    text = _BETWEEN.join(values)
    return _Joined(text) if text.count(_BETWEEN) < len(values) else _Each(values)


def _numbers(values: tuple[Any, ...]) -> Column:
    for code in "bhiq" if isinstance(values[0], int) else "d":
        try:
            return _Each(array(code, values))
        except OverflowError:
            continue
    return _Each(values)


def _tuples(kind: type[tuple[Any, ...]], values: tuple[Any, ...]) -> Column:
    lengths = set(map(len, values))
    # A side of one player comes again in other chunks too, but a pairing or a score seldom does.
    if not 0 < max(lengths) < 256 or _recur(values, 1.05 if max(lengths) == 1 else 16):
        return _Each(values)
    if len(lengths) == 1:
        return Fields.of(kind, values)
    if kind is not tuple:
        return _Each(values)
    return _Uneven(bytes(map(len, values)), _column(tuple(chain.from_iterable(values))))
