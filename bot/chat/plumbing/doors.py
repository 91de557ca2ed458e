"""A door is a way in which a member reaches a handler: it says who acts, and takes the answer back."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Protocol

import discord

from bot.chat import actions
from bot.chat.cards.action import Action
from bot.chat.cards.forms import Form
from bot.chat.cards.layout import Card
from bot.chat.plumbing import channel_alerts, members, mention_replies, stale, tracking
from bot.chat.plumbing.mention_replies import MentionReply
from bot.chat.plumbing.replies import Reply
from bot.club.core import passing_replies
from bot.club.core.actor import Actor, Source
from bot.locales import Markup, Text
from bot.model.errors import NotAllowed


class Door(Protocol):
    club: int | None
    language: str
    """The language of the answer. It may be known only once the member is admitted."""

    async def admit(self) -> Actor: ...

    async def give(self, actor: Actor, answer: Card | Form) -> None: ...

    async def refuse(self, error: Exception, text: Text) -> None: ...


class InteractionDoor:
    """A command, a button, a menu or a form."""

    def __init__(
        self,
        interaction: discord.Interaction[Any],
        texts: Iterable[object],
        patience: float,
        action: Action | None,
    ) -> None:
        self._interaction, self._texts, self._action = interaction, texts, action
        pressed = interaction.message
        self._public = pressed if pressed and not pressed.flags.ephemeral else None
        self._admitted = False
        self.reply = Reply(interaction, patience)
        self.club, self.language = interaction.guild_id, self.reply.language

    async def admit(self) -> Actor:
        interaction, reply = self._interaction, self.reply
        actor = replace(
            await members.actor_of(interaction.client.db, interaction, self._texts),
            progress=reply.progress,
            sites=interaction.client.sites,
            analyses=interaction.client.analyses,
            upload_limit=interaction.filesize_limit,
        )
        reply.actor, reply.club_language = actor, actor.club.language
        await stale.refuse_if_lost(actor, interaction)
        if self._public and (mention := await passing_replies.asked_by(actor, self._public.id)):
            if mention.author != actor.user:
                raise NotAllowed("Only {member} can answer this.", member=Markup(f"<@{mention.author}>"))
            return replace(actor, source=Source(mention.message, mention.written))
        self._admitted = True
        return actor

    async def give(self, actor: Actor, answer: Card | Form) -> None:
        interaction = self._interaction
        if isinstance(answer, Form):
            await self.reply.open(stale.dated(answer, interaction))
        elif actor.source is None:
            await self.reply.show(answer, await channel_alerts.warnings(interaction, actor, answer))
        else:
            await self.reply.acknowledge()
            async with mention_replies.turn_of(actor.source.message):
                applied = isinstance(self._action, actions.Apply) and not answer.buttons
                await MentionReply(interaction.client, actor).show(answer, applied)

    async def refuse(self, error: Exception, text: Text) -> None:
        await self.reply.refuse(text)

    async def mend_pressed(self, error: Exception | None) -> None:
        """Call this once the member has their answer, since the pressed card may have turned out stale."""
        actor = self.reply.actor
        if actor and self._public and isinstance(error, stale.Lost):
            await stale.disarm(actor, self._interaction.client, self._public)
        elif actor and self._public and self._admitted:
            # A message that the answer has replaced no longer shows what the pressed button was about.
            action = None if self.reply.replaced else self._action
            await tracking.after_press(actor, self._public, action, error is not None)
