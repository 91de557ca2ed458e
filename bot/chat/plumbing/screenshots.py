"""Fetches the picture that a member attached, before its address expires."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.chat.plumbing import rate_limits
from bot.chat.plumbing.replies import UNDELIVERED
from bot.club.core.actor import Actor, Proof
from bot.formats import pictures
from bot.model.errors import UserError

MOST_MEGABYTES = 10
_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif")


def first_picture(attachments: Iterable[discord.Attachment]) -> discord.Attachment | None:
    """A message may carry other files too, which are none of the bot's business."""
    return next((one for one in attachments if one.filename.lower().endswith(_ENDINGS)), None)


async def with_proof(actor: Actor, attached: discord.Attachment | None, note: str | None = None) -> Actor:
    picture = await _fetch(actor, attached) if attached else b""
    return replace(actor, proof=Proof(picture, " ".join((note or "").split()) or None))


async def _fetch(actor: Actor, attached: discord.Attachment) -> bytes:
    if attached.size > MOST_MEGABYTES << 20:
        raise UserError(
            "A screenshot can have {limit} MB at most. Crop it, and try again.", limit=MOST_MEGABYTES
        )
    rate_limits.take(actor, rate_limits.SCREENSHOTS)
    try:
        data = await attached.read()
    except UNDELIVERED:
        raise UserError(
            "Discord didn't give me that picture, so nothing was saved. Attach it again."
        ) from None
    return await asyncio.to_thread(pictures.shrunk, data)
