"""Finding a game: a challenge, a queue, or fair teams. Each ends in result buttons."""

import asyncio
from dataclasses import dataclass, replace

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.core.participants import Enrolment, NameBook, Participant, Stranger
from bot.club.games import filing, reporting
from bot.club.games.reported_games import Question, ReportedGame
from bot.club.games.reporting import Filed
from bot.club.views import boards
from bot.club.views.profiles import states_of
from bot.model import jobs, position
from bot.model.errors import NotAllowed, UserError
from bot.model.game import Sides
from bot.model.league import League
from bot.model.player import Person, Player
from bot.model.result import DRAW, LOSS, WIN
from bot.ratings import what_if
from bot.ratings.registry import check_sides
from bot.ratings.system import State
from bot.store import Store
from bot.store.tables.meetups import Meetup, Stage

CHALLENGE_SECONDS = 24 * 3600
QUEUE_SECONDS = 3600
READY_SECONDS = 7 * 24 * 3600
ACTIVE_DAYS = 60
MOST_PLAYERS = 16
MOST_OPEN = 5
RESULTS = (WIN, DRAW, LOSS)


@dataclass(frozen=True, slots=True)
class MeetupView:
    meetup: Meetup
    league: League
    players: dict[int, Player]
    states: dict[int, State]
    expected: float | None = None
    suggested: tuple[int, ...] = ()


async def view(actor: Actor, store: Store, meetup: Meetup) -> MeetupView:
    league = await lookup.league_by_id(store, meetup.league)
    is_open = meetup.stage is Stage.CHALLENGE and meetup.invited is None
    suggested = await _close_to(actor, store, league, meetup.players[0]) if is_open else ()
    people = [*meetup.players, *suggested, *filter(None, [meetup.invited])]
    system, states = await states_of(store, league, people)
    expected = (
        what_if.expected(system, meetup.sides, states, position.day_end(actor.today))
        if meetup.sides
        else None
    )
    return MeetupView(meetup, league, await store.players.some(people), states, expected, suggested)


async def _close_to(actor: Actor, store: Store, league: League, player: int) -> tuple[int, ...]:
    _, states = await states_of(store, league, [player])
    users, since = await store.players.users(), actor.today.toordinal() - ACTIVE_DAYS
    active = [
        e
        for e in await boards.ranking(store, league, actor.today)
        if e.player in users and e.state.last_day >= since
    ]
    closest = sorted(active, key=lambda entry: abs(entry.state.rating - states[player].rating))[:20]
    players = await store.players.some(entry.player for entry in closest)
    return tuple(e.player for e in closest if e.player != player and not players[e.player].suspended)[:3]


async def _enrol(actor: Actor, store: Store, *participants: Participant | None) -> list[int]:
    enrolment = Enrolment(store)
    (players,) = await enrolment.sides((tuple(one for one in participants if one is not None),))
    filing.check_players(actor, enrolment.players)
    await enrolment.save(store)
    return list(players)


async def _keep(actor: Actor, store: Store, meetup: Meetup) -> MeetupView:
    await store.meetups.save(meetup)
    await store.jobs.schedule(jobs.TidyMeetup(meetup.id), meetup.expires)
    return await view(actor, store, meetup)


async def _new(actor: Actor, store: Store, league: League, stage: Stage, seconds: int) -> Meetup:
    return Meetup(await store.next_id("meetups"), league.id, stage, actor.time + seconds, actor.channel)


async def _open(actor: Actor, store: Store, number: int, stage: Stage) -> Meetup:
    meetup = await store.meetups.get(number)
    if meetup is not None and meetup.stage is Stage.REPORTED:
        raise UserError("This game was reported already. For a rematch, use `/report` or `/record`.")
    if (
        meetup is None
        or meetup.stage is not stage
        or (meetup.expires <= actor.time and stage is not Stage.QUEUE)
    ):
        raise UserError("That is over. Start again with `/challenge`, `/queue` or `/teams`.")
    return meetup


