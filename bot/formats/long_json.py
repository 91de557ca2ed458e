"""JSON whose long lists are read a few items at a time. As objects, all of it takes ten times its size."""

import json
import re
from collections.abc import Iterator
from typing import Any

_PIECE = 1 << 17
_SPACE = re.compile(r"[ \t\n\r]*")
_MARK = re.compile(r"[ \t\n\r]*(.?)[ \t\n\r]*")


def _no_constant(name: str) -> None:
    raise ValueError(name)


_DECODER = json.JSONDecoder(parse_constant=_no_constant)


class LongList:
    """A list that stays in the file's bytes, and is read anew each time."""

    def __init__(self, data: bytes, pieces: list[slice]) -> None:
        self._data, self._pieces = data, pieces

    def __iter__(self) -> Iterator[Any]:
        for piece in self._pieces:
            yield from _decoded(b"[" + self._data[piece] + b"]")


def _decoded(data: bytes) -> Any:
    return _DECODER.decode(data.decode("utf-8", "surrogatepass"))


def loads(data: bytes, depth: int) -> Any:
    """As `json.loads`, but a list that lies inside `depth` objects is a `LongList`."""
    encoding = json.detect_encoding(data)
    if encoding != "utf-8":
        data = data.decode(encoding, "surrogatepass").encode("utf-8", "surrogatepass")
    scanner = _Scanner(data)
    value = scanner.value(depth)
    scanner.take("")
    return value


class _Scanner:
    def __init__(self, data: bytes) -> None:
        self._data = data
        # So a character's place is its byte's, and one emoji doesn't make the text four times as large.
        self._text = data.decode("latin-1")
        self._at = 0

    def take(self, *expected: str) -> str:
        found = _MARK.match(self._text, self._at)
        if found is None or found[1] not in expected:
            raise json.JSONDecodeError("Unexpected character or end", self._text, self._at)
        self._at = found.end()
        return found[1]

    def _comes(self, mark: str) -> bool:
        if space := _SPACE.match(self._text, self._at):
            self._at = space.end()
        return self._text.startswith(mark, self._at)

    def _pass_value(self) -> None:
        self._at = _DECODER.raw_decode(self._text, self._at)[1]

    def value(self, depth: int) -> Any:
        if self._comes("{") and depth:
            return self._object(depth)
        if self._comes("[") and not depth:
            return self._list()
        return self._whole()

    def _whole(self) -> Any:
        start = self._at
        self._pass_value()
        return _decoded(self._data[start : self._at])

    def _object(self, depth: int) -> dict[str, Any]:
        members: dict[str, Any] = {}
        self.take("{")
        mark = self.take("}") if self._comes("}") else ","
        while mark == ",":
            if not isinstance(key := self._whole(), str):
                raise json.JSONDecodeError("Expecting a name", self._text, self._at)
            self.take(":")
            members[key] = self.value(depth - 1)
            mark = self.take(",", "}")
        return members

    def _list(self) -> LongList:
        pieces = []
        self.take("[")
        mark = self.take("]") if self._comes("]") else ","
        start = self._at
        while mark == ",":
            self._pass_value()
            end, mark = self._at, self.take(",", "]")
            if mark == "]" or end - start > _PIECE:
                pieces.append(slice(start, end))
                start = self._at
        return LongList(self._data, pieces)
