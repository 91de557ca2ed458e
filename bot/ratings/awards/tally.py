"""Applies every award's rule to the games of a year, a ranking or a season."""

from collections.abc import Collection, Container, Iterable
from typing import NamedTuple

from bot.model.game import Game, rated_among
from bot.ratings.awards import rules
from bot.ratings.awards.rules import Histories, Upset, Win
from bot.ratings.system import System


class Tally(NamedTuple):
    games: int
    regulars: frozenset[int]
    """Those who may win an award, and played enough games for one that luck could win."""
    ratings: dict[int, float]
    """The ratings at the end."""
    measured: bool
    """Games have changed the rating of one of the regulars who already had one."""
    improved: list[Win]
    active: list[Win]
    upsets: list[Upset]
    streaks: list[Win]

    def highest(self, among: Container[int] | None = None) -> list[Win]:
        """The regulars with the highest rating at the end."""
        return rules.leaders(self.ratings, {p for p in self.regulars if among is None or p in among})


def tally(
    system: System,
    games: Iterable[Game],
    histories: Histories,
    first: int,
    least_games: int,
    barred: Collection[int] = (),
    steps: Container[tuple[int, int]] | None = None,
) -> Tally:
    """The games come in order, from the position `first`. The `barred` win nothing, but their games count."""
    rated = rated_among(games)
    counts = rules.games_played(rated)
    players = frozenset(player for player in counts if player not in barred)
    regulars = frozenset(player for player in players if counts[player] >= least_games)
    gains = rules.gains(system, histories, first, steps)
    return Tally(
        len(rated),
        regulars,
        rules.last_ratings(system, histories),
        not regulars.isdisjoint(gains),
        [win for win in rules.leaders(gains, regulars) if win.figure > 0],
        rules.leaders(counts, players),
        rules.biggest_upsets(system, rated, histories, barred),
        rules.leaders(rules.longest_streaks(rated), players, rules.SHORTEST_STREAK),
    )
