"""Text in which each game is a block of lines that begin with a place, amid headings and chatter."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.formats.sources.lines import MAX_LINES
from bot.formats.sources.pages import Passage
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.grid import Grid, gather
from bot.results.days import DATE

_PLACED = re.compile(
    r"(?:[-*] )?(?:(?P<medal>[🥇🥈🥉])|#(\d\d?)\b|(\d\d?)(?:(?P<ordinal>st|nd|rd|th|[º°])|[.)]|\ufe0f?\u20e3))"
    r"(?: ?(?:place|platz))? ?[-–:]? ?(?P<rest>[^\d\s].{0,200})",
    re.IGNORECASE,
)
_ENDS = [
    re.compile(end)
    for end in (" :", ":", r" ?\(", r" ?\[", ",", r"\|", r"\t", " [-–—] ", r" (?=[-+]?\d[\d.]*(?: |$))")
]
"""What may follow a name."""
_SCORE = re.compile(r"(?<![\w.+])-?\d{1,6}(?![\w.])")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_LARGEST = 12
"""A longer list is more likely the standings."""


class _Seat(NamedTuple):
    line: int
    place: int
    name: str
    score: str
    sure: bool
    """Whether the number is written as a place. “1.” may also count the seats."""


class _Game(NamedTuple):
    day: str
    seats: list[_Seat]


def read_placed(passages: Sequence[Passage], max_rows: int) -> Grid | None:
    """A table with a row for each player in a game, or None if the text isn't like that."""
    games = list(_games(passages)) if len(passages) <= MAX_LINES else []
    seats = [seat for game in games for seat in game.seats]
    if len(games) < 3 or 4 * len(seats) < len(passages) or max(len(game.seats) for game in games) > _LARGEST:
        return None
    names = {seat.name for seat in seats}
    if len(names) > 0.8 * len(seats) or any(re.search(r" (?:vs?\.?|beat) ", name) for name in names):
        return None
    sure = all(game.seats[0].sure for game in games)
    scored = not sure and all(seat.score for seat in seats)
    if scored and _are_standings(games):
        return None
    by_place = sure or not scored or all(map(_is_in_order, games))
    header = ["game no", "date", "player", "place" if by_place else "score"]
    rows = [
        (seat.line, [str(number), game.day, seat.name, str(seat.place) if by_place else seat.score])
        for number, game in enumerate(games, 1)
        for seat in game.seats
    ]
    return gather([(0, header), *rows], str.strip, max_rows)


def _games(passages: Sequence[Passage]) -> Iterator[_Game]:
    day, game = "", _Game("", [])
    matches = [_PLACED.fullmatch(_BOLD.sub(r"\1", passage.text.strip()[:300])) for passage in passages]
    rests = [placed["rest"] for placed in matches if placed]
    # A sign that nearly every line has ends the name. Any other is part of one.
    ends = [end for end in _ENDS if 2 * sum(bool(end.search(rest, 1)) for rest in rests) > len(rests)]
    for passage, placed in zip(passages, matches, strict=True):
        seat = placed and _seat(passage.line, placed, ends)
        if game.seats and (not seat or seat.place < game.seats[-1].place):
            # A remark may stand between two places.
            if seat or _day(passage):
                yield game
                game = _Game("", [])
        elif seat and game.seats and seat.place == 1 and seat.line > game.seats[-1].line + 1:
            yield game
            game = _Game("", [])
        if seat:
            game = game if game.seats else _Game(day, [])
            game.seats.append(seat)
        else:
            day = _day(passage) or day
    if game.seats:
        yield game


def _day(passage: Passage) -> str:
    days = [found[0] for found in DATE.finditer(passage.text[:200].lower()) if looks_like_date(found[0])]
    return days[0] if len(days) == 1 else ""


def _seat(line: int, placed: re.Match[str], ends: Sequence[re.Pattern[str]]) -> _Seat:
    text = placed["rest"]
    end = min((found.start() for sign in ends if (found := sign.search(text, 1))), default=len(text))
    place = "🥇🥈🥉".index(placed["medal"]) + 1 if placed["medal"] else int(placed[2] or placed[3])
    scores = _SCORE.findall(text, end)
    sure = bool(placed["medal"] or placed["ordinal"])
    return _Seat(
        line, place, text[:end].removeprefix("@").strip(), scores[0] if len(scores) == 1 else "", sure
    )


def _is_in_order(game: _Game) -> bool:
    scores = [int(seat.score) for seat in game.seats]
    return scores in (sorted(scores), sorted(scores, reverse=True))


def _are_standings(games: Sequence[_Game]) -> bool:
    """Whether the figures are ratings, or totals that only grow."""
    last, fell = dict[str, int](), False
    for seat in (seat for game in games for seat in game.seats):
        fell |= int(seat.score) < last.get(seat.name, 0)
        last[seat.name] = int(seat.score)
    return not fell or all(700 < score < 3000 for score in last.values())
