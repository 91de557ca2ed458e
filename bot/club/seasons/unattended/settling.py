"""A season with `settle` decides its overdue games. `seasons/overdue.py` has the rules, and this carries them out."""

from bot.club.core.actor import Actor
from bot.club.games import confirmations, game_views
from bot.club.seasons import requests, rounds, rulings
from bot.club.views import outlooks, season_state
from bot.club.views.season_state import SeasonState
from bot.locales import speaking
from bot.model.game import Sides
from bot.model.log import Action
from bot.model.seasons.conduct import Cause
from bot.model.seasons.season import Fixture
from bot.model.stored import jobs
from bot.seasons.overdue import NOTICE, Outlook, Step, at_fault
from bot.store import Store


async def keep_up(actor: Actor, store: Store, state: SeasonState) -> SeasonState:
    """Do what has fallen due, and look again when the next thing does. Returns the season afterwards."""
    if not state.season.rules.settle:
        return state
    found, now = await outlooks.of(store, state, actor.time), actor.time
    own = {id: one for id, one in found.items() if one.step not in (Step.ASK_ORGANISERS, Step.WAIT)}
    due = state.some([id for id, one in own.items() if one.due <= now])
    for fixture in due:
        await _carry_out(actor, store, state, fixture, own[fixture.id])
    unplayed = state.some([id for id, one in own.items() if one.step is Step.FORFEIT and one.due > now])
    late = [one for one in unplayed if one.deadline <= now and one.conduct.last_call is None]
    await store.seasons.save_fixtures(*(one.noting(last_call=now) for one in late))
    for batch in rounds.in_batches(late):
        await store.jobs.schedule(jobs.PostLastCall(state.season.id, batch[0], batch), now)
    coming = [one.due for one in own.values() if one.due > now]
    # A dispute that is taken back changes no rating, so nothing else would bring the season here.
    coming += [now + NOTICE for one in found.values() if one.cause is Cause.DISPUTED]
    if coming:
        await store.jobs.schedule(jobs.SettleOverdue(state.season.id), min(coming))
    if due:
        await store.followers.touch(now, state.league.id)
    return await season_state.load(store, state.season.id) if due or late else state


async def _carry_out(
    actor: Actor, store: Store, state: SeasonState, fixture: Fixture, outlook: Outlook
) -> None:
    if outlook.request is not None:
        await requests.carry_out(actor, store, state, outlook.request, grant=True, by_silence=True)
    elif outlook.step is Step.CONFIRM:
        view = await game_views.load(store, state.waiting_game(fixture).number)
        await confirmations.accept_unless_late(actor, store, view)
    else:
        lost = rulings.forfeited(fixture, outlook.loser)
        await store.seasons.save_fixtures(
            lost.noting(
                ruled_at=actor.time, ruled_for=outlook.cause, at_fault=at_fault(fixture, outlook.cause)
            )
        )
        with speaking(actor.club.language):
            reason = str(outlooks.CAUSES[outlook.cause])
        for entrant in lost.conduct.at_fault:
            player, facts = (
                state.playing(fixture, entrant)[0],
                {"season": fixture.season, "round": fixture.round},
            )
            await actor.log(
                store, Action.FORFEIT, reason, league=state.league.id, player=player.id, after=facts
            )


async def give_way(actor: Actor, store: Store, league: int, sides: Sides, started: int, ended: int) -> None:
    """Take back a forfeit that the bot gave after a site's game between these sides had begun."""
    for season in await store.seasons.running(league):
        if not season.rules.settle:
            continue
        state = await season_state.load(store, season)
        for fixture in state.fixtures:
            ruled = fixture.conduct.ruled_at
            in_time = ruled is not None and started <= ruled and fixture.published <= ended
            if in_time and state.order_in(fixture, sides) and not state.games_of(fixture):
                await store.seasons.save_fixtures(rulings.reopened(fixture, actor.time))
                facts = {"season": season.id, "round": fixture.round, "undo": True}
                await actor.log(store, Action.FORFEIT, league=league, player=sides[0][0], after=facts)
                return
