"""A file's bytes as text."""

import re
from typing import NamedTuple

import chardet

from bot.locales import Text

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_WINDOWS = ("cp1252", "cp1250", "cp1254")
"""How Excel saves CSV in western Europe, central Europe and Turkey."""
_BEYOND_DOUBT = {"½"}.union(
    set.intersection(*(set(bytes(range(256)).decode(page, "ignore")) for page in _WINDOWS))
)
"""Characters such as ä and é, which read the same whichever of these code pages is meant."""
_MOST_EXAMPLES = 5


class Decoded(NamedTuple):
    text: str
    """Empty if the bytes aren't text."""
    note: Text | None = None
    """Says so if some letters rest on a guess, as a Windows file doesn't name its code page."""


def decode(data: bytes) -> Decoded:
    found = chardet.detect(
        data, include_encodings=_UNICODE + _WINDOWS, max_bytes=len(data) + 1, compat_names=False
    )
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return Decoded("")
    if encoding not in _WINDOWS:
        return Decoded(text)
    # Windows-1250 has a lone accent, which nobody types, where the others have the ½ of a draw.
    text = text.replace("˝", "½")
    return Decoded(text, _doubt(text, encoding))


def _doubt(text: str, encoding: str) -> Text | None:
    places = [] if text.isascii() else sorted(map(text.index, set(text) - _BEYOND_DOUBT))
    if not places:
        return None
    return Text(
        "The file isn't saved as UTF-8, so I had to guess its letters (Windows-{page}): {words}. "
        "If those look wrong, save it as “CSV UTF-8” or xlsx.",
        page=encoding.removeprefix("cp"),
        words=list(dict.fromkeys(_word_at(text, place) for place in places))[:_MOST_EXAMPLES],
    )


def _word_at(text: str, place: int) -> str:
    before, after = text[max(0, place - 20) : place], text[place + 1 : place + 20]
    gap = r"[\s,;|\"]"
    return f"{re.split(gap, before)[-1]}{text[place]}{re.split(gap, after)[0]}"
