"""The job that tells the organisers that the bot can't post: in another channel, or else by DM."""

import discord

from bot.chat.cards.layout import Card, Tone
from bot.chat.jobs.posting import organisers_to_ping, to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import channels, posts
from bot.chat.plumbing.channel_alerts import POSTS_WAIT, obstacle
from bot.club.core.actor import Actor
from bot.club.leagues import held_posts
from bot.locales import Text
from bot.model.stored import jobs
from bot.model.stored.job import Job, Work
from bot.model.stored.jobs import Alerted


@does(jobs.AlertAboutChannel)
async def _alert(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutChannel]) -> None:
    why, guild = await obstacle(client, actor, job.work.channel), client.get_guild(job.club)
    if why is None or guild is None:
        return
    alerted = job.work.alerted or Alerted(actor.time, await _tell(client, actor, job, why))
    if actor.time < alerted.time + held_posts.QUIET_SECONDS:
        await held_posts.note_alert(actor, job.work.channel, alerted)


async def _tell(client: discord.Client, actor: Actor, job: Job[Work], why: Text) -> bool:
    """Whether a channel took the alert."""
    guild = client.get_guild(job.club)
    title = Text("A problem with my posts in {server}", server=guild.name if guild else job.club)
    card = Card(title, [why, POSTS_WAIT], tone=Tone.BAD)
    try:
        await to_organisers(client, actor, job, card)
    except channels.Blocked:
        for user in await organisers_to_ping(client, actor):
            await posts.direct(client, user, card)
        return False
    return True
