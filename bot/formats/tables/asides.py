"""What stands behind a name for one game only, as in “Ida (white)”."""

import re
from collections import Counter
from itertools import chain, islice

from bot.formats.tables.grid import MANY_NAMES, Memo, distinct
from bot.formats.values import FileGame
from bot.model.packed import Packed
from bot.results.reading import Side

_ASIDES = ((re.compile(r"(?<=\S) ?\([^()]+\)$"), 2), (re.compile(r"(?<=\S) \d+$"), 4))
"""What may stand behind a name, and in how many forms before it is no part of it."""


def without_asides(games: Packed[FileGame]) -> Packed[FileGame]:
    """Take a colour, a character or a score off the names, if it changes from game to game for most players."""
    names = list(
        islice(distinct(chain.from_iterable(chain.from_iterable(games.column("sides")))), MANY_NAMES)
    )
    for aside, least in _ASIDES:
        forms = Counter(aside.sub("", name) for name in names)
        if 2 * sum(count >= least for count in forms.values()) <= max(len(forms), 3):
            continue
        plain = _without(aside, games)
        # Namesakes, and a club's teams, meet each other.
        if all(len({*chain(*sides)}) == sum(map(len, sides)) for sides in plain.column("sides")):
            return plain
    return games


def _without(aside: re.Pattern[str], games: Packed[FileGame]) -> Packed[FileGame]:
    shared = Memo[Side, Side](lambda side: side)
    bare = Memo[Side, Side](lambda side: shared[tuple(aside.sub("", name) for name in side)])
    return Packed(FileGame, (game._replace(sides=tuple(map(bare.__getitem__, game.sides))) for game in games))
