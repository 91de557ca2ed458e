"""Answers one interaction, inside Discord's three seconds however long the work takes."""

import asyncio
import contextlib
import logging
import sqlite3
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.chat import cards, forms
from bot.chat.cards import Card, Show, Tone
from bot.chat.forms import Form
from bot.locales import Text, language_of, speaking
from bot.model.errors import UserError

log = logging.getLogger(__name__)

PATIENCE = 0.5
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_EXPIRED = {10015, 10062, 50027}
"""Unknown webhook, unknown interaction, invalid webhook token."""


class Reply:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._pressed = interaction.message
        self._progressed = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self.defer)
        self.language = self.club_language = language_of(interaction.locale.value)

    def defer(self) -> None:
        """Privately, since nobody knows yet whether the answer is an error."""
        self._timer.cancel()
        if self._deferral is None and not self._interaction.response.is_done():
            self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # If this fails, so will the answer, which reports it.
        with contextlib.suppress(*UNDELIVERED):
            await self._interaction.response.defer(ephemeral=True, thinking=self._pressed is None)

    async def _settle(self) -> bool:
        """Stop the clock. True if the interaction has had its first response."""
        self._timer.cancel()
        if self._deferral is not None:
            await self._deferral
        return self._interaction.response.is_done()

    async def progress(self, text: Text) -> None:
        """Say what takes so long, in the private message that the answer will replace."""
        if self._pressed is None or self._pressed.flags.ephemeral:
            self.defer()
            await self._settle()
            self._progressed = True
            with contextlib.suppress(*UNDELIVERED):
                await self._interaction.edit_original_response(content=str(text))

    async def open(self, form: Form) -> None:
        if await self._settle():
            raise UserError("I was too slow to open the form. Please try again.")
        await self._interaction.response.send_modal(forms.modal(form))

    async def refuse(self, text: Text) -> None:
        await self._private({"content": cards.clip(text.render(cards.escape), 2000)})

    async def show(self, card: Card) -> None:
        on_private = self._pressed is not None and self._pressed.flags.ephemeral
        here = self._pressed is not None and (
            card.show is Show.HERE or (card.show is Show.PRIVATE and on_private)
        )
        public = card.show is Show.PUBLIC or (here and not on_private)
        with speaking(self.club_language if public else self.language):
            parts = cards.message(card, editing=here)
        sent = None
        try:
            if here:
                await self._replace(parts)
                sent = self._pressed.id if self._pressed else None
            elif public:
                sent = await self._public(parts, on_private)
            else:
                await self._private(parts)
        except UNDELIVERED as error:
            # A 400 is about the card itself, which no other way would take either.
            if getattr(error, "status", None) == 400:
                raise
            self._warn("the answer didn't reach Discord", error)
            if public and getattr(error, "code", None) in _EXPIRED:
                sent = await self._in_channel(card, here)
            else:
                await self._instead(card, public or here)
        if public and card.on_sent and sent and self._interaction.channel_id:
            try:
                await card.on_sent(self._interaction.channel_id, sent)
            except sqlite3.OperationalError as error:
                # The change itself is saved and shown, so the user must not hear that it failed.
                self._warn("can't note the answer's message", error)
        if card.then is not None:
            await self.show(card.then)

    def _warn(self, what: str, error: Exception) -> None:
        log.warning("club %s: %s: %s", self._interaction.guild_id, what, error)

    async def _in_channel(self, card: Card, here: bool) -> int:
        """The member saw “did not respond”, although the work is done. The channel needs no interaction."""
        channel = self._interaction.client.get_partial_messageable(self._interaction.channel_id)
        with speaking(self.club_language):
            parts = cards.message(card, editing=here)
        if here and self._pressed:
            return int((await channel.get_partial_message(self._pressed.id).edit(**parts)).id)
        return int((await channel.send(**parts)).id)

    async def _instead(self, card: Card, misplaced: bool) -> None:
        """The work is done, so the member gets its outcome in private and not an error."""
        if misplaced:
            note = Text("That worked, but Discord wouldn't let me show it in the usual place.")
            card = replace(card, call=note, users=(), role=None, buttons=(), menus=())
        await self._private(cards.message(card, editing=False))

    async def _replace(self, parts: dict[str, Any]) -> None:
        if await self._settle():
            await self._interaction.edit_original_response(**parts)
        else:
            await self._interaction.response.edit_message(**parts)

    async def _private(self, parts: dict[str, Any]) -> None:
        if not await self._settle():
            await self._interaction.response.send_message(ephemeral=True, **parts)
        elif self._pressed is None:
            parts["attachments"] = parts.pop("files", [])
            parts.setdefault("content", None)
            await self._interaction.edit_original_response(**parts)
        else:
            if self._progressed:
                await self._interaction.edit_original_response(content=None)
            await self._interaction.followup.send(ephemeral=True, **parts)

    async def _public(self, parts: dict[str, Any], on_private: bool) -> int | None:
        answered = await self._settle()
        if not answered and not on_private:
            return (await self._interaction.response.send_message(**parts)).message_id
        # A first follow-up would inherit the private response's visibility, so that is finished first.
        if on_private or self._pressed is None:
            await self._replace(cards.message(Card(None, [Text("Done.")], tone=Tone.MUTED), editing=True))
        sent = await self._interaction.followup.send(wait=True, **parts)
        if self._pressed is None:
            with contextlib.suppress(*UNDELIVERED):
                await self._interaction.delete_original_response()
        return sent.id
