"""What a header says about its column, in English and German."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.formats.tables.words import (
    LOSERS,
    NAMES,
    OPPONENTS,
    PERSONS,
    RESULTS,
    TEAMS,
    UMLAUTS,
    WINNERS,
    any_of,
)
from bot.formats.values import Role
from bot.model.player import tidy


class Meaning(NamedTuple):
    role: Role
    rank: int = 0
    """Among columns of one role, the lowest rank is taken: a player before their club, sets before points."""
    side: int = 0
    """The side that the column belongs to, from 1. It is 0 where the header names none."""
    tag: str = ""
    """A kind of column that is read in its own way, such as partner, set, draw, remark or a part of a date."""


UNKNOWN = Meaning(Role.IGNORE)
UNWANTED = Meaning(Role.IGNORE, tag="unwanted")
"""A column that the organiser has ignored."""
ASIDE = Meaning(Role.IGNORE, tag="aside")
"""A column that may hold names or results, but says nothing about who played or won."""

# The whole header, as `words_in` spells it.
_PHRASES = {
    Meaning(Role.DATE): "date|datum|spieldatum|(?:game|match|play|tourney) ?date|date (?:played|of game)"
    "|played(?: on)?|gespielt(?: am)?|date ?(?:and )?time|datum (?:und )?(?:uhr)?zeit|termin|when|wann|am",
    Meaning(Role.DATE, 1): "(?:utc|start|end|rating) ?date|as of|stand|stichtag|since|seit",
    Meaning(Role.DATE, 2): "timestamp|zeitstempel|zeitpunkt|created(?: at)?",
    Meaning(Role.DATE, 3, tag="day"): "day|tag",
    ASIDE: "referee|umpire|arbiter|schiedsrichter|schiri|notes?|comments?|mvp|dealer|duration|dauer"
    "|(?:reported|recorded|entered|submitted|created|added|confirmed|logged|approved|verified|updated) by"
    "|reporter|recorder|submitter|author|score ?keeper|witness|half ?time|halbzeit|ht"
    "|(?:predicted|expected|pred|exp) (?:winner|result|outcome)|prediction|favou?rite|underdog",
    Meaning(Role.IGNORE, tag="month"): "month|monat",
    Meaning(Role.TIME): "(?:utc |start |end )?time|uhrzeit|zeit|beginn|start|kick ?off|anstoss|played at",
    Meaning(Role.RESULT): "(?:final |game |match )?(?:result|outcome)s?(?: .*)?|res|erg|ftr|w l(?: d)?"
    "|(?:end|spiel)?(?:ergebnis(?:se)?|resultat)(?: .*)?|ausgang|endstand|1 x 2|win loss|places|plaetze"
    f"|{any_of(RESULTS)}",
    Meaning(Role.RESULT, 1): "(?:final )?scores?|ft|spielstand|sets|saetze|goals|tore",
    Meaning(Role.RESULT, 2): "points|punkte|pts",
    Meaning(Role.RESULT, 3, tag="set"): r"(?:set|satz) \d|\d (?:[^\W\d]{1,3} )?(?:set|satz)",
    Meaning(Role.RESULT, 4, tag="draw"): "(?:is )?(?:draw|drawn|tie)|remis|unentschieden",
    Meaning(Role.FIRST_SCORE, side=1): "fthg|hg",
    Meaning(Role.SECOND_SCORE, side=2): "ftag|ag",
    Meaning(Role.WINNER, 1): "won by|who won|gewonnen von|victor|(?:match|game|actual|final|overall) winner",
    Meaning(Role.SECOND, 1, 2, "opponent"): "vs|versus|against|gegen",
    Meaning(Role.GAME): "game|match|pairing|fixture|partie|spiel|paarung|begegnung",
    Meaning(Role.EVENT): "(?:event|tournament|tourney|competition)(?: name)?|turnier(?:name)?|wettbewerb"
    "|veranstaltung",
    Meaning(Role.EVENT, 1): "league|liga|division",
    Meaning(Role.SEASON): "season|saison|spielzeit|spieljahr",
    Meaning(Role.SEASON, 1, tag="year"): "year|jahr",
    Meaning(Role.ROUND): "(?:round|runde)(?: no| nr| number)?|rd|rnd|match ?day|spieltag",
    Meaning(Role.ROUND, 1): "week|woche|stage",
    Meaning(Role.NEUTRAL): "neutral(?: ground| venue| site)?|neutraler (?:platz|ort|boden)",
    Meaning(Role.WEIGHT): "(?:match |game )?weight|importance|gewicht(?:ung)?",
    Meaning(Role.SITE): "lichess or chess com id",
    Meaning(Role.PLAYER, 1, tag="given"): "(?:first|given) ?name|vorname",
    Meaning(Role.PLAYER, 1, tag="family"): "(?:last|family|sur) ?name|nachname|familienname",
    Meaning(Role.RATING): "(?:start|starting|initial) ?(?:rating|elo|dwz|wertung)",
    Meaning(Role.RATING, 1): "(?:current |fide )?(?:rating|elo)|rtg|dwz|q? ?ttr|wertung(?:szahl)?|elo ?zahl",
    Meaning(Role.GAMES): "(?:rated |number of )?(?:games|matches)(?: played)?|(?:anzahl )?(?:partien|spiele)",
    Meaning(Role.GROUP): "groups?|departments?|dept|gruppen?|abteilung(?:en)?",
    Meaning(Role.K): "k(?: ?factor| ?faktor| wert)?",
    Meaning(Role.BIRTH_YEAR): "birth ?(?:year|date|day)?|(?:year|date) of birth|born|yob|dob|jahrgang"
    "|geburts(?:jahr|datum|tag)|geb(?:oren| jahr)?",
}

# Other headers are put together from a side and a noun: “home score”, “Spieler 2”, “Team A Player 1”.
_SIDES = {
    **dict.fromkeys(["white", "weiss", "home", "heim", "host", "gastgeber", "first"], 1),
    **dict.fromkeys(["challenger", "challengers", "herausforderer", "me", "my", "our", "your"], 1),
    **dict.fromkeys(["black", "schwarz", "away", "gast", "auswaerts", "visitor", "visiting"], 2),
    **dict.fromkeys(["guest", "challenged", "visitante", "second", "their", "them", *OPPONENTS], 2),
}
_NUMBERS = {"a": 1, "one": 1, "eins": 1, "b": 2, "two": 2, "zwei": 2, "c": 3, "d": 4}
_SCORES = {
    **dict.fromkeys(["sets", "saetze", "goals", "tore"], 0),
    **dict.fromkeys(["score", "result", "ergebnis", "legs", "frames"], 1),
    **dict.fromkeys(["points", "punkte", "pts"], 2),
}
_VOCABULARY = {*_SIDES, *WINNERS, *LOSERS, *_NUMBERS, *PERSONS, *TEAMS, *_SCORES}
_VOCABULARY |= {*NAMES, "partner", "s", "in", "id"}
_COMPOUND = re.compile(
    r"\b(gegen|heim|gast|auswaerts|home|away|spieler|player|team|sieger|verlierer|winner|loser|w|l)"
    r"(?=(?:team|mannschaft|spieler|tore|punkte|name|score|goals)\b)"
)
ID = 3
"""The rank of a column that holds the players' numbers, which count only where there are no names."""
_INITIALS = re.compile(r"([wlrby])(o|d|a|f|b|off|def|att)")
"""A side and a position, as “WD” is the winning defence."""
_GLUE = frozenset({"who", "what", "which", "did", "do", "is", "was", "the", "of", "de", "del"})
"""The words of a form's question, which are no side's label."""
_JOINT = r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[\u3040-\ud7af])|(?<=[\u3040-\ud7af])(?=[A-Za-z])"
"""Where two words meet without a space: at a capital, or between Latin and East Asian letters."""


