"""A4 pages of paragraphs, tables and charts, as a PDF whose text can be selected.

This module says what a sheet can hold, and `pdf/` lays it out with ReportLab.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.charts import canvas
from bot.locales import render, writing_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from reportlab.platypus import Flowable


class Paragraph(NamedTuple):
    text: object
    bold: bool = False
    small: bool = False


class Table(NamedTuple):
    heading: object
    """None for a table without a heading."""
    columns: Sequence[object]
    rows: Sequence[Sequence[object]]
    align: str = ""
    """`<`, `^` or `>` for each column. A column without a sign is aligned left."""
    dense: bool = False
    """The rows are close together, and the widest column takes all spare room."""


class Chart(NamedTuple):
    heading: object
    draw: Callable[["Axes"], object]
    """Draws on axes that have the charts' usual look. Its words must go through `canvas.label`."""
    height: float = 220.0
    """In points."""


class Image(NamedTuple):
    png: bytes
    """Drawn at `canvas.DPI`."""


Block = Paragraph | Table | Chart | Image


def to_pdf(title: object, blocks: Sequence[Block], one_page: bool = False, footer: object = "") -> bytes:
    """With `one_page`, everything shrinks until it fits. The `footer` stands on each page.

    This blocks, so call it in a thread.
    """
    # ReportLab is imported here, so that a bot that never prints doesn't hold it in memory.
    from bot.charts.pdf import pages, parts

    def content(width: float) -> Iterator["Flowable"]:
        yield parts.title(title)
        for block, previous in zip(blocks, [None, *blocks], strict=False):
            yield parts.gap(narrow=isinstance(block, Paragraph) and isinstance(previous, Paragraph))
            match block:
                case Paragraph():
                    yield parts.paragraph(
                        block.text, block.bold, parts.SMALL_SIZE if block.small else parts.TEXT_SIZE
                    )
                case Table():
                    yield from parts.table(
                        block.heading, block.columns, block.rows, block.align, width, block.dense
                    )
                case Chart():
                    yield from parts.chart(block.heading, block.draw, width, block.height)
                case Image():
                    yield parts.image(block.png, width)

    # All documents share the fonts, which only one thread at a time may read.
    with canvas.DRAWING, writing_file():
        return pages.build(render(title), content, one_page, render(footer))
