"""What stands behind a name for one game only, as in “Ida (white)”."""

import re
from collections import Counter
from itertools import chain

from bot.formats.values import FileGame

_ASIDES = ((re.compile(r"(?<=\S) ?\([^()]+\)$"), 2), (re.compile(r"(?<=\S) \d+$"), 4))
"""What may stand behind a name, and in how many forms before it is no part of it."""


def without_asides(games: list[FileGame]) -> list[FileGame]:
    """Take a colour, a character or a score off the names, if it changes from game to game for most players."""
    names = {name for game in games for side in game.sides for name in side}
    for aside, least in _ASIDES:
        bare = {name: aside.sub("", name) for name in names}
        forms = Counter(bare.values())
        if 2 * sum(count >= least for count in forms.values()) <= max(len(forms), 4):
            continue
        plain = [
            game._replace(sides=tuple(tuple(map(bare.__getitem__, side)) for side in game.sides))
            for game in games
        ]
        # Namesakes, and a club's teams, meet each other.
        if all(len({*chain(*game.sides)}) == sum(map(len, game.sides)) for game in plain):
            return plain
    return games
