"""A4 pages of paragraphs, tables and charts, as a PDF whose text can be selected.

All lengths are points, and `y` runs down from the top of the page.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from bot.charts import canvas
from bot.locales import Layout, render

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ft2font import FT2Font

WIDTH, HEIGHT = 595.28, 841.89
_MARGIN = 50.0
_FONT = "DejaVu Sans"
_SIZE, _TITLE = 10.0, 16.0
_LINE, _ROW, _GAP, _PAD = 1.45, 14.5, 10.0, 5.0
_STRIPE = "#f3f3f3"
_TICKS = 52.0, 40.0
"""The room for a chart's labels, to its left and below it."""


class Paragraph(NamedTuple):
    text: object
    bold: bool = False


class Table(NamedTuple):
    heading: object
    """None for a table without one."""
    columns: Sequence[object]
    rows: Sequence[Sequence[object]]
    align: str = ""
    """`<`, `^` or `>` for each column. Left where it has none."""


class Chart(NamedTuple):
    heading: object
    draw: Callable[["Axes"], object]
    """Gets axes in the charts' usual look. Its words must go through `canvas.label`."""
    height: float = 220.0


Block = Paragraph | Table | Chart


class _Page(NamedTuple):
    figure: "Figure"
    scale: float

    def box(self, x: float, y: float, width: float, height: float) -> tuple[float, float, float, float]:
        """As matplotlib wants it: in shares of the page, from the bottom left."""
        left, bottom = _MARGIN + x * self.scale, HEIGHT - _MARGIN - (y + height) * self.scale
        return left / WIDTH, bottom / HEIGHT, width * self.scale / WIDTH, height * self.scale / HEIGHT

    def write(self, text: str, x: float, y: float, size: float = _SIZE, bold: bool = False) -> None:
        self.figure.text(
            *self.box(x, y + size * 1.08, 0, 0)[:2],
            text,
            family=_FONT,
            fontsize=size * self.scale,
            fontweight="bold" if bold else "normal",
            color=canvas.INK,
            parse_math=False,
        )

    def fill(self, y: float, width: float, height: float, colour: str) -> None:
        from matplotlib.patches import Rectangle

        left, bottom, across, up = self.box(0, y, width, height)
        self.figure.add_artist(Rectangle((left, bottom), across, up, facecolor=colour, linewidth=0))


class _Strip(NamedTuple):
    """A part of a block that no page break may cut."""

    height: float
    draw: Callable[[_Page, float], None] | None = None
    stays: bool = False
    """It belongs on the same page as the next."""
    header: "_Strip | None" = None
    """What to repeat above it, if it begins a page."""


@cache
def _font(bold: bool) -> "FT2Font":
    from matplotlib.font_manager import FontProperties, findfont, get_font

    return get_font(findfont(FontProperties(family=_FONT, weight="bold" if bold else "normal")))


def _printable(text: str, bold: bool = False) -> str:
    return "".join(c if c == "\n" or _font(bold).get_char_index(ord(c)) else "\ufffd" for c in text)


@lru_cache(4096)
def _advance(character: str, bold: bool) -> float:
    font = _font(bold)
    font.set_size(1000, 72)
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / 1000


def _width(text: str, bold: bool = False, size: float = _SIZE) -> float:
    return size * sum(_advance(character, bold) for character in text)


def _words(value: object, bold: bool = False) -> str:
    return "" if value is None else _printable(" ".join(render(value).split()), bold)


def _fitting(text: str, room: float, bold: bool, size: float = _SIZE) -> int:
    return sum(end * size <= room + 0.01 for end in accumulate(_advance(c, bold) for c in text))


def _shortened(text: str, room: float, bold: bool) -> str:
    if _fitting(text, room, bold) == len(text):
        return text
    return text[: _fitting(text, room - _width("…", bold), bold)].rstrip() + "…"


def _lines(
    value: object, room: float, bold: bool, size: float = _SIZE, stays: bool = False
) -> Iterator[_Strip]:
    def draw(line: str, page: _Page, y: float) -> None:
        page.write(line, 0, y, size, bold)

    rest = _words(value, bold)
    while rest:
        end = _fitting(rest, room, bold, size)
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        yield _Strip(size * _LINE, partial(draw, rest[:end]), stays)
        rest = rest[end:].lstrip()


def _heading(value: object, room: float) -> Iterator[_Strip]:
    return _lines(value, room, True, _SIZE + 1, stays=True)


def _shared(wanted: list[float], room: float) -> list[float]:
    """Spare room is spread evenly. Where it lacks, only the widest columns give way."""
    if sum(wanted) <= room:
        return [width + (room - sum(wanted)) / len(wanted) for width in wanted]
    widest = 0.0
    for done, width in enumerate(sorted(wanted)):
        widest = room / (len(wanted) - done)
        if width > widest:
            break
        room -= width
    return [min(width, widest) for width in wanted]


