"""Moves queues and ready checks on. It looks only at the present state, so it may run at any time or twice.

A queue gives its matched players to a ready check, which becomes their game or gives them back.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.games.meetups import steps, views
from bot.club.games.meetups.matching import Match, longest_first, turning_points, window
from bot.model.stored import jobs
from bot.store import Store
from bot.store.tables.meetups import Meetup, Stage, Waiter

CHECK_SECONDS = 3 * 60
FRESH_SECONDS = 60
"""Whoever pressed less than this long ago is taken to be there."""
OUTAGE_SECONDS = 60
"""If a check is looked at this long after its end, the bot was away, and nobody could answer."""
BUSY_SECONDS = 3 * 3600
"""How long an open game keeps its players out of the queues."""


def busy_until(game: Meetup) -> int:
    return game.expires - views.READY_SECONDS + BUSY_SECONDS


async def open_games(actor: Actor, store: Store, players: Sequence[int]) -> dict[int, Meetup]:
    """For those of the players who have one, a game that was formed lately and is unfinished."""
    return {
        player: meetup
        for meetup in await store.meetups.at(Stage.READY)
        if busy_until(meetup) > actor.time
        and (theirs := set(players) & set(meetup.players))
        and await views.is_unfinished(actor, store, meetup)
        for player in theirs
    }


async def _available(actor: Actor, store: Store, meetup: Meetup) -> list[Waiter]:
    """Its players, without those who may no longer play or have another game."""
    league = await lookup.league_by_id(store, meetup.league)
    waiting = views.eligible(meetup, league, await store.players.some(meetup.players))
    playing = await open_games(actor, store, meetup.players)
    return [one for one in waiting if one.player not in playing]


async def _in_queue(actor: Actor, store: Store, queue: Meetup) -> list[Waiter]:
    return longest_first([one for one in await _available(actor, store, queue) if one.until > actor.time])


async def queue_like(store: Store, meetup: Meetup) -> Meetup | None:
    """The open queue of this meetup's league and size."""
    queues = await store.meetups.at(Stage.QUEUE)
    return next((one for one in queues if (one.league, one.size) == (meetup.league, meetup.size)), None)


async def another(store: Store, meetup: Meetup) -> Meetup:
    """An empty queue with this meetup's league, size and channel."""
    number = await store.next_id("meetups")
    return Meetup(number, meetup.league, Stage.QUEUE, meetup.expires, meetup.channel, size=meetup.size)


def _is_ready(waiter: Waiter, match: Match, now: int) -> bool:
    """Whoever has only just pressed is still asked about a game that lies outside their own window."""
    suits = waiter.plays_now or match.lean <= window(waiter, now)
    return waiter.ready or (suits and now - waiter.pressed < FRESH_SECONDS)


async def _call(actor: Actor, store: Store, meetup: Meetup, match: Match) -> None:
    """Make the meetup a ready check for these players, or their game if all are ready."""
    waiting = tuple(one._replace(ready=_is_ready(one, match, actor.time)) for one in match.waiting)
    if all(one.ready for one in waiting):
        meetup = await steps.with_sides(actor, store, meetup, match.sides)
    else:
        meetup = replace(meetup, stage=Stage.CHECK, waiting=waiting, expires=actor.time + CHECK_SECONDS)
        await steps.wake_queues(actor, store, meetup.players)
    await steps.save(store, meetup)
    await store.jobs.schedule(jobs.PostMeetup(meetup.id), actor.time)


async def advance_queue(actor: Actor, store: Store, queue: Meetup) -> None:
    """Form the games that are due, and store the queue with those who are left."""
    left = await _in_queue(actor, store, queue)
    free = await views.outside_checks(store, left)
    matcher = await views.matcher_for(actor, store, queue, free)
    for match in await asyncio.to_thread(matcher.matches, free, actor.time):
        left = [one for one in left if one not in match.waiting]
        # The last players take the queue with them, so that no empty card is left behind.
        await _call(actor, store, await another(store, queue) if left else queue, match)
        if not left:
            return
    if left:
        await steps.save(
            store, replace(queue, waiting=tuple(left), expires=turning_points(left, actor.time)[0])
        )
    else:
        await steps.end(actor, store, replace(queue, waiting=()))


async def advance_check(actor: Actor, store: Store, check: Meetup) -> None:
    """Start the game if all are ready. Fill the seats of the absent, or else give the others back."""
    kept = await _available(actor, store, check)
    if actor.time >= check.expires + OUTAGE_SECONDS:
        await _give_back(actor, store, check, kept)
        return
    if actor.time >= check.expires:
        kept = [one for one in kept if one.ready]
    if len(kept) == check.size and not all(one.ready for one in kept):
        await steps.save(store, check)
        return
    queue = await queue_like(store, check)
    free = await views.outside_checks(store, await _in_queue(actor, store, queue)) if queue else []
    matcher = await views.matcher_for(actor, store, check, [*kept, *free])
    if len(kept) == check.size:
        match = await asyncio.to_thread(matcher.closest, kept, ())
    else:
        match = await asyncio.to_thread(matcher.around, kept, free, actor.time) if kept else None
    await steps.wake_queues(actor, store, check.players)
    if match is None:
        await _give_back(actor, store, check, kept)
        return
    await _call(actor, store, check, match)
    if queue is not None:
        left = tuple(one for one in queue.waiting if one not in match.waiting)
        await advance_queue(actor, store, replace(queue, waiting=left))


async def _give_back(actor: Actor, store: Store, check: Meetup, kept: Sequence[Waiter]) -> None:
    back = tuple(one._replace(ready=False) for one in kept if one.until > actor.time)
    await steps.wake_queues(actor, store, check.players)
    await steps.save(
        store, replace(check, stage=Stage.MISSED, waiting=back, expires=actor.time + steps.ENDED_SECONDS)
    )
    if not back:
        return
    if (queue := await queue_like(store, check)) is None:
        queue = await another(store, check)
        await store.jobs.schedule(jobs.PostMeetup(queue.id), actor.time)
    await advance_queue(actor, store, replace(queue, waiting=(*back, *queue.waiting)))


async def advance(actor: Actor, store: Store, meetup: Meetup) -> None:
    await (advance_check if meetup.stage is Stage.CHECK else advance_queue)(actor, store, meetup)
