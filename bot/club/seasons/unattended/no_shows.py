"""Telling players of a forfeit, and their way back after too many. `Roll.no_shows` does the counting."""

from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.seasons import rounds
from bot.club.seasons.teams import line_ups
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.model.errors import NotAllowed
from bot.model.log import Action
from bot.model.result import DOUBLE_FORFEIT, FORFEIT_LOSS, FORFEIT_WIN
from bot.model.seasons.conduct import Cause
from bot.model.seasons.season import Fixture, Phase
from bot.model.stored import jobs
from bot.store import Store


async def announce(actor: Actor, store: Store, state: SeasonState) -> bool:
    """Have the new no-shows warned, and the forfeits posted that nobody asked for. Returns whether there are any."""
    missed = {fixture.id for theirs in state.roll.no_shows.values() for fixture, _ in theirs}
    new = [
        one
        for one in state.fixtures
        if not one.conduct.announced
        and (one.id in missed or one.conduct.ruled_for not in (None, Cause.CLAIMED))
    ]
    await store.seasons.save_fixtures(*(one.noting(announced=True) for one in new))
    for batch in rounds.in_batches(new):
        await store.jobs.schedule(jobs.PostForfeits(state.season.id, batch[0], batch), actor.time)
    if new and state.roll.paused:
        await line_ups.refill(actor, store, state.season.id)
    return bool(new)


def settled_by_absence(state: SeasonState, fixture: Fixture) -> Fixture:
    """A new fixture, forfeited by whoever hasn't said that they are back. That is no further no-show.

    A Swiss and a line-up leave them out instead, but a round robin has no choice of opponents.
    """
    if fixture.second is None or fixture.ruling or fixture.annulled or state.is_match(fixture):
        return fixture
    first, second = (any(player in state.roll.paused for player in side) for side in state.sides(fixture))
    if not first and not second:
        return fixture
    return replace(
        fixture, ruling=DOUBLE_FORFEIT if first and second else FORFEIT_LOSS if first else FORFEIT_WIN
    )


def paused_player(state: SeasonState, user: int | None) -> int | None:
    """The id of the member's player, if they must say that they are back."""
    return next((one for one in state.roll.paused if state.players[one].user == user), None)


async def say_back(actor: Actor, season: int) -> SeasonState:
    async with actor.write() as store:
        state = await season_state.load(store, season)
        season_state.require(state, Phase.RUNNING)
        if (me := paused_player(state, actor.user)) is None:
            raise NotAllowed(
                "You aren't left out of {season}, so there is nothing to do.", season=state.season.name
            )
        await store.seasons.save_fixtures(
            *(
                one.noting(back=tuple({*one.conduct.back, entrant}))
                for one, entrant in state.roll.no_shows[me]
            )
        )
        await line_ups.refill(actor, store, season, back=[me])
        await actor.log(store, Action.ENTER, league=state.league.id, player=me, after={"season": season})
        await store.followers.touch(actor.time, state.league.id)
    return state
