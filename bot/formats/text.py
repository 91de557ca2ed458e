"""A file's bytes as text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.locales import Text

_WINDOWS = ("cp1252", "cp1250", "cp1254")
"""How Excel saves CSV in western Europe, central Europe and Turkey."""
_BEYOND_DOUBT = {"½"}.union(
    set.intersection(*(set(bytes(range(256)).decode(page, "ignore")) for page in _WINDOWS))
)
"""Characters such as ä and é, which read the same whichever of these code pages is meant."""
_MOST_EXAMPLES = 5
_BLOCK = 65_536
_LINE = re.compile(r".*\n|.+")
_LINE_END = re.compile(r"\r\n?|\n|\Z")


class Decoded(NamedTuple):
    text: str
    """The text, which is empty if the bytes aren't text."""
    note: Text | None = None
    """A warning if some letters had to be guessed, since a Windows file doesn't name its code page."""


def decode(data: bytes) -> Decoded:
    # Its tables take memory, which a bot that never reads a file shouldn't spend.
    from ftfy import guess_bytes

    try:
        text, encoding = guess_bytes(data)
    except UnicodeDecodeError:
        return Decoded("")
    return Decoded(text.removeprefix("\ufeff"), None if encoding.startswith("utf") else _doubt(text))


def lines_in(text: str) -> Iterator[str]:
    """The lines, each with a plain line feed for its end. `io.StringIO` would copy the text at four bytes a letter."""
    start = 0
    while start < len(text) and (end := _LINE_END.search(text, start + _BLOCK)):
        yield from _LINE.findall(with_line_feeds(text[start : end.end()]))
        start = end.end()


def with_line_feeds(text: str) -> str:
    """The text with a plain line feed at the end of each line. If it has those already, it isn't copied."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _doubt(text: str) -> Text | None:
    places = sorted(map(text.index, set(text) - _BEYOND_DOUBT))
    if not places:
        return None
    return Text(
        "The file isn't saved as UTF-8, so I took its letters to be western European: {words}. "
        "If those look wrong, save it as “CSV UTF-8” or xlsx.",
        words=list(dict.fromkeys(_word_at(text, place) for place in places))[:_MOST_EXAMPLES],
    )


def _word_at(text: str, place: int) -> str:
    before, after = text[max(0, place - 20) : place], text[place + 1 : place + 20]
    gap = r"[\s,;|\"]"
    return f"{re.split(gap, before)[-1]}{text[place]}{re.split(gap, after)[0]}"
