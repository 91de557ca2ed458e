"""The check-in of a one-evening cup. Whoever enters after it has opened is there, and needn't check in."""

from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.model.errors import UserError
from bot.model.seasons.season import Phase
from bot.model.stored import jobs
from bot.store import Store


def missing(state: SeasonState) -> list[int]:
    """The entrants who haven't checked in."""
    return [one for one in state.season.awaited or () if one in state.entrants]


def without_missing(state: SeasonState) -> SeasonState:
    gone = missing(state)
    return replace(state, entrants={n: one for n, one in state.entrants.items() if n not in gone})


async def _cup(store: Store, season: int) -> SeasonState:
    state = await season_state.load(store, season)
    if state.season.phase is Phase.RUNNING:
        raise UserError("{season} has started, so the check-in is over.", season=state.season.name)
    season_state.require(state, Phase.ENTRY)
    if not state.season.rules.cup_minutes:
        raise UserError("{season} has no check-in.", season=state.season.name)
    return state


async def begin(actor: Actor, season: int) -> SeasonState:
    actor.require_organiser()
    async with actor.write() as store:
        state = await _cup(store, season)
        if state.season.awaited is not None:
            raise UserError("The check-in is open already. `/season start` starts the cup.")
        await store.seasons.save(replace(state.season, awaited=tuple(state.entrants)))
        await store.jobs.schedule(jobs.PostCheckIn(season), actor.time)
        return await season_state.load(store, season)


async def arrive(actor: Actor, season: int, entrant: int | None = None) -> None:
    """Check in the actor's own entrant. An organiser may name another."""
    if entrant is not None:
        actor.require_organiser()
    async with actor.write() as store:
        state = await _cup(store, season)
        number = state.entrant_of(actor.user) if entrant is None else entrant
        if number is None:
            raise UserError(
                "You aren't in {season} yet. Press Join, which also checks you in.", season=state.season.name
            )
        if number not in state.entrants:
            raise UserError("That entrant has left already. There is nothing more to do.")
        if number not in missing(state):
            raise UserError("{name} is checked in already.", name=state.name(number))
        await store.seasons.save(
            replace(state.season, awaited=tuple(n for n in missing(state) if n != number))
        )
