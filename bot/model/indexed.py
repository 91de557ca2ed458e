"""The base of sequences that make each item when it is asked for."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar, overload

T = TypeVar("T")


class Indexed(Sequence[T]):
    @abstractmethod
    def _at(self, place: int) -> T:
        """`place` counts from 0, and is in range."""

    def _span(self, places: range) -> list[T]:
        return list(map(self._at, places))

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        places = range(len(self))[index]
        return self._span(places) if isinstance(places, range) else self._at(places)
