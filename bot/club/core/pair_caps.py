"""Keeps each game's `capped` true to the record, whatever an edit does to the games of its day."""

from bisect import bisect_left
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from operator import attrgetter

from bot.club.core.edited_record import EditedRecord, numbers_of
from bot.model import position
from bot.model.game import Game, Status
from bot.model.indexed import Indexed
from bot.model.league import League
from bot.model.numbers import Numbers
from bot.model.packed import Packed
from bot.ratings.fair_play.pair_cap import capped_among
from bot.seasons.series import Series, continued
from bot.store import Store
from bot.store.threads import compute


class _Widened(Indexed[Game]):
    """An edit's games and then some more, with `capped` turned round for some numbers. Nothing is copied."""

    def __init__(self, games: Sequence[Game], more: Sequence[Game], turned: Numbers) -> None:
        self._games, self._more, self._turned = games, more, turned

    def _as_due(self, game: Game) -> Game:
        return game._replace(capped=not game.capped) if game.number in self._turned else game

    def __len__(self) -> int:
        return len(self._games) + len(self._more)

    def __iter__(self) -> Iterator[Game]:
        return map(self._as_due, chain(self._games, self._more))

    def _at(self, place: int) -> Game:
        own = len(self._games)
        return self._as_due(self._games[place] if place < own else self._more[place - own])


async def applied(
    store: Store, league: League, old: Sequence[Game], new: Sequence[Game], since: int
) -> tuple[Sequence[Game], Sequence[Game]]:
    """An edit's old and new games, with the cap applied, and with the stored games for which that changes."""
    size, turned, moved = len(old) + len(new), Numbers(), Packed(Game)
    edited = await compute(size, lambda: numbers_of(old, new))

    def turn(games: Iterable[Game]) -> None:
        for game in games:
            turned.update([game.number])
            if game.number not in edited:
                moved.append(game)

    if any(dated.rules.pair_cap for dated in league.rulebook):
        unpaired = await store.seasons.unpaired_events(league.id)
        first, last = await compute(size, lambda: _days_touched(chain(old, new), since))
        async for games in _whole_days(EditedRecord(store, league.id, old, new).windows(first, last)):
            await compute(len(games), partial(turn, _wrongly_capped(games, league, unpaired)))
    else:
        stored = [] if since == position.END else await store.games.capped(league.id, since)
        others = (game for game in stored if game.number not in edited)
        await compute(size + len(stored), lambda: turn(game for game in chain(new, others) if game.capped))
    return (_Widened(old, moved, Numbers()), _Widened(new, moved, turned)) if turned else (old, new)


def _days_touched(games: Iterable[Game], since: int) -> tuple[int, int]:
    """The first and the last position of those days. If there are none, nothing lies between the two."""
    first, last = since, 0
    for game in games:
        first, last = min(first, game.position), max(last, game.position)
    if first == position.END:
        return first, last
    start = position.day_start(position.day_of(first)) if position.ordinal(first) else 0
    return start, position.day_end(position.day_of(last)) if since == position.END else position.END


async def _whole_days(windows: AsyncIterator[list[Game]]) -> AsyncIterator[Sequence[Game]]:
    """The same games, divided only where a day ends."""
    held = Packed(Game)
    async for games in windows:
        last_day = position.day_start(games[-1].day)
        ended = bisect_left(games, last_day, key=attrgetter("position"))
        held.extend(games[:ended])
        if held and held[-1].position < last_day:
            yield held
            held = Packed(Game)
        held.extend(games[ended:])
    yield held


def _wrongly_capped(games: Sequence[Game], league: League, unpaired: Collection[int]) -> Iterator[Game]:
    capped = capped_among(_meetings(games), league.rulebook, unpaired)
    yield from (game for game in games if game.capped != (game.number in capped))


def _meetings(games: Sequence[Game]) -> Iterator[list[Game]]:
    """The games that stand, in their order, with each day's games of one series together."""
    standing = Status.COUNTED, Status.PENDING
    by_first: dict[int, list[Game]] = {}
    latest: dict[object, tuple[Series, list[Game]]] = {}
    for game in games:
        if game.series and game.status in standing:
            key = game.day, game.round, frozenset(map(frozenset, game.sides))
            series, meeting = latest.get(key, (Series(game.best_of), []))
            series = continued(series, game)
            if not series.games:
                meeting = by_first[game.number] = []
            meeting.append(game)
            latest[key] = series.after([game]), meeting
    for game in games:
        if game.number in by_first:
            yield by_first[game.number]
        elif not game.series and game.status in standing:
            yield [game]