def _table(table: Table, room: float) -> Iterator[_Strip]:
    columns = [_words(column, True) for column in table.columns]
    rows = [[_words(cell) for cell in row] for row in table.rows]
    wanted = [
        2 * _PAD + max([_width(column, True), *map(_width, cells)])
        for column, *cells in zip(columns, *rows, strict=True)
    ]
    widths = _shared(wanted, room)
    lefts = list(accumulate(widths, initial=0.0))
    shifts = [{"<": 0, "^": 0.5, ">": 1}[side] for side in table.align.ljust(len(columns), "<")]

    def draw(cells: list[str], colour: str | None, bold: bool, page: _Page, y: float) -> None:
        if colour:
            page.fill(y, room, _ROW, colour)
        for cell, left, width, shift in zip(cells, lefts, widths, shifts, strict=False):
            if text := _shortened(cell, width - 2 * _PAD, bold):
                page.write(text, left + _PAD + shift * (width - 2 * _PAD - _width(text, bold)), y, bold=bold)

    yield from _heading(table.heading, room)
    header = _Strip(_ROW, partial(draw, columns, canvas.GRID, True), bool(rows))
    yield header
    for index, row in enumerate(rows):
        yield _Strip(_ROW, partial(draw, row, _STRIPE if index % 2 else None, False), header=header)


def _chart(chart: Chart, room: float, page: _Page, y: float) -> None:
    from matplotlib.text import Text

    axes = canvas.axes(page.figure, Layout(""))
    left, below = _TICKS
    axes.set_position(page.box(left, y + _PAD, room - left - _PAD, chart.height - below - _PAD))
    chart.draw(axes)
    for axis in (axes.xaxis, axes.yaxis):
        # Tick labels are worded anew each time they are drawn, so they have to be fixed here.
        (low, high), labels = axis.get_view_interval(), axis.get_ticklabels()
        axis.set_ticks(axis.get_ticklocs(), [_printable(label.get_text()) for label in labels])
        axis.set_view_interval(low, high, ignore=True)
    for text in axes.findobj(Text):
        text.set(text=_printable(text.get_text(), text.get_fontweight() == "bold"), size=_SIZE * page.scale)


def _strips(title: object, blocks: Sequence[Block], room: float) -> list[_Strip]:
    strips = list(_lines(title, room, True, _TITLE))
    for block, previous in zip(blocks, [None, *blocks], strict=False):
        close = isinstance(block, Paragraph) and isinstance(previous, Paragraph)
        strips.append(_Strip(_GAP / 4 if close else _GAP))
        match block:
            case Paragraph(text, bold):
                strips += _lines(text, room, bold)
            case Table():
                strips += _table(block, room)
            case Chart():
                strips += _heading(block.heading, room)
                strips.append(_Strip(block.height, partial(_chart, block, room)))
    return strips


def _pages(strips: list[_Strip], room: float) -> list[list[_Strip]]:
    pages: list[list[_Strip]] = [[]]
    together: list[_Strip] = []
    for strip in strips:
        together.append(strip)
        if strip.stays or strip.draw is None:
            continue
        if pages[-1] and sum(one.height for one in pages[-1] + together) > room + 0.01:
            together = [one for one in together if one.draw]
            pages.append([together[0].header] if together[0].header else [])
        pages[-1] += together
        together = []
    return pages


def to_pdf(title: object, blocks: Sequence[Block], one_page: bool = False) -> bytes:
    """With `one_page`, everything shrinks until it fits. This blocks, so call it in a thread."""
    from matplotlib.backends.backend_pdf import PdfPages

    across, down = WIDTH - 2 * _MARGIN, HEIGHT - 2 * _MARGIN
    data = io.BytesIO()
    metadata = {"Title": render(title), "Creator": "elobot", "CreationDate": None}
    # The fonts are shared with the charts, so measuring and closing the file stay inside the block too.
    with canvas.figure(HEIGHT / 72, WIDTH / 72) as figure, PdfPages(data, metadata=metadata) as pdf:
        figure.set_layout_engine("none")
        strips = _strips(title, blocks, across)
        scale = down / max(down, sum(strip.height for strip in strips)) if one_page else 1.0
        if scale < 1:
            strips = _strips(title, blocks, across / scale)
        pages = _pages(strips, down / scale)
        for number, parts in enumerate(pages, 1):
            figure.clear()
            page, y = _Page(figure, scale), 0.0
            for strip in parts:
                if strip.draw:
                    strip.draw(page, y)
                y += strip.height
            if len(pages) > 1:
                count = f"{number} / {len(pages)}"
                page.write(count, across - _width(count, size=8), down + _GAP, 8)
            pdf.savefig(figure)
    return data.getvalue()
