"""A replay's history on its way into the table."""

import heapq
import marshal
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import IO, Any

from bot.ratings.system import Entry, State

FIELDS = ("player", "position", "before", *State._fields)
WIDTH = len(FIELDS)
MOST_BYTES = 36 << 20
"""About this much stays in memory."""
_ROW_BYTES = 170
_BLOCK = 1024 * WIDTH

Values = list[Any]
"""The fields of some entries, one after another."""


class StagedHistory:
    """Takes entries in the order of play, and gives them by player, as often as asked.

    That is the order of the table's key, in which rows go in three times as fast. What outgrows the memory is
    moved to a file without a name, which disappears with this object or with the process.
    """

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._by_player: dict[int, Values] = defaultdict(list)
        self._rows = self._bytes = 0
        self._file: IO[bytes] | None = None
        self._runs: list[list[tuple[int, int]]] = []
        """For each move to the file, the offset and size of its blocks."""
        self.add(entries)

    def add(self, entries: Iterable[Entry]) -> None:
        by_player, rows, text = self._by_player, 0, 0
        for player, at, before, state in entries:
            values = by_player[player]
            values += (player, at, before)
            values += state
            rows += 1
            if state.extra:
                text += 50 + len(state.extra)
        self._rows += rows
        self._bytes += rows * _ROW_BYTES + text

    @property
    def full(self) -> bool:
        return self._bytes > MOST_BYTES

    def move_to_file(self, folder: Path) -> None:
        if self._file is None:
            self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        run = []
        for block in _blocks(self._in_memory()):
            # Version 2 doesn't look for objects that recur, which makes it faster.
            run.append((self._file.tell(), self._file.write(marshal.dumps(block, 2))))
        self._file.flush()
        self._runs.append(run)
        self._by_player.clear()
        self._bytes = 0

    def __len__(self) -> int:
        return self._rows

    def __iter__(self) -> Iterator[Entry]:
        for values in self.pieces():
            for at in range(0, len(values), WIDTH):
                yield Entry(
                    values[at], values[at + 1], values[at + 2], State._make(values[at + 3 : at + WIDTH])
                )

    def pieces(self) -> Iterator[Values]:
        """Every entry, a few of one player at a time."""
        return heapq.merge(*map(self._in_file, self._runs), self._in_memory(), key=itemgetter(0))

    def _in_memory(self) -> Iterator[Values]:
        for player in sorted(self._by_player):
            values = self._by_player[player]
            for at in range(0, len(values), _BLOCK):
                yield values[at : at + _BLOCK]

    def _in_file(self, run: list[tuple[int, int]]) -> Iterator[Values]:
        assert self._file is not None
        for offset, size in run:
            self._file.seek(offset)
            yield from marshal.loads(self._file.read(size))


def _blocks(pieces: Iterable[Values]) -> Iterator[list[Values]]:
    block, size = [], 0
    for piece in pieces:
        block.append(piece)
        size += len(piece)
        if size >= _BLOCK:
            yield block
            block, size = [], 0
    yield block
