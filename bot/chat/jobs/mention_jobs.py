"""Jobs about the messages that mention the bot."""

import contextlib

import discord

from bot.chat.cards import layout
from bot.chat.cards.layout import Card, Tone
from bot.chat.jobs.registry import does
from bot.chat.plumbing import mention_replies
from bot.chat.plumbing.channels import Closed
from bot.club.core import passing_replies
from bot.club.core.actor import Actor
from bot.club.games import mentions
from bot.locales import Joined, Text
from bot.model.stored import jobs
from bot.model.stored.job import Job


@does(jobs.TellUnanswered)
async def _tell_unanswered(client: discord.Client, actor: Actor, job: Job[jobs.TellUnanswered]) -> None:
    async with mention_replies.turn_of(job.work.message):
        mention = await passing_replies.unanswered(actor, job.work.message)
        if mention is None:
            return
        words = Text("My question got no answer, so this wasn't recorded. Send it again if it should count.")
        if stays := await mention_replies.what_stays(actor, mention):
            words = Joined(" ", Text("My question got no answer, so your edit changed nothing."), stays)
        parts = layout.message(Card(None, [words], tone=Tone.MUTED, users=[mention.author]), editing=False)
        with contextlib.suppress(Closed):
            sent = await mention_replies.reply_to(client, job.club, mention.channel, mention.message, parts)
            await passing_replies.replied(actor, mention.message, sent, passing_replies.NEWS_SECONDS)


@does(jobs.ExpireMentions)
async def _expire_mentions(client: discord.Client, actor: Actor, job: Job[jobs.ExpireMentions]) -> None:
    await mentions.expire(actor)
