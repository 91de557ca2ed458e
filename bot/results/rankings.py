"""Lines with any number of sides: places, a score for each side, and byes."""

import re
from collections.abc import Iterator
from functools import partial

from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.player import name_key
from bot.model.result import BYE, Result, from_scores
from bot.results import spelling
from bot.results.cuts import Cut
from bot.results.names import Roster
from bot.results.reading import Ambiguous, Dialect, Side
from bot.results.scores import NUMBER, number

_PLACE = re.compile(
    r"(?:^|[,;] ?| )(\d\d?)(?:[.)](?!\d)|(?:st|nd|rd|th)\b)(?: ?(?:platz|place)\b)?:? ?", re.I
)
_POINTS = rf"(?: ?[:=] ?| )([-+]?{NUMBER})(?: ?(?:points|pts|punkte|pkt)\.?)?"
_LISTED_POINTS = re.compile(rf"{_POINTS}(?: ?[,;|/] ?(?!\d)|[,;] | (?:-|{spelling.VERSUS}) |$)", re.I)
_SPACED_POINTS = re.compile(rf"{_POINTS}(?: |$)", re.I)
_AHEAD_OF = re.compile(r"( ?(?<!\d)> ?| > )|$")
_BYE_AFTER = re.compile(
    rf"(?: ?[-:] ?| (?:has a|had a|gets a|hat ein|hat|ist|{spelling.VERSUS}) | )"
    rf"\(?{spelling.BYE.pattern}\)?(?: (?:1 ?[-:] ?0|\+ ?[-:] ?-))?$",
    re.I,
)
_BYE_BEFORE = re.compile(rf"{spelling.BYE.pattern}(?: ?[-:] ?| für | for | )", re.I)


def rankings(text: str, dialect: Dialect, roster: Roster) -> Iterator[Cut]:
    signs = spelling.plain_signs(text)
    if first := _PLACE.match(signs):
        sides, marks = _entries(text, first.end(), re.compile(rf"{_PLACE.pattern}|$", re.I), roster)
        if sides:
            yield Cut(sides, partial(_places, [int(mark) for mark in [first[1], *marks[:-1]]], text))
    for marker in (_LISTED_POINTS, _SPACED_POINTS):
        sides, marks = _entries(text, 0, marker, roster)
        # Without commas, only known names tell “Anna 3 Jan 1” from a date or from numbered teams.
        if sides and (marker is _LISTED_POINTS or roster.knows_all(*sides)):
            yield Cut(sides, partial(_scores, [number(mark) for mark in marks], dialect, text))
    sides, _ = _entries(text, 0, _AHEAD_OF, roster)
    if len(sides) > 2:
        yield Cut(sides, partial(Result, tuple(range(1, len(sides) + 1))))
    after, before = _BYE_AFTER.search(signs), _BYE_BEFORE.match(signs)
    for name in (after and text[: after.start()], before and text[before.end() :]):
        if name and (side := roster.side(name)):
            yield Cut((side,), lambda: BYE)


def _entries(
    text: str, start: int, marker: re.Pattern[str], roster: Roster
) -> tuple[tuple[Side, ...], list[str]]:
    """Split the line into two or more different sides, each followed by a marker such as its score.

    Both results are empty if the line isn't like that.
    """
    signs, sides, marks = spelling.plain_signs(text), [], []
    while start < len(text):
        match = marker.search(signs, roster.end_of_name(text, start))
        side = match and roster.side(text[start : match.start()])
        # A marker that may be empty stands between the sides, so a last one has lost its side.
        dangling = match and match[0] and match.end() == len(text) and marker.match("")
        if not match or not side or dangling:
            return (), []
        sides.append(side)
        marks.append(match[1])
        start = match.end()
    different = {tuple(map(name_key, side)) for side in sides}
    return (tuple(sides), marks) if len(different) > 1 else ((), [])


def _places(typed: list[int], text: str) -> Result:
    """Check the typed places.

    A tie may be followed by the next place or by a gap: 1, 2, 2, 3 or 1, 2, 2, 4.
    """
    places = from_scores(typed, high_wins=False).places
    if tuple(typed) != places and set(typed) != set(range(1, max(typed) + 1)):
        raise UserError(
            "A place is missing in “{text}”. Number everyone from 1, like “1. Anna 2. Ben 2. Cleo 4. Dan”.",
            text=excerpt(text),
        )
    return Result(places)


def _scores(scores: list[float], dialect: Dialect, text: str) -> Result:
    high, low = from_scores(scores), from_scores(scores, high_wins=False)
    if dialect.high_wins is None and not dialect.counts and high != low:
        why = Text(
            "This league doesn't say whether the highest or the lowest score in “{text}” wins. "
            "Give the places instead, like “1. Anna 2. Ben”.",
            text=excerpt(text),
        )
        raise Ambiguous(why, [high, low])
    return low if dialect.high_wins is False else high
