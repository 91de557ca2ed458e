"""A program that turns the workbook on its input into JSON rows of text.

calamine lays out a sheet's whole grid at once, gigabytes for two far-apart cells, and aborts when
memory runs out. So it runs in a process of its own, which imports nothing of ours.
"""

import io
import json
import sys
from contextlib import suppress
from datetime import timedelta

MAX_MEMORY = 1024 * 2**20
MAX_UNPACKED = 200 * 2**20
MAX_GRID = 5_000_000
UNREADABLE, LOCKED, TOO_LARGE = 10, 11, 12


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Fifteen digits are what a spreadsheet shows.
        return f"{cell:.15g}"
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(cell)[:1000]


def _unpack(data: bytes) -> int:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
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
        if cells > MAX_GRID:
            return TOO_LARGE
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        # A date that is merged down the games of one evening belongs to each of them.
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
            if left == right and left < len(rows[0]):
                for row in rows[top + 1 : bottom + 1]:
                    row[left] = rows[top][left]
        line = json.dumps([about.name, about.visible == SheetVisibleEnum.Visible, rows])
        written += len(line)
        if written > MAX_UNPACKED:
            return TOO_LARGE
        print(line)
    return 0


def _main() -> int:
    with suppress(ImportError, ValueError, OSError):  # Not every system has these limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        return _unpack(sys.stdin.buffer.read())
    except MemoryError:
        return TOO_LARGE
    except ImportError:
        raise
    except BaseException as error:  # A panic in Rust is no `Exception`.
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE


if __name__ == "__main__":
    sys.exit(_main())
