"""How one player's outcome is written: as a word or a tick, as a place, or as a score."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.formats.tables.cells import as_number
from bot.formats.tables.dates import looks_like_date

Flags = dict[str, float]
"""The points, 1, ½ or 0, that each spelling in a column stands for."""


def _flags(won: str, drew: str, lost: str) -> Flags:
    return {word: points for words, points in ((won, 1), (drew, 0.5), (lost, 0)) for word in words.split()}


_WORDS = _flags(
    "win won wins winner victory sieg sieger gewonnen gewinner gewinn victoire gagné gagnant victoria ganó "
    "ganador ganado vitória vitoria vittoria vinto winst winnaar vinst vunnet seier sejr voitto wygrana výhra "
    "gana gagne vince ganhou wint gewinnt победа 勝 胜 승 🏆",
    "draw drew drawn tie tied remis unentschieden nul égalité empate pareggio patta gelijk gelijkspel remise "
    "empata oavgjort uavgjort uafgjort tasapeli remíza ничья 分 平 무",
    "loss lost lose loses loser defeat niederlage verloren verlierer défaite defaite perdu perdant derrota "
    "perdió perdedor perdido sconfitta perso verlies verliezer förlust tap tapt nederlag tappio przegrana "
    "pierde perd perde perdeu verliest verliert prohra поражение 負 负 패",
)
# A letter's meaning depends on its company: D is a draw beside W and L, and a defeat beside V.
_LETTERS = (
    _flags("w", "d t", "l"),
    _flags("s", "u r", "n"),
    _flags("g", "u r", "v"),
    _flags("w", "g r", "v"),
    _flags("v", "n e", "d"),
    _flags("g", "e n", "p"),
    _flags("+", "=", "-"),
)
TICKS = _flags(
    "true t yes y ja j wahr oui vrai sí si sim x * ✓ ✔ ✅ 1 1.0",
    "½ 0.5 0,5 .5",
    "false f no n nein nee nej falsch non faux não ✗ ❌ - 0 0.0",
) | {"": 0}
_PLACE = re.compile(r"[#=t]?(\d\d?)(?:[.,]0|\.|st|nd|rd|th|e|er|ème|[º°=])?(?: pla(?:ce|tz))?")
_NAMED_PLACES = {"🥇": 1, "🥈": 2, "🥉": 3, "first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+")

# Headers only choose among columns whose cells fit.
WINNING = re.compile(
    r"^(?!manual)(?:\w+ ){0,3}(?:wins?|winners?|won|victor\w*|sieg(?:er)?|gewinner|gewonnen|gagn\w+|vainqueur"
    r"|ganador|vincitore|vencedor|winnaar|vinn(?:are|er)|results?|r[eé]sult\w+|outcome|ergebnis|uitslag"
    r"|winn(?:ing|er) (?:team|side))$"
)
PLACING = re.compile(
    r"\b(?<!start )(?<!starting )(?<!seat )(?<!turn )(?:place(?:ment)?s?|placings?|rank(?:ing)?s?|plätze|rang|platz(?:ierung)?"
    r"|pos|positi[oe]n?|posici[oó]n|posizione|puesto|plaats|plass(?:ering)?|placering|finish\w*|standing"
    r"|classement|miejsce|место)\b"
)
SCORING = re.compile(
    r"\b(?:scores?|points?|pts|vps?|\w*punkte|pkt|tore|goals|total|gesamt|summe|punt(?:os|i|en)|puntuaci[oó]n"
    r"|pontos|po[äe]ng|punkty|pisteet|очки|strokes)(?: for| scored)?$"
)
NAMING = re.compile(
    r"\b(?:players?|spieler\w*|who|wer|person|participant|teilnehmer|member|joueur|jugador|giocatore|jogador"
    r"|speler|spelare|spiller|pelaaja|gracz|hráč|игрок|user|nick(?:name)?|username"
    r"|owner|pilot|driver|fahrer)(?: name| ref(?: id)?| id)?$"
    r"|^(?:name|nom|nombre|nome|naam|namn|navn)$"
)
PLAYED_WITH = re.compile(
    r"\b(?:decks?|commander|factions?|fraktion|corp(?:oration)?|char(?:acter)?|civ\w*|race|volk|colou?r|farbe|role"
    r"|rolle|hero|leader|wonder|army|class|mat|spirit|nation)\b"
)
TEAMING = re.compile(r"\b(?:team|side|mannschaft|seite|partei|[eé]quip[eoa]|squadra|ploeg|lag)(?: \w+)?$")


def in_words(*texts: str) -> str:
    """The texts taken apart into words in lower case."""
    joined = " ".join(text[:80] for text in texts)
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", joined).casefold().strip()


@lru_cache(maxsize=4096)
def _figure(cell: str) -> float | None:
    return as_number(cell.replace(",", "") if _THOUSANDS.fullmatch(cell) else cell)


def figure(cell: str) -> float | None:
    return _figure(cell) if 0 < len(cell) < 40 else None


def is_figure(cell: str) -> bool:
    return figure(cell) is not None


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


def worded_flags(cells: Iterable[str]) -> Flags | None:
    """What a column's words mean, if nearly all of them say won, drawn or lost, and some say won."""
    words = [cell[:20].casefold() for cell in cells if cell]
    known = max(
        (_WORDS | letters for letters in _LETTERS), key=lambda flags: sum(map(flags.__contains__, words))
    )
    points = [known[word] for word in words if word in known]
    if 1 not in points or 10 * len(points) < 9 * len(words):
        return None
    # Where only winners are marked, an empty cell is a loss.
    return known if 0 in points else known | {"": 0}


def ticked_flags(cells: Iterable[str]) -> Flags | None:
    """The same for yes and no, or 1, ½ and 0, which could as well say who dealt or who was new."""
    points = {TICKS.get(cell[:20].casefold()) for cell in set(cells)}
    return TICKS if None not in points and points >= {0, 1} else None


def is_mark(cell: str) -> bool:
    """Whether the cell could be one player's outcome in any of these ways."""
    word = cell[:20].casefold()
    return is_figure(cell) or word in _WORDS or word in TICKS or len(word) == 1 or place(cell) is not None
