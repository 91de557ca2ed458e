"""Warns an organiser, along with the answer to a command, that the bot can't post somewhere."""

import sqlite3
from typing import Any

import discord

from bot.chat.cards.layout import Card, Show
from bot.chat.plumbing import channels, permissions
from bot.club.core.actor import Actor, operator
from bot.club.leagues import destinations, held_posts
from bot.locales import Text

POSTS_WAIT = Text("Posts that have no other place wait until then.")


async def obstacle(client: discord.Client, actor: Actor, channel: int) -> Text | None:
    if channel != held_posts.NO_CHANNEL:
        return await channels.obstacle(client, actor.club.id, channel)
    chosen = actor.club.results_channel
    usable = chosen is not None and not await channels.obstacle(client, actor.club.id, chosen)
    return None if usable else permissions.NO_CHANNEL


async def warnings(interaction: discord.Interaction[Any], actor: Actor, card: Card) -> list[Text]:
    """What an organiser must hear along with this answer. For a member, the organisers are alerted."""
    found: dict[int, Text] = {}
    try:
        if actor.channel and (why := permissions.obstacle_at(interaction)):
            edited_later = (card.subject or card.on_sent) and card.show is Show.PUBLIC
            if edited_later or await destinations.is_in_use(actor, actor.channel):
                found[actor.channel] = why
        if not actor.organiser:
            for channel in found:
                await held_posts.owe_alert(actor.db, actor.club.id, channel, actor.time)
            return []
        for channel, alerted in (await held_posts.unseen_alerts(actor)).items():
            if why := await obstacle(interaction.client, actor, channel):
                found.setdefault(channel, why)
            await held_posts.note_alert(actor, channel, alerted._replace(seen=True))
    except (sqlite3.OperationalError, discord.HTTPException, OSError):
        # The command itself has worked, and the next post that is held up raises the alert again.
        pass
    return [*found.values(), POSTS_WAIT] if found and actor.organiser else []


async def permissions_changed(client: Any, club: int) -> None:
    """Try the waiting posts again, because the bot may have been given what it lacked."""
    channels.forget_refusals(client, club)
    if actor := await operator(client.db, club, discord.utils.utcnow()):
        await held_posts.try_again(actor)
