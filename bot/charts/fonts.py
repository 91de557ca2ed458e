"""Finds a font for each character, and drops what no font can draw.

Pictures and PDFs are set in the DejaVu Sans that ships with matplotlib, which lacks Chinese and most
emoji. The machine's own fonts are searched only once such a character turns up.
"""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from bot.model.scripts import without_piles

GAP = "…"
"""Stands for letters that no font has. A missing emoji leaves no trace."""

# Variation selectors and skin tones colour an emoji. In a font of one colour they would be boxes.
_EMOJI_MODIFIERS = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]")
_OTHER_STYLE = re.compile("bold|italic|oblique|light|thin|black|condensed|mono|serif", re.IGNORECASE)


@cache
def standard(bold: bool = False) -> Path:
    from matplotlib import get_data_path

    return Path(get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")


@cache
def _installed() -> list[Path]:
    """The machine's fonts, the plain ones first, in an order that doesn't change between runs."""
    from matplotlib.font_manager import findSystemFonts

    # A "last resort" font has a box for every character.
    paths = [Path(found) for found in findSystemFonts() if "lastresort" not in found.lower()]
    return sorted(paths, key=lambda path: (len(_OTHER_STYLE.findall(path.name)), path.name, path))


@cache
def _code_points(path: Path) -> "array[int]":
    """Sorted, and kept without the font. Empty for a broken font or one of coloured bitmaps."""
    from matplotlib.ft2font import FaceFlags, FT2Font

    try:
        font = FT2Font(str(path))
    except (OSError, RuntimeError):
        return array("I")
    outlines = font.scalable and FaceFlags.COLOR not in font.face_flags
    return array("I", sorted(font.get_charmap()) if outlines else [])


def has(path: Path, character: str) -> bool:
    codes, code = _code_points(path), ord(character)
    at = bisect_left(codes, code)
    return at < len(codes) and codes[at] == code


def fonts_with(character: str) -> Iterator[Path]:
    """Every font that has the character, the best first. Each is opened only when its turn comes."""
    if has(standard(), character):
        yield standard()
    yield from (path for path in _installed() if has(path, character))


@lru_cache(maxsize=4096)
def _font_with(character: str) -> Path | None:
    return next(fonts_with(character), None)


def legible(text: str, can_draw: Callable[[str], object] = _font_with) -> str:
    """The text without the characters that can't be drawn, and without accents that reach other rows."""
    if text.isascii() and text.isprintable():
        return text
    parts = []
    for known, run in groupby(_EMOJI_MODIFIERS.sub("", text), lambda one: one == "\n" or bool(can_draw(one))):
        characters = "".join(run)
        parts.append(characters if known else GAP if any(map(str.isalnum, characters)) else "")
    return re.sub(" +", " ", without_piles("".join(parts))).strip(" ")


@cache
def _family(path: Path) -> str:
    """Tell matplotlib of the font. Its own list is cached on disk, and may be older than the font."""
    from matplotlib.font_manager import FontEntry, fontManager

    name = f"fallback {len(fontManager.ttflist)}"
    fontManager.ttflist += [
        FontEntry(str(path), name=name, weight=weight, size="scalable") for weight in (400, 700)
    ]
    return name


def families(text: str, bold: bool = False) -> list[str]:
    """The font families that matplotlib needs for a legible text."""
    lacking = [] if text.isascii() else [one for one in text if not has(standard(bold), one)]
    return ["DejaVu Sans", *map(_family, dict.fromkeys(filter(None, map(_font_with, lacking))))]
