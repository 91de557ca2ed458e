"""What the end of a ranking does to everybody. It is a step of the replay like any other."""

import math
from collections.abc import Iterable

from bot.model.game import Carry, Reset
from bot.ratings.system import Entry, State, States, System, shown

PULL = 1 / 3
"""How far a pull moves each rating towards the mean."""


def played(state: State) -> int:
    """The player's games in the running ranking."""
    return state.wins + state.draws + state.losses


def restarted(system: System, ratings: Carry, states: States) -> dict[int, State]:
    """Everybody's state at the start of the new ranking.

    K depends on the games and the peak of a whole career, so they go only when the ratings do.
    """
    if ratings is Carry.RESET:
        start = system.start()
        return {player: start._replace(last_day=old.last_day, k=old.k) for player, old in states.items()}
    fresh = {player: old._replace(wins=0, draws=0, losses=0) for player, old in states.items()}
    rated = {player: state for player, state in fresh.items() if state.rating or not system.unrated}
    if ratings is Carry.PULL and rated:
        # An exact sum doesn't depend on the players' order, which differs in a replay that starts midway.
        mean = math.fsum(state.rating for state in rated.values()) / len(rated)
        for player, state in rated.items():
            rating = state.rating + (mean - state.rating) * PULL
            rating = shown(rating) if system.whole else rating
            fresh[player] = state._replace(rating=rating, peak=max(state.peak, rating))
    return fresh


def final_board(system: System, reset: Reset, entries: Iterable[Entry]) -> list[Entry]:
    """Those who are on the final board, best first, given everybody's last entry before the reset."""
    unlisted = set(reset.unlisted)
    listed = (
        entry
        for entry in entries
        if played(entry.state) >= reset.least_games
        and entry.state.last_day >= reset.active_since
        and entry.player not in unlisted
        and (entry.state.rating or not system.unrated)
    )
    return sorted(listed, key=lambda entry: (-entry.state.rating, entry.state.last_day, entry.player))


def ranks_of(entries: Iterable[Entry]) -> dict[int, int]:
    """The places of players who come best first. Equal ratings share a place."""
    first_with: dict[float, int] = {}
    return {e.player: first_with.setdefault(e.state.rating, index) for index, e in enumerate(entries, 1)}
