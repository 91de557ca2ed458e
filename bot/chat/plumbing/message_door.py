"""The door for a message that mentions the bot. Every other message is turned away before anything is read."""

import re
from dataclasses import replace
from typing import Any, Self

import discord

from bot.chat.cards.forms import Form
from bot.chat.cards.layout import Card
from bot.chat.plumbing import members, rate_limits, screenshots
from bot.chat.plumbing.mention_replies import MentionReply
from bot.club.core import passing_replies
from bot.club.core.actor import Actor, Source
from bot.club.games import mentions
from bot.club.leagues import held_posts
from bot.locales import Joined, Markup, Text, language_of
from bot.model.errors import NotAllowed, UserError
from bot.results import NoResult

JUST_EDITED_SECONDS = 300


class MessageDoor:
    def __init__(
        self, client: Any, message: discord.Message, member: discord.Member, text: str | None, edited: bool
    ) -> None:
        """`text` is without the mention, and None if Discord withheld it."""
        self._client, self._message, self._member = client, message, member
        self._text, self._edited = text, edited
        self._actor: Actor | None = None
        self.club: int | None = member.guild.id
        self.language = language_of(member.guild.preferred_locale.value)

    @classmethod
    async def to(cls, client: Any, message: discord.Message, edited: bool) -> Self | None:
        """None unless a member has mentioned the bot. A reply that only pings it doesn't, nor does @everyone."""
        guild, author = message.guild, message.author
        if guild is None or author.bot or message.webhook_id or message.is_system():
            return None
        # Discord's picker offers the bot's own role under the same name as the bot.
        role = next((one for one in message.role_mentions if one.managed and guild.me.get_role(one.id)), None)
        if role is None and client.user not in message.mentions:
            return None
        names = f"!?{client.user.id}" + (f"|&{role.id}" if role else "")
        text, found = re.subn(rf"[ \t]*<@(?:{names})>[,:]?[ \t]*", " ", message.content)
        if not found and role is None:
            return None
        # An event needn't carry the member. One who has left since gets no answer.
        member = (
            author if isinstance(author, discord.Member) else await members.fetch_member(guild, author.id)
        )
        return cls(client, message, member, text.strip() if found else None, edited) if member else None

    async def admit(self) -> Actor:
        message, member = self._message, self._member
        at = message.edited_at or message.created_at
        actor = await members.actor_for(self._client.db, member, member.guild_permissions, at, ())
        self._actor = actor = replace(
            actor,
            channel=message.channel.id,
            sites=self._client.sites,
            source=Source(message.id, int(message.created_at.timestamp())),
        )
        self.language = actor.club.language
        age = (actor.now - message.edited_at).total_seconds() if message.edited_at else None
        just_edited = (age is not None and age < JUST_EDITED_SECONDS) if self._edited else None
        await mentions.receive(actor, self._text or "", just_edited)
        if why := actor.obstacle_in(message.channel.id):
            await held_posts.owe_alert(actor.db, actor.club.id, message.channel.id, actor.time)
            raise UserError(Joined(" ", Text("I recorded nothing."), why))
        if not message.channel.permissions_for(member).use_application_commands:
            raise UserError("You may not use my commands in this channel, so I recorded nothing.")
        return replace(actor, mentioned=await members.mentioned_in(member.guild, [self._text]))

    async def options(self, actor: Actor) -> dict[str, object]:
        """What the message gives `/record` to read."""
        games = await mentions.games_in(actor, self._text or "")
        return {"games": games, "screenshot": screenshots.first_picture(self._message.attachments)}

    async def give(self, actor: Actor, answer: Card | Form) -> None:
        assert isinstance(answer, Card)
        await MentionReply(self._client, actor).show(answer)

    async def refuse(self, error: Exception, text: Text) -> None:
        """Everybody reads a refusal, so it keeps a suspension secret, and one member can cause only a few."""
        if (actor := self._actor) is None:
            # Without the database there is no club, no limit and no clearing away, so nothing is posted.
            await MentionReply.in_private(self._client, self._member.id, text)
            return
        hint, late = isinstance(error, NoResult), isinstance(error, mentions.TooLate)
        if late and not await passing_replies.tell_once(actor, self._message.id):
            return
        if hint:
            text = self._hint()
        elif isinstance(error, NotAllowed):
            text = Text("I can't take this from you. `/record` tells you why, in private.")
        if rate_limits.allows(actor, rate_limits.HINTS if hint else rate_limits.REFUSALS):
            await MentionReply(self._client, actor).refuse(text)
        else:
            await passing_replies.replied(actor, self._message.id, None)

    def _hint(self) -> Text:
        me = Markup(f"<@{self._client.user.id}>")
        if self._text is None:
            return Text(
                "That mentions my role, so Discord hides the text from me. Mention me instead: {bot}", bot=me
            )
        return Text("I read only results, such as: {bot} beat Ben 2-1. `/help` has the rest.", bot=me)
