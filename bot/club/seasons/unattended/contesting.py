"""In a season that settles its games by itself, a request goes to the opponent, and to the organisers only if they object."""

from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.seasons import requests, rulings
from bot.club.views import outlooks
from bot.club.views.season_state import SeasonState
from bot.model.errors import NotAllowed
from bot.model.seasons.conduct import Cause
from bot.model.seasons.season import Request
from bot.model.stored import jobs
from bot.seasons.overdue import Outlook


async def outlook_of(actor: Actor, state: SeasonState, request: Request) -> Outlook | None:
    """What becomes of the request's fixture. None where every request is for the organisers."""
    if not state.season.rules.settle:
        return None
    async with actor.read() as store:
        return (await outlooks.of(store, state, actor.time)).get(request.fixture or 0)


async def opponent_told(actor: Actor, number: int) -> None:
    """Their day to answer begins with the ping, so that an outage takes nothing from it."""
    async with actor.write() as store:
        _, request = await requests.find(store, number)
        await store.seasons.save_request(replace(request, told=actor.time))
        await store.jobs.schedule(jobs.AdvanceSeason(request.season), actor.time)


async def answer(actor: Actor, number: int, agree: bool) -> int:
    """The opponent agrees to a request, or sends it to the organisers. Returns the season's id."""
    async with actor.write() as store:
        state, request = await requests.find(store, number)
        fixture = requests.fixture_of(state, request)
        if fixture is None or state.entrant_in(fixture, actor.user) != fixture.opponent_of(request.entrant):
            raise NotAllowed(
                "Only the opponent can answer this request. An organiser finds it in `/season overdue`."
            )
        requests.require_undecided(state, request)
        rulings.require_no_game(state, fixture)
        outlook = (await outlooks.of(store, state, actor.time))[fixture.id]
        if not state.season.rules.settle or outlook.request is None:
            raise NotAllowed("This request is with the organisers now. You will hear what they decide.")
        if agree:
            await requests.carry_out(actor, store, state, request, grant=True)
        else:
            await store.seasons.save_fixtures(fixture.noting(held=Cause.CONTESTED))
            await store.jobs.schedule(jobs.AlertAboutRequest(number), actor.time)
            await store.jobs.schedule(jobs.AdvanceSeason(request.season), actor.time)
    return request.season


async def to_answer(actor: Actor, state: SeasonState) -> list[tuple[Request, Outlook]]:
    """The opponents' requests that the actor's silence would grant."""
    if not state.season.rules.settle:
        return []
    async with actor.read() as store:
        found = await outlooks.of(store, state, actor.time)
    return [
        (request, outlook)
        for fixture in state.unsettled()
        if (request := (outlook := found[fixture.id]).request)
        and state.entrant_in(fixture, actor.user) == fixture.opponent_of(request.entrant)
    ]
