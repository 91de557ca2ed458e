"""Jobs that delete what is no longer needed."""

import discord

from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core import drafts
from bot.club.core.actor import Actor
from bot.club.games.fair_play import screenshots
from bot.model.stored import jobs
from bot.model.stored.job import Job


@does(jobs.ExpireDrafts)
async def _expire_drafts(client: discord.Client, actor: Actor, job: Job[jobs.ExpireDrafts]) -> None:
    await drafts.expire(actor)


@does(jobs.ExpireScreenshots)
async def _expire_screenshots(client: discord.Client, actor: Actor, job: Job[jobs.ExpireScreenshots]) -> None:
    await screenshots.expire(actor)


@does(jobs.DeleteMessage)
async def _delete_message(client: discord.Client, actor: Actor, job: Job[jobs.DeleteMessage]) -> None:
    await posts.delete(client, job, job.work.channel, job.work.message)


@does(jobs.Scrub)
async def _scrub(client: discord.Client, actor: Actor, job: Job[jobs.Scrub]) -> None:
    await actor.db.scrub(actor.club.id)
