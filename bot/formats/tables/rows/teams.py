"""Cells that hold several players. Whether a cell does is told from the whole table, not from the cell."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from bot.formats.tables.grid import Memo, Row, counted, distinct
from bot.model.player import name_key

_SIGN = re.compile(r"[&/]|\+(?![\d.]{1,8}[)\]])")
"""A plus may also show how a rating changed: “Ida (+15)”."""
_JOINER = re.compile(rf"{_SIGN.pattern}| (?:and|und) ", re.IGNORECASE)
_ANY_JOINER = re.compile(rf"[,;|\n]| > |{_JOINER.pattern}", re.IGNORECASE)
_LIST = re.compile(r"\[[^\[\]]*[,;|'\"][^\[\]]*\]|\{[^{}]*\}|\([^()]*[,;|][^()]*\)")
# These are also found within one name: “Müller, Anna”, “Müller-Lang”, “Anna Müller”.
_WEAK_JOINERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (_ANY_JOINER.pattern, " (?:[-–xyei]|et|en|og|och|ja|with|mit) ", "-", "_", ":", " ")
]
_BETWEEN_SIDES = re.compile(r"[;|]| > ")
_WITHIN_SIDE = re.compile(rf",|{_JOINER.pattern}", re.IGNORECASE)
_LONGEST = 2_000
_ENOUGH = 200
_MOST_CELLS = 50_000
"""Where a table has more different cells, rows from all over it stand for the rest."""

Games = Callable[[], Iterable[Row]]
"""Goes through the rows of the sides' cells."""


class Teams(NamedTuple):
    known: dict[str, list[str]]
    """The names in each cell that looks like a team."""
    whole: list[str]
    """The cells that look like a team but were kept whole."""
    split: Callable[[str], list[str]] | None = None
    """Gives the names in a cell that wasn't judged."""

    def names(self, cell: str) -> list[str]:
        return self.known[cell] if cell in self.known else self.split(cell) if self.split else [cell]


def members(cell: str) -> list[str]:
    """The names in a cell that is known to be a list, with or without brackets and quotation marks."""
    text = cell[:_LONGEST]
    if text[:1] + text[-1:] in ("[]", "()", "{}"):
        text = text[1:-1]
    return [name for part in _ANY_JOINER.split(text) if (name := part.strip().strip("'\""))]


def spaced_names(cells: Collection[str]) -> dict[str, list[str]]:
    """The names in each cell, if only spaces part them."""
    return _split(cells, _WEAK_JOINERS[-1]) if _are_spaced(cells) else {}


def _are_spaced(cells: Collection[str]) -> bool:
    """A person's name seldom has three words that move."""
    first = list(islice(dict.fromkeys(cells), _ENOUGH))
    if 2 * sum(cell.count(" ") > 1 for cell in first) < len(first) or any(map(_ANY_JOINER.search, first)):
        return False
    words = Counter(cell.split(" ")[1] for cell in first if " " in cell)
    if 2 * max(words.values(), default=0) > len(first):  # As in “Ida vs Jon”.
        return False
    return _recombine(lambda: zip(first), _split(first, _WEAK_JOINERS[-1]), strictly=True)


def listed_sides(cells: Collection[str]) -> Memo[str, list[list[str]]]:
    """The sides in each cell of a column that lists all who played.

    Everybody is a side, unless the column has a stronger sign as well: “Ida, Jon; Kai, Lea”.
    """
    spaced = _are_spaced(cells)
    in_teams = any(_BETWEEN_SIDES.search(cell) and _WITHIN_SIDE.search(cell) for cell in set(cells))

    def sides(cell: str) -> list[list[str]]:
        if in_teams and _BETWEEN_SIDES.search(cell):
            return list(filter(None, map(members, _BETWEEN_SIDES.split(cell[:_LONGEST]))))
        return [[name] for name in (_parts(cell, _WEAK_JOINERS[-1]) if spaced else members(cell))]

    return Memo(sides)


def find_teams(games: Games, paired: bool = False) -> Teams:
    """With `paired`, the headers speak of pairs, so that partners needn't change to show that they are two."""
    cells = list(islice(filter(None, distinct(chain.from_iterable(games()))), _MOST_CELLS + 1))
    if paired and (pairs := _fixed_pairs(games, cells[:_MOST_CELLS])):
        return Teams(pairs, [], partial(_parts, joiner=_WEAK_JOINERS[1]))
    if len(cells) <= _MOST_CELLS:
        return _judged(games, cells)._replace(split=None)
    step = 1 + sum(map(len, games())) // _MOST_CELLS
    sample = list(islice(games(), 0, None, step))
    return _judged(lambda: sample, list(filter(None, distinct(chain.from_iterable(sample)))))


