"""Sheets as CSV."""

import codecs
import csv
import io
from collections.abc import Iterator
from itertools import chain

from bot.formats.tables.formulas import guarded
from bot.formats.values import Cell, Sheet
from bot.model.portions import portions

_PIECE = 2000


def to_csv(sheet: Sheet) -> bytes:
    return b"".join(csv_pieces(sheet))


def csv_pieces(sheet: Sheet) -> Iterator[bytes]:
    # Without the byte order mark, Excel reads the file as Windows text.
    yield codecs.BOM_UTF8
    for some in portions(chain([sheet.columns], sheet.rows), _PIECE):
        csv.writer(text := io.StringIO()).writerows(map(_csv_cell, row) for row in some)
        yield text.getvalue().encode()


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return guarded(cell)
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
