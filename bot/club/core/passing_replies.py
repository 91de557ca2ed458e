"""Keeps track of the one question or notice under a member's message, and has it cleared away in time."""

from dataclasses import replace

from bot.club.core.actor import Actor
from bot.model.stored import jobs
from bot.store.tables.mentions import SETTLED, Mention

NOTICE_SECONDS = 600
QUESTION_SECONDS = 3600
NEWS_SECONDS = 24 * 3600
"""How long a notice stays that is for someone who may be away."""


async def get(actor: Actor, message: int) -> Mention | None:
    async with actor.read() as store:
        return await store.mentions.get(message)


async def asked_by(actor: Actor, reply: int) -> Mention | None:
    """The message that this reply of the bot's asks about."""
    async with actor.read() as store:
        return await store.mentions.with_reply(reply)


async def unanswered(actor: Actor, message: int) -> Mention | None:
    """The message, if the question under it still waits. An answer uses the question's draft up."""
    async with actor.read() as store:
        mention = await store.mentions.get(message)
        return mention if mention and mention.draft and await store.drafts.get(mention.draft) else None


async def replied(
    actor: Actor,
    message: int,
    reply: int | None,
    seconds: int = NOTICE_SECONDS,
    draft: int | None = None,
    game_waits: bool = False,
) -> None:
    """This reply now stands under the message for so long, and the one before it goes at once.

    With `game_waits`, a game is lost unless the reply is answered, so its author hears when it goes.
    """
    async with actor.write() as store:
        mention = await store.mentions.get(message)
        if reply is not None and (channel := mention.channel if mention else actor.channel):
            await store.jobs.schedule(jobs.DeleteMessage(channel, reply), actor.time + seconds)
        if mention is None:
            return
        if mention.reply not in (None, reply):
            await store.jobs.schedule(jobs.DeleteMessage(mention.channel, mention.reply or 0), actor.time)
        await store.jobs.cancel(jobs.TellUnanswered(message))
        if game_waits:
            await store.jobs.schedule(jobs.TellUnanswered(message), actor.time + seconds)
        await store.mentions.save(replace(mention, reply=reply, draft=draft))


async def listed(actor: Actor, message: int) -> None:
    """The message's list of games was recorded, so an edit mustn't offer it again."""
    async with actor.write() as store:
        if mention := await store.mentions.get(message):
            await store.mentions.save(replace(mention, game=SETTLED))


async def tell_once(actor: Actor, message: int) -> bool:
    """Whether the author has yet to hear that an edit came too late. From now on, they have heard."""
    async with actor.write() as store:
        mention = await store.mentions.get(message)
        if mention:
            await store.mentions.save(replace(mention, told=True))
    return not (mention and mention.told)
