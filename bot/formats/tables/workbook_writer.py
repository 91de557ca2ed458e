"""Sheets as xlsx. No file is ever made, since a killed process would leave it behind with the club's names."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from datetime import date
from html import escape
from itertools import chain, islice
from typing import NamedTuple, TypeGuard

from bot.formats.values import Cell, Sheet
from bot.model.errors import UserError

_ROWS_IN_MEMORY = 50_000
"""xlsxwriter takes a kilobyte a row, or else named files. So a larger workbook's rows are streamed into the zip."""
_MOST_ROWS = 1_048_576
_LONGEST_TEXT = 32_767
# Excel has no dates before 1900, and programs disagree about that year's first two months.
_FIRST_DATE = date(1900, 3, 1)
_DAY_ZERO = date(1899, 12, 30)
# Excel spells what XML can't hold as _xHHHH_, and so too the underscore of a text that looks like that.
_SPELLED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _Styles(NamedTuple):
    """Their numbers in the workbook."""

    day: int
    text: int


def to_xlsx(sheets: Sequence[Sheet]) -> bytes:
    if any(len(sheet.rows) >= _MOST_ROWS for sheet in sheets):
        raise UserError("A workbook holds at most {limit} rows a sheet. Export as CSV.", limit=_MOST_ROWS)
    large = sum(len(sheet.rows) for sheet in sheets) > _ROWS_IN_MEMORY
    data, styles = _workbook(sheets, with_rows=not large)
    return _filled(data, sheets, styles) if large else data


def _is_day(cell: Cell) -> TypeGuard[date]:
    return isinstance(cell, date) and cell.toordinal() >= _FIRST_DATE.toordinal()


def _workbook(sheets: Sequence[Sheet], with_rows: bool) -> tuple[bytes, _Styles]:
    import xlsxwriter  # type: ignore[import-untyped]

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        bold, iso = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd"})
        as_text = book.add_format({"num_format": "@"})
        # Asking for a style's number also keeps it in a workbook where no cell has it yet.
        styles = _Styles(iso._get_xf_index(), as_text._get_xf_index())
        for sheet, title in zip(sheets, _titles(sheets), strict=True):
            worksheet = book.add_worksheet(title)
            worksheet.freeze_panes(1, 0)
            top = sheet.rows[:200]
            for column, header in enumerate(sheet.columns):
                seen = [header, *(row[column] for row in top if column < len(row))]
                worksheet.set_column(column, column, min(40, 2 + max(len(str(cell)) for cell in seen)))
            for number, row in enumerate(chain([sheet.columns], sheet.rows if with_rows else ())):
                for column, cell in enumerate(row):
                    if _is_day(cell):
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
    return data.getvalue(), styles


def _filled(headers: bytes, sheets: Sequence[Sheet], styles: _Styles) -> bytes:
    """A copy of a workbook that has only its headers, with the rows below them."""
    from xlsxwriter.utility import xl_col_to_name  # type: ignore[import-untyped]

    parts = {f"xl/worksheets/sheet{number}.xml": sheet for number, sheet in enumerate(sheets, 1)}
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(headers)) as old, zipfile.ZipFile(data, "w") as new:
        for part in old.infolist():
            xml = old.read(part)
            if (sheet := parts.get(part.filename)) is None:
                new.writestr(part, xml)
                continue
            letters = [xl_col_to_name(column) for column in range(len(sheet.columns))]
            extent = f'<dimension ref="A1:{letters[-1]}{len(sheet.rows) + 1}"/>'.encode()
            head, tail = re.sub(rb"<dimension [^>]*>", extent, xml).split(b"</sheetData>")
            with new.open(part, "w") as out:
                out.write(head)
                rows = _rows(sheet, letters, styles)
                while some := "".join(islice(rows, 1000)):
                    out.write(some.encode())
                out.write(b"</sheetData>" + tail)
    return data.getvalue()


def _rows(sheet: Sheet, letters: Sequence[str], styles: _Styles) -> Iterator[str]:
    for number, row in enumerate(sheet.rows, 2):
        cells = (_cell(f"{letters[column]}{number}", cell, styles) for column, cell in enumerate(row))
        yield f'<row r="{number}">{"".join(cells)}</row>'


def _cell(place: str, cell: Cell, styles: _Styles) -> str:
    if _is_day(cell):
        return f'<c r="{place}" s="{styles.day}"><v>{cell.toordinal() - _DAY_ZERO.toordinal()}</v></c>'
    if isinstance(cell, int | float):
        return f'<c r="{place}"><v>{cell:.16G}</v></c>'
    if not cell:
        return ""
    text = escape(_SPELLED.sub(lambda found: f"_x{ord(found[0]):04X}_", str(cell)[:_LONGEST_TEXT]))
    return f'<c r="{place}" s="{styles.text}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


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
