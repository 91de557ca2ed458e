"""/queue"""

from collections.abc import Awaitable
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import actions
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.meetup_cards import calling_card, meetup_card
from bot.chat.jobs.registry import does
from bot.chat.plumbing import options, posts
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.games.meetups import queues, views
from bot.club.games.meetups.formed import MOST_PLAYERS
from bot.locales import mark
from bot.model.stored import jobs
from bot.model.stored.job import Job


async def _card(actor: Actor, work: Awaitable[queues.Answer], pressed: int | None = None) -> Card:
    try:
        view, is_news, asked = await work
    except queues.StillPlaying as refusal:
        # The game's own card may be deleted or far away, so the refusal brings its buttons along.
        return replace(meetup_card(actor, refusal.game, Show.ASIDE), call=refusal.text)
    if is_news or asked:
        return calling_card(actor, view, asked)
    return meetup_card(actor, view, Show.HERE if view.meetup.id == pressed else Show.PUBLIC)


@suggests(league=options.leagues)
@command(
    mark("Wait for a game against players close to your rating"),
    size=mark("How many players in all"),
    league=options.LEAGUE,
)
async def queue(
    actor: Actor,
    size: app_commands.Range[int, 2, MOST_PLAYERS] | None = None,
    league: options.Name | None = None,
) -> Card:
    return await _card(actor, queues.queue(actor, size, league))


@on_press(actions.JoinQueue)
async def queue_join(actor: Actor, pressed: actions.JoinQueue) -> Card:
    return await _card(actor, queues.join(actor, pressed.meetup), pressed.meetup)


@on_press(actions.LeaveQueue)
async def queue_leave(actor: Actor, pressed: actions.LeaveQueue) -> Card:
    return await _card(actor, queues.leave(actor, pressed.meetup), pressed.meetup)


@on_press(actions.PlayNow)
async def queue_now(actor: Actor, pressed: actions.PlayNow) -> Card:
    return await _card(actor, queues.play_now(actor, pressed.meetup), pressed.meetup)


@on_press(actions.ConfirmReady)
async def queue_ready(actor: Actor, pressed: actions.ConfirmReady) -> Card:
    return await _card(actor, queues.confirm(actor, pressed.meetup), pressed.meetup)


@does(jobs.PostMeetup)
async def _post(client: discord.Client, actor: Actor, job: Job[jobs.PostMeetup]) -> None:
    view = await views.show(actor, job.work.meetup)
    if view is not None and not view.meetup.has_ended and view.game is None:
        card = calling_card(actor, view)
        await posts.post(client, job, card, view.meetup.channel, actor.club.results_channel)
