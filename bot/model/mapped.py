"""A list that is worked out from another as it is read."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, overload

S = TypeVar("S")
T = TypeVar("T")


class Mapped(Sequence[T]):
    """It takes no memory of its own. An item is made anew each time that it is read."""

    def __init__(self, make: Callable[[S], T], source: Sequence[S]) -> None:
        self._make: Callable[[Any], T] = make
        self._source: Sequence[Any] = source

    def __len__(self) -> int:
        return len(self._source)

    def __iter__(self) -> Iterator[T]:
        return map(self._make, self._source)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return list(map(self._make, self._source[index]))
        return self._make(self._source[index])
