"""A player's own fixtures: reporting one, agreeing a time, and asking the organisers."""

from dataclasses import replace
from datetime import date

from bot.club.core.actor import Actor
from bot.club.games import fixture_matching, limits, reporting
from bot.club.games.fixture_matching import Match
from bot.club.games.reported_games import Question
from bot.club.games.reporting import Filed
from bot.club.seasons import entry, rounds, rulings
from bot.club.views import season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Moment, Text
from bot.model import jobs
from bot.model.errors import NotAllowed, UserError
from bot.model.log import Action
from bot.model.season import Fixture, Phase, Request, Wish
from bot.model.season_rules import parse_clock
from bot.store import Store

NOTICE_SECONDS = 1800
"""How long before an agreed time its players are reminded."""


async def mine(actor: Actor) -> tuple[list[Match], list[SeasonState]]:
    """The actor's unsettled fixtures by deadline, and the running seasons that they are in."""
    async with actor.read() as store:
        seasons = [
            state for state in await fixture_matching.running(store, None) if state.entrant_of(actor.user)
        ]
    found = [
        Match(state, fixture)
        for state in seasons
        for fixture in state.unsettled(state.entrant_of(actor.user))
    ]
    return sorted(found, key=lambda match: match.fixture.deadline), seasons


def opponent_of(fixture: Fixture, entrant: int | None) -> int:
    return fixture.first if entrant != fixture.first or fixture.second is None else fixture.second


async def show(actor: Actor, number: int) -> Match:
    async with actor.read() as store:
        return await fixture_matching.find(store, number)


async def _own(
    actor: Actor, store: Store, number: int, reported_too: bool = False
) -> tuple[SeasonState, Fixture, int]:
    """One of the actor's fixtures that is still open, with its season and the actor's entrant."""
    state, fixture = await season_state.with_fixture(store, number)
    me = state.entrant_of(actor.user)
    if me is None or me not in (fixture.first, fixture.second):
        raise NotAllowed("This isn't your fixture. `/fixtures` shows yours.")
    season_state.require(state, Phase.RUNNING)
    if state.progress(fixture) not in (Progress.OPEN, Progress.REPORTED if reported_too else None):
        raise UserError("This fixture has a result already. `/fixtures` shows what is open.")
    return state, fixture, me


async def own(actor: Actor, number: int) -> tuple[SeasonState, Fixture, int]:
    async with actor.read() as store:
        return await _own(actor, store, number, reported_too=True)


async def report(actor: Actor, number: int, result: str, swapped: bool, day: str | None) -> Filed | Question:
    state, fixture, me = await own(actor, number)
    other = opponent_of(fixture, me)
    colour: reporting.Colour = "white" if (me == fixture.first) != swapped else "black"
    lineup = (state.side(me), state.side(other))
    return await reporting.report_own(
        actor, lineup, (state.name(me), state.name(other)), result, colour, day, state.league.name, number
    )


async def propose_time(actor: Actor, number: int, day: date, clock: str) -> Match:
    moment = actor.time_at(day, parse_clock(clock))
    async with actor.write() as store:
        state, fixture, me = await _own(actor, store, number)
        if moment <= actor.time:
            raise UserError("That time has passed. Propose a later one.")
        if moment > fixture.deadline:
            raise UserError(
                "That is after the deadline, {when}. Ask for a postponement first.",
                when=Moment(fixture.deadline),
            )
        await store.seasons.save_fixtures(fixture := replace(fixture, time=moment, proposer=me))
    return Match(state, fixture)


async def accept_time(actor: Actor, number: int, moment: int) -> Match:
    async with actor.write() as store:
        state, fixture, me = await _own(actor, store, number)
        if fixture.time != moment or moment <= actor.time:
            raise UserError("That proposal is out of date. `/fixtures` shows the latest.")
        if fixture.proposer == me:
            raise NotAllowed("You proposed this time, so it waits for your opponent.")
        await store.seasons.save_fixtures(fixture := replace(fixture, proposer=None))
        await store.jobs.schedule(jobs.RemindOfGameTime(number), max(actor.time, moment - NOTICE_SECONDS))
    return Match(state, fixture)


async def _ask(
    actor: Actor, store: Store, state: SeasonState, me: int, wish: Wish, round: int, fixture: int | None
) -> None:
    earlier = [one for one in await store.seasons.requests(state.season.id) if one.entrant == me]
    if any((one.wish, one.round, one.fixture) == (wish, round, fixture) for one in earlier):
        raise UserError("You have asked for this already. An organiser will decide.")
    if not actor.organiser and sum(is_current(state, one) for one in earlier) >= limits.OPEN_REQUESTS:
        raise UserError(
            "You have {limit} open requests in this season, which is the limit. Wait until an organiser has "
            "decided one.",
            limit=limits.OPEN_REQUESTS,
        )
    request = Request(await store.next_id("requests"), state.season.id, me, wish, round, fixture)
    await store.seasons.save_request(request)
    await store.jobs.schedule(jobs.AlertAboutRequest(request.id), actor.time)


