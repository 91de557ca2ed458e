"""A sheet's paragraphs, tables and charts as flowables, which ReportLab wraps and breaks into pages."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING, Any

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import CondPageBreak, Flowable, Image, LongTable, Paragraph, Spacer

from bot.charts.canvas import DPI, GRID, INK
from bot.charts.pdf.fonts import BOLD, REGULAR, Run, runs, width_of, write
from bot.locales import render

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SMALL_SIZE, TEXT_SIZE, _HEADING_SIZE, _TITLE_SIZE = 8.0, 10.0, 11.0, 16.0
_LINE_SPACING = 1.45
_ROW_HEIGHT, _DENSE_ROW_HEIGHT = 14.5, 12.2
_CELL_PADDING = 5.0
_GAP = 10.0
_IMAGE_HEIGHT = 700.0
_STRIPE = "#f3f3f3"
_ALIGNMENTS = {"<": "LEFT", "^": "CENTER", ">": "RIGHT"}


def _one_line(value: object) -> str:
    return "" if value is None else " ".join(render(value).split())


def paragraph(text: object, bold: bool = False, size: float = TEXT_SIZE) -> Flowable:
    font = BOLD if bold else REGULAR
    style = ParagraphStyle(
        "text", fontName=font.fontName, fontSize=size, leading=size * _LINE_SPACING, textColor=HexColor(INK)
    )
    # A Paragraph reads markup such as <img src=…>, so a user's text must be escaped.
    parts = [
        f'<font name="{run.font.fontName}">{escape(run.text, quote=False)}</font>'
        for run in runs(_one_line(text), font)
    ]
    return Paragraph("".join(parts), style)


def title(text: object) -> Flowable:
    return paragraph(text, True, _TITLE_SIZE)


def gap(narrow: bool) -> Flowable:
    return Spacer(0, _GAP / 4 if narrow else _GAP)


def _heading(text: object, width: float, room_below: float) -> Iterator[Flowable]:
    """A heading, which starts a new page unless `room_below` is left under it.

    ReportLab's `keepWithNext` would move all of a long table to the next page.
    """
    heading = paragraph(text, True, _HEADING_SIZE)
    yield CondPageBreak(heading.wrap(width, 0)[1] + room_below)
    yield heading


def _text_width(text: str, font: TTFont) -> float:
    return width_of(runs(text, font), TEXT_SIZE)


class _MixedCell(Flowable):
    """A cell in several fonts. It sits where ReportLab would put a string."""

    def __init__(self, line: list[Run]) -> None:
        super().__init__()
        self._line = line
        self.width, self.height = width_of(line, TEXT_SIZE), 1.2 * TEXT_SIZE

    def draw(self) -> None:
        self.canv.translate(0, self.height - TEXT_SIZE)
        self.canv.setFillColor(INK)
        write(self.canv, self._line, TEXT_SIZE)


def cut_to(text: str, font: TTFont, room: float) -> list[Run]:
    """The text at the usual size, cut off with … if it is too wide."""
    if _text_width(text, font) > room:
        length = bisect_right(range(1, len(text)), room, key=lambda end: _text_width(text[:end] + "…", font))
        text = text[:length].rstrip() + "…"
    return runs(text, font)


def _cell(text: str, font: TTFont, column_width: float) -> str | Flowable:
    """ReportLab reads no markup in a cell that is a string."""
    line = cut_to(text, font, column_width - 2 * _CELL_PADDING + 0.01)
    return "".join(run.text for run in line) if all(run.font is font for run in line) else _MixedCell(line)


def _column_widths(wanted: list[float], room: float) -> list[float]:
    """Spare room is spread evenly. If there is too little, only the widest columns get narrower."""
    if sum(wanted) <= room:
        return [width + (room - sum(wanted)) / len(wanted) for width in wanted]
    widest = 0.0
    for done, width in enumerate(sorted(wanted)):
        widest = room / (len(wanted) - done)
        if width > widest:
            break
        room -= width
    return [min(width, widest) for width in wanted]


def table(
    heading: object,
    columns: Sequence[object],
    rows: Sequence[Sequence[object]],
    align: str,
    width: float,
    dense: bool = False,
) -> Iterator[Flowable]:
    """A striped table as wide as `width`, whose header is repeated on each page."""
    lines = [[_one_line(cell) for cell in row] for row in (columns, *rows)]
    fonts = [BOLD, *[REGULAR] * len(rows)]
    wanted = [2 * _CELL_PADDING + max(map(_text_width, cells, fonts)) for cells in zip(*lines, strict=True)]
    if dense:
        wanted[wanted.index(max(wanted))] += max(0, width - sum(wanted))
    widths = _column_widths(wanted, width)
    cells = [
        [_cell(text, font, column_width) for text, column_width in zip(line, widths, strict=True)]
        for line, font in zip(lines, fonts, strict=True)
    ]
    everywhere, header, body = ((0, 0), (-1, -1)), ((0, 0), (-1, 0)), ((0, 1), (-1, -1))
    style: list[Any] = [
        ("FONT", *everywhere, REGULAR.fontName, TEXT_SIZE),
        ("TEXTCOLOR", *everywhere, INK),
        ("VALIGN", *everywhere, "MIDDLE"),
        ("LEFTPADDING", *everywhere, _CELL_PADDING),
        ("RIGHTPADDING", *everywhere, _CELL_PADDING),
        ("FONT", *header, BOLD.fontName, TEXT_SIZE),
        ("BACKGROUND", *header, GRID),
        ("ROWBACKGROUNDS", *body, [None, _STRIPE]),
        *(("ALIGN", (column, 0), (column, -1), _ALIGNMENTS[sign]) for column, sign in enumerate(align)),
    ]
    yield from _heading(heading, width, min(len(cells), 2) * _ROW_HEIGHT)
    yield LongTable(cells, widths, _DENSE_ROW_HEIGHT if dense else _ROW_HEIGHT, style, repeatRows=1)


def image(png: bytes, width: float) -> Flowable:
    """At its own size, or smaller if that wouldn't fit on a page."""
    across, down = ImageReader(BytesIO(png)).getSize()
    scale = min(72 / DPI, width / across, _IMAGE_HEIGHT / down)
    return Image(BytesIO(png), across * scale, down * scale, hAlign="LEFT")


def chart(
    heading: object, draw: Callable[["Axes"], object], width: float, height: float
) -> Iterator[Flowable]:
    # A season's sheet has no chart, and so needn't load matplotlib's figures.
    from bot.charts.pdf.plot import Plot

    yield from _heading(heading, width, height)
    yield Plot(draw, width, height, TEXT_SIZE)
