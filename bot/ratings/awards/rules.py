"""The rule of each award.

Figures are compared as cards show them, so players who look level share an award. A history is each
player's entries in order, beginning with their last one before the time in question if they have one.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from math import fsum
from operator import attrgetter
from typing import NamedTuple, TypeVar

from bot.model.game import Game
from bot.ratings.resets import played
from bot.ratings.system import Entry, System, shown

T = TypeVar("T")
Histories = Mapping[int, Sequence[Entry]]
SHORTEST_STREAK = 3


class Win(NamedTuple):
    """A player and the figure that earned the award."""

    player: int
    figure: float


class Upset(NamedTuple):
    game: Game
    winners: tuple[int, ...]
    beaten: tuple[int, ...]
    low: float
    high: float


def best(candidates: Iterable[T], figure: Callable[[T], float]) -> list[T]:
    """All who share the highest figure."""
    # A difference of two figures with decimals isn't exact.
    measured = [(round(figure(one), 6), one) for one in candidates]
    top = max((value for value, _ in measured), default=None)
    return [one for value, one in measured if value == top]


def leaders(figures: Mapping[int, float], among: Container[int], least: float | None = None) -> list[Win]:
    """Those among some players who have the highest figure, provided that it reaches `least`."""
    wins = (Win(*one) for one in sorted(figures.items()) if one[0] in among)
    return best((win for win in wins if least is None or win.figure >= least), attrgetter("figure"))


def games_played(games: Iterable[Game]) -> Counter[int]:
    return Counter(player for game in games for side in game.sides for player in side)


def longest_streaks(games: Iterable[Game]) -> dict[int, int]:
    """Each player's most wins in a row. Anything but first place alone ends a streak."""
    running: dict[int, int] = {}
    longest: dict[int, int] = {}
    for game in games:
        for index, side in enumerate(game.sides):
            won = game.result.outcome(index) == 1
            for player in side:
                run = running[player] = running.get(player, 0) + 1 if won else 0
                longest[player] = max(run, longest.get(player, 0))
    return longest


def _is_rated(system: System, entry: Entry) -> bool:
    return bool(entry.state.rating) or not system.unrated


def last_ratings(system: System, histories: Histories) -> dict[int, float]:
    return {
        player: shown(entries[-1].state.rating, system.decimals)
        for player, entries in histories.items()
        if entries and _is_rated(system, entries[-1])
    }


def is_estimate(system: System) -> bool:
    """Whether the system takes some games to find a first rating, which leaps about until then."""
    return system.band(system.start()) is not None


def _from_games(system: System, entries: Sequence[Entry]) -> Iterator[Entry]:
    """The steps in which games changed a rating that the player already had.

    A step that rates games adds to the wins, draws and losses. No adjustment, decay or reset does.
    """
    earlier, estimate = system.start(), is_estimate(system)
    for entry in entries:
        first = (system.unrated and not (entry.before and entry.state.rating)) or (
            estimate and system.uncertain(earlier)
        )
        if played(entry.state) > played(earlier) and not first:
            yield entry
        earlier = entry.state


def gains(
    system: System, histories: Histories, first: int, steps: Container[tuple[int, int]] | None = None
) -> dict[int, float]:
    """What each player gained through games from a position on. `steps` limits it to players and positions."""
    found = {}
    for player, entries in histories.items():
        changes = [
            shown(entry.state.rating, system.decimals) - shown(entry.before, system.decimals)
            for entry in _from_games(system, entries)
            if entry.position >= first and (steps is None or (player, entry.position) in steps)
        ]
        if changes:
            found[player] = round(fsum(changes), system.decimals)
    return found


def first_ratings(system: System, histories: Histories, first: int) -> dict[int, float]:
    """The rating that each player took into their first step with games from a position on."""
    found: dict[int, float] = {}
    for player, entries in histories.items():
        earlier = system.start()
        for entry in entries:
            if entry.position >= first and played(entry.state) > played(earlier):
                break
            earlier = entry.state
        found[player] = earlier.rating
    return found


def _upsets(system: System, games: Iterable[Game], histories: Histories) -> Iterator[Upset]:
    positions = {player: [entry.position for entry in entries] for player, entries in histories.items()}

    def strength(side: tuple[int, ...], at: int) -> float | None:
        total = 0.0
        for player in side:
            index = bisect_left(positions.get(player, ()), at)
            if not index or system.uncertain(state := histories[player][index - 1].state):
                return None
            total += state.rating
        return shown(total / len(side), system.decimals)

    for game in games:
        if not (winners := game.winners) or (low := strength(winners, game.position)) is None:
            continue
        above = [
            (high, side)
            for side in game.sides
            if side is not winners and (high := strength(side, game.position)) is not None and high > low
        ]
        if above:
            high, beaten = max(above)
            yield Upset(game, winners, beaten, low, high)


def biggest_upsets(
    system: System, games: Iterable[Game], histories: Histories, barred: Collection[int] = ()
) -> list[Upset]:
    """The wins over the side that was rated furthest above, by the means of ratings that weren't provisional."""
    allowed = (one for one in _upsets(system, games, histories) if not any(p in barred for p in one.winners))
    return best(allowed, lambda upset: upset.high - upset.low)
