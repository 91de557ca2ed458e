"""/challenge, /queue and /teams"""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import Button, Card, Show, Tone, primary
from bot.chat.commands.report import outcome_card
from bot.chat.jobs.registry import does
from bot.chat.plumbing import options
from bot.chat.plumbing.members import person
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.games import meetups
from bot.club.games.meetups import MOST_PLAYERS, MeetupView
from bot.club.words import figures
from bot.locales import Joined, Layout, Moment, Text, mark
from bot.model import jobs
from bot.model.errors import UserError
from bot.model.job import Job
from bot.model.player import Notify
from bot.model.subjects import MeetupCard
from bot.store.tables.meetups import Stage


def _rated(view: MeetupView, player: int) -> Text:
    rating = figures.rating(view.states[player].rating, view.league.rules)
    return Layout("{name} ({rating})", name=view.players[player].name, rating=rating)


def _challenge(view: MeetupView) -> Card:
    meetup, me = view.meetup, _rated(view, view.meetup.players[0])
    buttons = [
        primary(Text("Accept"), actions.AcceptChallenge(meetup.id)),
        Button(Text("Call off"), actions.DeclineChallenge(meetup.id)),
    ]
    ends = Text("Ends {when}.", when=Moment(meetup.expires, "R"))
    if meetup.invited is None:
        close = (
            Text("Close in rating: {names}", names=[_rated(view, p) for p in view.suggested])
            if view.suggested
            else None
        )
        return Card(Text("{name} is looking for a game", name=me), [close, ends], buttons=buttons)
    invited = view.players[meetup.invited]
    users = [invited.user] if invited.user and invited.notify is not Notify.OFF else []
    title = Text("{name} challenges {other}", name=me, other=_rated(view, invited.id))
    return Card(title, [ends], buttons=buttons, users=users)


def _queue(view: MeetupView) -> Card:
    meetup = view.meetup
    lines = [
        Text("{name}, leaves {when}", name=_rated(view, player), when=Moment(until, "R"))
        for player, until in meetup.waiting
    ]
    buttons = [
        primary(Text("Join"), actions.JoinQueue(meetup.id)),
        Button(Text("Leave"), actions.LeaveQueue(meetup.id)),
    ]
    return Card(
        Text("Queue: {count} of {size}", count=len(meetup.waiting), size=meetup.size), lines, buttons=buttons
    )


def _game(view: MeetupView) -> Card:
    meetup = view.meetup
    alone = len(meetup.players) == 2
    names = [
        view.players[side[0]].name if alone else Text("Team {number}", number=n)
        for n, side in enumerate(meetup.sides, 1)
    ]
    lines: list[Text] = [
        Joined(": ", None if alone else name, [_rated(view, player) for player in side])
        for name, side in zip(names, meetup.sides, strict=True)
    ]
    lines.append(
        Text("Expected score of {name}: {percent}%", name=names[0], percent=round(100 * (view.expected or 0)))
    )
    title = Text("{first} against {second}", first=names[0], second=names[1])
    if meetup.stage is Stage.REPORTED:
        return Card(title, [*lines, Text("The result has been reported.")], tone=Tone.MUTED)
    labels = [Text("{name} won", name=names[0]), Text("Draw"), Text("{name} won", name=names[1])]
    buttons = [
        Button(label, actions.ReportMeetup(meetup.id, n), discord.ButtonStyle.primary)
        for n, label in enumerate(labels)
    ]
    buttons.append(Button(Text("Call off"), actions.CallOff(meetup.id)))
    return Card(
        title, [*lines, Text("Press the result when you have played.")], buttons=buttons, tone=Tone.GOOD
    )


def _card(actor: Actor, view: MeetupView, show: Show) -> Card:
    stage = view.meetup.stage
    if stage is Stage.CLOSED:
        card = Card(None, [Text("This has ended without a game.")], tone=Tone.MUTED)
    else:
        card = (
            _challenge(view)
            if stage is Stage.CHALLENGE
            else _queue(view)
            if stage is Stage.QUEUE
            else _game(view)
        )
    return replace(
        card,
        footer=Layout("{league}", league=view.league.name),
        show=show,
        subject=MeetupCard(view.meetup.id),
        final=stage is Stage.CLOSED,
    )


@draws(MeetupCard)
async def _draw(actor: Actor, subject: MeetupCard) -> Card:
    try:
        return _card(actor, await meetups.show(actor, subject.meetup), Show.PUBLIC)
    except UserError:
        return Card(None, [Text("This has ended without a game.")], tone=Tone.MUTED, final=True)


def _after_joining(actor: Actor, view: MeetupView, show: Show) -> Card:
    if view.meetup.stage is not Stage.READY:
        return _card(actor, view, show)
    # An edit pings nobody, so the game gets a message of its own.
    users = [
        user for player in view.meetup.players if (user := view.players[player].user) and user != actor.user
    ]
    return replace(_card(actor, view, Show.PUBLIC), users=users, call=Text("Your game is on."))


@suggests(league=options.leagues)
@command(
    mark("Challenge a member, or anyone"),
    opponent=mark("Leave this out for an open challenge"),
    league=options.LEAGUE,
)
async def challenge(
    actor: Actor, opponent: discord.User | None = None, league: options.Name | None = None
) -> Card:
    return _card(
        actor, await meetups.challenge(actor, person(opponent) if opponent else None, league), Show.PUBLIC
    )


@on_press(actions.AcceptChallenge)
async def accept(actor: Actor, pressed: actions.AcceptChallenge) -> Card:
    return _after_joining(actor, await meetups.accept(actor, pressed.meetup), Show.HERE)


@on_press(actions.DeclineChallenge)
async def decline(actor: Actor, pressed: actions.DeclineChallenge) -> Card:
    return _card(actor, await meetups.call_off(actor, pressed.meetup, Stage.CHALLENGE), Show.HERE)


@on_press(actions.CallOff)
async def call_off(actor: Actor, pressed: actions.CallOff) -> Card:
    return _card(actor, await meetups.call_off(actor, pressed.meetup, Stage.READY), Show.HERE)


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
    return _card(actor, await meetups.leave(actor, pressed.meetup), Show.HERE)


@suggests(league=options.leagues)
@command(
    mark("Split players into the two fairest teams"),
    players=mark("Names with commas between them, or @mentions"),
    league=options.LEAGUE,
)
async def teams(actor: Actor, players: options.Words, league: options.Name | None = None) -> Card:
    return _card(actor, await meetups.teams(actor, players, league), Show.PUBLIC)


@on_press(actions.ReportMeetup)
async def meetup_result(actor: Actor, pressed: actions.ReportMeetup) -> Card:
    view, outcome = await meetups.report(actor, pressed.meetup, pressed.result)
    return replace(_card(actor, view, Show.HERE), then=outcome_card(actor, outcome))


@does(jobs.TidyMeetup)
async def _expire(client: discord.Client, actor: Actor, job: Job[jobs.TidyMeetup]) -> None:
    await meetups.tidy(actor, job.work.meetup)
