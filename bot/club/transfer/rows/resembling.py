"""Which rows of a file resemble stored games, by the rule in `games/same_game.py`.

Pairing takes much memory for each game. So the rows and the games are sorted into groups such that no
row can take a game of another group, and a few groups are paired at a time.
"""

from array import array
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial

from bot.club.games import lookalikes
from bot.club.games.same_game import StoredForm, StoredGames, Telling, Twin, meeting_of
from bot.model import position
from bot.model.game import Game, Status
from bot.store import Store

AT_ONCE = 8000
"""About so many rows and games are paired at a time."""


class _Marks:
    """A set in little memory. Now and then it claims an item that it hasn't got, which only costs time."""

    def __init__(self, size: int) -> None:
        self._size = 32 * size + 1021
        self._bits = bytearray(self._size // 8 + 1)

    def add(self, item: object) -> None:
        bit = hash(item) % self._size
        self._bits[bit >> 3] |= 1 << (bit & 7)

    def __contains__(self, item: object) -> bool:
        bit = hash(item) % self._size
        return bool(self._bits[bit >> 3] >> (bit & 7) & 1)

    def has_near(self, meeting: int, day: int) -> bool:
        return (meeting, day) in self or (meeting, day - 1) in self or (meeting, day + 1) in self


class _Meetings:
    """Rows by their index, or games by their number, each with a hash of its sides and its day."""

    def __init__(self) -> None:
        self.ids, self.sides, self.days = array("i"), array("q"), array("i")

    def add(self, number: int, sides: int, day: int) -> None:
        self.ids.append(number)
        self.sides.append(sides)
        self.days.append(day)

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.ids, self.sides, self.days, strict=True)


def _place(game: Game) -> tuple[int, int]:
    return hash(meeting_of(game)), position.ordinal(game.position)


async def find(
    store: Store,
    leagues: Collection[int],
    tellings: Callable[[], Iterable[tuple[int, Telling]]],
    telling_at: Callable[[int], Telling],
    names: Mapping[int, str],
    known: bytearray,
) -> AsyncIterator[tuple[int, Twin]]:
    """Each row's index with its twin, in no order. The games marked in `known` are accounted for."""
    rows, from_sites = _Meetings(), bytearray()
    for index, told in tellings():
        rows.add(index, *_place(told.game))
        from_sites.append(told.from_site)
    if not rows.ids:
        return
    # Only the meetings in `loose` may be paired across midnight.
    told_on, stored_on, loose = (_Marks(len(rows.ids)) for _ in range(3))
    for (_, sides, day), from_site in zip(rows, from_sites, strict=True):
        told_on.add((sides, day))
        if from_site:
            loose.add(sides)
    span = lookalikes.span_of(rows.days)
    disguised = await lookalikes.may_be_others(store, names)
    games, odd = _Meetings(), []
    async for window in _stored_around(store, leagues, rows.days, span):
        fitting = {}
        for game in window:
            if game.status is Status.WITHDRAWN or known[game.number]:
                continue
            if disguised and not disguised.isdisjoint(game.players):
                odd.append(game)
            elif told_on.has_near(*(place := _place(game))):
                fitting[game.number] = game, place
        for number, source in (await store.games.sources(fitting) if fitting else {}).items():
            game, place = fitting[number]
            games.add(number, *place)
            stored_on.add(place)
            if _is_loose(lookalikes.as_told(game, source)):
                loose.add(place[0])
    # A game with several forms ties their groups together, so all those are paired at once.
    every = await lookalikes.forms_of(
        store, leagues, lambda: (told for _, told in tellings()), span, names, odd
    )
    several = [form for form in every if not known[form.stored.number]]
    for form in several:
        stored_on.add(place := _place(form.told.game))
        if _is_loose(form.told):
            loose.add(place[0])

    def group(sides: int, day: int) -> int:
        return sides if sides in loose else hash((sides, day))

    tied = {group(*_place(form.told.game)) for form in several}
    count = (len(rows.ids) + len(games.ids)) // AT_ONCE + 1

    def sort(meetings: Iterable[tuple[int, int, int]]) -> dict[int | None, "array[int]"]:
        parts: dict[int | None, array[int]] = defaultdict(partial(array, "i"))
        for number, sides, day in meetings:
            key = group(sides, day)
            parts[None if key in tied else key % count].append(number)
        return parts

    loaded = {form.stored.number for form in several}
    numbers = sort(one for one in games if one[0] not in loaded)
    indexes = sort(one for one in rows if stored_on.has_near(*one[1:]))
    del rows, games
    for part, own in indexes.items():
        forms = [*await _as_they_are(store, numbers[part]), *(several if part is None else ())]
        stored = StoredGames(sorted(forms, key=lookalikes.in_order), {})
        for pair in stored.pair_up({index: telling_at(index) for index in own}).items():
            yield pair
        del forms, stored


def _is_loose(told: Telling) -> bool:
    return told.from_site or not told.dated


async def _stored_around(
    store: Store, leagues: Collection[int], days: Iterable[int], span: tuple[date, date]
) -> AsyncIterator[Sequence[Game]]:
    """The games of these days, and of the day before and after each."""
    runs: list[list[int]] = []
    for day in sorted(set(days)):
        if not runs or day - 1 > runs[-1][1] + 1:
            runs.append([max(day - 1, span[0].toordinal()), day])
        runs[-1][1] = day + 1
    for league in leagues:
        for first, last in runs:
            start, end = position.day_start(date.fromordinal(first)), position.day_end(date.fromordinal(last))
            async for games in store.games.windows(league, start, end):
                yield games


async def _as_they_are(store: Store, numbers: Sequence[int]) -> list[StoredForm]:
    sources = await store.games.sources(numbers)
    return [
        StoredForm(game, lookalikes.as_told(game, sources[game.number]), amended=False, guessed=False)
        for game in await store.games.some(numbers)
    ]
