"""Waiting for a game."""

from dataclasses import replace
from math import ceil

from bot.club.core import league_lists, lookup
from bot.club.core.actor import Actor
from bot.club.games.meetups.steps import enrol, fair_sides, keep, keep_or_end, new, require_open, with_sides
from bot.club.games.meetups.views import MeetupView
from bot.model.errors import UserError
from bot.model.league import League
from bot.ratings.registry import require_teams
from bot.store import Store
from bot.store.tables.meetups import Meetup, Stage

QUEUE_SECONDS = 3600


def still_waiting(actor: Actor, meetup: Meetup, without: int | None = None) -> Meetup:
    waiting = tuple(
        (player, until) for player, until in meetup.waiting if until > actor.time and player != without
    )
    return replace(meetup, waiting=waiting, expires=min((until for _, until in waiting), default=actor.time))


async def _join(actor: Actor, store: Store, league: League, meetup: Meetup) -> MeetupView:
    """Put the actor in the queue. Someone who is in it already gets a new hour."""
    lookup.require_open(league)
    (me,) = await enrol(actor, store, actor.person)
    for player in (await store.players.some(meetup.players)).values():
        if player.merged_into or player.suspended or player.retired:
            meetup = still_waiting(actor, meetup, player.id)
    waiting = (*still_waiting(actor, meetup, me).waiting, (me, actor.time + QUEUE_SECONDS))
    meetup = still_waiting(actor, replace(meetup, waiting=waiting))
    if len(waiting) >= meetup.size:
        meetup = await with_sides(
            actor, store, meetup, await fair_sides(actor, store, league, meetup.players)
        )
    return await keep(actor, store, meetup)


async def queue(actor: Actor, size: int | None, league: str | None) -> MeetupView:
    """Join the league's queue of this size, opening it if there is none."""
    async with actor.write() as store:
        chosen = await lookup.open_league(actor, store, league)
        lists = await league_lists.of(store, chosen)
        # Without a size, naming one of the two lists says which queue is meant.
        among = [chosen.id] if size is None and (league or chosen.policy.doubles) else lists.ids
        queues = [
            one for one in await store.meetups.all() if one.stage is Stage.QUEUE and one.league in among
        ]
        meetup = next((one for one in queues if size in (None, one.size)), None)
        size = meetup.size if meetup else size or (4 if chosen.policy.teams or chosen.policy.doubles else 2)
        chosen = lists.for_team_size(ceil(size / 2))
        if meetup is None:
            if size > 2:
                require_teams(chosen.rules)
            meetup = replace(await new(actor, store, chosen, Stage.QUEUE, QUEUE_SECONDS), size=size)
        return await _join(actor, store, chosen, meetup)


async def join(actor: Actor, number: int) -> MeetupView:
    async with actor.write() as store:
        meetup = await require_open(actor, store, number, Stage.QUEUE)
        return await _join(actor, store, await lookup.league_by_id(store, meetup.league), meetup)


async def leave(actor: Actor, number: int) -> MeetupView:
    async with actor.write() as store:
        meetup, me = (
            await require_open(actor, store, number, Stage.QUEUE),
            await store.players.of_user(actor.user),
        )
        if me is None or me.id not in meetup.players:
            raise UserError("You aren't in this queue. Press Join to enter it.")
        return await keep_or_end(actor, store, still_waiting(actor, meetup, me.id))
