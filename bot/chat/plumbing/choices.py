"""Turns an `Unclear` from any command into buttons, each of which runs the command again."""

import inspect
from collections.abc import Awaitable, Callable, Container, Mapping
from dataclasses import replace
from typing import Any

import discord

from bot.chat import actions
from bot.chat.cards.forms import Form
from bot.chat.cards.layout import Button, Card, Show, Tone
from bot.chat.plumbing import members, rate_limits
from bot.club.core import drafts, waiting_commands
from bot.club.core.actor import Actor
from bot.club.core.waiting_commands import Picked, WaitingCommand
from bot.locales import Layout
from bot.model.choices import Unclear, Value
from bot.model.errors import UserError

Handler = Callable[..., Awaitable[Card | Form]]

COMMANDS: dict[str, Handler] = {}
"""Each slash command's handler, by a name such as `/league archive`."""


class _Stopped(UserError):
    """A command that can go on as one of these versions. It is an error so that it counts against no limit."""

    def __init__(self, unclear: Unclear, versions: list[WaitingCommand]) -> None:
        super().__init__(unclear.text)
        self.unclear, self.versions = unclear, versions


def offered_signature(handler: Handler, described: Container[str]) -> inspect.Signature:
    """A keyword-only parameter without a description is no slash option: only a choice can fill it."""
    signature = inspect.signature(handler)
    parameters = signature.parameters.values()
    return signature.replace(
        parameters=[one for one in parameters if one.kind is not one.KEYWORD_ONLY or one.name in described]
    )


async def run(actor: Actor, command: str, values: Mapping[str, object]) -> Card | Form:
    """Run a slash command. Await this inside `or_question`."""
    try:
        return await COMMANDS[command](actor, **values)
    except Unclear as unclear:
        option = unclear.option or _holding(command, values, unclear.typed)
        if option is None or not _takes(command, option) or not unclear.choices:
            raise
        given = _waiting(command, values)
        versions = [replace(given, typed=given.typed | {option: one.value}) for one in unclear.choices]
        raise _Stopped(unclear, versions) from None


def _takes(command: str, option: str) -> bool:
    return option in inspect.signature(COMMANDS[command]).parameters


def _holding(command: str, values: Mapping[str, object], typed: str | None) -> str | None:
    """The first option in which exactly that was typed."""
    texts = ((name, values.get(name)) for name in inspect.signature(COMMANDS[command]).parameters)
    return next(
        (name for name, text in texts if isinstance(text, str) and text.strip() == (typed or "").strip()),
        None,
    )


async def or_question(actor: Actor, answer: Awaitable[Card | Form]) -> Card | Form:
    """The answer, or else the question that stands in its way."""
    try:
        return await answer
    except _Stopped as stopped:
        rate_limits.take(actor, rate_limits.QUESTIONS)
        draft = await waiting_commands.keep(actor, stopped.versions)
        buttons = [
            Button(
                Layout("{label}", label=one.label), actions.Choose(draft, index), discord.ButtonStyle.primary
            )
            for index, one in enumerate(stopped.unclear.choices)
        ]
        return Card(None, [stopped.unclear.question], buttons=buttons, tone=Tone.WAITING)


async def go_on(actor: Actor, pressed: actions.Choose, interaction: discord.Interaction[Any]) -> Card | Form:
    """Run the command as if the member had typed it now, with their present rights and limits."""
    assert interaction.guild is not None
    chosen, row = await waiting_commands.take(actor, pressed.draft, pressed.index)
    name = chosen.command
    if name not in COMMANDS or not all(_takes(name, option) for option in (*chosen.typed, *chosen.picked)):
        raise UserError(drafts.EXPIRED)
    try:
        values: dict[str, object] = {key: value for key, value in chosen.typed.items() if value is not None}
        values |= {
            key: await _found(interaction, interaction.guild, one) for key, one in chosen.picked.items()
        }
        mentioned = await members.mentioned_in(interaction.guild, values.values())
        actor = replace(actor, message=None, footer=None, mentioned=mentioned)
        answer = await or_question(actor, rate_limits.within(actor, name, lambda who: run(who, name, values)))
    except UserError:
        await waiting_commands.put_back(actor, row)
        raise
    if isinstance(answer, Form):
        # The member may close the form without sending it.
        await waiting_commands.put_back(actor, row)
        return answer
    # The answer takes the question's place, so that no dead buttons stay.
    return replace(answer, show=Show.PRIVATE) if answer.show is Show.ASIDE else answer


def _waiting(command: str, values: Mapping[str, object]) -> WaitingCommand:
    typed: dict[str, Value] = {}
    picked: dict[str, Picked] = {}
    for option, value in values.items():
        match value:
            case None:
                pass
            case bool() | int() | float() | str():
                typed[option] = value
            case discord.User() | discord.Member():
                picked[option] = Picked("user", value.id)
            case discord.Role():
                picked[option] = Picked("role", value.id)
            case discord.abc.GuildChannel():
                picked[option] = Picked("channel", value.id)
            case discord.Attachment():
                picked[option] = Picked("file", value.id, dict(value.to_dict()))
            case _:
                raise TypeError(f"the option {option} of {command} can't be kept")
    return WaitingCommand(command, typed, picked)


async def _found(interaction: discord.Interaction[Any], guild: discord.Guild, picked: Picked) -> object:
    details: Any = picked.details
    found: object
    match picked.kind:
        case "user":
            found = await members.fetch_member(guild, picked.id)
        case "role":
            found = guild.get_role(picked.id)
        case "channel":
            found = guild.get_channel(picked.id)
        case "file":
            found = discord.Attachment(data=details, state=interaction._state)
    if found is None:
        raise UserError("A member, role or channel that you picked is no longer here. Run the command again.")
    return found
