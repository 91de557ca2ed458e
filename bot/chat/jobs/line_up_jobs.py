"""Tells the players of a match that its line-up has changed."""

from dataclasses import replace

import discord

from bot.chat.cards.drawing import draw
from bot.chat.cards.layout import to_ping
from bot.chat.cards.seasons import line_up_cards
from bot.chat.cards.seasons.season_cards import channels_of
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core.actor import Actor
from bot.club.seasons import fixtures
from bot.model.stored import jobs
from bot.model.stored.job import Job
from bot.model.stored.season_subjects import NewLineUp


@does(jobs.PostLineUp)
async def _line_up(client: discord.Client, actor: Actor, job: Job[jobs.PostLineUp]) -> None:
    state, match = await fixtures.show(actor, job.work.match)
    card = await draw(actor, NewLineUp(match.season, match.round, match.id))
    users = to_ping(await fixtures.players(actor, job.work.players))
    card = replace(card, users=users, call=line_up_cards.CHANGED)
    await posts.post(client, job, card, *channels_of(actor, state))