def words_in(header: str) -> list[str]:
    text = re.sub(_JOINT, " ", tidy(header)).casefold().translate(UMLAUTS)
    text = re.sub(r"team ?mate|compa(?:ñ|ni?)er[oa]|partenaire|compagno|parceir[oa]", "partner", text)
    text = re.sub(r"\b(n(?=.s)|e(?=.w))[-/&+](.)\b", r"\1\2", text)
    return re.findall(r"[^\W\d_]+|[0-9]+", _COMPOUND.sub(r"\1 ", text))


def meaning(header: str) -> Meaning:
    return _meaning(header) if 0 < len(header) <= 60 else UNKNOWN


@lru_cache(maxsize=1024)
def _meaning(header: str) -> Meaning:
    # A bracket may name the side, as in “Score (home)”, or only explain, as in “Date (d/m/y)”.
    for text in (header, re.sub(r"[(\[].*", "", header)):
        words = words_in(text)
        found = _composed(words) if words else UNKNOWN
        if found.side and words != ["first", "name"]:
            return found
        for phrase, pattern in _PHRASES.items():
            if re.fullmatch(pattern, " ".join(words)):
                return phrase
        if found != UNKNOWN:
            return found
    return UNKNOWN


def _composed(words: list[str]) -> Meaning:
    said = set(words)
    if not all(word in _VOCABULARY or (word.isdecimal() and len(word) < 4) for word in said):
        return UNKNOWN
    side = _side(words)
    if ranks := [_SCORES[word] for word in words if word in _SCORES]:
        role = Role.FIRST_SCORE if side == 1 else Role.SECOND_SCORE
        return Meaning(role, min(ranks), side) if side else UNKNOWN
    letters = {word for word in said if not word.isdecimal()}
    if letters <= {"s", "in", "c", "d"} or said <= {"s", "in", "t", "p", "c", "d"}:
        return UNKNOWN
    if "id" in said and not side:
        return UNKNOWN
    # “Team 1 Player” is a person, but “Player 1 Team” is what that person played as.
    person = said & PERSONS and words[-1] not in TEAMS
    rank = ID if "id" in said else 0 if person else 2 if said & TEAMS else 1
    tag = "partner" if "partner" in said else "opponent" if said & OPPONENTS else ""
    if said & (WINNERS | LOSERS):
        return Meaning(Role.WINNER if side == 1 else Role.LOSER, rank, side, tag)
    return Meaning({1: Role.FIRST, 2: Role.SECOND}.get(side, Role.PLAYER), rank, side, tag)


