"""Answers a message. Nothing can be private there, so what `/record` shows privately is cleared away later."""

import asyncio
import contextlib
import logging
import sqlite3
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.chat.cards import layout
from bot.chat.cards.layout import Card, Show, Tone
from bot.chat.plumbing import permissions, posts, rate_limits, tracking
from bot.chat.plumbing.channels import Blocked, writing_in
from bot.chat.plumbing.replies import UNDELIVERED
from bot.club.core import passing_replies, posted_cards
from bot.club.core.actor import Actor
from bot.club.games import game_views
from bot.club.words.wording import describe_game
from bot.locales import Joined, Text, speaking
from bot.model.game import Status
from bot.model.stored.subjects import GameCard
from bot.store.tables.mentions import Mention

log = logging.getLogger(__name__)

_TURNS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
_FAILED = (Blocked, *UNDELIVERED)


def turn_of(message: int) -> asyncio.Lock:
    """A message's events are answered one after another, as an edit may come before the first reply is out."""
    return _TURNS.setdefault(message, asyncio.Lock())


async def what_stays(actor: Actor, mention: Mention | None) -> Text | None:
    """For an edit that came to nothing, the word that the message's report still waits."""
    if mention and mention.game:
        view = await game_views.show(actor, mention.game)
        if view.game.status is Status.PENDING and view.report.dispute is None:
            return Text("Game #{number} stays as it was.", number=mention.game)
    return None


