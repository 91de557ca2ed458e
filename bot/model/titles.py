"""Finds players' names in the titles that people typed, such as a team's or an event's."""

import re
from collections.abc import Iterable

from bot.model.player import shortened

_WORD = re.compile(r"[^\W_]+")
_FEWEST_LETTERS = 3
"""Anything shorter is an initial or a number, as in “Team 1”."""


def words_of(name: str) -> list[str]:
    return _WORD.findall(name)


def replaced(title: str, name: str, by: str) -> str:
    """The title with `by` for the whole name, whether the surname comes first or last, and with or without an s."""
    words = words_of(name)
    if sum(map(str.isalpha, name)) < _FEWEST_LETTERS or words[0].casefold() not in title.casefold():
        return title
    orders = (r"[\W_]+".join(words[at:] + words[:at]) for at in range(len(words)))
    return re.sub(rf"(?<![^\W_])(?:{'|'.join(orders)})s?(?![^\W_])", lambda _: by, title, flags=re.I)


def with_shortened(title: str, names: Iterable[str], theirs: Iterable[str] = ()) -> str:
    """The title with each of the names shortened. Of `theirs`, whom the title is about, a surname alone is too."""
    for name in sorted(names, key=len, reverse=True):
        title = replaced(title, name, shortened(name))
    for name in theirs:
        shown = words_of(shortened(name))
        for word in words_of(name):
            if word not in shown:
                title = replaced(title, word, shortened(word))
    return title