async def _ready(actor: Actor, store: Store, meetup: Meetup, sides: Sides) -> Meetup:
    meetup = replace(meetup, stage=Stage.READY, sides=sides, waiting=(), expires=actor.time + READY_SECONDS)
    return replace(meetup, formed_after=await store.last_id("games"))


async def challenge(actor: Actor, opponent: Person | None, league: str | None) -> MeetupView:
    async with actor.write() as store:
        chosen = await lookup.open_league(actor, store, league)
        me, *invited = await _enrol(actor, store, actor.person, opponent)
        mine = [
            one for one in await store.meetups.all() if one.stage is Stage.CHALLENGE and me in one.players
        ]
        if len(mine) >= MOST_OPEN:
            raise UserError(
                "You have {limit} open challenges, which is the limit. Wait for an answer, or call one off.",
                limit=MOST_OPEN,
            )
        if any(one.invited == next(iter(invited), None) and one.league == chosen.id for one in mine):
            raise UserError("Your earlier challenge is still open. Wait for an answer, or cancel it.")
        meetup = await _new(actor, store, chosen, Stage.CHALLENGE, CHALLENGE_SECONDS)
        return await _keep(
            actor, store, replace(meetup, waiting=((me, meetup.expires),), invited=next(iter(invited), None))
        )


async def accept(actor: Actor, number: int) -> MeetupView:
    async with actor.write() as store:
        meetup = await _open(actor, store, number, Stage.CHALLENGE)
        challenger, me = await _enrol(actor, store, meetup.players[0], actor.person)
        if meetup.invited not in (None, me):
            raise NotAllowed("This challenge is for someone else. Make your own with `/challenge`.")
        return await _keep(actor, store, await _ready(actor, store, meetup, ((challenger,), (me,))))


async def call_off(actor: Actor, number: int, stage: Stage) -> MeetupView:
    async with actor.write() as store:
        meetup, me = await _open(actor, store, number, stage), await store.players.of_user(actor.user)
        if not actor.organiser and (me is None or me.id not in (*meetup.players, meetup.invited)):
            raise NotAllowed("Only its players or an organiser can call this off.")
        await store.meetups.delete(number)
        return await view(actor, store, replace(meetup, stage=Stage.CLOSED))


async def _split(actor: Actor, store: Store, league: League, players: list[int]) -> Sides:
    system, states = await states_of(store, league, players)
    return await asyncio.to_thread(what_if.fairest, system, players, states, position.day_end(actor.today))


def _still_waiting(actor: Actor, meetup: Meetup, without: int | None = None) -> Meetup:
    waiting = tuple(
        (player, until) for player, until in meetup.waiting if until > actor.time and player != without
    )
    return replace(meetup, waiting=waiting, expires=min((until for _, until in waiting), default=actor.time))


async def _join(actor: Actor, store: Store, league: League, meetup: Meetup) -> MeetupView:
    """Put the actor in the queue. Someone who is in it already gets a new hour."""
    lookup.require_open(league)
    (me,) = await _enrol(actor, store, actor.person)
    for player in (await store.players.some(meetup.players)).values():
        if player.merged_into or player.suspended or player.retired:
            meetup = _still_waiting(actor, meetup, player.id)
    waiting = (*_still_waiting(actor, meetup, me).waiting, (me, actor.time + QUEUE_SECONDS))
    meetup = _still_waiting(actor, replace(meetup, waiting=waiting))
    if len(waiting) >= meetup.size:
        meetup = await _ready(actor, store, meetup, await _split(actor, store, league, meetup.players))
    return await _keep(actor, store, meetup)


async def queue(actor: Actor, size: int | None, league: str | None) -> MeetupView:
    """Join the league's queue of this size, opening it if there is none."""
    async with actor.write() as store:
        chosen = await lookup.open_league(actor, store, league)
        queues = [
            one for one in await store.meetups.all() if one.stage is Stage.QUEUE and one.league == chosen.id
        ]
        meetup = next((one for one in queues if size in (None, one.size)), None)
        if meetup is None:
            size = size or (4 if chosen.policy.teams else 2)
            check_sides(chosen.rules, ((0,) * (size - 1), (0,)))
            meetup = replace(await _new(actor, store, chosen, Stage.QUEUE, QUEUE_SECONDS), size=size)
        return await _join(actor, store, chosen, meetup)


