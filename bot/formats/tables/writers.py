"""Sheets as CSV and xlsx."""

import codecs
import csv
import io
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import chain, islice

from bot.formats.tables.formulas import guarded
from bot.formats.values import Cell, Sheet
from bot.model.errors import UserError

_PIECE = 2000
_ROWS_IN_MEMORY = 50_000
_XLSX_ROWS = 1_048_576
# Excel has no dates before 1900, and programs disagree about that year's first two months.
_FIRST_DATE = date(1900, 3, 1).toordinal()


def to_csv(sheet: Sheet) -> bytes:
    return b"".join(csv_pieces(sheet))


def csv_pieces(sheet: Sheet) -> Iterator[bytes]:
    # Without the byte order mark, Excel reads the file as Windows text.
    yield codecs.BOM_UTF8
    rows = chain([sheet.columns], sheet.rows)
    while some := list(islice(rows, _PIECE)):
        csv.writer(text := io.StringIO()).writerows(map(_csv_cell, row) for row in some)
        yield text.getvalue().encode()


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return guarded(cell)
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def to_xlsx(sheets: Sequence[Sheet]) -> bytes:
    import xlsxwriter  # type: ignore[import-untyped]

    if any(len(sheet.rows) >= _XLSX_ROWS for sheet in sheets):
        raise UserError("A workbook holds at most {limit} rows a sheet. Export as CSV.", limit=_XLSX_ROWS)
    data = io.BytesIO()
    with _room_for(sheets) as options, xlsxwriter.Workbook(data, options) as book:
        bold, iso = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd"})
        as_text = book.add_format({"num_format": "@"})
        for sheet, title in zip(sheets, _titles(sheets), strict=True):
            worksheet = book.add_worksheet(title)
            worksheet.freeze_panes(1, 0)
            top = sheet.rows[:200]
            for column, header in enumerate(sheet.columns):
                seen = [header, *(row[column] for row in top if column < len(row))]
                worksheet.set_column(column, column, min(40, 2 + max(len(str(cell)) for cell in seen)))
            for number, row in enumerate(chain([sheet.columns], sheet.rows)):
                for column, cell in enumerate(row):
                    if isinstance(cell, date) and cell.toordinal() >= _FIRST_DATE:
                        worksheet.write_datetime(number, column, cell, iso)
                    elif isinstance(cell, int | float):
                        worksheet.write_number(number, column, cell)
                    elif cell:
                        text, style = str(cell), as_text if number else bold
                        if text.startswith("<r>") and text.endswith("</r>"):
                            # xlsxwriter would take this for its own markup and write it unescaped.
                            worksheet.write_rich_string(number, column, text[:1], text[1:2], text[2:], style)
                        else:
                            worksheet.write_string(number, column, text, style)
    return data.getvalue()


@contextmanager
def _room_for(sheets: Sequence[Sheet]) -> Iterator[dict[str, object]]:
    """The options of a workbook. In memory a row takes a kilobyte, so a large one is put together in files."""
    if sum(len(sheet.rows) for sheet in sheets) <= _ROWS_IN_MEMORY:
        yield {"in_memory": True}
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield {"constant_memory": True, "tmpdir": folder}


def _titles(sheets: Sequence[Sheet]) -> list[str]:
    """A title for each sheet.

    Excel wants them all different, at most 31 characters long, and without some signs.
    """
    titles: dict[str, str] = {}
    for number, sheet in enumerate(sheets, 1):
        title = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", sheet.name)[:31].strip("' ")
        while not title or title.lower() in titles:
            title = f"{number} {title}"[:31].strip("' ")
        titles[title.lower()] = title
    return list(titles.values())
