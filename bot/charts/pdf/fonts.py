"""The fonts of a PDF, and text made fit for them.

A PDF's built-in fonts lack Polish, Turkish and Cyrillic letters, so the DejaVu Sans that ships with
matplotlib is embedded instead.
"""

import re
from pathlib import Path

from matplotlib import get_data_path
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

_FOLDER = Path(get_data_path()) / "fonts" / "ttf"
REGULAR, BOLD = (TTFont(name, _FOLDER / f"{name}.ttf") for name in ("DejaVuSans", "DejaVuSans-Bold"))
registerFont(REGULAR)
registerFont(BOLD)

_HEBREW_OR_ARABIC = "[\u0590-\u07ff]"
_RIGHT_TO_LEFT = re.compile(rf"{_HEBREW_OR_ARABIC}(?:[\W\d]*{_HEBREW_OR_ARABIC})*")


def printable(text: str, font: TTFont) -> str:
    """The text as it is drawn from left to right, with � for each character that the font lacks."""
    known = "".join(character if ord(character) in font.face.charWidths else "\ufffd" for character in text)
    return _RIGHT_TO_LEFT.sub(lambda run: _in_drawing_order(run[0], font), known)


def _in_drawing_order(words: str, font: TTFont) -> str:
    """Reverse Hebrew and Arabic and join Arabic letters, which matplotlib can do and plain ReportLab can't."""
    from matplotlib.font_manager import get_font
    from matplotlib.textpath import text_to_path

    face = get_font(_FOLDER / f"{font.fontName}.ttf")
    characters = {int(glyph): chr(code) for code, glyph in face.get_charmap().items()}
    glyphs, _, _ = text_to_path.get_glyphs_with_font(face, words)
    # matplotlib names a glyph by its font and its hexadecimal number, as in "DejaVuSans-52a".
    drawn = [characters.get(int(name.rpartition("-")[2], 16), "") for name, *_ in glyphs]
    # A few joined forms have no character of their own. Unjoined letters can still be read.
    return "".join(drawn) if all(drawn) else words[::-1]
