"""Messages that answer no interaction."""

import contextlib
import hashlib

import discord

from bot.chat import cards
from bot.chat.cards import Card
from bot.model.job import Job


async def _is_ours(client: discord.Client, club: int, channel: int) -> bool:
    """A channel's id may have come from a file, and must never lead into another server."""
    found = client.get_channel(channel) or await client.fetch_channel(channel)
    return getattr(getattr(found, "guild", None), "id", None) == club


async def post(client: discord.Client, job: Job, card: Card, *channels: int | None) -> None:
    """Send to the first of the channels that takes it. If all of them are gone, nothing is owed."""
    refusal: discord.Forbidden | None = None
    for channel in dict.fromkeys(filter(None, channels)):
        # Discord drops a second message with the same nonce, should we crash before noting the first.
        nonce = hashlib.sha256(f"{job.club}:{job.id}:{job.detail}:{channel}".encode()).hexdigest()[:24]
        try:
            if not await _is_ours(client, job.club, channel):
                continue
            sent = await client.get_partial_messageable(channel).send(
                nonce=nonce, **cards.message(card, editing=False)
            )
        except discord.NotFound:
            continue
        except discord.Forbidden as error:
            refusal = error
            continue
        if card.on_sent:
            await card.on_sent(channel, sent.id)
        return
    if refusal:
        raise refusal


async def edit(
    client: discord.Client, job: Job, card: Card, channel: int | None, message: int | None
) -> bool:
    """False if the message no longer exists."""
    if channel is None or message is None:
        return False
    try:
        if not await _is_ours(client, job.club, channel):
            return False
        await (
            client.get_partial_messageable(channel)
            .get_partial_message(message)
            .edit(**cards.message(card, editing=True))
        )
    except discord.NotFound:
        return False
    return True


async def delete(client: discord.Client, job: Job, channel: int, message: int) -> None:
    with contextlib.suppress(discord.NotFound):
        if await _is_ours(client, job.club, channel):
            await client.get_partial_messageable(channel).get_partial_message(message).delete()


async def direct(client: discord.Client, user: int, card: Card) -> bool:
    """False if the message didn't arrive, as when the user's DMs are closed."""
    try:
        await (await client.create_dm(discord.Object(user))).send(**cards.message(card, editing=False))
    except discord.HTTPException:
        return False
    return True