async def join(actor: Actor, number: int) -> MeetupView:
    async with actor.write() as store:
        meetup = await _open(actor, store, number, Stage.QUEUE)
        return await _join(actor, store, await lookup.league_by_id(store, meetup.league), meetup)


async def leave(actor: Actor, number: int) -> MeetupView:
    async with actor.write() as store:
        meetup, me = await _open(actor, store, number, Stage.QUEUE), await store.players.of_user(actor.user)
        if me is None or me.id not in meetup.players:
            raise UserError("You aren't in this queue. Press Join to enter it.")
        return await _keep_or_close(actor, store, _still_waiting(actor, meetup, me.id))


async def _keep_or_close(actor: Actor, store: Store, meetup: Meetup) -> MeetupView:
    if meetup.expires > actor.time:
        return await _keep(actor, store, meetup)
    await store.meetups.delete(meetup.id)
    return await view(
        actor, store, meetup if meetup.stage is Stage.REPORTED else replace(meetup, stage=Stage.CLOSED)
    )


async def tidy(actor: Actor, number: int) -> MeetupView | None:
    """Take expired entries out of a queue, and end a meetup whose time is up."""
    async with actor.write() as store:
        meetup = await store.meetups.get(number)
        if meetup is None:
            return None
        return await _keep_or_close(
            actor, store, _still_waiting(actor, meetup) if meetup.stage is Stage.QUEUE else meetup
        )


async def teams(actor: Actor, text: str, league: str | None) -> MeetupView:
    async with actor.write() as store:
        chosen = await lookup.open_league(actor, store, league)
        book = NameBook(actor, await store.players.keys())
        participants = book.listed(text)
        if stranger := next((one for one in participants if isinstance(one, Stranger)), None):
            raise UserError(
                "No player is called “{name}”. @Mention members, and put commas between names.",
                name=stranger.name,
            )
        if not 2 <= len(participants) <= MOST_PLAYERS:
            raise UserError("Name from 2 to {limit} players, with commas between them.", limit=MOST_PLAYERS)
        players = await _enrol(actor, store, *participants)
        check_sides(chosen.rules, (tuple(players[1:]), (players[0],)))
        meetup = await _new(actor, store, chosen, Stage.READY, READY_SECONDS)
        return await _keep(
            actor, store, await _ready(actor, store, meetup, await _split(actor, store, chosen, players))
        )


async def report(actor: Actor, number: int, index: int) -> tuple[MeetupView, Filed | Question]:
    async with actor.write() as store:
        meetup, me = await _open(actor, store, number, Stage.READY), await store.players.of_user(actor.user)
        if not actor.organiser and (me is None or me.id not in meetup.players):
            raise NotAllowed("Only its players or an organiser can report this game.")
        league = await lookup.league_by_id(store, meetup.league)
        reported = ReportedGame(
            league.id,
            meetup.sides,
            RESULTS[index],
            newer_than=meetup.formed_after,
            days_back=READY_SECONDS // (24 * 3600),
        )
        outcome = await reporting.submit(actor, store, reported, league)
        done = await _keep(
            actor, store, replace(meetup, stage=Stage.REPORTED, expires=actor.time + QUEUE_SECONDS)
        )
    return done, await reporting.load_outcome(actor, outcome)


async def show(actor: Actor, number: int) -> MeetupView:
    async with actor.read() as store:
        meetup = await store.meetups.get(number)
        if meetup is None:
            raise UserError("That is over. Start again with `/challenge`, `/queue` or `/teams`.")
        return await view(actor, store, meetup)


async def drop_player(actor: Actor, store: Store, player: int) -> None:
    for meetup in await store.meetups.all():
        if player in (*meetup.players, meetup.invited):
            in_queue = meetup.stage is Stage.QUEUE
            await store.meetups.save(
                _still_waiting(actor, meetup, player)
                if in_queue
                else replace(meetup, stage=Stage.CLOSED, expires=0)
            )
            await store.jobs.schedule(jobs.TidyMeetup(meetup.id), actor.time)
