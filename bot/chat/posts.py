"""Messages that answer no interaction."""

import hashlib

import discord

from bot.chat import cards
from bot.chat.cards import Card
from bot.model.job import Job


async def post(client: discord.Client, job: Job, card: Card, *channels: int | None) -> None:
    """Send to the first of the channels that takes it. If all of them are gone, nothing is owed."""
    refusal: discord.Forbidden | None = None
    for channel in dict.fromkeys(filter(None, channels)):
        # Discord drops a second message with the same nonce, should we crash before noting the first.
        nonce = hashlib.sha256(f"{job.club}:{job.id}:{channel}".encode()).hexdigest()[:24]
        try:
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


async def edit(client: discord.Client, card: Card, channel: int | None, message: int | None) -> bool:
    """False if the message no longer exists."""
    if channel is None or message is None:
        return False
    try:
        await (
            client.get_partial_messageable(channel)
            .get_partial_message(message)
            .edit(**cards.message(card, editing=True))
        )
    except discord.NotFound:
        return False
    return True
