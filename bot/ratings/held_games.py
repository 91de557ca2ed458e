"""The games of periods that a replay has begun to read, but can't rate yet."""

from array import array
from collections.abc import Collection, Iterator
from itertools import chain

from bot.model.game import Game
from bot.model.indexed import Indexed
from bot.model.packed import Packed

MOST_LOOSE = 40_000


class _Shelved(Indexed[Game]):
    """One period's games. The earlier ones lie on a shelf that it shares with other periods."""

    def __init__(self, shelf: Packed[Game]) -> None:
        self.shelf, self._places, self._loose = shelf, array("I"), list[Game]()
        self.append = self._loose.append

    def shelve(self, games: list[Game]) -> None:
        self._loose += games
        self._places.extend(range(len(self.shelf), len(self.shelf) + len(self._loose)))
        self.shelf.extend(self._loose)
        self._loose.clear()

    def __len__(self) -> int:
        return len(self._places) + len(self._loose)

    def __iter__(self) -> Iterator[Game]:
        return chain(map(self.shelf.__getitem__, self._places), self._loose)

    def _at(self, place: int) -> Game:
        shelved = len(self._places)
        return self.shelf[self._places[place]] if place < shelved else self._loose[place - shelved]


class HeldGames(dict[int, list[Game] | _Shelved]):
    """Each period's games so far. One period may have a million, and thousands of events may run at once."""

    def __missing__(self, key: int) -> list[Game]:
        games = self[key] = []
        return games

    def pack_if_many(self) -> None:
        if sum(map(_loose, self.values())) <= MOST_LOOSE:
            return
        shelf = _shelf_of(self.values())
        for key, games in self.items():
            if isinstance(games, list):
                self[key] = shelved = _Shelved(shelf)
                shelved.shelve(games)
            else:
                games.shelve([])


def _loose(games: list[Game] | _Shelved) -> int:
    return len(games if isinstance(games, list) else games._loose)


def _shelf_of(periods: Collection[list[Game] | _Shelved]) -> Packed[Game]:
    return next((games.shelf for games in periods if isinstance(games, _Shelved)), Packed(Game))
