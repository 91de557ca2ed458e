"""A league's games as an edit would leave them, read a window at a time."""

import heapq
from array import array
from bisect import bisect_right
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import attrgetter, le

from bot.model import position
from bot.model.game import Game
from bot.model.numbers import Numbers
from bot.model.packed import field_of
from bot.store import Store
from bot.store.tables import games as table
from bot.store.threads import compute

_SORTED_AT_ONCE = 1 << 16
_POSITION, _SIDES = map(attrgetter, ("position", "sides"))


def players_of(games: Iterable[Game]) -> set[int]:
    return set(chain.from_iterable(chain.from_iterable(map(_SIDES, games))))


def numbers_of(*games: Iterable[Game]) -> Numbers:
    return Numbers(chain.from_iterable(field_of(some, "number") for some in games))


def _in_order(games: Sequence[Game]) -> Iterator[Game]:
    """Like `sorted`, but it doesn't hold the games."""
    places = array("q", field_of(games, "position"))
    if all(map(le, places, islice(places, 1, None))):
        return iter(games)
    indexes, key = range(len(places)), places.__getitem__
    runs = [
        array("I", sorted(indexes[at : at + _SORTED_AT_ONCE], key=key)) for at in indexes[::_SORTED_AT_ONCE]
    ]
    return map(games.__getitem__, heapq.merge(*runs, key=key))


class EditedRecord:
    def __init__(self, store: Store, league: int, old: Sequence[Game], new: Sequence[Game]) -> None:
        self._store, self._league, self._old, self._new = store, league, old, new
        self._players: set[int] = set()

    def players_met(self) -> set[int]:
        """Who has played in what was read since the last call, also in the games that the edit takes out."""
        players, self._players = self._players, set()
        return players

    async def windows(
        self, first: int, last: int = position.END, events: Collection[int] = ()
    ) -> AsyncIterator[list[Game]]:
        """The games between two positions and the earlier ones of these events, in order and whatever their status."""
        size = len(self._old) + len(self._new)
        edited, ordered = await compute(
            size, lambda: (numbers_of(self._old, self._new), _in_order(self._new))
        )
        new = (game for game in ordered if first <= game.position <= last or game.event in events)

        async def more() -> list[Game]:
            games = await compute(len(self._new), lambda: list(islice(new, table.WINDOW)))
            self._players |= players_of(games)
            return games

        ahead = await more()
        for source in (
            self._store.games.windows_of_events(events, first),
            self._store.games.windows(self._league, first, last),
        ):
            async for stored in source:
                self._players |= players_of(stored)
                stored = edited.others(stored)
                while stored and ahead and ahead[0].position <= stored[-1].position:
                    end = min(stored[-1].position, ahead[-1].position)
                    i, j = (bisect_right(games, end, key=_POSITION) for games in (stored, ahead))
                    yield sorted(stored[:i] + ahead[:j], key=_POSITION)
                    stored, ahead = stored[i:], ahead[j:] or await more()
                if stored:
                    yield stored
        while ahead:
            yield ahead
            ahead = await more()
