"""The job that tells the organisers of results that look like boosting."""

import contextlib

import discord

from bot.chat.cards import boosting_cards  # noqa: F401
from bot.chat.cards.drawing import draw
from bot.chat.jobs.posting import calling_organisers, to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.chat.plumbing.channels import Blocked
from bot.club.core.actor import Actor
from bot.model.stored import jobs
from bot.model.stored.job import Job
from bot.model.stored.subjects import BoostingCard


def _closed_channel(client: discord.Client, actor: Actor) -> int | None:
    """The organisers' channel, unless it is open to everybody or the results go there too."""
    guild, club = client.get_guild(actor.club.id), actor.club
    channel = guild.get_channel(club.organiser_channel or 0) if guild else None
    if channel is None or channel.id == club.results_channel:
        return None
    return None if channel.permissions_for(channel.guild.default_role).view_channel else channel.id


@does(jobs.AlertAboutBoosting)
async def _alert(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutBoosting]) -> None:
    nameless = await draw(actor, BoostingCard(job.work.alert, False))
    if nameless.final:
        return
    if channel := _closed_channel(client, actor):
        named = await calling_organisers(client, actor, await draw(actor, BoostingCard(job.work.alert, True)))
        with contextlib.suppress(Blocked):
            await posts.send(client, job, named, channel)
            return
    await to_organisers(client, actor, job, nameless)
