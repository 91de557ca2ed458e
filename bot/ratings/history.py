"""What a replay did to each player."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from bot.ratings.system import Entry, State

FIELDS = ("player", "position", "before", *State._fields)
WIDTH = len(FIELDS)

Values = list[Any]
"""The `FIELDS` of some entries, one after another. That takes less time and memory than an object for each."""


def _entry(values: Values, at: int) -> Entry:
    return Entry(values[at], values[at + 1], values[at + 2], State._make(values[at + 3 : at + WIDTH]))


class History:
    """Takes entries in the order of play, and gives them by player."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.by_player: dict[int, Values] = defaultdict(list)
        self._text_bytes = 0
        self.add(entries)

    def add(self, entries: Iterable[Entry]) -> None:
        for player, at, before, state in entries:
            values = self.by_player[player]
            # A player has one entry for a position, and a decay or an adjustment may share a reset's.
            if values and values[1 - WIDTH] == at:
                values[3 - WIDTH :] = state
            else:
                values += (player, at, before)
                values += state
            if state.extra:
                self._text_bytes += 50 + len(state.extra)

    def latest(self) -> dict[int, Entry]:
        return {player: _entry(values, len(values) - WIDTH) for player, values in self.by_player.items()}

    def pieces(self) -> Iterator[Values]:
        """Every entry, some of one player at a time."""
        return map(self.by_player.__getitem__, sorted(self.by_player))

    def __len__(self) -> int:
        return sum(map(len, self.by_player.values())) // WIDTH

    def __iter__(self) -> Iterator[Entry]:
        return (_entry(values, at) for values in self.pieces() for at in range(0, len(values), WIDTH))
