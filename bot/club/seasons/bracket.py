"""Mends a bracket in which a result was corrected after the next round had been published."""

from dataclasses import replace
from itertools import product

from bot.club.core.actor import Actor
from bot.club.seasons import lapses, rounds, rulings
from bot.club.seasons.teams import line_ups
from bot.club.views import season_state
from bot.club.views.bracket_conflicts import Conflict, bound_up, conflicts, premature, was_played
from bot.club.views.season_state import SeasonState
from bot.model.errors import UserError
from bot.model.log import Action
from bot.model.seasons.season import Fixture, Phase
from bot.model.stored import jobs
from bot.seasons.scoring import FULL_BYE
from bot.store import Store


async def reseat(actor: Actor, store: Store, state: SeasonState, conflict: Conflict) -> None:
    """Put the right entrants into the fixture, and open it again."""
    old, entrants = conflict.fixture, conflict.entrants
    old_boards = state.boards_of(old)
    for fixture in (old, *old_boards):
        await lapses.note_new_pairing(actor, store, fixture)
    if len(entrants) < 2:
        await store.seasons.drop_boards(old.id)
    if not entrants:
        # Without its boards, a match counts as annulled.
        await store.seasons.save_fixtures(
            replace(old, game=None, earlier=(), ruling=None, advances=None, annulled=True, asked=False)
        )
        return
    # Whoever stays keeps their colour.
    order = sorted(entrants, key=lambda one: 0 if one == old.first else 2 if one == old.second else 1)
    deadline = max(old.deadline, rounds.days_later(actor, state, actor.time))
    second, bye = (order[1], None) if len(order) > 1 else (None, FULL_BYE)
    new = Fixture(
        old.id or await store.next_id("fixtures"),
        old.season,
        old.division,
        old.round,
        old.board,
        order[0],
        second,
        deadline,
        ruling=bye,
        published=actor.time,
    )
    # The boards keep their ids, so that the cards that show them follow.
    ids = {board.board: board.id for board in old_boards}
    boards = [
        replace(one, id=ids.get(one.board) or await store.next_id("fixtures"))
        for one in line_ups.boards_of(state, new)
    ]
    await store.seasons.save_fixtures(*(rounds.settled_by_withdrawal(state, one) for one in (new, *boards)))
    await rounds.watch_deadline(actor, store, old.season, deadline)
    posted = tuple(one.id for one in (new, *boards))
    await store.jobs.schedule(jobs.PostPairings(old.season, new.id, posted), actor.time)
    await store.followers.touch(actor.time, state.league.id)


async def mend(actor: Actor, store: Store, state: SeasonState) -> bool:
    """Put the right entrants into fixtures that aren't played yet, and ask the organisers about the others.

    A premature tie is annulled, which makes it a conflict, and so opens it again, once its sides are known.
    Returns whether there was any conflict or such a tie.
    """
    found = conflicts(state)
    early = [] if found else premature(state)
    for fixture in early:
        await reseat(actor, store, state, Conflict(fixture, [], []))
    for conflict in found:
        fixture = conflict.fixture
        # The loser's tie waits for the answer about the winner's, or somebody would stand in both.
        played = [one.fixture for one in bound_up(found, conflict) if was_played(state, one.fixture)]
        if not played:
            await reseat(actor, store, state, conflict)
        elif fixture == played[0] and not any(one.asked for one in played):
            await store.seasons.save_fixtures(replace(fixture, asked=True))
            await store.jobs.schedule(jobs.AskAboutBracket(fixture.id), actor.time)
    settled = [
        one for one in state.fixtures if one.asked and all(one != conflict.fixture for conflict in found)
    ]
    await store.seasons.save_fixtures(*(replace(one, asked=False) for one in settled if one not in early))
    if early:
        await store.followers.touch(actor.time, state.league.id)
    return bool(found or early)


def conflict_at(state: SeasonState, fixture: int) -> Conflict | None:
    found = conflicts(state) if state.season.phase is Phase.RUNNING else []
    return next((one for one in found if one.fixture.id == fixture), None)


def played_with(state: SeasonState, conflict: Conflict) -> list[Fixture]:
    """The played fixtures that one answer about the conflict decides on."""
    bound = bound_up(conflicts(state), conflict)
    return [one.fixture for one in bound if was_played(state, one.fixture)]


def was_left_standing(state: SeasonState, fixture: Fixture) -> bool:
    """Whether one of its entrants is in the fixture because an organiser let the bracket stand."""
    course = state.format_in(fixture.round).course(state.division(fixture.division, fixture.round))
    if course is None or fixture.annulled:
        return False
    feeders = [
        course.ties.get(route.spot) for route in course.plan.slots[fixture.round, fixture.board].routes
    ]
    return any(tie and tie.advances is not None for tie in feeders)


def _left_standing(state: SeasonState, conflict: Conflict) -> list[Fixture]:
    """The earlier fixtures, with the fewest rulings on who won them that send the present entrants on."""
    fixture = conflict.fixture
    choices = [
        [replace(one, advances=side) for side in dict.fromkeys((None, one.first, one.second))]
        for one in conflict.feeders
    ]
    for ruled in sorted(product(*choices), key=lambda ruled: sum(one.advances is not None for one in ruled)):
        division = state.with_fixtures(*ruled).division(fixture.division, fixture.round)
        course = state.format_in(fixture.round).course(division)
        if course and course.fits(course.plan.slots[fixture.round, fixture.board]):
            return list(ruled)
    raise UserError(
        "That tie can't stand, as one of its players is no longer in the tie before it. It has to be played again."
    )


async def decide(actor: Actor, fixture: int, replay: bool) -> None:
    """Have the ties played again with the right entrants, or let them stand. Their games stay rated."""
    actor.require_organiser()
    async with actor.write() as store:
        state, _ = await season_state.with_fixture(store, fixture)
        season_state.require(state, Phase.RUNNING)
        if (conflict := conflict_at(state, fixture)) is None:
            raise UserError("The bracket is in order again. There is nothing more to do.")
        bound = bound_up(conflicts(state), conflict)
        concerned = {side for one in bound for side in (one.fixture.first, one.fixture.second, *one.entrants)}
        await rulings.require_neutral(actor, store, state, *(concerned - {None}))
        if replay:
            for one in bound:
                await reseat(actor, store, state, one)
        else:
            await store.seasons.save_fixtures(*_left_standing(state, conflict))
            await store.followers.touch(actor.time, state.league.id)
        facts = {"season": state.season.id, "round": conflict.fixture.round, "replay": replay}
        await actor.log(store, Action.BRACKET, league=state.league.id, after=facts)
