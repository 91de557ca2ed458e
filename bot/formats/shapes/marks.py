"""How one player's outcome is written: as a word or a tick, as a place, or as a score."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.formats.tables import words
from bot.formats.tables.cells import as_number
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.rows.flags import TICKS, WORDS
from bot.formats.tables.words import any_of

_PLACE = re.compile(r"[#=tp]?(\d\d?)(?:[.,]0|\.|st|nd|rd|th|e|er|ème|[º°=位着위등])?(?: pla(?:ce|tz))?")
_NAMED_PLACES = {"🥇": 1, "🥈": 2, "🥉": 3, "first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_CURRENCY = re.compile(r" ?[$€£¥] ?|(?<=\d) ?(?:pts|points|VP)$")

# Headers only choose among columns whose cells fit.
WINNING = re.compile(
    rf"^(?!manual)(?:\w+ ){{0,3}}(?:{any_of(words.WON - {'winning'} | words.RESULTS)}|winn(?:ing|er) (?:team|side)|w l)"
    r"(?: (?:flag|status|bool|y n|1 0|(?:or )?los[set]+))?$"
)
WON = re.compile(rf"{WINNING.pattern}|^{any_of(words.WON)} \w+$")
"""Also a header such as “Winning deck”."""
LOSING = re.compile(rf"^(?:is |has |did |game )?(?:{any_of(words.LOST - {'losses'})}|durak)$")
PLACING = re.compile(
    rf"\b(?<!start )(?<!starting )(?<!seat )(?<!turn )(?:{any_of(words.PLACE_WORDS)}|finish\w*|standing)\b"
)
SCORING = re.compile(
    r"\b(?:scores?|points?|pts|vps?|\w*punkte|pkt|tore|goals|total|gesamt|sum|summe|punt(?:os|i|en)|puntuaci[oó]n"
    r"|pontos|po[äe]ng|punkty|pisteet|очки|strokes"
    r"|puan|punteggio|pont|点数|得点|スコア|점수|分数|得分|net|profit)(?: for| scored)?$"
)
NAMING = re.compile(
    rf"\b(?:{any_of(words.PERSONS - {'p'})}|spieler\w+|who|wer|nick(?:name)?|username|summoner|owner|pilot|driver"
    rf"|fahrer)(?: name| ref(?: id)?| id)?$|^{any_of(words.NAMES)}$"
)
PLAYED_WITH = re.compile(rf"\b{any_of(words.PLAYED_WITH)}\b")
ABOUT_A_GAME = re.compile(
    r"game|spiel$|titel|title|jeu$|juego|gioco|jogo|spel$|map|course|expansion|variant|mode|location|venue|place"
    r"|where|ort$|note|notiz|comment|kommentar|remark|bemerkung"
)
COSTS = re.compile(r"\b(?:strokes|schläge|putts|penalty points|strafpunkte|minuspunkte|seconds|sekunden)\b")
LOW_GAMES = re.compile(
    r"golf|\b(?:holes?|par|course|bahn|handicap|hcp|hearts|skyjo|cabo|romm[eé]|rummy|uno|nimmt|no thanks|yaniv"
    r"|domino\w*|mexican train|five crowns|phase 10|papayoo|penalt\w+|laps?|lowest|low wins)\b"
)
SEAT = re.compile(
    r"(?:p|player|seat|spieler) ?\d|red|blue|green|yellow|black|white|orange|purple|north|east|south|west",
    re.IGNORECASE,
)
"""What a seat is called in a cell."""
COLOUR = re.compile(r"^(?:colou?r|farbe)$")
TEAMING = re.compile(r"\b(?:team|side|mannschaft|seite|partei|[eé]quip[eoa]|squadra|ploeg|lag)(?: \w+)?$")


def in_words(*texts: str) -> str:
    """The texts taken apart into words in lower case."""
    joined = " ".join(text[:80] for text in texts)
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", joined).casefold().strip()


@lru_cache(maxsize=4096)
def _figure(cell: str) -> float | None:
    if _CURRENCY.search(cell):
        # Accountants put a loss in brackets.
        cell = re.sub(r"^\((.*)\)$", r"-\1", _CURRENCY.sub("", cell))
    return as_number(cell.replace(",", "") if _THOUSANDS.fullmatch(cell) else cell)


def figure(cell: str) -> float | None:
    return _figure(cell) if 0 < len(cell) < 40 else None


def is_figure(cell: str) -> bool:
    return figure(cell) is not None


def is_zero_sum(games: Sequence[Sequence[float]]) -> bool:
    """Whether in most games some win what the others lose, as in poker. A little may be lost in rounding."""
    balanced = sum(any(scores) and abs(sum(scores)) <= 0.02 * max(scores) for scores in games)
    return balanced >= max(3, 0.7 * len(games))


def is_word(cell: str) -> bool:
    """Whether the cell could be a name."""
    return any(map(str.isalpha, cell[:40])) and not looks_like_date(cell)


def place(cell: str) -> int | None:
    text = cell[:20].casefold()
    match = _PLACE.fullmatch(text)
    return (int(match[1]) or None) if match else _NAMED_PLACES.get(text)


def shared_place(cell: str) -> float | None:
    """A place, or the mean of those that tied players share, such as 2.5."""
    mean = figure(cell) or 0
    return mean if mean > 1 and mean % 1 == 0.5 else place(cell)


def is_ranking(places: Sequence[float | None]) -> bool:
    """Whether these are the places of one game. After a tie, both 1, 1, 3 and 1, 1, 2 are."""
    ranked = sorted(filter(None, places))
    steps = enumerate(zip([0, *ranked], ranked, strict=False), 1)
    return len(ranked) == len(places) and (
        all(own in (before, before + 1, n) for n, (before, own) in steps) or are_means(ranked)
    )


def are_means(ranks: Sequence[float]) -> bool:
    """Whether these are places, with those who tie given the mean of theirs: 1, 2.5, 2.5, 4."""
    return all(own == sum(other < own for other in ranks) + (ranks.count(own) + 1) / 2 for own in ranks)


def is_mark(cell: str) -> bool:
    """Whether the cell could be one player's outcome in any of these ways."""
    word = cell[:20].casefold()
    return (
        is_figure(cell)
        or word in WORDS
        or word in TICKS
        or word == "played"
        or len(word) == 1
        or place(cell) is not None
    )
