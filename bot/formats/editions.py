"""Which games of a file belong to one event, where a name comes back year after year."""

from array import array
from functools import lru_cache

from bot.model.game import LONGEST_EVENT
from bot.model.player import name_key

EDITION_GAP = 180
"""After more than this many days without a game, an event's name stands for a new edition of the event."""


class Editions:
    """The editions in the order in which they begin, each with the ordinals of its first and last game's days."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.first_days, self.last_days = array("i"), array("i")
        self._latest: dict[str, int] = {}
        self._key = lru_cache(1024)(name_key)

    def add(self, name: str, day: int) -> int:
        """The index of the next game's edition. After a long gap or a year, a name is the next edition's."""
        key = self._key(name)
        index = self._latest.get(key)
        if (
            index is None
            or day - self.last_days[index] > EDITION_GAP
            or day - self.first_days[index] > LONGEST_EVENT
        ):
            index = self._latest[key] = len(self.names)
            self.names.append(name)
            self.first_days.append(day)
            self.last_days.append(day)
        self.last_days[index] = day
        return index