async def ask(actor: Actor, number: int, wish: Wish, deadline: int | None = None) -> None:
    """Ask for a postponement or a forfeit win. `deadline` is the one that the player was shown."""
    async with actor.write() as store:
        state, fixture, me = await _own(actor, store, number)
        if deadline not in (None, fixture.deadline):
            raise UserError(
                "The deadline has moved to {when} since. If that isn't enough, ask again from `/fixtures`.",
                when=Moment(fixture.deadline),
            )
        await _ask(actor, store, state, me, wish, fixture.round, number)


def takes_byes(state: SeasonState, entrant: int) -> bool:
    """Whether the entrant can ask for a bye in the next round."""
    one, round = state.entrants[entrant], state.season.round + 1
    offered = state.format_in(round).grants_byes and one.division in rounds.rounds_left(state)
    return offered and not one.withdrawn and round not in one.byes


async def ask_for_bye(actor: Actor, season: int) -> None:
    async with actor.write() as store:
        state = await season_state.load(store, season)
        season_state.require(state, Phase.RUNNING)
        if not takes_byes(state, me := entry.own_entrant(actor, state)):
            raise UserError("There is no next round that you could sit out.")
        await _ask(actor, store, state, me, Wish.BYE, state.season.round + 1, None)


def request_words(state: SeasonState, request: Request) -> Text:
    name = state.name(request.entrant)
    if request.wish is Wish.BYE:
        return Text("{name} asks for a half-point bye in round {round}.", name=name, round=request.round)
    fixture = next(one for one in state.fixtures if one.id == request.fixture)
    facts = {"name": name, "round": request.round, "other": state.name(opponent_of(fixture, request.entrant))}
    if request.wish is Wish.POSTPONE:
        return Text("{name} asks to postpone round {round} against {other}.", **facts)
    return Text("{name} claims a forfeit win in round {round} against {other}.", **facts)


def _postponed(actor: Actor, state: SeasonState, fixture: Fixture) -> int:
    return rounds.days_later(actor, state, max(fixture.deadline, actor.time))


def grant_words(actor: Actor, state: SeasonState, request: Request) -> Text | None:
    """What granting a postponement would do."""
    if request.wish is not Wish.POSTPONE:
        return None
    fixture = next(one for one in state.fixtures if one.id == request.fixture)
    return Text(
        "That moves the deadline from {old} to {new}.",
        old=Moment(fixture.deadline),
        new=Moment(_postponed(actor, state, fixture)),
    )


def is_current(state: SeasonState, request: Request) -> bool:
    """Whether the request still needs a decision: its fixture is open, or its round is yet to come."""
    if state.season.phase is not Phase.RUNNING or request.fixture is None:
        return state.season.phase is Phase.RUNNING and request.round > state.season.round
    return any(one.id == request.fixture and state.progress(one) is Progress.OPEN for one in state.fixtures)


async def show_request(actor: Actor, number: int) -> tuple[SeasonState, Request]:
    async with actor.read() as store:
        return await _open_request(store, number)


async def _open_request(store: Store, number: int) -> tuple[SeasonState, Request]:
    request = await store.seasons.request(number)
    state = await season_state.load(store, request.season) if request else None
    if request is None or state is None or not is_current(state, request):
        raise UserError("This request is settled. There is nothing more to do.")
    return state, request


async def decide(actor: Actor, number: int, grant: bool) -> list[Text]:
    """Grant or refuse a request. Returns the request and the verdict in words."""
    actor.require_organiser()
    async with actor.write() as store:
        state, request = await _open_request(store, number)
        fixture = next((one for one in state.fixtures if one.id == request.fixture), None)
        entrants = [fixture.first, fixture.second] if fixture else [request.entrant]
        await rulings.require_neutral(actor, store, state, *entrants)
        verdict = Text("Granted.") if grant else Text("Refused.")
        if grant and fixture is None:
            entrant = state.entrants[request.entrant]
            await store.seasons.save_entrants(replace(entrant, byes=(*entrant.byes, request.round)))
        elif grant and fixture and request.wish is Wish.FORFEIT:
            await store.seasons.save_fixtures(
                rulings.forfeited(fixture, opponent_of(fixture, request.entrant))
            )
        elif grant and fixture:
            deadline = _postponed(actor, state, fixture)
            await store.seasons.save_fixtures(replace(fixture, deadline=deadline))
            await rounds.watch_deadline(actor, store, state.season.id, deadline)
            verdict = Text("Granted. The new deadline is {when}.", when=Moment(deadline))
        if grant and fixture:
            # The opponent may have asked for the same, and one grant answers both.
            await store.seasons.drop_requests(fixture.id, request.wish)
        await store.seasons.drop_request(number)
        facts = {"season": state.season.id, "round": request.round, request.wish.value: grant}
        await actor.log(
            store, Action.REQUEST, league=state.league.id, player=state.side(request.entrant)[0], after=facts
        )
        await store.followers.touch(actor.time, state.league.id)
        decided = jobs.Verdict((request.entrant, request.wish, request.round, request.fixture), grant)
        await store.jobs.schedule(jobs.PostVerdict(state.season.id, number, decided), actor.time)
    return [request_words(state, request), verdict]


async def overview(actor: Actor, season: str | None) -> tuple[SeasonState, list[Request]]:
    """A season and its undecided requests, for an organiser."""
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_state.named(actor, store, season, [Phase.RUNNING])
        return state, [one for one in await store.seasons.requests(state.season.id) if is_current(state, one)]
