"""Words, letters and ticks that say whether somebody won, drew or lost."""

import re
from collections.abc import Iterable

Flags = dict[str, float]
"""The points, 1, ½ or 0, that each spelling in a column stands for."""


def _flags(won: str, drew: str, lost: str) -> Flags:
    return {word: points for words, points in ((won, 1), (drew, 0.5), (lost, 0)) for word in words.split()}


WORDS = _flags(
    "win won wins winner victory sieg sieger gewonnen gewinner gewinn victoire gagné gagnant victoria ganó "
    "ganador ganado vitória vitoria vittoria vinto winst winnaar vinst vunnet seier sejr voitto wygrana výhra "
    "gana gagne vince ganhou wint gewinnt thắng menang galibiyet győzelem победа 勝 胜 승 🏆",
    "draw drew drawn tie tied remis unentschieden nul égalité empate pareggio patta gelijk gelijkspel remise "
    "empata oavgjort uavgjort uafgjort tasapeli remíza hòa seri beraberlik döntetlen ничья 分 平 무",
    "loss lost lose loses loser defeat niederlage verloren verlierer défaite defaite perdu perdant derrota "
    "perdió perdedor perdido sconfitta perso verlies verliezer förlust tap tapt nederlag tappio przegrana "
    "pierde perd perde perdeu verliest verliert prohra thua kalah mağlubiyet vereség поражение 負 负 패",
)
# A letter's meaning depends on its company: D is a draw beside W and L, and a defeat beside V.
_LETTERS = (
    _flags("w", "d t", "l"),
    _flags("s", "u r", "n"),
    _flags("g", "u r", "v"),
    _flags("w", "g r", "v"),
    _flags("v", "n e", "d"),
    _flags("g", "e n", "p"),
    _flags("v", "n x", "p"),
    _flags("v", "p n x", "s"),
    _flags("pg", "pe", "pp"),
    _flags("+", "=", "-"),
)
TICKS = _flags(
    "true t yes y ja j wahr oui vrai sí si sim x * ✓ ✔ ✅ 1 1.0",
    "½ 0.5 0,5 .5 draw tie remis unentschieden",
    "false f no n nein nee nej falsch non faux não ✗ ❌ - 0 0.0",
) | {"": 0}


_STANDINGS = TICKS | WORDS | _LETTERS[0]
# Chess.com says for each side how the game ended for it.
_STANDINGS |= _flags(
    "",
    "agreed repetition stalemate insufficient 50move timevsinsufficient",
    "checkmated resigned timeout abandoned",
)


def place_in(cell: str) -> int | None:
    """The place that a side's own cell gives it. All who won or drew are first, and all who lost second."""
    word = cell[:20].casefold()
    if ordinal := re.fullmatch(r"(\d{1,2})(?:st|nd|rd|th)", word):
        return int(ordinal[1])
    points = _STANDINGS.get(word)
    return None if points is None else 1 if points else 2


def worded_flags(cells: Iterable[str]) -> Flags | None:
    """What a column's words mean, if nearly all of them say won, drawn or lost, and some say won."""
    words = [cell[:20].casefold() for cell in cells if cell]
    known = max(
        (WORDS | letters for letters in _LETTERS), key=lambda flags: sum(map(flags.__contains__, words))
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


def in_english(cells: Iterable[str], letters: bool) -> dict[str, str]:
    """“won”, “draw” or “lost” for each cell of a column that has both wins and losses, and nothing else.

    `letters` says whether they count too. Between two sides, D and V may stand for “domicile” and “visiteur”.
    """
    said = set(filter(None, cells))
    letters |= set(map(str.casefold, said)) == {"w", "l", "t"}
    flags = (worded_flags(said) or {}) if all(letters or len(cell) > 1 for cell in said) else {}
    points = {cell: flags.get(cell.casefold()) for cell in said}
    if None in points.values() or not {0, 1} <= set(points.values()):
        return {}
    return {
        cell: "won" if own == 1 else "draw" if own else "lost"
        for cell, own in points.items()
        if cell.isalpha()
    }
