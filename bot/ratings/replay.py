"""Computes ratings by going through a league's games, adjustments and resets in order."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from operator import attrgetter

from bot.model import position
from bot.model.game import Adjustment
from bot.ratings.decay import decayed
from bot.ratings.history import History
from bot.ratings.registry import system_for
from bot.ratings.resets import restarted
from bot.ratings.system import Ages, Entry, State, System, Terms, match_length, no_ages
from bot.ratings.systems.elo import Elo
from bot.ratings.systems.elo_duels import Ahead, catch_up, rate_duels
from bot.ratings.timeline import Record, Step, every_step

PART = 8192


def replay(
    steps: Iterable[Step], states: dict[int, State], ages: Ages = no_ages, history: History | None = None
) -> None:
    """Take `states` through the steps, changing it in place, and add to the history if one is given."""
    ahead: Ahead = {}
    replay_part(steps, states, ahead, ages, history)
    catch_up(states, ahead)


def replay_part(
    steps: Iterable[Step], states: dict[int, State], ahead: Ahead, ages: Ages, history: History | None
) -> None:
    """Like `replay`, but some players' newest states stay in `ahead`, where the next part finds them."""
    for rules, alike in groupby(steps, attrgetter("rules")):
        system = system_for(rules, ages)
        for step in rate_duels(system, alike, states, ahead, history) if type(system) is Elo else alike:
            catch_up(states, ahead)
            entries = rate_step(system, step, states)
            if history is not None:
                history.add(entries)


def in_parts(steps: list[Step], players: int) -> Iterator[tuple[list[Step], int]]:
    """The steps in parts whose history is short enough to hold, each with its size.

    A game counts one, and a reset or a decay one for each player. Steps that share a position stay together.
    """
    sizes = list(
        accumulate([len(step.games) or len(step.adjustments) or players for step in steps], initial=0)
    )
    start = 0
    while start < len(steps):
        last = steps[min(bisect_left(sizes, sizes[start] + PART), len(steps)) - 1]
        end = bisect_right(steps, last.position, key=attrgetter("position"))
        yield steps[start:end], sizes[end] - sizes[start]
        start = end


def final_states(record: Record, ages: Ages = no_ages) -> dict[int, State]:
    """Everybody's rating with the open periods counted too."""
    states: dict[int, State] = {}
    replay(every_step(record), states, ages)
    return states


def rate_step(
    system: System, step: Step, states: dict[int, State], terms: Terms | None = None
) -> list[Entry]:
    """Apply one step to `states` and return what it did to each player. `terms` collects the explanation."""
    if step.adjustments:
        return _adjust(system, step, states)
    if not step.games:
        changed = (
            sorted(restarted(system, step.reset.ratings, states).items())
            if step.reset
            else decayed(system, step, states)
        )
        moved = [Entry(player, step.position, states[player].rating, new) for player, new in changed]
        states.update((entry.player, entry.state) for entry in moved)
        return moved
    split = step.rules.split_matches
    # Per player: games, wins, draws, losses and the last game's position.
    tallies: dict[int, list[int]] = {}
    for game in step.games:
        length = match_length(game) if split else 1
        places = game.result.places
        best = min(places)
        top = 1 if places.count(best) == 1 else 2
        for side, place in zip(game.sides, places, strict=True):
            for player in side:
                tally = tallies.get(player)
                if tally is None:
                    if player not in states:
                        states[player] = system.start()
                    tally = tallies[player] = [*states[player][4:8], 0]
                tally[0] += length
                tally[top if place == best else 3] += 1
                tally[4] = game.position
    entries = []
    rated = system.rate(step.games, states, position.ordinal(step.position), terms)
    for player, (rating, deviation, volatility, extra) in rated.items():
        old = states[player]
        games, wins, draws, losses, last = tallies[player]
        peak = rating if rating > old.peak else old.peak
        last_day = max(old.last_day, position.ordinal(last))
        new = states[player] = State(
            rating, deviation, volatility, extra, games, wins, draws, losses, peak, last_day, old.k
        )
        entries.append(Entry(player, step.position, old.rating, new))
    return entries


def _adjust(system: System, step: Step, states: dict[int, State]) -> list[Entry]:
    before: dict[int, float] = {}
    for adjustment in step.adjustments:
        state = states.get(adjustment.player) or system.start()
        before.setdefault(adjustment.player, state.rating)
        states[adjustment.player] = _adjusted(system, state, adjustment)
    return [Entry(player, step.position, rating, states[player]) for player, rating in before.items()]


def _adjusted(system: System, state: State, adjustment: Adjustment) -> State:
    if adjustment.rating is not None:
        state = system.seeded(state, adjustment.rating, adjustment.games)
    rating = state.rating + adjustment.points
    return state._replace(
        rating=rating,
        # The league's start rating is no peak for someone who was given their own.
        peak=max(state.peak, rating) if state.last_day else rating,
        games=state.games if adjustment.games is None else adjustment.games,
        k=state.k if adjustment.k is None else adjustment.k or None,
    )
