"""Writing down what happens on a ladder, and what it does by itself: warning the idle, and letting them sink."""

from collections.abc import Iterable
from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.views import season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.model.seasons.season import Fixture, LadderStep, Phase, StepKind
from bot.model.stored import jobs
from bot.seasons import ladder
from bot.seasons.ladder import Ladder
from bot.store import Store

PINGED_TOGETHER = 20


def ladder_of(state: SeasonState, now: int = 0) -> Ladder:
    return ladder.replay(state.division(1), now)


def is_barred(state: SeasonState, entrant: int) -> bool:
    """Whether no game can be reported for the entrant just now."""
    return any(one.suspended or one.retired for one in state.members([entrant]))


async def add(
    actor: Actor, store: Store, state: SeasonState, happened: Iterable[tuple[StepKind, int]]
) -> SeasonState:
    new = [
        LadderStep(state.season.id, number, actor.time, kind, key)
        for number, (kind, key) in enumerate(happened, len(state.steps) + 1)
    ]
    if new:
        await store.seasons.save_steps(*new)
        await store.followers.touch(actor.time, state.league.id)
    return replace(state, steps=(*state.steps, *new))


async def record(actor: Actor, store: Store, state: SeasonState) -> SeasonState:
    """Give its place in the order of events to whatever has happened on a running ladder since its last step."""
    if not state.is_ladder or state.season.phase is not Phase.RUNNING:
        return state
    return await add(actor, store, state, ladder.unrecorded(state.division(1)))


def is_overtaken(state: SeasonState, fixture: Fixture) -> bool:
    """Whether it is a challenge that can't be played again, because a side has had another since."""
    return state.is_ladder and ladder.is_overtaken(fixture, state.fixtures)


async def keep_up(actor: Actor, store: Store, state: SeasonState) -> SeasonState:
    """Do what has fallen due, and look again when the next thing does. Returns the season afterwards."""
    if not state.is_ladder:
        return state
    number, now = state.season.id, actor.time
    reopened = (one for one in state.unsettled() if state.progress(one) is Progress.OPEN)
    if overtaken := [one for one in reopened if is_overtaken(state, one)]:
        await store.seasons.save_fixtures(*(replace(one, annulled=True) for one in overtaken))
        await store.followers.touch(now, state.league.id)
        state = await season_state.load(store, number)
    state = await record(actor, store, state)
    found = ladder_of(state)
    ran_out = any(due <= now for due in found.sinking.values())
    found.run_until(now)
    idle = found.to_warn({one for one in state.entrants if is_barred(state, one)})
    happened = [(StepKind.CLOCK, 0)] if ran_out else []
    state = await add(actor, store, state, [*happened, *((StepKind.WARNING, one) for one in idle)])
    for first in range(0, len(idle), PINGED_TOGETHER):
        batch = tuple(idle[first : first + PINGED_TOGETHER])
        await store.jobs.schedule(jobs.WarnIdle(number, batch[0], (now + found.period, batch)), now)
    # Whoever is idle and has nobody to challenge is looked at again after each change, and once a day.
    coming = [*found.sinking.values(), *map(found.warning_from, found.order)]
    if due := min((one for one in coming if one > now), default=None):
        await store.jobs.schedule(jobs.WatchLadder(number), due)
    return state
