"""Every public card shows the present state of its subject, and no button stays once it is stale."""

import re
from datetime import timedelta

from simcord.results import ResponseMessage

from bot.chat.cards import drawing, layout
from bot.locales import speaking
from tests.world import controls

READING = {
    *["board", "find_me", "history", "profile", "fixtures", "table", "division", "crosstable", "tie_breaks"],
    *["late_answer", "open_game", "details", "board_view", "table_details", "overdue", "help_topic"],
    "board_ranking",
    *["final_board", "past_ranking", "board_filter", "filtered_board", "print_list", "bracket_page"],
    *["comparison", "targets", "ladder_rules"],
}
"""The actions that only show something, and so can't go stale."""
STALE = re.compile(
    r"nothing more to do|is over|already counts|reported already|too late to|no longer applies|is settled"
    r"|was taken back|is disputed|has ruled|has expired|out of date|earlier backup|began anew"
)
"""A refusal in these words is about the card, and not about who pressed it."""


def _public(club):
    stored = club.env.backend.messages.get(club.server.channel.id, {})
    messages = (ResponseMessage(club.env, one) for one in stored.values())
    return {one.id: one for one in messages if not one.flags.ephemeral}


def _looks(description, footer, buttons):
    return description.strip(), footer or "", buttons


def _is_an_open_question(club, message):
    """The question about a member's message is public, and stays for an hour."""
    asked = (club.written(message.id).reference or {}).get("message_id")
    since = club.answered.get(int(asked or 0))
    return since and "Only you can answer" in message.content and club.env.now() - since <= timedelta(hours=1)


async def every_card_equals_a_fresh_drawing(club, step):
    """Old cards are drawn only after the steps in which nobody acts, which keeps a life quick."""
    actor, public = await club.world.actor(club.server.guild.id), _public(club)
    async with actor.read() as store:
        tracked = sorted(await store.cards.all(), key=lambda one: one.message)
    for posted in tracked if step.who is None else tracked[-4:]:
        assert posted.subject is not None, "A card's subject can't be read."
        # A restore may bring back the row of a message that has been deleted since.
        if (message := public.get(posted.message)) is None:
            continue
        card = await drawing.draw(actor, posted.subject)
        with speaking(actor.club.language):
            buttons = [(layout.clip(str(one.label), 80), one.action.id) for one in card.buttons]
            fresh = _looks(layout.description(card), card.footer and str(card.footer), buttons)
        (embed,) = message.embeds
        buttons = [(one["label"], one["custom_id"]) for one in controls(message) if "label" in one]
        shown = _looks(embed.description, embed.footer.text, buttons)
        assert shown == fresh, f"The card of {posted.subject} shows\n{shown}\nbut would be drawn as\n{fresh}"
    known = {one.message for one in tracked} | {number for number, _ in club.lost}
    for message in (one for one in public.values() if one.id not in known):
        acting = {one["custom_id"].split(":")[1] for one in controls(message) if "custom_id" in one} - READING
        if acting and not _is_an_open_question(club, message):
            raise AssertionError(
                f"A public card with {acting} has no subject: {message.embeds[0].description}"
            )


def a_stale_button_repairs_its_card(club, step):
    if step.control and step.refused and STALE.search(step.reply.text):
        message = _public(club).get(step.card.id)
        left = [one.get("custom_id") for one in controls(message)] if message else []
        assert step.control.id not in left, "The button was refused as stale, and is still there."
