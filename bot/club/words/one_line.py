"""A row that stays on one line of a phone, because its names are cut to the room that the rest leaves."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from bot.locales import Escape, Layout, is_plain, render

ROOM = 268
"""A card's text is 270 pixels wide on a phone of 390. The widths below are rounded up."""
_TWO_LINES = 1.7 * ROOM
"""A line breaks between words, so two of them hold less than twice as much."""
_LENGTHS = range(48, 3, -1)
"""How many letters a cut name may keep."""
_FIXED_WIDTH, _FRAME, _BOLD = 7.4, 10, 1.08
_RELATIVE_TIME, _FULL_TIME = 95, 170
_WIDTHS = {
    **dict.fromkeys("ijlíìïıIJ .,:;'’·|!\N{NO-BREAK SPACE}", 4.0),
    **dict.fromkeys("frt()[]/-", 5.5),
    **dict.fromkeys("cksvxyz?_–", 7.2),
    **dict.fromkeys("ae0123456789+−", 8.0),
    **dict.fromkeys("w…½¼¾%&", 11.5),
    **dict.fromkeys("mMW@æÆœŒжмфшщыюЖМФШЩЫЮ—→▲▼◀", 14.0),
}
_TOKENS = re.compile(r"`(?P<code>[^`]*)`|<t:\d+:(?P<time>\w)>|(?P<mark>\*\*|__|~~)|\\?(?P<character>.)")


def _literal(name: str) -> str:
    """Enough of an escape for `width` not to take a name's signs for formatting."""
    return re.sub(r"[\\*_~`<]", r"\\\g<0>", name)


def _takes_no_room(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me", "Cf")


@lru_cache(maxsize=1024)
def _character_width(character: str) -> float:
    if _takes_no_room(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 17.5 if unicodedata.category(character) == "So" else 14
    return _WIDTHS.get(character, 10 if character.isupper() else 8.7)


def width(markdown: str) -> float:
    """About how many pixels a line of a card takes."""
    total, bold = 0.0, False
    for token in _TOKENS.finditer(markdown):
        if token["code"] is not None:
            total += _FRAME + _FIXED_WIDTH * len(token["code"])
        elif token["time"]:
            total += _RELATIVE_TIME if token["time"] == "R" else _FULL_TIME
        elif token["character"]:
            total += _character_width(token["character"]) * (_BOLD if bold else 1)
        elif token["mark"] == "**":
            bold = not bold
    return total


def _letters(name: str) -> list[str]:
    """A letter keeps its accents, and an emoji its joined parts."""
    letters: list[str] = []
    for character in name:
        if letters and (_takes_no_room(character) or letters[-1].endswith("\N{ZERO WIDTH JOINER}")):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _cut(name: str, length: int, among: Collection[str]) -> str:
    """The name's beginning, or else both its ends, or else all of it: the first that fits nobody else."""
    letters = _letters(name)
    if len(letters) <= length + 1:
        return name
    for last in (0, length // 2):
        head = "".join(letters[: length - last]).rstrip()
        tail = "".join(letters[len(letters) - last :]).lstrip()
        if not any(other != name and other.startswith(head) and other.endswith(tail) for other in among):
            return f"{head}…{tail}"
    return name


class OneLine(Layout):
    """Every plain string in the row counts as a name. None is cut so that it could be another of `among`."""

    def __init__(self, row: object, among: Collection[str] = ()) -> None:
        super().__init__("")
        self.row, self.among = row, tuple(among)

    def _drawn(self, length: int, escape: Escape) -> str:
        return render(self.row, lambda name: escape(_cut(name, length, self.among)))

    def _longest_name(self) -> int:
        lengths = [0]

        def note(name: str) -> str:
            lengths.append(len(name))
            return name

        render(self.row, note)
        return max(lengths)

    def render(self, escape: Escape = str) -> str:
        if is_plain(escape):
            return render(self.row, escape)
        # Where even the shortest names don't fit, a second line can't be helped, so they may as well use it.
        for room in (ROOM, _TWO_LINES):
            if width(render(self.row, _literal)) <= room:
                break
            longest = self._longest_name()
            for length in (one for one in _LENGTHS if one + 1 < longest):
                if width(self._drawn(length, _literal)) <= room:
                    return self._drawn(length, escape)
        return render(self.row, escape)
