"""The button that opens an answer which came too late for a reply."""

from bot.chat import actions
from bot.chat.cards.layout import Card
from bot.chat.plumbing import late_answers
from bot.chat.plumbing.routing import on_press
from bot.club.core.actor import Actor


@on_press(actions.ShowLateAnswer)
async def late_answer(actor: Actor, pressed: actions.ShowLateAnswer) -> Card:
    return await late_answers.kept(actor, pressed.draft)
