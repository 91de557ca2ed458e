"""/queue"""

from dataclasses import replace

from discord import app_commands

from bot.chat import actions
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.meetup_cards import meetup_card
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.games.meetups import queues
from bot.club.games.meetups.formed import MOST_PLAYERS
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
    mark("Wait for a game, which forms when the queue is full"),
    size=mark("How many players in all"),
    league=options.LEAGUE,
)
async def queue(
    actor: Actor,
    size: app_commands.Range[int, 2, MOST_PLAYERS] | None = None,
    league: options.Name | None = None,
) -> Card:
    return _after_joining(actor, await queues.queue(actor, size, league), Show.PUBLIC)


@on_press(actions.JoinQueue)
async def queue_join(actor: Actor, pressed: actions.JoinQueue) -> Card:
    return _after_joining(actor, await queues.join(actor, pressed.meetup), Show.HERE)


@on_press(actions.LeaveQueue)
async def queue_leave(actor: Actor, pressed: actions.LeaveQueue) -> Card:
    return meetup_card(actor, await queues.leave(actor, pressed.meetup), Show.HERE)
