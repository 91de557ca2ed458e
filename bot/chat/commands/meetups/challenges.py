"""/challenge"""

from dataclasses import replace

import discord

from bot.chat import actions
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.meetup_cards import meetup_card
from bot.chat.plumbing import options
from bot.chat.plumbing.members import person
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.games.meetups import challenges, formed
from bot.club.games.meetups.views import MeetupView
from bot.locales import Text, mark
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
        actor, await challenges.challenge(actor, person(opponent) if opponent else None, league), Show.PUBLIC
    )


@on_press(actions.AcceptChallenge)
async def accept(actor: Actor, pressed: actions.AcceptChallenge) -> Card:
    return _after_joining(actor, await challenges.accept(actor, pressed.meetup), Show.HERE)


@on_press(actions.DeclineChallenge)
async def decline(actor: Actor, pressed: actions.DeclineChallenge) -> Card:
    return meetup_card(actor, await formed.call_off(actor, pressed.meetup, Stage.CHALLENGE), Show.HERE)
