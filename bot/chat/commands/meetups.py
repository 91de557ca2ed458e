"""/challenge, /queue and /teams"""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import actions
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.meetup_cards import meetup_card
from bot.chat.commands.report import outcome_card
from bot.chat.jobs.registry import does
from bot.chat.plumbing import options
from bot.chat.plumbing.members import person
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.games import meetups
from bot.club.games.meetups import MOST_PLAYERS, MeetupView
from bot.locales import Text, mark
from bot.model import jobs
from bot.model.job import Job
from bot.store.tables.meetups import Stage


def _after_joining(actor: Actor, view: MeetupView, show: Show) -> Card:
    if view.meetup.stage is not Stage.READY:
        return meetup_card(actor, view, show)
    # An edit pings nobody, so the game gets a message of its own.
    users = [
        user for player in view.meetup.players if (user := view.players[player].user) and user != actor.user
    ]
    return replace(meetup_card(actor, view, Show.PUBLIC), users=users, call=Text("Your game is on."))


@suggests(league=options.leagues)
@command(
    mark("Challenge a member, or anyone"),
    opponent=mark("Leave this out for an open challenge"),
    league=options.LEAGUE,
)
async def challenge(
    actor: Actor, opponent: discord.User | None = None, league: options.Name | None = None
) -> Card:
    return meetup_card(
        actor, await meetups.challenge(actor, person(opponent) if opponent else None, league), Show.PUBLIC
    )


@on_press(actions.AcceptChallenge)
async def accept(actor: Actor, pressed: actions.AcceptChallenge) -> Card:
    return _after_joining(actor, await meetups.accept(actor, pressed.meetup), Show.HERE)


@on_press(actions.DeclineChallenge)
async def decline(actor: Actor, pressed: actions.DeclineChallenge) -> Card:
    return meetup_card(actor, await meetups.call_off(actor, pressed.meetup, Stage.CHALLENGE), Show.HERE)


@on_press(actions.CallOff)
async def call_off(actor: Actor, pressed: actions.CallOff) -> Card:
    return meetup_card(actor, await meetups.call_off(actor, pressed.meetup, Stage.READY), Show.HERE)


@suggests(league=options.leagues)
@command(
    mark("Wait for a game, which forms when the queue is full"),
    size=mark("How many players in all"),
    league=options.LEAGUE,
)
async def queue(
    actor: Actor,
    size: app_commands.Range[int, 2, MOST_PLAYERS] | None = None,
    league: options.Name | None = None,
) -> Card:
    return _after_joining(actor, await meetups.queue(actor, size, league), Show.PUBLIC)


@on_press(actions.JoinQueue)
async def queue_join(actor: Actor, pressed: actions.JoinQueue) -> Card:
    return _after_joining(actor, await meetups.join(actor, pressed.meetup), Show.HERE)


@on_press(actions.LeaveQueue)
async def queue_leave(actor: Actor, pressed: actions.LeaveQueue) -> Card:
    return meetup_card(actor, await meetups.leave(actor, pressed.meetup), Show.HERE)


@suggests(league=options.leagues)
@command(
    mark("Split players into the two fairest teams"),
    players=mark("Names with commas between them, or @mentions"),
    league=options.LEAGUE,
)
async def teams(actor: Actor, players: options.Words, league: options.Name | None = None) -> Card:
    return meetup_card(actor, await meetups.teams(actor, players, league), Show.PUBLIC)


@on_press(actions.ReportMeetup)
async def meetup_result(actor: Actor, pressed: actions.ReportMeetup) -> Card:
    view, outcome = await meetups.report(actor, pressed.meetup, pressed.result)
    return replace(meetup_card(actor, view, Show.HERE), then=outcome_card(actor, outcome))


@does(jobs.TidyMeetup)
async def _expire(client: discord.Client, actor: Actor, job: Job[jobs.TidyMeetup]) -> None:
    await meetups.tidy(actor, job.work.meetup)
