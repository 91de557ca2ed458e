"""The fonts of a PDF, and text made fit for them.

A PDF's built-in fonts lack Polish, Turkish and Cyrillic letters, so the DejaVu Sans that ships with
matplotlib is embedded instead. For what that lacks, so is any installed font that ReportLab can read.
"""

import re
from functools import cache, lru_cache
from itertools import count, groupby
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from bot.charts import fonts

REGULAR, BOLD = (TTFont(path.stem, path) for path in (fonts.standard(), fonts.standard(bold=True)))
registerFont(REGULAR)
registerFont(BOLD)

_HEBREW_OR_ARABIC = "[\u0590-\u07ff]"
_RIGHT_TO_LEFT = re.compile(rf"{_HEBREW_OR_ARABIC}(?:[\W\d]*{_HEBREW_OR_ARABIC})*")
_numbers = count(1)


class Run(NamedTuple):
    """Characters in a row that share a font."""

    font: TTFont
    text: str


@cache
def _embedded(path: Path) -> TTFont | None:
    """None if the font has PostScript outlines, which ReportLab can't read, or forbids embedding."""
    if path == fonts.standard():
        return REGULAR
    try:
        font = TTFont(f"fallback{next(_numbers)}", path)
    except TTFError:
        return None
    registerFont(font)
    return font


def _has(font: TTFont, character: str) -> bool:
    return ord(character) in font.face.charWidths


@lru_cache(maxsize=4096)
def _font_with(character: str) -> TTFont | None:
    found = filter(None, map(_embedded, fonts.fonts_with(character)))
    return next((font for font in found if _has(font, character)), None)


def runs(text: str, font: TTFont) -> list[Run]:
    """The text as it is drawn from left to right, in `font` wherever that has the character."""
    known = fonts.legible(text, _font_with) or (fonts.GAP if text.strip() else "")
    drawn = _RIGHT_TO_LEFT.sub(lambda words: _in_drawing_order(words[0], font), known)
    by_font = groupby(drawn, lambda one: font if _has(font, one) else _font_with(one) or font)
    return [Run(chosen, "".join(characters)) for chosen, characters in by_font]


def width_of(line: list[Run], size: float) -> float:
    return sum(run.font.stringWidth(run.text, size) for run in line)


def write(page: Canvas, line: list[Run], size: float) -> None:
    """Write one line from the page's origin."""
    words = page.beginText()
    for run in line:
        words.setFont(run.font.fontName, size)
        words.textOut(run.text)
    page.drawText(words)


def _in_drawing_order(words: str, font: TTFont) -> str:
    """Reverse Hebrew and Arabic and join Arabic letters, which matplotlib can do and plain ReportLab can't."""
    from matplotlib.font_manager import get_font
    from matplotlib.textpath import text_to_path

    parts = ["".join(part) for _, part in groupby(words, lambda one: _has(font, one))]
    if len(parts) > 1:
        return "".join(_in_drawing_order(part, font) for part in reversed(parts))
    if not _has(font, words[0]):
        return words[::-1]
    face = get_font(fonts.standard(bold=font is BOLD))
    characters = {int(glyph): chr(code) for code, glyph in face.get_charmap().items()}
    glyphs, _, _ = text_to_path.get_glyphs_with_font(face, words)
    # matplotlib names a glyph by its font and its hexadecimal number, as in "DejaVuSans-52a".
    drawn = [characters.get(int(name.rpartition("-")[2], 16), "") for name, *_ in glyphs]
    # A few joined forms have no character of their own. Unjoined letters can still be read.
    return "".join(drawn) if all(drawn) else words[::-1]
