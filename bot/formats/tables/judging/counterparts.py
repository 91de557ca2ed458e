"""Columns of names whose headers mirror each other. They are opponents' even if nobody ever changes sides.

That is so where a club's founder is always “Red”, in mixed doubles, and in a tournament's first rounds.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from bot.formats.tables.headers import words_in
from bot.formats.tables.judging.pools import Link, echoes, overlap
from bot.formats.tables.judging.profiles import Profile
from bot.formats.tables.words import LOST, PERSONS, POSITIONS, WON

_WIDEST = 40
Swap = tuple[str, str]


def counterparts(names: Sequence[Profile], columns: Sequence[Profile]) -> set[Link]:
    """The pairs whose headers differ in one word, where the table uses the same two words for the sides again."""
    # The same word all the way down in two columns only fills an empty seat.
    constant = Counter(next(iter(column.names)) for column in names if len(column.names) == 1)
    names = [column for column in names if any(constant[name] < 2 for name in column.names)]
    swaps = {
        pair: swap
        for pair in combinations(names[:_WIDEST], 2)
        if (swap := _swap(*pair)) and echoes(pair[0], pair[1:]) <= 0.1
    }
    if all(overlap(*pair) for pair in swaps):
        return set()
    shown = {frozenset(swap) for pair, swap in swaps.items() if overlap(*pair)}
    numbers = {" ".join(words_in(c.header[:60])) for c in columns if c.holds_numbers and "id" not in c.tokens}
    words = [{cell.casefold() for cell in column.said} for column in columns[:_WIDEST]]
    sided = {
        pair
        for pair, (own, theirs) in swaps.items()
        if frozenset((own, theirs)) in shown
        or any(_swapped(header, own, theirs) & numbers for header in numbers)
        or (len(own) > 1 and any({own, theirs} <= said and len(said) < 5 for said in words))
    }
    seated = {column for pair in sided for column in pair}
    partners = {pair for pair, swap in swaps.items() if seated >= set(pair) and _are_partners(pair, swap)}
    return set(map(frozenset, sided | partners))


def _swap(one: Profile, other: Profile) -> Swap | None:
    """The word in which two headers differ, in each of them. Who won is no seat beside who played."""
    own, theirs = (words_in(column.header[:60]) for column in (one, other))
    differing = [(a, b) for a, b in zip(own, theirs, strict=False) if a != b]
    if len(own) != len(theirs) or len(differing) != 1:
        return None
    return differing[0] if len({word in WON | LOST for word in differing[0]}) == 1 else None


def _swapped(header: str, own: str, theirs: str) -> set[str]:
    """What the other side's header would be. Some languages write the side and the noun as one word."""
    words = header.split()
    return {
        " ".join([*words[:at], theirs + word.removeprefix(own), *words[at + 1 :]])
        for at, word in enumerate(words)
        if word == own or (len(own) > 2 and word.startswith(own))
    }


def _are_partners(pair: tuple[Profile, Profile], swap: Swap) -> bool:
    """Whether two headers differ in a position within the team, or count its players."""
    counted = all(map(str.isdecimal, swap)) and (pair[0].tokens & PERSONS or len(pair[0].tokens) <= 3)
    return bool(counted) or set(swap) <= POSITIONS
