"""Reads a game in notation, such as “Anna - Ben 1-0”, “Anna beat Ben” or “1. Anna 2. Ben”.

Names can hold anything, so no grammar can say where one ends. Every possible cut of the line is collected,
and the best one whose result can be read is taken.
"""

import re
from itertools import groupby
from typing import NamedTuple

from bot.model.errors import UserError, excerpt
from bot.model.game import MAX_PLAYERS
from bot.results import spelling
from bot.results.cuts import Cut
from bot.results.duels import duels
from bot.results.names import Roster
from bot.results.rankings import rankings
from bot.results.reading import Ambiguous, Dialect, Line, Mangled, NotPlayed, Side, not_played

_BULLET = re.compile(r"[-*+>] |[•·‣◦▪] ?")
_LABEL = re.compile(
    r"(?:(?:board|brett|br\.|bd\.|table|tisch|court|game|spiel|partie|round|runde|#) ?\d{1,3}"
    r"(?: ?[-:.,)] ?| ))+|\d{1,3}(?:[.):] ?(?!\d)| (?=[^\W\d]))",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    outcome: Line | UserError
    sides: tuple[Side, ...] = ()
    """The sides that the outcome rests on, even if it is a refusal."""
    final: bool = True
    """False if the result couldn't be read, which a sentence may yet be."""


def read_notation(text: str, dialect: Dialect, roster: Roster) -> Reading:
    cuts = [
        cut for rest in _beginnings(text) for form in (duels, rankings) for cut in form(rest, dialect, roster)
    ]
    cuts.sort(key=lambda cut: _rank(cut, roster))
    refusal = None
    for _, equals in groupby(cuts, key=lambda cut: _rank(cut, roster)):
        readings: dict[tuple[Side, ...], Line | UserError] = {}
        for cut in equals:
            reading = _reading(cut)
            if isinstance(reading, Line | Ambiguous | NotPlayed | Mangled):
                readings.setdefault(cut.sides, reading)
            elif roster.knows_all(*cut.sides) or not cut.doubtful:
                refusal = refusal or Reading(reading, cut.sides, final=False)
        if readings:
            return _only(readings, text)
    return refusal or Reading(no_game(text))


def _beginnings(text: str) -> list[str]:
    """The line with and without its bullet and board number, which may be how a name begins."""
    found = [text]
    for prefix in (_BULLET, _LABEL):
        if match := prefix.match(spelling.plain_signs(found[-1])):
            found.append(found[-1][match.end() :])
    return found


def _rank(cut: Cut, roster: Roster) -> tuple[bool, int, int]:
    """A sort key, best first: the most text in known names, and then the least text in unknown names."""
    names = [name for side in cut.sides for name in side]
    return cut.doubtful, -sum(len(name) for name in names if roster.knows(name)), sum(map(len, names))


def _reading(cut: Cut) -> Line | UserError:
    try:
        return Line(cut.sides, cut.result(), cut.ordered)
    except Ambiguous as question:
        return Ambiguous(question.text, question.readings, cut.sides, cut.ordered)
    except UserError as error:
        return error


def _only(readings: dict[tuple[Side, ...], Line | UserError], text: str) -> Reading:
    (sides, reading), *others = readings.items()
    if others:
        reading = UserError(
            "I can't tell where the names in “{text}” end. Put “vs” between the two sides.",
            text=excerpt(text),
        )
    elif sum(map(len, sides)) > MAX_PLAYERS:
        reading = UserError(
            "“{text}” has too many players. A game can have at most {limit}.",
            text=excerpt(text),
            limit=MAX_PLAYERS,
        )
    return Reading(reading, sides)


def no_game(text: str) -> UserError:
    if spelling.folded(text) in ("", "-", "*") or spelling.POSTPONED.fullmatch(text):
        return not_played()
    if spelling.ABSENT.search(text):
        return UserError(
            "I can't tell who wins by forfeit in “{text}”. Name both sides, like “Anna - Ben, Ben no-show”.",
            text=excerpt(text),
        )
    return UserError(
        "I can't read “{text}” as a game. Write it like “Anna - Ben 1-0” or “Anna beat Ben”.",
        text=excerpt(text),
    )
