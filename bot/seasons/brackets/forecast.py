"""Plays the rest of a bracket many times. It loads numpy, so import it only when it is needed."""

from functools import cache

import numpy as np

from bot.seasons.brackets.course import Course
from bot.seasons.brackets.plan import Route, Seed, Slot
from bot.seasons.simulation import RUNS, Floats, Forecast, Indices, Simulation

_NOBODY = -1
"""Stands for an empty side of a tie."""


def forecast(course: Course, simulation: Simulation) -> Forecast:
    """An entrant's score is their final place, negated. A tie with the wrong entrants is played again."""
    expectations = cache(simulation.expectations)
    # The last column takes what is written for nobody.
    places = np.full((RUNS, len(simulation.ids) + 1), np.inf)
    runs, active = np.arange(RUNS), np.append(simulation.active, False)

    def always(entrant: int | None) -> Indices:
        return np.full(RUNS, _NOBODY if entrant is None else simulation.column[entrant])

    sent: dict[Seed | Route, Indices] = {source: always(one) for source, one in course.sent.items()}

    def arriving(slot: Slot) -> tuple[Indices, Indices]:
        first, second = (np.where(active[sent[side]], sent[side], _NOBODY) for side in slot.sides)
        if slot.if_beaten is None:
            return first, second
        needed = sent[next(route for route in slot.routes if route.loser)] == sent[slot.if_beaten]
        return np.where(needed, first, _NOBODY), np.where(needed, second, _NOBODY)

    for spot, slot in course.plan.slots.items():
        tie = course.ties[spot] if course.fits(slot) and not course.ties[spot].annulled else None
        first, second = (always(tie.first), always(tie.second)) if tie else arriving(slot)
        if Route(spot) not in sent:
            expected = np.full(RUNS, simulation.expected_in(tie)) if tie else expectations()[first, second]
            winners = _play(simulation, first, second, expected)
            winners = np.where(first == _NOBODY, second, np.where(second == _NOBODY, first, winners))
            sent[Route(spot)] = winners
            sent[Route(spot, loser=True)] = np.where(winners == first, second, first)
        places[runs, first] = places[runs, second] = slot.stage.place
        if slot.prize:
            places[runs, sent[Route(spot)]] = slot.prize
    scores = -places[:, :-1]
    return Forecast(scores, finished=(scores == scores[0]).all(axis=0))


def _play(simulation: Simulation, first: Indices, second: Indices, expected: Floats) -> Indices:
    """The winners of simulated ties. Columns are in the order of the seeds, so the lower is the better seed."""
    if not simulation.division.rules.seed_wins_draws:
        return np.where(simulation.random.random(expected.shape) < expected, first, second)
    return np.asarray(np.choose(simulation.play(expected), (first, np.minimum(first, second), second)))
