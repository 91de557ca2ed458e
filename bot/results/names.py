"""Which pieces of a line can be a player or a team."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from bot.model.game import MAX_PLAYERS
from bot.model.player import MAX_NAME
from bot.results import spelling
from bot.results.reading import Side

MENTION = re.compile(r"<@!?\d{1,20}>")
_CHANGE = r"[-+−±]\d{1,3}(?:\.\d\d?)?"
RATING = re.compile(
    rf" ?[(\[](?:(?:(?:elo|dwz|q?ttr) ?)?\d{{3,4}}\??(?: ?(?:→|-?>) ?\d{{3,4}}|,? ?{_CHANGE})?|{_CHANGE})[)\]]$",
    re.IGNORECASE,
)
"""A rating behind a name, or how it changed."""
_AND = re.compile(r" ?[&+/] ?|,? (?:and|und) |(?<=\d>) ?(?=<@)", re.IGNORECASE)
_COMMA = re.compile(r" ?, ?")
# A stranger's name with any of this in it is more likely a line that was cut in the wrong place.
_GRAMMAR = re.compile(
    rf" (?:-|=|{spelling.VERSUS}|{spelling.LOSES_TO}) | (?:{spelling.BEATS})(?: |$)|^(?:{spelling.VERSUS}) "
    r"|[\d½] ?[-:] ?[\d½]|\d\.\d+\.| \d+[.)] |\d,|[<>;]|: |^[-+:,=)]|[-+:,=(]$|,.*,"
    # These words change who won, so they must not vanish into a name.
    rf"| (?:not|nicht|never|nie|didn['’]?t|{spelling.HAS})$|^(?:by|von) |{spelling.POSTPONED.pattern}"
    rf"|{spelling.BYE.pattern}|{spelling.ABSENT.pattern}"
)


class Roster:
    """The known names. One line is cut in many ways, so every answer is remembered."""

    def __init__(self, known: Callable[[str], bool]) -> None:
        self._known = cache(known)
        self._sides: dict[str, Side | None] = {}

    def knows(self, name: str) -> bool:
        return bool(MENTION.fullmatch(name)) or (0 < len(name) <= MAX_NAME and self._known(name))

    def knows_all(self, *sides: Side) -> bool:
        return all(self.knows(name) for side in sides for name in side)

    def end_of_name(self, text: str, start: int) -> int:
        """Where the longest known name that begins at `start` ends, or `start` if there is none."""
        ends = range(min(len(text), start + MAX_NAME), start, -1)
        whole = (end for end in ends if text[end - 1] != " " and not text[end : end + 1].isalnum())
        return next((end for end in whole if self.knows(text[start:end])), start)

    def side(self, text: str) -> Side | None:
        """The players that the text names, or None if it can't be a side."""
        if text not in self._sides:
            self._sides[text] = self._side(text.strip())
        return self._sides[text]

    def _side(self, text: str) -> Side | None:
        if not self.knows(text):
            # A full stop ends the sentence unless it follows an initial.
            text = re.sub(r"(?: [-–—]| ?[,:;(]|!+|(?<=\w{3})\.|(?<=>)\.)$", "", text)
        names: list[str] = []
        for name in self._split(text, _AND):
            # One comma between strangers is “Müller, Anna” rather than a team.
            listed = self._split(name, _COMMA)
            names += listed if len(listed) > 2 or self.knows_all(tuple(listed)) else [name]
        return tuple(names) if all(self.knows(name) or _plausible(name) for name in names) else None

    def _split(self, text: str, joiner: re.Pattern[str]) -> list[str]:
        """Cut at every joiner that isn't part of a known name."""
        cuts = [match.span() for match in joiner.finditer(text)] + [(len(text), len(text))]
        if len(cuts) > MAX_PLAYERS:
            return [""]
        names, start = [], 0
        while cuts:
            options = [self._unrated(text[start:end]) for end, _ in cuts]
            taken = max((i for i, name in enumerate(options) if self.knows(name)), default=0)
            names.append(options[taken])
            start, cuts = cuts[taken][1], cuts[taken + 1 :]
        return names

    def _unrated(self, name: str) -> str:
        return RATING.sub("", name) if name.endswith((")", "]")) and not self.knows(name) else name


def _plausible(name: str) -> bool:
    return (
        len(name) <= MAX_NAME
        and any(letter.isalpha() or unicodedata.category(letter) == "So" for letter in name)
        and name.count("(") == name.count(")")
        and not _GRAMMAR.search(spelling.folded(name))
    )
