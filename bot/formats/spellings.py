"""Finds names that may be two spellings of one person's name."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from bot.model import names as matching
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


def _closed_key(name: str) -> str:
    """The sure key, the same too for "De Vries Ida" and "DeVries Ida.". "Ann A" and "Anna" stay apart."""
    words = (sure_key(name).rstrip(".") or name).split()
    if len(words) > 1 and all(len(word) > 1 and word.isalpha() for word in words):
        return "".join(words) + " "
    return " ".join(words)


def _loose_key(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(c))
    return " ".join(sorted("".join(c if c.isalnum() else " " for c in letters).split()))


def likenesses(new: Collection[str], known: Iterable[str]) -> list[Likeness]:
    """The new names that look like a known name, or are surely another spelling of an earlier new one."""
    known = list(known) if new else []
    sure = {_closed_key(name): name for name in known}
    loose = {_loose_key(name): name for name in known}
    found, search = [], len(new) * len(known) <= _MOST_COMPARISONS
    for name in new:
        if (like := sure.setdefault(_closed_key(name), name)) != name:
            found.append(Likeness(name, like, sure=True))
        elif loose and (
            like := loose.get(_loose_key(name) or name) or (_close(name, loose) if search else "")
        ):
            found.append(Likeness(name, like, sure=False))
    return found


def _close(name: str, known: Mapping[str, str]) -> str:
    """A known name that is a typing error away, or else the only one that shares a first name with it."""
    for other in matching.near(_loose_key(name), known, least=0.8):
        if other and matching.same_digits(other, name):
            return known[other]
    fitting = [other for other in known.values() if matching.fit(name, other)]
    return fitting[0] if len(fitting) == 1 else ""


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Map each name to the first one that differs from it at most in letter case or spacing."""
    first: dict[str, str] = {}
    return {name: first.setdefault(name_key(name), name) for name in dict.fromkeys(names)}
