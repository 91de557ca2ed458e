"""Finds names that may be two spellings of one person's name."""

import difflib
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from bot.model.player import name_key

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MOST_COMPARISONS = 50_000


class Likeness(NamedTuple):
    name: str
    like: str
    sure: bool
    """True if they differ only as "Müller, Anna" and "Anna Mueller" do.

    Otherwise it may be a typing error.
    """


def sure_key(name: str) -> str:
    """A key that is the same for "Müller, Anna" and "anna mueller"."""
    last, comma, first = name_key(name).translate(_UMLAUTS).partition(",")
    return f"{first} {last}".strip() if comma else last


def _loose_key(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(c))
    return " ".join(sorted("".join(c if c.isalnum() else " " for c in letters).split()))


def _digits(key: str) -> list[str]:
    return [character for character in key if character.isdigit()]


def likenesses(new: Collection[str], known: Iterable[str]) -> list[Likeness]:
    """The new names that look like a known name, or are surely another spelling of an earlier new one."""
    known = list(known)
    sure = {sure_key(name): name for name in known}
    loose = {_loose_key(name): name for name in known}
    found = []
    for name in new:
        if (like := sure.setdefault(sure_key(name), name)) != name:
            found.append(Likeness(name, like, sure=True))
        elif like := _close(_loose_key(name), loose, len(new) * len(known) <= _MOST_COMPARISONS):
            found.append(Likeness(name, like, sure=False))
    return found


def _close(key: str, known: Mapping[str, str], search: bool) -> str:
    if key and key not in known and search:
        # "Player 1" and "Player 2" are no typing error.
        close = (
            other
            for other in difflib.get_close_matches(key, known, cutoff=0.85)
            if _digits(other) == _digits(key)
        )
        key = next(close, "")
    return known.get(key, "") if key else ""


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Map each name to the first one that differs from it at most in letter case or spacing."""
    first: dict[str, str] = {}
    return {name: first.setdefault(name_key(name), name) for name in dict.fromkeys(names)}
