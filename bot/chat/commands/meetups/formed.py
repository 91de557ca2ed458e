"""/teams, and the buttons of any game whose sides are formed."""

from dataclasses import replace

import discord

from bot.chat import actions
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.meetup_cards import meetup_card
from bot.chat.commands.report import outcome_card
from bot.chat.jobs.registry import does
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.games.meetups import formed, upkeep
from bot.locales import mark
from bot.model.stored import jobs
from bot.model.stored.job import Job
from bot.store.tables.meetups import Stage


@suggests(league=options.leagues)
@command(
    mark("Split players into the two fairest teams"),
    players=mark("Names with commas between them, or @mentions"),
    league=options.LEAGUE,
)
async def teams(actor: Actor, players: options.Words, league: options.Name | None = None) -> Card:
    return meetup_card(actor, await formed.teams(actor, players, league), Show.PUBLIC)


@on_press(actions.ReportMeetup)
async def meetup_result(actor: Actor, pressed: actions.ReportMeetup) -> Card:
    view, outcome = await formed.report(
        actor, pressed.meetup, pressed.result, (pressed.first, pressed.second)
    )
    return replace(meetup_card(actor, view, Show.HERE), then=outcome_card(actor, outcome))


@on_press(actions.CallOff)
async def call_off(actor: Actor, pressed: actions.CallOff) -> Card:
    return meetup_card(actor, await formed.call_off(actor, pressed.meetup, Stage.READY), Show.HERE)


@does(jobs.TidyMeetup)
async def _expire(client: discord.Client, actor: Actor, job: Job[jobs.TidyMeetup]) -> None:
    await upkeep.tidy(actor, job.work.meetup)