def _side(words: list[str]) -> int:
    for word in words:
        if word in WINNERS or word in LOSERS:
            return 1 if word in WINNERS else 2
    if OPPONENTS.intersection(words):  # Also in “Your opponent”.
        return 2
    if named := [_SIDES[word] for word in words if word in _SIDES]:
        return named[0]
    # In “Player 1 Team 2”, the team's number is the side.
    start = next((at for at, word in enumerate(words) if word in TEAMS), 0)
    numbers = (int(word) if word.isdecimal() else _NUMBERS.get(word) for word in words[start:] + words)
    return next(filter(None, numbers), 0)


def recognised(row: Sequence[str]) -> int:
    """How many of a row's cells are headers that we know."""
    return sum(meaning(cell.strip()).role is not Role.IGNORE for cell in row[:60])


def tokens(header: str) -> frozenset[str]:
    """A header's words, and each of its numbers or letters together with the word before: “team 1”."""
    return _tokens(header[:60])


@lru_cache(maxsize=1024)
def _tokens(header: str) -> frozenset[str]:
    words = words_in(header)
    if len(words) == 1 and (initials := _INITIALS.fullmatch(words[0])):
        return frozenset([*words, initials[1]])
    return frozenset([*words, *(f"{word} {mark}" for word, mark in pairwise(words) if len(mark) == 1)])


def spelt_together(headers: Sequence[str]) -> str:
    """What partners' headers make as one word: “ns” of North and South, or “13” of Player 1 and Player 3."""
    ends = [words[-1] for header in headers if (words := words_in(header[:60]))]
    return "".join(sorted(end[0] for end in ends)) if len(ends) == len(headers) == 2 else ""


def side_labels(sides: Sequence[Sequence[str]]) -> list[frozenset[str]]:
    """For each side, what its headers share and no other side's do: “red” in “Red front” and “Red back”."""
    shared = [frozenset.intersection(*map(tokens, headers or [""])) for headers in sides]
    return [own.difference(_GLUE, *shared[:at], *shared[at + 1 :]) for at, own in enumerate(shared)]
