"""Mends a bracket in which a result was corrected after the next round had been published."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.club.seasons import lapses, rounds, rulings
from bot.club.seasons.teams import line_ups
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.model import jobs
from bot.model.errors import UserError
from bot.model.log import Action
from bot.model.season import Fixture, Phase
from bot.seasons.formats.protocol import Route
from bot.seasons.scoring import FULL_BYE
from bot.store import Store


class Conflict(NamedTuple):
    """A fixture, beside what the earlier results say about who belongs in it."""

    fixture: Fixture
    feeders: list[Fixture]
    """The earlier fixtures that it takes its entrants from."""
    winners: list[int]
    """The entrants whom those send on."""


def conflicts(state: SeasonState) -> list[Conflict]:
    """The published fixtures whose entrants aren't those whom the earlier results send there."""
    routed = [one for one in state.pairings if state.format_in(one.round).has_routes]
    division = cache(state.division)

    def routes(fixture: Fixture) -> list[Route]:
        format = state.format_in(fixture.round)
        found = format.routes(division(fixture.division, fixture.round), state.tie(fixture))
        return [route for route in found if route.round <= state.season.round]

    places = {(one.division, one.round, one.board): one for one in routed}
    for feeder in routed:
        # A branch that nobody came through has no fixture, but a correction can send someone there.
        for round, board, _ in routes(feeder):
            empty = Fixture(
                0, feeder.season, feeder.division, round, board, feeder.first, None, 0, annulled=True
            )
            places.setdefault((feeder.division, round, board), empty)
    arrivals = {place: Conflict(fixture, [], []) for place, fixture in places.items()}
    for _, feeder in sorted(places.items()):
        for round, board, entrant in routes(feeder):
            if arrival := arrivals.get((feeder.division, round, board)):
                arrival.feeders.append(feeder)
                arrival.winners.extend([] if entrant is None else [entrant])
    return [arrival for arrival in arrivals.values() if _disagrees(state, arrival)]


def _disagrees(state: SeasonState, candidate: Conflict) -> bool:
    """Nothing is wrong while an earlier tie is undecided, or if the difference is only who has withdrawn."""
    fixture, feeders, winners = candidate
    if not feeders or not all(state.is_decided(state.tie(feeder)) for feeder in feeders):
        return False
    present = set() if fixture.annulled else {fixture.first, fixture.second} - {None}
    return any(one and not state.entrants[one].withdrawn for one in present ^ set(winners))


async def reseat(actor: Actor, store: Store, state: SeasonState, conflict: Conflict) -> None:
    """Put the right entrants into the fixture, and open it again."""
    old, winners = conflict.fixture, conflict.winners
    old_boards = state.boards_of(old)
    for fixture in (old, *old_boards):
        await lapses.note_new_pairing(actor, store, fixture)
    if len(winners) < 2:
        await store.seasons.drop_boards(old.id)
    if not winners:
        # Without its boards, a match counts as annulled.
        await store.seasons.save_fixtures(replace(old, game=None, ruling=None, annulled=True, asked=False))
        return
    # Whoever stays keeps their colour.
    order = sorted(winners, key=lambda one: 0 if one == old.first else 2 if one == old.second else 1)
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


def was_played(state: SeasonState, fixture: Fixture) -> bool:
    """Whether a game was reported for the fixture, or for one of its boards."""
    return any(map(state.games_of, (fixture, *state.boards_of(fixture))))


async def mend(actor: Actor, store: Store, state: SeasonState) -> bool:
    """Put the right entrants into fixtures that aren't played yet, and ask the organisers about the others.

    Returns whether there was any conflict.
    """
    found = conflicts(state)
    # A later round may depend on an earlier one that is mended now.
    for conflict in (
        one for one in found if one.fixture.round == min(other.fixture.round for other in found)
    ):
        fixture = conflict.fixture
        if not was_played(state, fixture):
            await reseat(actor, store, state, conflict)
        elif not fixture.asked:
            await store.seasons.save_fixtures(replace(fixture, asked=True))
            await store.jobs.schedule(jobs.AskAboutBracket(fixture.id), actor.time)
    settled = [
        one for one in state.fixtures if one.asked and all(one != conflict.fixture for conflict in found)
    ]
    await store.seasons.save_fixtures(*(replace(one, asked=False) for one in settled))
    return bool(found)


def conflict_at(state: SeasonState, fixture: int) -> Conflict | None:
    found = conflicts(state) if state.season.phase is Phase.RUNNING else []
    return next((one for one in found if one.fixture.id == fixture), None)


def was_left_standing(state: SeasonState, fixture: Fixture) -> bool:
    """Whether one of its entrants is in the fixture because an organiser let the bracket stand."""
    sides = {fixture.first, fixture.second} - {None}
    return any(one.round == fixture.round - 1 and one.advances in sides for one in state.fixtures)


async def decide(actor: Actor, fixture: int, replay: bool) -> None:
    """Have the tie played again with the right entrant, or let it stand. Its game stays rated."""
    actor.require_organiser()
    async with actor.write() as store:
        state, _ = await season_state.with_fixture(store, fixture)
        season_state.require(state, Phase.RUNNING)
        if (conflict := conflict_at(state, fixture)) is None:
            raise UserError("The bracket is in order again. There is nothing more to do.")
        present = {conflict.fixture.first, conflict.fixture.second} - {None}
        await rulings.require_neutral(actor, store, state, *present, *conflict.winners)
        if replay:
            await reseat(actor, store, state, conflict)
        else:
            for feeder in (one for one in conflict.feeders if one.id):
                await store.seasons.save_fixtures(
                    replace(
                        feeder, advances=min({feeder.first, feeder.second} & present, default=None, key=str)
                    )
                )
            await store.followers.touch(actor.time, state.league.id)
        facts = {"season": state.season.id, "round": conflict.fixture.round, "replay": replay}
        await actor.log(store, Action.BRACKET, league=state.league.id, after=facts)
