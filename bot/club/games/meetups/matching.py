"""Who in a queue plays whom. It does no I/O and reads no clock.

A game's *lean* is how far its favourite's expected score lies above 50%. Unlike a gap in points, that means
the same in every rating system. The *window* is the lean that a player's time in the queue allows.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from bot.model.game import Sides
from bot.ratings import what_if
from bot.ratings.system import States, System
from bot.store.tables.meetups import Waiter

WINDOWS = ((0, 0.15), (2 * 60, 0.25), (5 * 60, 0.35), (10 * 60, 0.45), (20 * 60, inf))
"""After so many seconds, this lean is allowed. The last step takes any game, so that nobody starves."""


def window(waiter: Waiter, now: int) -> float:
    return max(lean for seconds, lean in WINDOWS if seconds <= max(0, now - waiter.since))


def turning_points(waiting: Sequence[Waiter], after: int) -> list[int]:
    """The coming times at which a window widens or an entry expires, from the earliest."""
    times = {min(one.since + seconds, one.until) for one in waiting for seconds, _ in WINDOWS}
    return sorted(time for time in times | {one.until for one in waiting} if time > after)


def longest_first(waiting: Sequence[Waiter]) -> list[Waiter]:
    return sorted(waiting, key=lambda one: one.since)


class Match(NamedTuple):
    waiting: tuple[Waiter, ...]
    sides: Sides
    lean: float


class Matcher:
    """Finds games of `size` players, by their states at the position `at`."""

    def __init__(self, system: System, states: States, at: int, size: int) -> None:
        self._system, self._states, self._at, self._size = system, states, at, size
        self._splits: dict[tuple[int, ...], tuple[Sides, float]] = {}

    def _lean(self, first: tuple[int, ...], second: tuple[int, ...]) -> float:
        """Both orders are tried, so that an advantage of the first side cancels out."""
        there = what_if.expected(self._system, (first, second), self._states, self._at)
        back = what_if.expected(self._system, (second, first), self._states, self._at)
        return abs(there - back) / 2

    def _split(self, players: tuple[int, ...]) -> tuple[Sides, float]:
        if players not in self._splits:
            first, second = sides = what_if.fairest(self._system, players, self._states, self._at)
            # No waiting mends the lean that comes from one team having a player more.
            among_equals = self._lean(players[:1] * len(first), players[:1] * len(second))
            self._splits[players] = sides, max(0.0, self._lean(first, second) - among_equals)
        return self._splits[players]

    def closest(self, kept: Sequence[Waiter], waiting: Sequence[Waiter]) -> Match | None:
        """Fill the seats beside `kept` with those closest to its first player, however uneven the game is."""
        first, seated = kept[0].player, {one.player for one in kept}
        others = [one for one in waiting if one.player not in seated]
        if len(kept) + len(others) < self._size:
            return None

        def distance(other: Waiter) -> tuple[float, float, int]:
            # Some systems cap their forecast, and then only the ratings tell who is closer.
            gap = abs(self._states[first].rating - self._states[other.player].rating)
            return self._split((first, other.player))[1], gap, other.since

        group = longest_first([*kept, *sorted(others, key=distance)[: self._size - len(kept)]])
        return Match(tuple(group), *self._split(tuple(one.player for one in group)))

    def around(self, kept: Sequence[Waiter], waiting: Sequence[Waiter], now: int) -> Match | None:
        """A game for `kept` that fits the window of its longest waiter, or that all would play now."""
        match = self.closest(kept, waiting)
        if match is None or match.lean <= window(match.waiting[0], now):
            return match
        if all(one.plays_now for one in kept):
            return self.closest(kept, [one for one in waiting if one.plays_now])
        return None

    def matches(self, waiting: Sequence[Waiter], now: int) -> list[Match]:
        """All the games that form now. Whoever has waited longest is served first."""
        left, found = longest_first(waiting), []
        while match := next(filter(None, (self.around([one], left, now) for one in left)), None):
            found.append(match)
            left = [one for one in left if one not in match.waiting]
        return found

    def forecast(self, waiting: Sequence[Waiter], start: int) -> int | None:
        """When the next game forms if nobody comes or goes, from `start` on. None if the entries expire first."""
        for time in (start, *turning_points(waiting, start)):
            if self.matches([one for one in waiting if one.until > time], time):
                return time
        return None
