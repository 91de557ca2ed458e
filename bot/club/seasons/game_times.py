"""The two sides of a fixture agree a time."""

from dataclasses import replace
from datetime import date, time

from bot.club.core.actor import Actor
from bot.club.games.fixture_matching import Match
from bot.club.seasons import requests
from bot.club.seasons.fixtures import open_to
from bot.club.views.season_state import SeasonState
from bot.locales import Moment
from bot.model import zones
from bot.model.errors import NotAllowed, UserError
from bot.model.seasons.conduct import Cause
from bot.model.seasons.season import Fixture
from bot.model.stored import jobs
from bot.store import Store

NOTICE_SECONDS = 1800
"""How long before an agreed time its players are reminded."""


def require_before_deadline(fixture: Fixture, moment: int) -> None:
    if moment > fixture.deadline:
        raise UserError(
            "That is after the deadline, {when}. Ask for a postponement first, from `/fixtures`.",
            when=Moment(fixture.deadline),
        )


async def own_zone(actor: Actor) -> str | None:
    """The zone in which the member types times, once they have been asked."""
    async with actor.read() as store:
        player = await store.players.of_user(actor.user)
    return player.time_zone if player and player.time_zone in zones.zone_names() else None


async def propose_time(actor: Actor, number: int, day: date, clock: time, zone: str) -> Match:
    """The zone becomes the member's own even if the time is refused, so that they needn't give it again."""
    async with actor.write() as store:
        await open_to(actor, store, number)
        if (player := await store.players.of_user(actor.user)) and player.time_zone != zone:
            await store.players.update(replace(player, time_zone=zone))
    moment = zones.moment_in(zone, day, clock)
    async with actor.write() as store:
        state, fixture, me = await open_to(actor, store, number)
        if moment <= actor.time:
            raise UserError("That time has passed. Propose a later one.")
        require_before_deadline(fixture, moment)
        if moment == fixture.agreed or (moment == fixture.time and fixture.proposer != me):
            # Both sides have named this time.
            return Match(state, await _agree(actor, store, state, fixture, moment))
        if state.season.rules.settle and fixture.agreed is None:
            await requests.note_new_time(actor, store, fixture)
        fixture = replace(
            _tried(fixture, actor.time, me), time=moment, proposer=me, agreed_before=fixture.agreed
        )
        await store.seasons.save_fixtures(fixture)
    return Match(state, fixture)


def _tried(fixture: Fixture, now: int, *entrants: int) -> Fixture:
    tried = tuple(dict.fromkeys([*fixture.conduct.tried, *entrants]))
    return fixture.noting(tried=tried, first_proposed=fixture.conduct.first_proposed or now)


async def _agree(actor: Actor, store: Store, state: SeasonState, fixture: Fixture, moment: int) -> Fixture:
    if moment != fixture.agreed:
        fixture = _tried(fixture, actor.time, fixture.first, fixture.opponent_of(fixture.first))
        if state.season.rules.settle:
            # With a new time, both have put an earlier quarrel behind them.
            await requests.note_new_time(actor, store, fixture)
            fixture = fixture.noting(held=None) if fixture.conduct.held is Cause.CONTESTED else fixture
        await store.jobs.schedule(jobs.RemindOfGameTime(fixture.id), max(actor.time, moment - NOTICE_SECONDS))
    fixture = replace(fixture, time=moment, proposer=None, agreed_before=None)
    await store.seasons.save_fixtures(fixture)
    return fixture


async def accept_time(actor: Actor, number: int, moment: int) -> Match:
    async with actor.write() as store:
        state, fixture, me = await open_to(actor, store, number)
        if fixture.time != moment:
            raise UserError("That proposal is out of date. `/fixtures` shows the latest.")
        if moment <= actor.time:
            raise UserError("That time has passed. Propose a later one.")
        if fixture.proposer == me:
            raise NotAllowed("You proposed this time, so it waits for your opponent.")
        return Match(state, await _agree(actor, store, state, fixture, moment))


async def drop_proposal(actor: Actor, number: int, moment: int) -> Match:
    """Either side turns a proposed time down. A time that they had agreed before still holds."""
    async with actor.write() as store:
        state, fixture, _ = await open_to(actor, store, number)
        if fixture.proposer is not None and fixture.time == moment:
            fixture = replace(fixture, time=fixture.agreed, proposer=None, agreed_before=None)
            await store.seasons.save_fixtures(fixture)
    return Match(state, fixture)
