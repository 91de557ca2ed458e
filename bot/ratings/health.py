"""Figures that say whether a pool's ratings can be trusted."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import combinations
from typing import NamedTuple

from bot.model import position
from bot.model.game import Game
from bot.model.rules import Period
from bot.ratings.system import Entry

MOST_MEANS = 60
"""A chart gets at most this many points."""
OFTEN = 10
"""From this many games, it is odd that two players have met nobody else."""


class Mean(NamedTuple):
    day: date
    rating: float
    players: int


class Pair(NamedTuple):
    first: int
    second: int
    games: int
    expected: float


def means(history: Iterable[Entry], today: date, idle_days: int) -> list[Mean]:
    """The active players' mean rating at the end of each month. A long history leaves out months evenly."""
    entries = sorted((e for e in history if e.state.last_day and e.state.rating), key=lambda e: e.position)
    if not entries:
        return []
    days = [today]
    while (day := Period.MONTH.span(days[-1])[0] - timedelta(days=1)) >= position.day_of(entries[0].position):
        days.append(day)
    latest: dict[int, Entry] = {}
    found = []
    index = 0
    for day in days[:: -(-len(days) // MOST_MEANS)][::-1]:
        while index < len(entries) and entries[index].position <= position.day_end(day):
            latest[entries[index].player] = entries[index]
            index += 1
        active = [e.state.rating for e in latest.values() if e.state.last_day >= day.toordinal() - idle_days]
        if active:
            found.append(Mean(day, sum(active) / len(active), len(active)))
    return found


def month_ends(history: Iterable[Entry], today: date) -> list[Entry]:
    """Those of one player's entries that `means` depends on."""
    last = {}
    for entry in history:
        if entry.state.last_day and entry.state.rating:
            day = position.day_of(entry.position)
            last[day.year, day.month, day > today] = entry
    return list(last.values())


def points_taken(history: Iterable[Entry], gone: set[int]) -> float:
    """What these players won in games, less what they lost. Adjustments and resets aren't counted."""
    played: dict[int, tuple[int, ...]] = {}
    total = 0.0
    for player, _, before, state in history:
        tally = (state.wins, state.draws, state.losses)
        if player in gone and any(tally) and tally != played.get(player) and before and state.rating:
            total += state.rating - before
        played[player] = tally
    return total


def groups(games: Iterable[Game]) -> list[list[int]]:
    """Players linked by games, directly or through others. The largest group comes first."""
    leader: dict[int, int] = {}

    def find(player: int) -> int:
        while leader.setdefault(player, player) != player:
            leader[player] = player = leader[leader[player]]
        return player

    for game in games:
        first, *others = game.players
        for other in others:
            leader[find(other)] = find(first)
    members = defaultdict(list)
    for player in sorted(leader):
        members[find(player)].append(player)
    return sorted(members.values(), key=len, reverse=True)


def closed_pairs(games: Sequence[Game]) -> list[tuple[int, int, int]]:
    """Two players who met often and played nobody else, with their number of games. The most games come first."""
    played = Counter(player for game in games for player in game.players)
    pairs = [(group[0], group[1], played[group[0]]) for group in groups(games) if len(group) == 2]
    return sorted((pair for pair in pairs if pair[2] >= OFTEN), key=lambda pair: -pair[2])


def frequent_pairs(games: Sequence[Game]) -> list[Pair]:
    """Opponents who meet at least twice as often as their numbers of games explain, and not by chance."""
    met: Counter[tuple[int, int]] = Counter()
    for game in games:
        for one, two in combinations(game.sides, 2):
            met.update((min(a, b), max(a, b)) for a in one for b in two)
    played: Counter[int] = Counter()
    for (first, second), count in met.items():
        played[first] += count
        played[second] += count
    total = played.total()
    found = []
    for (first, second), count in met.items():
        # Each one's games, shared out among all others by how much those play.
        expected = (
            played[first] * played[second] * (1 / (total - played[first]) + 1 / (total - played[second])) / 2
        )
        # Chernoff's bound on a Poisson count this high, allowing for the number of pairs looked at.
        chance = count - expected - count * math.log(count / expected) + math.log(len(met))
        if count >= 2 * expected and chance < math.log(0.05):
            found.append(Pair(first, second, count, expected))
    return sorted(found, key=lambda pair: pair.expected - pair.games)
