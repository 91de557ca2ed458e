"""The button that opens an answer which came too late for a reply."""

from bot.chat.cards.layout import Card
from bot.chat.plumbing import late_answers
from bot.chat.plumbing.routing import action
from bot.club.core.actor import Actor


@action(late_answers.KIND)
async def late_answer(actor: Actor, draft: int) -> Card:
    return await late_answers.kept(actor, draft)
