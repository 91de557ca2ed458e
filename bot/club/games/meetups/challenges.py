"""A challenge to one member, or to anybody."""

from dataclasses import replace

from bot.club.core import league_lists, lookup
from bot.club.core.actor import Actor
from bot.club.games.meetups.steps import enrol, keep, new, require_open, with_sides
from bot.club.games.meetups.views import MeetupView
from bot.model.errors import NotAllowed, UserError
from bot.model.player import Person
from bot.store.tables.meetups import Stage, Waiter

CHALLENGE_SECONDS = 24 * 3600
MOST_OPEN = 5


async def challenge(actor: Actor, opponent: Person | None, league: str | None) -> MeetupView:
    async with actor.write() as store:
        chosen = (await league_lists.of(store, await lookup.open_league(actor, store, league))).singles
        me, *invited = await enrol(actor, store, actor.person, opponent)
        mine = [
            one for one in await store.meetups.all() if one.stage is Stage.CHALLENGE and me in one.players
        ]
        if len(mine) >= MOST_OPEN:
            raise UserError(
                "You have {limit} open challenges, which is the limit. Wait for an answer, or call one off.",
                limit=MOST_OPEN,
            )
        if any(one.invited == next(iter(invited), None) and one.league == chosen.id for one in mine):
            raise UserError("Your earlier challenge is still open. Wait for an answer, or call it off.")
        meetup = await new(actor, store, chosen, Stage.CHALLENGE, CHALLENGE_SECONDS)
        return await keep(
            actor,
            store,
            replace(meetup, waiting=(Waiter(me, meetup.expires),), invited=next(iter(invited), None)),
        )


async def accept(actor: Actor, number: int) -> MeetupView:
    async with actor.write() as store:
        meetup = await require_open(actor, store, number, Stage.CHALLENGE)
        challenger, me = await enrol(actor, store, meetup.players[0], actor.person)
        if meetup.invited not in (None, me):
            raise NotAllowed("This challenge is for someone else. Make your own with `/challenge`.")
        return await keep(actor, store, await with_sides(actor, store, meetup, ((challenger,), (me,))))
