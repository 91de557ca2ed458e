"""A Swiss crosstable's cell, which gives one player's opponent, colour and result in one round."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.results import spelling

_POINTS = r"(?P<result>[01½=+-]|0?[.,]5)"
_OPPONENT = r"(?P<opponent>\d{1,4})"
_COLOUR = r"(?P<colour>[wbsnzбч])"
_ABSENT = r"(?P<forfeit>[f!k]|ff|kl)"
NOTATIONS = tuple(
    map(
        re.compile,
        (
            # Swiss-Manager, chess-results and Swiss-Chess: 12w1, 5b½, 7s+.
            rf"{_OPPONENT} ?/?(?:{_COLOUR}|-(?=[+-])) ?/?{_POINTS} ?{_ABSENT}?",
            # Go: 12+, 5-/w3, 7+!.
            rf"{_OPPONENT} ?(?P<result>[=+-]){_ABSENT}?(?:/?{_COLOUR}\d?)?(?P<late>!)?",
            # Vega's text and the French federation's Papi: +W12, =B5, +F7, - 12N, > 3B.
            rf"(?P<result>[=+<>-]) ?(?:{_COLOUR}|{_ABSENT})? ?{_OPPONENT} ?(?P<after>[wbsnz])?(?P<late>[f!])?",
            # US Chess: W12, L3, D4, X7, F2.
            rf"(?P<result>[wldxf])[ :-]?{_OPPONENT}(?: ?\(?{_COLOUR}\)?)?",
            # Swiss Perfect: 12:W, 3:L, 4:D, or without the colon.
            rf"{_OPPONENT} ?:? ?(?P<result>[wld=+-])",
            # Vega's pages and others that put the result first: 1 53w, ½ b7.
            rf"{_POINTS}(?: |/|(?=[wbs])){_COLOUR}? ?{_OPPONENT} ?(?:(?P<after>[wbs])|{_ABSENT})?",
            # The colour first, or none: w12 1, 12 ½.
            rf"{_COLOUR}? ?{_OPPONENT}(?:[ /]|(?=[=+½-])){_POINTS}",
            # The opponent in brackets: 1 (W12), ½ (7).
            rf"(?P<result>[01½wld]|0?[.,]5) ?\({_COLOUR}? ?{_OPPONENT}(?P<after>[wb])?\)",
        ),
    )
)
_BYE = re.compile(r"bye|spielfrei|freilos|frei|free|exe(?:mpt)?|pab")
_UNPAIRED = re.compile(
    r"(?:-|0{1,4} ?-?)? ?(?P<result>[01½=+-]|0?[.,]5)?|-?(?P<code>[bhuxfz])[-0 ]*|-+|\*|\.+"
)
_VALUES = dict.fromkeys("1+wx>b", 1.0) | dict.fromkeys("0-lf<uz", 0.0)
PAIRED = re.compile(rf"{_OPPONENT} ?{_COLOUR} ?\*?", re.IGNORECASE)
"""A pairing that has no result yet."""
LONGEST = 16


class Entry(NamedTuple):
    opponent: int | None
    points: float
    white: bool | None = None
    forfeit: bool = False


def _folded(cell: str) -> str:
    """The cell in one spelling, without the spaces that align its parts."""
    return " ".join(spelling.folded(cell.replace("&nbsp;", " ")).split())


def is_entry(cell: str) -> bool:
    text = _folded(cell) if len(cell) <= LONGEST else ""
    return any(notation.fullmatch(text) for notation in NOTATIONS)


def read_entries(cells: Iterable[str], notation: re.Pattern[str]) -> dict[str, Entry]:
    """What each cell says in this notation. Those that can't be read are left out."""
    texts = {cell: _folded(cell) for cell in set(cells) if len(cell) <= LONGEST}
    parts = {cell: match.groupdict() for cell, text in texts.items() if (match := notation.fullmatch(text))}
    colours = {cell: part.get("colour") or part.get("after") for cell, part in parts.items()}
    # In French, B is white. Where played games have 1 and 0 or letters, + and - are forfeits.
    whites = "wb" if "n" in colours.values() else "wб"
    signs = "+-xf<>" if any(part["result"] in "10wl" for part in parts.values()) else "<>"
    entries = {cell: entry for cell, text in texts.items() if (entry := _unpaired(text))}
    for cell, part in parts.items():
        forfeit = part["result"] in signs or bool(part.get("forfeit") or part.get("late"))
        white = colour in whites if (colour := colours[cell]) else None
        entries[cell] = Entry(int(part["opponent"]) or None, _VALUES.get(part["result"], 0.5), white, forfeit)
    return entries


def _unpaired(text: str) -> Entry | None:
    """A round without an opponent: a bye, or an absence."""
    rest = _BYE.sub("", text).strip(" ():")
    if not rest:
        return Entry(None, 1 if text else 0)
    match = _UNPAIRED.fullmatch(rest)
    return match and Entry(None, _VALUES.get(match["result"] or match["code"] or "0", 0.5))
