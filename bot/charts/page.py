"""A picture made of text and boxes, such as a crosstable or a bracket."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from bot.charts import canvas, fonts
from bot.charts.canvas import FAINT, INK, Picture
from bot.locales import Joined, Text, render
from bot.model.errors import excerpt

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.font_manager import FontProperties
    from matplotlib.path import Path

MOST_PIXELS = 4e6
TYPE = 10
LINE = 15
MARGIN = 5


def _typeset(text: str, bold: bool) -> "tuple[str, FontProperties]":
    """What can be drawn of the text, and the fonts for it."""
    from matplotlib.font_manager import FontProperties

    text = fonts.legible(text)
    return text, FontProperties(
        family=fonts.families(text, bold), weight="bold" if bold else "normal", size=1
    )


@lru_cache(maxsize=1024)
def _outline(text: str, bold: bool) -> "Path":
    from matplotlib.path import Path
    from matplotlib.textpath import text_to_path
    from numpy import reshape

    text, font = _typeset(text, bold)
    # TextPath would look for formulas, and fails on a word that leaves no ink.
    corners, codes = text_to_path.get_text_path(font, text, ismath=False)
    return Path(reshape(corners, (-1, 2)) / text_to_path.FONT_SCALE, codes)


@lru_cache(maxsize=1024)
def _width(text: str, bold: bool) -> float:
    from matplotlib.textpath import text_to_path

    return float(text_to_path.get_text_width_height_descent(*_typeset(text, bold), False)[0])


def width_of(text: str, size: float = TYPE, bold: bool = False) -> float:
    return size * _width(text, bold)


def fitted(text: str, room: float, size: float = TYPE, bold: bool = False) -> str:
    """The text, cut off with … if it is wider than `room`."""
    if width_of(text, size, bold) <= room:
        return text
    length = int(len(text) * room / width_of(text, size, bold)) + 1
    while length > 1 and width_of(excerpt(text, length), size, bold) > room:
        length -= 1
    return excerpt(text, length)


def drawable(name: str, otherwise: Text) -> str:
    """What the fonts can draw of the name, or `otherwise` if that is nothing."""
    name = excerpt(fonts.legible(name), 32)
    return name if canvas.can_draw(name) and len(_outline(name, False)) else render(otherwise)


class Page:
    """Boxes and words, placed in points from the top left. Use it inside `canvas.figure`.

    Words are outlines, all drawn in one go, since a thousand of matplotlib's texts take seconds.
    """

    def __init__(self, title: Text, width: float) -> None:
        self.width = width
        self._shapes: list[tuple[Path, str]] = []
        heading = excerpt(fonts.legible(render(title)), 150)
        self.top = self._flow(heading.split(), 0, TYPE + 2, INK, gap=4, bold=True) + 3

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        from matplotlib.path import Path

        corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
        self._shapes.append((Path(corners), colour))

    def write(
        self,
        x: float,
        middle: float,
        text: str,
        align: float = 0,
        size: float = TYPE,
        colour: str = INK,
        bold: bool = False,
    ) -> None:
        """Write one line of text. `align` is 0 for left, ½ for centred and 1 for right."""
        from matplotlib.path import Path
        from numpy import asarray

        if len(outline := _outline(text, bold)):
            origin = (x - align * width_of(text, size, bold), middle + 0.36 * size)
            placed = asarray(outline.vertices) * (size, -size) + origin
            self._shapes.append((Path(placed, outline.codes), colour))

    def _flow(
        self, parts: Iterable[str], top: float, size: float, colour: str, gap: float, bold: bool = False
    ) -> float:
        x, line = 0.0, 1.35 * size
        for part in (fitted(part, self.width, size, bold) for part in parts):
            if x and x + width_of(part, size, bold) > self.width:
                x, top = 0, top + line
            self.write(x, top + line / 2, part, 0, size, colour, bold)
            x += width_of(part, size, bold) + gap
        return top + line if x else top

    def picture(
        self, figure: "Figure", bottom: float, key: Iterable[Text], cuts: Sequence[Text], alt: Text
    ) -> Picture:
        """Finish the picture.

        Below `bottom` go the key to the signs and `cuts`, the notes on what was left out.
        """
        from matplotlib.collections import PathCollection

        bottom = self._flow(dict.fromkeys(map(render, key)), bottom + 4, TYPE - 1, FAINT, gap=10)
        bottom = self._flow(render(Joined(" ", *cuts)).split(), bottom, TYPE, INK, gap=3.5, bold=True)
        width, height = self.width + 2 * MARGIN, bottom + 2 * MARGIN
        inch = max(72, canvas.DPI * (width * height / MOST_PIXELS) ** 0.5)
        figure.set_size_inches(width / inch, height / inch)
        figure.set_layout_engine(None)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-MARGIN, width - MARGIN), ylim=(height - MARGIN, -MARGIN))
        axes.set_axis_off()
        paths, colours = zip(*self._shapes, strict=True)
        axes.add_collection(PathCollection(paths, facecolors=colours, lw=0, snap=False), autolim=False)
        return canvas.picture(figure, Joined(" ", alt, *cuts))
