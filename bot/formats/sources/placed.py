"""Text in which each game is a block of lines that begin with a place, amid headings and chatter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.formats.shapes.marks import SEAT
from bot.formats.sources.kit import players_in
from bot.formats.sources.lines import MAX_LINES
from bot.formats.sources.pages import Passage, without_standings
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.grid import Table, gather
from bot.locales import Text
from bot.results.days import DATE

_PLACED = re.compile(
    r"(?:[-*] )?(?:(?P<medal>[🥇🥈🥉])|#(\d\d?)\b|(\d\d?)(?:(?P<ordinal>st|nd|rd|th|[º°])|[.)]|\ufe0f?\u20e3))"
    r"(?: ?(?:place|platz))? ?[-–:]? ?(?P<rest>[^\d\s,;|].{0,200})",
    re.IGNORECASE,
)
_ENDS = [
    re.compile(end)
    for end in (" :", ":", r" ?\(", r" ?\[", ",", r"\|", r"\t", " [-–—] ", r" (?=[-+]?\d[\d.]*(?: |$))")
]
"""What may follow a name."""
_SCORE = re.compile(r"(?<![\w.+])-?\d{1,6}(?![\w.])")
_ASIDE = re.compile(r" ?[(\[]([^\d()\[\]]{1,60})[)\]]")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_DUEL = re.compile(
    r"\w\)? (?:vs?\.?|beat|def\.?|defeated|gegen) \W?\w|[^\W\d] [\d½]\d? ?[-:–] ?[\d½]\d?(?: [^\W\d]{3}|$)",
    re.IGNORECASE,
)
_MARK = re.compile(
    r"(?: [-–])? ?(?:[🏆👑]|(?<=\w)\*$|[(\[](?:w|won|winner|sieger)[)\]]| (?:winner|won|sieger)!?$)",
    re.IGNORECASE,
)
_WINNER = re.compile(r"\b(?:winner|sieger|gewinner|won by):? ([^(,]{1,40})", re.IGNORECASE)
_LARGEST = 12
"""A longer list is more likely the standings."""


class _Seat(NamedTuple):
    line: int
    place: int
    name: str
    score: str
    sure: bool
    """Whether the number is written as a place. “1.” may also count the seats."""
    aside: str
    """The words in brackets behind the name."""


@dataclass(slots=True)
class _Game:
    day: str
    seats: list[_Seat] = field(default_factory=list)
    winner: str = ""


def begins_placed(passages: Sequence[Passage]) -> bool:
    return sum(bool(_PLACED.fullmatch(_plain(passage))) for passage in passages[:200]) > 5


def read_placed(passages: Sequence[Passage], max_rows: int) -> Table | None:
    """A table with a row for each player in a game, or None if the text isn't like that."""
    passages = without_standings(passages)
    games = _games(passages) if len(passages) <= MAX_LINES else []
    seats = [seat for game in games for seat in game.seats]
    if len(games) < 3 or 4 * len(seats) < len(passages) or max(len(game.seats) for game in games) > _LARGEST:
        return None
    # Numbered games, or standings between the games, are no places.
    if len({seat.name for seat in seats}) > 0.8 * len(seats) or len(seats) < 1.8 * len(games):
        return None
    if 2 * sum(bool(_DUEL.search(" ".join(passage.text[:300].split()))) for passage in passages) > len(games):
        return None
    sure = all(game.seats[0].sure for game in games)
    scored = not sure and all(seat.score for seat in seats)
    if scored and len(games) > 4 and _are_standings(games):
        return None
    # The numbers count seats if the winner isn't the first, or the scores don't follow them.
    if not sure and any(game.winner not in ("", game.seats[0].name) for game in games):
        title, outcomes = "winner", (game.winner for game in games for _ in game.seats)
    elif scored and not all(map(_is_in_order, games)):
        title, outcomes = "score", (seat.score for seat in seats)
    else:
        title, outcomes = "place", (str(seat.place) for seat in seats)
    if _may_be_in_brackets(games):
        # With neither column headed as the players', the organiser is asked.
        both = (
            (seat.line, [str(number), game.day, seat.name, seat.aside, next(outcomes)])
            for number, game in enumerate(games, 1)
            for seat in game.seats
        )
        return Table("", gather([(0, ["game no", "date", "", "", title]), *both], str.strip, max_rows))
    notes: list[Text] = []
    players = players_in([[seat.name for seat in game.seats] for game in games], notes)
    outcomes = (players.get(cell, cell) for cell in outcomes)
    rows = (
        (seat.line, [str(number), game.day, players.get(seat.name, seat.name), next(outcomes)])
        for number, game in enumerate(games, 1)
        for seat in game.seats
    )
    return Table("", gather([(0, ["game no", "date", "player", title]), *rows], str.strip, max_rows), notes)


