"""Tells the organisers when the bot can't post: in a channel, else directly and at their next command."""

import sqlite3
from typing import Any

import discord

from bot.chat.cards.layout import Card, Show, Tone
from bot.chat.jobs.club_jobs import organisers_to_ping, to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import channels, permissions, posts
from bot.club.core.actor import Actor, operator
from bot.club.leagues import held_posts
from bot.locales import Text
from bot.model import jobs
from bot.model.job import Job, Work
from bot.model.jobs import Alerted

_CATCH_UP = Text("Posts that have no other place wait until then.")


async def _obstacle(client: discord.Client, actor: Actor, channel: int) -> Text | None:
    if channel != held_posts.NO_CHANNEL:
        return await channels.obstacle(client, actor.club.id, channel)
    chosen = actor.club.results_channel
    usable = chosen is not None and not await channels.obstacle(client, actor.club.id, chosen)
    return None if usable else permissions.NO_CHANNEL


@does(jobs.AlertAboutChannel)
async def _alert(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutChannel]) -> None:
    why, guild = await _obstacle(client, actor, job.work.channel), client.get_guild(job.club)
    if why is None or guild is None:
        return
    alerted = job.work.alerted or Alerted(actor.time, await _tell(client, actor, job, why))
    if actor.time < alerted.time + held_posts.QUIET_SECONDS:
        await held_posts.note_alert(actor, job.work.channel, alerted)


async def _tell(client: discord.Client, actor: Actor, job: Job[Work], why: Text) -> bool:
    """Whether a channel took the alert."""
    guild = client.get_guild(job.club)
    title = Text("A problem with my posts in {server}", server=guild.name if guild else job.club)
    card = Card(title, [why, _CATCH_UP], tone=Tone.BAD)
    try:
        await to_organisers(client, actor, job, card)
    except channels.Blocked:
        for user in await organisers_to_ping(client, actor):
            await posts.direct(client, user, card)
        return False
    return True


async def warnings(interaction: discord.Interaction[Any], actor: Actor, card: Card) -> list[Text]:
    """What an organiser must hear along with this answer. For a member, the organisers are alerted."""
    found: dict[int, Text] = {}
    try:
        if actor.channel and (why := permissions.obstacle_at(interaction)):
            async with actor.read() as store:
                needs = await permissions.needs_of(store)
            if actor.channel in needs.chosen | needs.used or (card.on_sent and card.show is Show.PUBLIC):
                found[actor.channel] = why
        if not actor.organiser:
            for channel in found:
                await held_posts.owe_alert(actor.db, actor.club.id, channel, actor.time)
            return []
        for channel, alerted in (await held_posts.unseen_alerts(actor)).items():
            if why := await _obstacle(interaction.client, actor, channel):
                found.setdefault(channel, why)
            await held_posts.note_alert(actor, channel, alerted._replace(seen=True))
    except (sqlite3.OperationalError, discord.HTTPException, OSError):
        # The command itself has worked, and the next post that is held up raises the alert again.
        pass
    return [*found.values(), _CATCH_UP] if found and actor.organiser else []


async def permissions_changed(client: Any, club: int) -> None:
    """What was held up may be possible now."""
    channels.forget_refusals(client, club)
    if actor := await operator(client.db, club, discord.utils.utcnow()):
        async with actor.read() as store:
            troubled = await store.jobs.of_kind(jobs.AlertAboutChannel)
        if troubled:
            async with actor.write() as store:
                await held_posts.release(actor, store)
