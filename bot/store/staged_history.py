"""A replay's history on its way into the table."""

import heapq
import marshal
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import IO

from bot.ratings.history import WIDTH, History, Values
from bot.ratings.system import Entry

MOST_BYTES = 44 << 20
"""About this much stays in memory."""
_ENTRY_BYTES = 220
_BLOCK = 256 * WIDTH


class StagedHistory(History):
    """What outgrows the memory is moved to a file without a name, which goes with this object or the process.

    It can be read as often as wanted, and always comes in the order of the table's key.
    """

    def __init__(self, frugal: bool = False) -> None:
        """A frugal one leaves most of the memory to something else."""
        super().__init__()
        self._frugal = frugal
        self._file: IO[bytes] | None = None
        self._runs: list[list[tuple[int, int]]] = []
        """For each move to the file, the offset and size of its blocks."""
        self._moved = 0
        self._latest_moved: dict[int, Entry] = {}

    @property
    def full(self) -> bool:
        # Once the file is needed anyway, holding much saves no time, and freed memory isn't all used again.
        most = MOST_BYTES // 4 if self._runs or self._frugal else MOST_BYTES
        return super().__len__() * _ENTRY_BYTES + self._text_bytes > most

    def move_to_file(self, folder: Path | None) -> None:
        if self._file is None:
            self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        run = []
        for block in _blocks(self._in_memory()):
            # Version 2 doesn't look for objects that recur, which makes it faster.
            run.append((self._file.tell(), self._file.write(marshal.dumps(block, 2))))
        self._file.flush()
        self._runs.append(run)
        self._moved, self._text_bytes = len(self), 0
        self._latest_moved |= super().latest()
        self.by_player.clear()

    def latest(self) -> dict[int, Entry]:
        return self._latest_moved | super().latest()

    def __len__(self) -> int:
        return self._moved + super().__len__()

    def pieces(self) -> Iterator[Values]:
        return heapq.merge(*map(self._in_file, self._runs), self._in_memory(), key=itemgetter(0))

    def _in_memory(self) -> Iterator[Values]:
        for values in super().pieces():
            if len(values) <= _BLOCK:
                yield values
            else:
                yield from (values[at : at + _BLOCK] for at in range(0, len(values), _BLOCK))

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
