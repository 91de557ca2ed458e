"""Messages that answer no interaction. One that can't be delivered raises `Blocked`, so its job waits."""

import contextlib
import hashlib
from dataclasses import replace
from typing import Any, cast

import discord

from bot.chat.cards import layout
from bot.chat.cards.layout import Card
from bot.chat.plumbing import permissions, tracking
from bot.chat.plumbing.channels import ARCHIVED_THREAD, Blocked, Closed, now, writing_in
from bot.club.core import posted_cards
from bot.club.core.actor import Actor, operator
from bot.club.leagues import destinations, held_posts
from bot.model.stored.job import Job, Work
from bot.model.stored.jobs import AlertAboutChannel
from bot.store import Database


def _database(client: discord.Client) -> Database:
    return cast(Database, cast(Any, client).db)


async def _operator(client: discord.Client, job: Job[Work]) -> Actor | None:
    return await operator(_database(client), job.club, discord.utils.utcnow())


async def _owe_alert(client: discord.Client, job: Job[Work], channel: int) -> None:
    # An alert that finds no channel must not cause the next.
    if not isinstance(job.work, AlertAboutChannel):
        await held_posts.owe_alert(_database(client), job.club, channel, now())


def _postable(client: discord.Client, card: Card, channel: int) -> Card:
    """A card goes without its files where the bot may not attach files."""
    place = client.get_channel(channel) if card.files else None
    if isinstance(place, discord.abc.GuildChannel | discord.Thread) and permissions.obstacle_in(
        place, ["attach_files"]
    ):
        return replace(card, files=())
    return card


async def send(client: discord.Client, job: Job[Work], card: Card, channel: int) -> None:
    """Send to this channel and no other."""
    # Discord drops a second message with the same nonce, should we crash before noting the first.
    nonce = hashlib.sha256(f"{job.club}:{job.id}:{job.part}:{channel}".encode()).hexdigest()[:24]
    try:
        async with writing_in(client, job.club, channel) as place:
            sent = await place.send(
                nonce=nonce, **layout.message(_postable(client, card, channel), editing=False)
            )
    except Blocked as blocked:
        if not isinstance(blocked, Closed) or await destinations.was_chosen(
            _database(client), job.club, channel
        ):
            await _owe_alert(client, job, channel)
        raise
    if (card.subject or card.on_sent) and (actor := await _operator(client, job)):
        await tracking.shown(actor, card, channel, sent.id)


async def post(client: discord.Client, job: Job[Work], card: Card, *channels: int | None) -> None:
    """Send to the first of the channels that takes it."""
    obstacles = []
    for channel in dict.fromkeys(filter(None, channels)):
        try:
            await send(client, job, card, channel)
            return
        except Blocked as blocked:
            obstacles.append(blocked)
    if mendable := [one for one in obstacles if not isinstance(one, Closed)]:
        raise min(mendable, key=lambda one: one.until)
    # A club that only the command line uses has nobody to post for.
    if client.get_guild(job.club) is not None:
        await _owe_alert(client, job, held_posts.NO_CHANNEL)
        raise Blocked(permissions.NO_CHANNEL)


async def edit(
    client: discord.Client, job: Job[Work], card: Card, channel: int | None, message: int | None
) -> bool:
    """False if the message no longer exists, or is in a locked thread."""
    if channel is None or message is None:
        return False
    try:
        async with writing_in(client, job.club, channel, permissions.TO_EDIT) as place:
            old, new = place.get_partial_message(message), _postable(client, card, channel)
            if await _edited(old, new) or (await _reopened(client, channel) and await _edited(old, new)):
                return True
        # Discord may refuse to reopen a thread on request, but a new message does it too.
        await send(client, job, replace(card, users=(), role=None), channel)
    except (discord.NotFound, Closed):
        return False
    except Blocked:
        await _owe_alert(client, job, channel)
        raise
    with contextlib.suppress(discord.HTTPException):
        await old.delete()
    if card.subject and (actor := await _operator(client, job)):
        await posted_cards.release(actor, message)
    return True


async def _edited(message: discord.PartialMessage, card: Card) -> bool:
    """False if the message is in an archived thread."""
    try:
        await message.edit(**layout.message(card, editing=True))
    except discord.HTTPException as error:
        if error.code != ARCHIVED_THREAD:
            raise
        return False
    return True


async def _reopened(client: discord.Client, channel: int) -> bool:
    with contextlib.suppress(discord.HTTPException):
        thread = await client.fetch_channel(channel)
        if isinstance(thread, discord.Thread) and not thread.locked:
            await thread.edit(archived=False)
            return True
    return False


async def delete(client: discord.Client, job: Job[Work], channel: int, message: int) -> None:
    with contextlib.suppress(discord.NotFound, Closed):
        async with writing_in(client, job.club, channel, permissions.TO_EDIT) as place:
            await place.get_partial_message(message).delete()


async def direct(client: discord.Client, user: int, card: Card) -> bool:
    """False if the message didn't arrive, as when the user's DMs are closed."""
    try:
        await (await client.create_dm(discord.Object(user))).send(**layout.message(card, editing=False))
    except discord.HTTPException:
        return False
    return True