def _plain(passage: Passage) -> str:
    return _BOLD.sub(r"\1", passage.text.strip()[:300])


def _games(passages: Sequence[Passage]) -> list[_Game]:
    matches = [_PLACED.fullmatch(_MARK.sub("", _plain(passage))) for passage in passages]
    rests = [placed["rest"] for placed in matches if placed]
    # A sign that most lines have ends the name. Any other is part of one.
    ends = [end for end in _ENDS if 2 * sum(bool(end.search(rest, 1)) for rest in rests) > len(rests)]
    # A comma stands between partners if the same names come before and behind it.
    halves = [[half.split()[0] for half in rest.split(",")[:2] if half.strip()] for rest in rests]
    if partners := bool({own[0] for own in halves if own} & {own[1] for own in halves if own[1:]}):
        ends = [end for end in ends if end.pattern != ","]
    games: list[_Game] = []
    day, named = "", []
    for passage, placed in zip(passages, matches, strict=True):
        if not placed:
            day = _day(passage) or day
            if winner := _WINNER.search(_plain(passage)):
                named.append((len(games), winner[1].strip("@ .!")))
            continue
        seat = _seat(passage.line, placed, ends)
        seat = seat._replace(name=re.sub(", ?", " & ", seat.name)) if partners else seat
        last = games[-1].seats[-1] if games else None
        if not last or seat.place < last.place or (seat.place == 1 and seat.line > last.line + 1):
            games.append(_Game(day))
        games[-1].seats.append(seat)
        if _MARK.search(_plain(passage)):
            games[-1].winner = seat.name
    # The winners stand either all above their games or all below them.
    below = bool(named) and (
        named[0][0] > 0 and (named[-1][0] == len(games) or _fit(named, games, 1) >= _fit(named, games, 0))
    )
    for count, name in named:
        if count - below < len(games):
            games[count - below].winner = name
    return games


def _fit(named: list[tuple[int, str]], games: list[_Game], back: int) -> int:
    return sum(
        any(seat.name == name for game in games[count - back : count - back + 1] for seat in game.seats)
        for count, name in named
    )


def _day(passage: Passage) -> str:
    days = [found[0] for found in DATE.finditer(passage.text[:200].lower()) if looks_like_date(found[0])]
    return days[0] if len(days) == 1 else ""


def _seat(line: int, placed: re.Match[str], ends: Sequence[re.Pattern[str]]) -> _Seat:
    text = placed["rest"]
    end = min((found.start() for sign in ends if (found := sign.search(text, 1))), default=len(text))
    place = "🥇🥈🥉".index(placed["medal"]) + 1 if placed["medal"] else int(placed[2] or placed[3])
    scores = _SCORE.findall(text, end)
    sure = bool(placed["medal"] or placed["ordinal"])
    name, score = text[:end].removeprefix("@").strip(), scores[0] if len(scores) == 1 else ""
    aside = _ASIDE.match(text, end)
    return _Seat(line, place, name, score, sure, aside[1].removeprefix("@").strip() if aside else "")


def _may_be_in_brackets(games: Sequence[_Game]) -> bool:
    """Whether the players could be the ones in brackets: these are fewer, and none is in a game twice."""
    names, asides = (
        {getattr(seat, part) for game in games for seat in game.seats} for part in ("name", "aside")
    )
    apart = all(len({seat.aside for seat in game.seats} - {""}) == len(game.seats) for game in games)
    return apart and len(asides) <= len(names) and not all(map(SEAT.fullmatch, asides))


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