def _fixed_pairs(games: Games, cells: list[str]) -> dict[str, list[str]]:
    """Cells such as “Ida - Jon”, unless a part only numbers the pair, or is a club that plays itself."""
    pairs = {
        cell: names
        for cell, names in _split(cells, _WEAK_JOINERS[1]).items()
        if len(names) == 2 and all(len(name) > 1 and not name[-1].isdigit() for name in names)
    }
    if len(pairs) < 0.8 * len(cells) or any(map(_JOINER.search, pairs)):
        return {}
    return {} if _meet_themselves(games, pairs) else pairs


def _judged(games: Games, cells: list[str]) -> Teams:
    if any(map(_LIST.fullmatch, cells)) and 2 * sum(cell[0] in "[({" for cell in cells) > len(cells):
        return Teams({cell: members(cell) for cell in cells}, [], members)
    parts = _split(cells, _JOINER)
    teams = _pairs(games, parts)
    for joiner in _WEAK_JOINERS:
        if joiner is _WEAK_JOINERS[0] and not any(re.search(r"[,;|\n]", cell) for cell in cells):
            continue
        if _recombine(games, weak := _split(cells, joiner), strictly=joiner is not _WEAK_JOINERS[0]):
            known = {cell: names for cell, names in weak.items() if names != [cell]}
            return Teams(known, [], partial(_parts, joiner=joiner))
        if teams:
            break
    whole = [cell for cell in cells if len(parts[cell]) > 1 and cell not in teams]
    split = partial(_parts, joiner=_JOINER if teams else _SIGN) if len(teams) >= len(whole) else None
    return Teams({cell: parts[cell] for cell in teams} | {cell: [cell] for cell in whole}, whole, split)


def _split(cells: Iterable[str], joiner: re.Pattern[str]) -> dict[str, list[str]]:
    return {cell: _parts(cell, joiner) for cell in cells}


def _parts(cell: str, joiner: re.Pattern[str]) -> list[str]:
    # A program that joins a team's seats leaves the comma where one is empty.
    text = cell[:_LONGEST].strip(",; ") if joiner.match(",") else cell[:_LONGEST]
    names = [part.strip() for part in joiner.split(text)]
    return names if all(names) else [cell]


def _pairs(games: Games, parts: dict[str, list[str]]) -> dict[str, None]:
    """The cells such as “A & B” that are teams.

    They mostly meet other teams, which “Trinidad and Tobago” doesn't, or their players also play alone.
    """
    joined = [cell for cell, names in parts.items() if len(names) > 1]
    if not joined:
        return {}
    balance: Counter[str] = Counter()
    candidates = set(joined)
    for row, count in counted(games()):
        if candidates.isdisjoint(row):
            balance[""] -= count * all(row)
        elif len(present := [cell for cell in row if cell]) > 1:
            for cell in (*present, ""):
                balance[cell] += count if candidates.issuperset(present) else -count
    seen = Counter(name_key(part) for names in parts.values() for part in names)
    teams = [
        cell
        for cell in joined
        if balance[cell] > 0
        or balance[""] > 0
        or (_SIGN.search(cell) and all(seen[name_key(part)] > 1 for part in parts[cell]))
    ]
    mixing = any(seen[name_key(part)] > 1 for cell in teams for part in parts[cell])
    return dict.fromkeys(teams if mixing or all(_SIGN.search(cell) for cell in teams) else ())


def _recombine(games: Games, parts: dict[str, list[str]], strictly: bool) -> bool:
    """Whether the same parts turn up in changing company, as players do and the parts of a name don't.

    Relatives share a surname too. But it stays in its place, never plays alone, and soon meets itself.
    """
    joined = {tuple(names) for names in parts.values() if len(names) > 1}
    company = Counter(name for names in set(map(frozenset, joined)) for name in names)
    alone = {names[0] for names in parts.values() if len(names) == 1}
    recurring = sum(count > 1 or name in alone for name, count in company.items())
    moving = {names[0] for names in joined} & {name for names in joined for name in names[1:]}
    # Hardly anybody's own name is “Ida, Jon, Kai”, even if those always play together.
    too_long = sum(len(names) > 2 for names in joined)
    if not strictly and len(joined) > 1 and too_long >= 0.8 * len(joined) and len(joined) > len(alone):
        return True
    if not joined or recurring < (0.7 if strictly else 0.4 if len(moving) > 1 else 0.5) * len(company):
        return False
    if (not moving and (strictly or len(alone & company.keys()) < 2)) or len(company) < 3:
        return False
    if strictly and len(joined) < max(4, len(alone - company.keys())):
        return False
    return not _meet_themselves(games, parts)


def _meet_themselves(games: Games, parts: dict[str, list[str]]) -> bool:
    """Whether more than a few games would have somebody twice."""
    seated = ([name for cell in row if cell for name in parts.get(cell, [cell])] for row in distinct(games()))
    repeats = Counter(len(set(names)) < len(names) for names in seated)
    return 10 * repeats[True] > repeats.total()
