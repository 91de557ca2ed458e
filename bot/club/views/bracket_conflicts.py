"""Where a bracket's published ties no longer fit its results."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.club.views.season_state import Progress, SeasonState
from bot.model.seasons.season import Fixture
from bot.seasons.formats.registry import format_of


class Conflict(NamedTuple):
    """A fixture, beside what the earlier results say about who belongs in it."""

    fixture: Fixture
    feeders: list[Fixture]
    """The earlier fixtures that it takes its entrants from."""
    entrants: list[int]
    """The winners and losers whom those send on."""


def conflicts(state: SeasonState) -> list[Conflict]:
    """The fixtures whose entrants aren't those whom the earlier results send there.

    What follows such a fixture is judged only once it is mended and decided.
    """
    numbers = sorted({one.division for one in state.pairings})
    return [conflict for number in numbers for conflict in _conflicts_in(state, number)]


def _conflicts_in(state: SeasonState, number: int) -> list[Conflict]:
    fixtures = {(one.round, one.board): one for one in state.pairings if one.division == number}
    format = format_of(state.rules_of(number))
    if not format.eliminates or (course := format.course(division := state.division(number))) is None:
        return []
    wrong = {slot.spot: fixtures[slot.spot] for slot in course.misfits}
    # A branch that nobody came through has no fixture, but a correction can send someone there.
    # A cup opens such a tie like any other.
    for tie in format.ready(division) if state.season.rules.cup_minutes is None else []:
        if tie.round <= state.season.round:
            wrong[tie.round, tie.board] = Fixture(
                0, state.season.id, number, tie.round, tie.board, tie.first, None, 0, annulled=True
            )
    return [
        Conflict(fixture, [fixtures[one] for one in feeders if one in fixtures], course.arrivals[spot])
        for spot, fixture in sorted(wrong.items())
        for feeders in [sorted({route.spot for route in course.plan.slots[spot].routes})]
    ]


def premature(state: SeasonState) -> list[Fixture]:
    """The ties that nobody has begun, and that follow a tie which is undecided again."""
    found = []
    for number in sorted({one.division for one in state.pairings}):
        format = format_of(state.rules_of(number))
        if format.eliminates and (course := format.course(state.division(number))):
            found += [
                one
                for one in state.pairings
                if one.division == number and (one.round, one.board) not in course.arrivals
                if state.progress(one) is Progress.OPEN and not was_played(state, one)
            ]
    return found


def bound_up(found: Sequence[Conflict], conflict: Conflict) -> list[Conflict]:
    """The conflict and those that share an earlier fixture with it: where its winner and its loser went."""
    return [one for one in found if one == conflict or any(own in one.feeders for own in conflict.feeders)]


def was_played(state: SeasonState, fixture: Fixture) -> bool:
    """Whether a game was reported for the fixture, or for one of its boards."""
    return any(map(state.games_of, (fixture, *state.boards_of(fixture))))
