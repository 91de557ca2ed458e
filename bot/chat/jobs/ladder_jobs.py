"""The jobs of a ladder: posting it, warning the idle, and looking at the clock."""

from dataclasses import replace

import discord

from bot.chat.cards.drawing import draw
from bot.chat.cards.seasons.ladder_cards import ladder_card
from bot.chat.cards.seasons.season_cards import channels_of
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core.actor import Actor
from bot.club.seasons import entry
from bot.club.seasons.unattended import schedule
from bot.model.stored import jobs
from bot.model.stored.job import Job
from bot.model.stored.season_subjects import IdleWarning


@does(jobs.PostLadder)
async def _post_ladder(client: discord.Client, actor: Actor, job: Job[jobs.PostLadder]) -> None:
    state = await entry.show(actor, job.work.season)
    await posts.post(client, job, ladder_card(state), *channels_of(actor, state))


@does(jobs.WatchLadder)
async def _watch(client: discord.Client, actor: Actor, job: Job[jobs.WatchLadder]) -> None:
    await schedule.look_again(actor, job.work.season)


@does(jobs.WarnIdle)
async def _warn(client: discord.Client, actor: Actor, job: Job[jobs.WarnIdle]) -> None:
    """A place is at stake, so even those are pinged who have turned reminders off."""
    state, (until, entrants) = await entry.show(actor, job.work.season), job.work.warned
    card = await draw(actor, IdleWarning(job.work.season, until, entrants))
    users = [one.user for one in state.members(entrants) if one.user]
    await posts.post(client, job, replace(card, users=users), *channels_of(actor, state))
