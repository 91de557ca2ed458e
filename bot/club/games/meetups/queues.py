"""What a member does about a queue: joining, leaving, agreeing to play now, and answering a ready check."""

import asyncio
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from bot.club.core import league_lists, lookup
from bot.club.core.actor import Actor
from bot.club.core.posted_cards import IN_CASE_SECONDS
from bot.club.games.meetups import steps, views, waiting
from bot.club.games.meetups.views import MeetupView
from bot.locales import Moment, Text
from bot.model.errors import NotAllowed, UserError
from bot.model.stored import jobs
from bot.ratings.registry import require_teams
from bot.store import Store
from bot.store.tables.meetups import QUEUE_SECONDS, Meetup, Stage, Waiter


class Answer(NamedTuple):
    view: MeetupView
    is_news: bool = False
    """Its players haven't been told, so the card needs a new message."""
    asked: tuple[int, ...] = ()
    """The players who are asked whether they would play now too."""


class StillPlaying(UserError):
    """The member can't queue because of this game."""

    def __init__(self, game: MeetupView) -> None:
        words = Text(
            "You have an open game. Report it or call it off, and you can queue again. "
            "Otherwise you can {when}.",
            when=Moment(waiting.busy_until(game.meetup), "R"),
        )
        super().__init__(words)
        self.game = game


async def _answer(actor: Actor, store: Store, number: int) -> Answer:
    meetup = await store.meetups.get(number)
    assert meetup is not None
    if is_news := await store.jobs.is_scheduled(jobs.PostMeetup(number)):
        await store.jobs.schedule(jobs.PostMeetup(number), actor.time + IN_CASE_SECONDS)
    return Answer(await views.view(actor, store, meetup), is_news)


async def _enter(actor: Actor, store: Store, queue: Meetup, me: Waiter) -> Answer:
    """Store the member's entry, and answer with the queue, or with the check or game that it got them."""
    newest = await store.last_id("meetups")
    entries = {one.player: one for one in (*queue.waiting, me)}
    await waiting.advance_queue(actor, store, replace(queue, waiting=tuple(entries.values())))
    formed = (one.id for one in await store.meetups.all() if one.id > newest and me.player in one.players)
    return await _answer(actor, store, next(formed, queue.id))


async def _join(actor: Actor, store: Store, queue: Meetup) -> Answer:
    """Someone who is in the queue already gets a new hour, and keeps their waiting time."""
    league = await lookup.league_by_id(store, queue.league)
    lookup.require_open(league)
    if queue.size > 2:
        require_teams(league.rules)
    (me,) = await steps.enrol(actor, store, actor.person)
    if game := (await waiting.open_games(actor, store, [me])).get(me):
        raise StillPlaying(await views.view(actor, store, game))
    for check in await store.meetups.at(Stage.CHECK):
        if me in check.players and (check.league, check.size) == (queue.league, queue.size):
            return await _answer(actor, store, check.id)
    entry = next((one for one in queue.waiting if one.player == me and one.until > actor.time), None)
    entry = entry.renewed(actor.time) if entry else Waiter(me, actor.time + QUEUE_SECONDS, actor.time)
    return await _enter(actor, store, replace(queue, channel=actor.channel), entry)


async def queue(actor: Actor, size: int | None, league: str | None) -> Answer:
    """Join the league's queue of this size, opening it if there is none."""
    async with actor.write() as store:
        chosen = await lookup.open_league(actor, store, league)
        lists, me = await league_lists.of(store, chosen), await store.players.of_user(actor.user)
        # Without a size, naming one of the two lists says which queue is meant.
        among = [chosen.id] if size is None and (league or chosen.policy.doubles) else lists.ids
        checks = [one for one in await store.meetups.at(Stage.CHECK) if me and me.id in one.players]
        sizes = (one.size for one in (*checks, *await store.meetups.at(Stage.QUEUE)) if one.league in among)
        size = size or next(sizes, 4 if chosen.policy.teams or chosen.policy.doubles else 2)
        wanted = Meetup(0, lists.for_team_size(ceil(size / 2)).id, Stage.QUEUE, 0, actor.channel, size=size)
        return await _join_like(actor, store, wanted)


async def _join_like(actor: Actor, store: Store, meetup: Meetup) -> Answer:
    queue = await waiting.queue_like(store, meetup) or await waiting.another(store, meetup)
    return await _join(actor, store, queue)


async def join(actor: Actor, number: int) -> Answer:
    """If the pressed queue has just become a game, the member joins the one that follows it."""
    async with actor.write() as store:
        meetup = await store.meetups.get(number)
        if meetup is None or meetup.stage not in (Stage.CHECK, Stage.READY):
            meetup = await steps.require_open(actor, store, number, Stage.QUEUE)
        return await _join_like(actor, store, meetup)


async def _own_entry(actor: Actor, store: Store, meetup: Meetup) -> Waiter:
    me = await store.players.of_user(actor.user)
    if entry := next((one for one in meetup.waiting if me and one.player == me.id), None):
        return entry
    if meetup.stage is Stage.CHECK:
        raise NotAllowed("This ready check is for other players. `/queue` finds you a game.")
    raise UserError("You aren't in this queue. Press Join to enter it.")


async def _waiting_in(actor: Actor, store: Store, number: int, *stages: Stage) -> tuple[Meetup, Waiter]:
    meetup = await store.meetups.get(number)
    if meetup is not None and meetup.stage is Stage.READY:
        raise UserError("The game has formed already. Its players can report it or call it off on its card.")
    if meetup is None or meetup.stage not in stages:
        raise UserError("That is over. Start again with `/challenge`, `/queue` or `/teams`.")
    return meetup, await _own_entry(actor, store, meetup)


async def leave(actor: Actor, number: int) -> Answer:
    """Leave a queue, or decline its ready check."""
    async with actor.write() as store:
        meetup, me = await _waiting_in(actor, store, number, Stage.QUEUE, Stage.CHECK)
        await waiting.advance(actor, store, meetup.without(me.player))
        await steps.wake_queues(actor, store, [me.player])
        return await _answer(actor, store, number)


async def play_now(actor: Actor, number: int) -> Answer:
    """Agree to a game however uneven. The first to do so has those asked who would make up their game."""
    async with actor.write() as store:
        queue, me = await _waiting_in(actor, store, number, Stage.QUEUE)
        agreed = me.renewed(actor.time)._replace(plays_now=True)
        answer = await _enter(actor, store, queue, agreed)
        queue = answer.view.meetup
        if queue.stage is not Stage.QUEUE or me.player not in queue.players:
            return answer
        if me.plays_now or any(one.plays_now for one in queue.waiting if one != agreed):
            return answer
        matcher = await views.matcher_for(actor, store, queue, queue.waiting)
        match = await asyncio.to_thread(matcher.closest, [agreed], queue.waiting)
        return answer._replace(
            asked=tuple(one.player for one in match.waiting if not one.plays_now) if match else ()
        )


async def confirm(actor: Actor, number: int) -> Answer:
    """Answer a ready check with yes."""
    async with actor.write() as store:
        check, me = await _waiting_in(actor, store, number, Stage.CHECK)
        ready = me.renewed(actor.time)._replace(ready=True)
        entries = tuple(ready if one == me else one for one in check.waiting)
        await waiting.advance_check(actor, store, replace(check, waiting=entries))
        return await _answer(actor, store, number)
