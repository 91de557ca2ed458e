"""Refuses a button, menu or form from a time that the club's data knows nothing of.

After a restore, or after a club was deleted and begun again, the numbers in such a control may
name another game, player or preview than the one that its message shows.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.chat.cards import forms
from bot.chat.cards.forms import OPENED_AT, Form
from bot.chat.plumbing import permissions
from bot.chat.plumbing.channels import Blocked, writing_in
from bot.chat.plumbing.replies import UNDELIVERED
from bot.club.core.actor import Actor
from bot.club.core.gaps import knows_card
from bot.locales import Text, speaking
from bot.model.errors import UserError
from bot.store.tables.gaps import Gap, milliseconds


def dated(form: Form, interaction: discord.Interaction[Any]) -> Form:
    """A form that a command opens has no message to tell its age, so its id does."""
    if interaction.message is not None:
        return form
    return replace(form, opened_at=milliseconds(interaction.created_at))


class Lost(UserError):
    """The control is from a time that the club's data knows nothing of."""


async def disarm(actor: Actor, client: discord.Client, message: discord.Message) -> None:
    """Take the buttons off a lost card. Its words stay, so that what it shows can be entered again."""
    with speaking(actor.club.language):
        note = str(Text("The club's data no longer has what this shows."))
    with suppress(Blocked, *UNDELIVERED):
        async with writing_in(client, actor.club.id, message.channel.id, permissions.TO_EDIT) as place:
            await place.get_partial_message(message.id).edit(content=note, view=None)


async def refuse_if_lost(actor: Actor, interaction: discord.Interaction[Any]) -> None:
    gap = _gap_of(interaction, actor.gaps)
    if gap is None or (interaction.message and await knows_card(actor, interaction.message.id)):
        return
    if gap.since:
        raise Lost(
            Text(
                "The club was put back to an earlier backup, which doesn't have what this shows. Nothing was "
                "changed. Look at `/history`, and run the command again if something is missing."
            )
        )
    raise Lost(
        Text(
            "The club's data began anew after this was shown, so it no longer applies. Run the command again."
        )
    )


def _gap_of(interaction: discord.Interaction[Any], gaps: Sequence[Gap]) -> Gap | None:
    data: Any = interaction.data or {}
    control, _, opened = data.get("custom_id", "").partition(OPENED_AT)
    # A command, or a button such as "My fixtures", names nothing by its number.
    if not any(control.split(":")[2:]) and "" not in forms.values_of(interaction):
        return None
    if message := interaction.message:
        # Taking a lost card's buttons away mustn't make a form that was opened from it look new.
        shown = milliseconds((message.edited_at if message.components else None) or message.created_at)
    elif opened:
        shown = int(opened)
    else:
        # Only the first release left forms undated, and it noted no gaps. So any gap is later.
        return next((gap for gap in gaps if gap.since), None)
    return next((gap for gap in gaps if gap.holds(shown)), None)
