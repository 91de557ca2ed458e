"""A knockout in one evening: each tie opens as soon as both its entrants are known."""

from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from bot.club.core.actor import Actor
from bot.club.seasons import rounds
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.model.errors import UserError
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Fixture, Phase, Tie
from bot.model.stored import jobs
from bot.seasons.formats.registry import format_of
from bot.store import Store

USUAL_MINUTES = 30


def suits(rules: SeasonRules) -> bool:
    """Whether a season with these rules can be a one-evening cup."""
    return format_of(rules).eliminates and rules.boards == 1 and not (rules.automatic or rules.settle)


def check_rules(rules: SeasonRules) -> None:
    if rules.cup_minutes and not suits(rules):
        raise UserError("A one-evening cup is a knockout without `boards`, `automatic` and `settle`.")


async def make(actor: Actor, season: int) -> SeasonState:
    """Turn a knockout that hasn't started into a one-evening cup."""
    actor.require_organiser()
    async with actor.write() as store:
        state = await season_state.load(store, season)
        season_state.require(state, Phase.ENTRY)
        rules = replace(state.season.rules, cup_minutes=USUAL_MINUTES)
        check_rules(rules)
        await store.seasons.save(replace(state.season, rules=rules))
        return await season_state.load(store, season)


def _ready(state: SeasonState) -> list[tuple[int, Tie]]:
    format = state.format_in(state.season.round)
    found = [(number, tie) for number in state.divisions for tie in format.ready(state.division(number))]
    return sorted(found, key=lambda one: one[1].round)


def is_over(state: SeasonState) -> bool:
    return not state.unsettled() and not _ready(state)


async def open_ties(actor: Actor, store: Store, state: SeasonState) -> bool:
    """Open the ties whose entrants are known, and have those called. Returns whether there was any."""
    season = state.season
    ready = _ready(state) if season.rules.cup_minutes else []
    if not ready:
        return False
    deadline = rounds.days_later(actor, state, actor.time)
    fixtures = [
        Fixture.of(tie, await store.next_id("fixtures"), season.id, division, deadline, actor.time)
        for division, tie in ready
    ]
    await store.seasons.save_fixtures(*(rounds.settled_by_withdrawal(state, one) for one in fixtures))
    await store.seasons.save(replace(season, round=max(season.round, fixtures[-1].round), deadline=deadline))
    for _, together in groupby((one for one in fixtures if one.second), attrgetter("round")):
        for post in rounds.posts(state, list(together)):
            await store.jobs.schedule(
                jobs.PostPairings(season.id, post[0].id, tuple(one.id for one in post)), actor.time
            )
    await rounds.watch_deadline(actor, store, season.id, deadline)
    await store.followers.touch(actor.time, state.league.id)
    return True
