"""The steps that every kind of meetup takes, from its opening to its end."""

import asyncio
from collections.abc import Collection
from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.core.participants import Enrolment, Participant
from bot.club.games import filing
from bot.club.games.meetups.views import READY_SECONDS, MeetupView, game_of, view
from bot.club.views.profiles import states_of
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Sides
from bot.model.league import League
from bot.model.stored import jobs
from bot.ratings import what_if
from bot.store import Store
from bot.store.tables.meetups import Meetup, Stage

ENDED_SECONDS = 3600
"""How long one that has ended is kept, so that its card can say how."""


async def enrol(actor: Actor, store: Store, *participants: Participant | None) -> list[int]:
    enrolment = Enrolment(store)
    (players,) = await enrolment.sides((tuple(one for one in participants if one is not None),))
    filing.check_players(actor, enrolment.players)
    await enrolment.save(store, actor)
    return list(players)


async def save(store: Store, meetup: Meetup) -> None:
    await store.meetups.save(meetup)
    await store.jobs.schedule(jobs.TidyMeetup(meetup.id), meetup.expires)


async def keep(actor: Actor, store: Store, meetup: Meetup) -> MeetupView:
    await save(store, meetup)
    return await view(actor, store, meetup)


async def wake_queues(actor: Actor, store: Store, players: Collection[int]) -> None:
    """Have the queues and ready checks of these players looked at, since they have become busy or free."""
    for stage in (Stage.QUEUE, Stage.CHECK):
        for meetup in await store.meetups.at(stage):
            if any(player in players for player in meetup.players):
                await store.jobs.schedule(jobs.TidyMeetup(meetup.id), actor.time)


async def new(actor: Actor, store: Store, league: League, stage: Stage, seconds: int) -> Meetup:
    return Meetup(await store.next_id("meetups"), league.id, stage, actor.time + seconds, actor.channel)


async def require_open(actor: Actor, store: Store, number: int, stage: Stage) -> Meetup:
    meetup = await store.meetups.get(number)
    if meetup is not None and (meetup.stage is Stage.REPORTED or await game_of(actor, store, meetup)):
        raise UserError("This game was reported already. For a rematch, use `/report` or `/record`.")
    if (
        meetup is None
        or meetup.stage is not stage
        or (meetup.expires <= actor.time and stage is not Stage.QUEUE)
    ):
        raise UserError("That is over. Start again with `/challenge`, `/queue` or `/teams`.")
    return meetup


async def with_sides(actor: Actor, store: Store, meetup: Meetup, sides: Sides) -> Meetup:
    meetup = replace(meetup, stage=Stage.READY, sides=sides, waiting=(), expires=actor.time + READY_SECONDS)
    await wake_queues(actor, store, meetup.players)
    return replace(meetup, formed_after=await store.last_id("games"))


async def fair_sides(actor: Actor, store: Store, league: League, players: list[int]) -> Sides:
    system, states = await states_of(store, league, players)
    return await asyncio.to_thread(what_if.fairest, system, players, states, position.day_end(actor.today))


async def end(actor: Actor, store: Store, meetup: Meetup) -> MeetupView:
    game = await game_of(actor, store, meetup)
    stage = Stage.CLOSED if game is None else Stage.REPORTED
    return await keep(
        actor, store, replace(meetup, stage=stage, game=game, expires=actor.time + ENDED_SECONDS)
    )
