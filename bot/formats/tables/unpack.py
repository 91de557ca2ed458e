"""A program that turns the workbook on its input into rows of text, as compressed JSON Lines.

calamine lays out a sheet's whole grid at once, gigabytes for two far-apart cells, and aborts when
memory runs out. So it runs in a process of its own, which imports nothing of ours.
"""

import gzip
import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import islice
from typing import Any, NamedTuple, TextIO

UNREADABLE, LOCKED, TOO_LARGE = 10, 11, 12
_ROWS_A_LINE = 100


class Limits(NamedTuple):
    memory: int
    unpacked: int
    cells: int


LARGEST = Limits(1024 << 20, 200 << 20, 5_000_000)
UPLOAD = Limits(220 << 20, 100 << 20, 2_000_000)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Fifteen digits are what a spreadsheet shows.
        return f"{cell:.15g}"
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(cell)[:1000]


def _rows(sheet: Any) -> Iterator[list[str]]:
    """The sheet's rows, from its first row and column on."""
    # A date that is merged down the games of one evening belongs to each of them.
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right <= sheet.end[1]:
            merged.setdefault(top, []).append((left, bottom))
    hanging: dict[int, tuple[int, str]] = {}
    for number, cells in enumerate(sheet.iter_rows()):
        row = [""] * (sheet.end[1] + 1 - len(cells)) + list(map(_text, cells))
        for left, (bottom, text) in hanging.items():
            if number <= bottom:
                row[left] = text
        hanging |= {left: (bottom, row[left]) for left, bottom in merged.get(number, ())}
        yield row


def _unpack(limits: Limits, output: TextIO) -> int:
    """Write each sheet's name as an object, and then its rows as lists of lists."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    except PasswordError:
        return LOCKED
    cells = written = 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if cells > limits.cells:
            return TOO_LARGE
        print(
            json.dumps({"name": about.name, "visible": about.visible == SheetVisibleEnum.Visible}),
            file=output,
        )
        rows = _rows(sheet)
        while batch := list(islice(rows, _ROWS_A_LINE)):
            written += output.write(json.dumps(batch) + "\n")
            if written > limits.unpacked:
                return TOO_LARGE
    return 0


def _main() -> int:
    limits = Limits(*map(int, sys.argv[1:]))
    with suppress(ImportError, ValueError, OSError):  # Not every system has these limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (limits.memory, limits.memory))
    try:
        with gzip.open(sys.stdout.buffer, "wt", compresslevel=1, encoding="ascii") as output:
            return _unpack(limits, output)
    except MemoryError:
        return TOO_LARGE
    except ImportError:
        raise
    except BaseException as error:  # A panic in Rust is no `Exception`.
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE


if __name__ == "__main__":
    sys.exit(_main())
