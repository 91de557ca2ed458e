"""The button that opens an answer which came too late for a reply."""

from bot.chat import late_answers
from bot.chat.cards import Card
from bot.chat.routing import action
from bot.club.actor import Actor


@action(late_answers.KIND)
async def late_answer(actor: Actor, draft: int) -> Card:
    return await late_answers.kept(actor, draft)