class MentionReply:
    def __init__(self, client: discord.Client, actor: Actor) -> None:
        assert actor.source and actor.channel and actor.user
        self._client, self._actor = client, actor
        self._message, self._channel, self._author = actor.source.message, actor.channel, actor.user

    @staticmethod
    async def in_private(client: discord.Client, user: int, text: Text) -> None:
        await posts.direct(client, user, Card(None, [text], tone=Tone.BAD))

    async def show(self, card: Card, applied: bool = False) -> None:
        """`applied` says that the card is the outcome of a list, which stays as its record."""
        mention = await passing_replies.get(self._actor, self._message)
        with speaking(self._actor.club.language):
            if applied:
                await passing_replies.listed(self._actor, self._message)
            if applied or card.show is Show.PUBLIC:
                await self._for_good(card, mention)
            else:
                await self._for_a_while(card, mention)
        if card.then is not None:
            await self.show(card.then)

    async def refuse(self, text: Text) -> None:
        """Plain words need no permission to embed. Where even they can't go, the author gets them directly."""
        actor = self._actor
        try:
            if stays := await what_stays(actor, await passing_replies.get(actor, self._message)):
                text = Joined(" ", text, stays)
            parts = {
                "content": layout.clip(text.render(layout.escape), 2000),
                "allowed_mentions": discord.AllowedMentions(replied_user=True),
            }
            sent = await self._send(parts, needs=permissions.TO_WRITE)
        except (sqlite3.OperationalError, *_FAILED):
            await self.in_private(self._client, self._author, text)
            return
        with contextlib.suppress(sqlite3.OperationalError):
            await passing_replies.replied(actor, self._message, sent)

    async def _for_a_while(self, card: Card, mention: Mention | None) -> None:
        """A question, or a word such as “Cancelled”. It takes the place of the question before it."""
        actor = self._actor
        controls = [*(one.action for one in card.buttons), *(one.action for one in card.menus)]
        draft = next(filter(None, (getattr(action, "draft", None) for action in controls)), None)
        pressed = mention.reply if mention and mention.reply == actor.message else None
        if pressed is None:
            rate_limits.take(actor, rate_limits.ASKED_IN_PUBLIC)
        # A card that is about a stored game only offers to add another, so nothing is lost without an answer.
        game_waits = draft is not None and card.subject is None
        if draft is None:
            card = replace(card, buttons=(), menus=(), users=(), call=None)
        else:
            card = replace(card, users=[self._author], call=Text("Only you can answer this."))
        try:
            sent = pressed if pressed and await self._edit(pressed, card) else await self._post(card)
        except _FAILED as error:
            self._failed(error)
            words = Text("Discord wouldn't take my answer to your message. Try it with `/record`.")
            await self.in_private(self._client, self._author, words)
            return
        seconds = passing_replies.NOTICE_SECONDS if draft is None else passing_replies.QUESTION_SECONDS
        await passing_replies.replied(actor, self._message, sent, seconds, draft, game_waits)

    async def _for_good(self, card: Card, mention: Mention | None) -> None:
        """The work is saved by now. If a game's card doesn't get out here, a job posts it."""
        actor, notice = self._actor, None
        try:
            if mention and mention.earlier and card.subject == GameCard(mention.game or 0):
                notice = await self._correct(card, mention.earlier[-1], mention.game or 0)
            else:
                await tracking.shown(actor, card, self._channel, await self._post(card))
        except (sqlite3.OperationalError, *_FAILED) as error:
            self._failed(error)
        with contextlib.suppress(sqlite3.OperationalError):
            await passing_replies.replied(actor, self._message, notice, passing_replies.NEWS_SECONDS)

    async def _correct(self, card: Card, earlier: int, game: int) -> int | None:
        """Show the game on the card of the report that it replaces. An edit pings nobody, so a notice does."""
        actor = self._actor
        cards = [
            one for one in await posted_cards.of(actor, GameCard(earlier)) if one.channel == self._channel
        ]
        old, new = await game_views.show(actor, earlier), await game_views.show(actor, game)
        with tracking.answering(cards[0].message if cards else None):
            kept = bool(cards) and await self._edit(cards[0].message, card)
            sent = cards[0].message if kept else await self._post(card)
            await tracking.shown(actor, card, self._channel, sent, kept)
        users = [
            user for user in dict.fromkeys([*new.to_tell, *old.to_tell]) if kept or user not in card.users
        ]
        if not users:
            return None
        title = Text("Corrected to: {game}", game=describe_game(new.game, new.names))
        before = Text("It said: {game}", game=describe_game(old.game, old.names))
        return await self._post(Card(title, [before], tone=Tone.WAITING, users=users), under=sent)

    def _failed(self, error: Exception) -> None:
        log.warning("club %s: the reply to a message didn't get out: %s", self._actor.club.id, error)

    def _may(self, permission: str) -> bool:
        guild = self._client.get_guild(self._actor.club.id)
        place = guild.get_channel_or_thread(self._channel) if guild else None
        return place is not None and permissions.obstacle_in(place, [permission]) is None

    def _parts(self, card: Card, editing: bool) -> dict[str, Any]:
        return layout.message(card if self._may("attach_files") else replace(card, files=()), editing)

    async def _post(self, card: Card, under: int | None = None) -> int:
        return await self._send(self._parts(card, editing=False), under)

    async def _send(
        self, parts: dict[str, Any], under: int | None = None, needs: tuple[str, ...] = permissions.TO_POST
    ) -> int:
        return await reply_to(
            self._client, self._actor.club.id, self._channel, under or self._message, parts, needs
        )

    async def _edit(self, message: int, card: Card) -> bool:
        """False if the message is gone, or Discord won't have it edited."""
        with contextlib.suppress(discord.HTTPException):
            async with writing_in(self._client, self._actor.club.id, self._channel) as place:
                await place.get_partial_message(message).edit(**self._parts(card, editing=True))
            return True
        return False


async def reply_to(
    client: discord.Client,
    club: int,
    channel: int,
    message: int,
    parts: dict[str, Any],
    needs: tuple[str, ...] = permissions.TO_POST,
) -> int:
    """It goes out as a plain message if the other is deleted, or the bot may not read the channel's history."""
    async with writing_in(client, club, channel, needs) as place:
        found = client.get_channel(channel)
        if isinstance(found, discord.abc.GuildChannel | discord.Thread) and not permissions.obstacle_in(
            found, ["read_message_history"]
        ):
            reference = discord.MessageReference(
                message_id=message, channel_id=channel, fail_if_not_exists=False
            )
            parts = parts | {"reference": reference}
        return int((await place.send(**parts)).id)
