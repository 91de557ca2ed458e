"""Every command, button, form and mention comes through here, so that all share one error handler.

A handler takes the actor and its options, and returns a card or a form.
"""

import functools
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar, get_args

import discord
from discord import app_commands

from bot.chat import actions
from bot.chat.cards import drawing, forms, layout
from bot.chat.cards.action import PREFIX, Action, Entry, Press
from bot.chat.cards.forms import Form, Values
from bot.chat.cards.layout import Card, Tone
from bot.chat.plumbing import choices, members, mention_replies, rate_limits, tracking
from bot.chat.plumbing.doors import Door, InteractionDoor
from bot.chat.plumbing.message_door import MessageDoor
from bot.chat.plumbing.replies import FORM_PATIENCE, PATIENCE, UNDELIVERED
from bot.chat.plumbing.setting_options import with_settings
from bot.club.core.actor import Actor
from bot.club.games.mentions import NothingNew
from bot.locales import Text, language_of, speaking
from bot.model.errors import NotAllowed, UserError
from bot.model.setting import Setting
from bot.store.files.file import ROLLED_BACK
from bot.workers.process import BrokeOff

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[Card | Form]]
H = TypeVar("H", bound=Handler)
P = TypeVar("P", bound=Press)
E = TypeVar("E", bound=Entry)
PressHandler = Callable[[Actor, P], Awaitable[Card | Form]]
EntryHandler = Callable[[Actor, E, Values], Awaitable[Card | Form]]
Interaction = discord.Interaction[Any]
Command = app_commands.Command[Any, ..., None]
Suggest = Callable[[Actor, str], Awaitable[Iterable[tuple[object, str | int]]]]

TOP_LEVEL: list[Command | app_commands.Group | app_commands.ContextMenu] = []
ACTIONS: dict[str, Handler] = {actions.Choose.stored_name: choices.go_on}
"""By each action's stored name."""
_ONCE: set[str] = set()
_UNDER_WAY: set[tuple[int, str]] = set()
"""The message and the button of each press that is marked `once` and isn't answered yet."""


async def handle(
    interaction: Interaction,
    name: str,
    run: Callable[[Actor], Awaitable[Card | Form]],
    texts: Iterable[object] = (),
    slow: bool = False,
    patience: float = PATIENCE,
    action: Action | None = None,
) -> None:
    door = InteractionDoor(interaction, texts, patience, action)
    if slow:
        door.reply.defer()
    with tracking.answering(interaction.message.id if interaction.message else None):
        error = await _respond(door, name, run)
    await door.mend_pressed(error)


async def read(client: Any, message: discord.Message, edited: bool) -> None:
    """Record what a message that mentions the bot says, as `/record` would."""
    if (door := await MessageDoor.to(client, message, edited)) is None:
        return

    async def run(actor: Actor) -> Card | Form:
        return await choices.run(actor, "/record", await door.options(actor))

    async with mention_replies.turn_of(message.id):
        await _respond(door, "/record", run)


async def _respond(door: Door, name: str, run: Callable[[Actor], Awaitable[Card | Form]]) -> Exception | None:
    """Run a handler and give its answer or its refusal. Returns what went wrong."""
    try:
        with speaking(door.language):
            actor = await door.admit()
        with speaking(door.language):
            await door.give(actor, await _answer(actor, name, run))
        log.info("club %s: %s", door.club, name)
    except NothingNew:
        pass
    except Exception as error:
        try:
            with speaking(door.language):
                await door.refuse(error, explain(error, door.club, name))
        except UNDELIVERED as second:
            log.warning("club %s: %s: the reply didn't reach Discord: %s", door.club, name, second)
        return error
    return None


async def _answer(actor: Actor, name: str, run: Callable[[Actor], Awaitable[Card | Form]]) -> Card | Form:
    try:
        answer = await choices.or_question(actor, rate_limits.within(actor, name, run))
        return await drawing.linked(actor, answer) if isinstance(answer, Card) else answer
    except NothingNew:
        # An edit can go without a reply, but a press on its question can't.
        if actor.message is None:
            raise
        return Card(None, [Text("Your report says that already, so it stays as it was.")], tone=Tone.MUTED)


def _patience(handler: Handler | None) -> float:
    """How long the answer may take before it is deferred. A handler's annotation says if it may be a form."""
    returned = handler.__annotations__["return"] if handler else None
    return FORM_PATIENCE if Form in (returned, *get_args(returned)) else PATIENCE


def explain(error: BaseException, club: int | None, name: str) -> Text:
    """What to tell the user about an error. Whatever isn't their doing is logged."""
    match error:
        case UserError():
            log.info(
                "club %s: %s: %s", club, name, "not allowed" if isinstance(error, NotAllowed) else "refused"
            )
            return error.text
        case app_commands.TransformerError():
            return Text("I can't use one of those options. Pick it from the list and try again.")
        case app_commands.CommandSignatureMismatch() | app_commands.CommandNotFound():
            return Text("That command has changed. Restart your Discord app and try again.")
        case discord.HTTPException():
            log.warning("club %s: %s: Discord answered %s", club, name, error)
            if isinstance(error, discord.Forbidden):
                return Text("Discord won't let me do that here. Ask an organiser to check my permissions.")
            return Text(
                "Discord had a problem. Look at `/history` to see what was saved before you try again."
            )
        case BrokeOff():
            log.error("club %s: %s: %s", club, name, error)
            return Text(
                "That broke off, perhaps for lack of memory. Nothing was saved by halves. Look at `/history` before "
                "you try again, and tell whoever hosts me."
            )
        case sqlite3.OperationalError() if ROLLED_BACK in getattr(error, "__notes__", ()):
            log.error("club %s: %s: the database failed: %s", club, name, error)
            return Text(
                "I can't use my database ({cause}), so this wasn't saved. Try again later, and tell whoever "
                "hosts me.",
                cause=str(error),
            )
    log.error("club %s: %s failed", club, name, exc_info=error)
    return Text(
        "Something went wrong on my side. Look at `/history` to see what was saved, and tell whoever hosts me."
    )


def group(name: str, description: str) -> app_commands.Group:
    """No default permissions: those would hide the commands from the organiser role."""
    made = app_commands.Group(name=name, description=description)
    TOP_LEVEL.append(made)
    return made


def command(
    description: str,
    parent: app_commands.Group | None = None,
    name: str | None = None,
    slow: bool = False,
    /,
    **options: str | Setting,
) -> Callable[[Handler], Command]:
    """Register a slash command. Each keyword describes an option, or offers a setting as one."""

    def register(declared: Handler) -> Command:
        handler = with_settings(declared, options)

        @functools.wraps(handler)
        async def callback(interaction: Interaction, **values: Any) -> None:
            await handle(
                interaction,
                f"/{made.qualified_name}",
                lambda actor: choices.run(actor, f"/{made.qualified_name}", values),
                values.values(),
                slow,
                _patience(handler),
            )

        vars(callback)["__signature__"] = choices.offered_signature(handler, options)
        made: Command = app_commands.Command(
            name=name or handler.__name__, description=description, callback=callback
        )
        described = {
            option: app_commands.locale_str(one.help if isinstance(one, Setting) else one)
            for option, one in options.items()
        }
        app_commands.describe(**described)(made)
        if parent is None:
            TOP_LEVEL.append(made)
        else:
            parent.add_command(made)
        choices.COMMANDS[f"/{made.qualified_name}"] = handler
        return made

    return register


def menu(name: str) -> Callable[[H], H]:
    """Register an entry in the menu of a message or a member, by the type of the handler's target."""

    def register(handler: H) -> H:
        @functools.wraps(handler)
        async def callback(interaction: Interaction, target: Any) -> None:
            await handle(interaction, name, lambda actor: handler(actor, target), patience=_patience(handler))

        TOP_LEVEL.append(app_commands.ContextMenu(name=name, callback=callback))
        return handler

    return register


def suggests(**options: Suggest) -> Callable[[Command], Command]:
    def attach(made: Command) -> Command:
        for option, suggest in options.items():
            made.autocomplete(option)(_completion(suggest))
        return made

    return attach


def _completion(suggest: Suggest) -> Any:
    async def complete(interaction: Interaction, current: str) -> list[app_commands.Choice[Any]]:
        if interaction.client.get_guild(interaction.guild_id) is None:
            return []
        with speaking(language_of(interaction.locale.value)):
            found = list(
                await suggest(await members.actor_of(interaction.client.db, interaction), str(current))
            )
            return [
                app_commands.Choice(name=layout.within(label, 100), value=value)
                for label, value in found[:25]
            ]

    # The library counts the parameters of a nested function's name as a method's.
    complete.__qualname__ = complete.__name__
    return complete


def on_press(kind: type[P], once: bool = False) -> Callable[[PressHandler[P]], PressHandler[P]]:
    """Register what a button does.

    With `once`, a second press is refused while the first is under way. That is for a button that posts something
    and stores nothing by which its use case could tell.
    """
    if once:
        _ONCE.add(kind.stored_name)
    return lambda handler: ACTIONS.setdefault(kind.stored_name, handler)


def on_entry(kind: type[E]) -> Callable[[EntryHandler[E]], EntryHandler[E]]:
    """Register what a menu or a form does."""
    return lambda handler: ACTIONS.setdefault(kind.stored_name, handler)


async def route(interaction: Interaction) -> None:
    """Run the action that a pressed component or a submitted form names."""
    data: Any = interaction.data or {}
    id = data.get("custom_id", "").partition(forms.OPENED_AT)[0]
    if not id.startswith(f"{PREFIX}:"):
        return
    name, values = id.split(":")[1], forms.values_of(interaction)
    try:
        action = Action.from_id(id)
    except ValueError:
        action = None
    press = (interaction.message.id, id) if name in _ONCE and interaction.message else None
    again = press in _UNDER_WAY

    async def run(actor: Actor) -> Card | Form:
        if again:
            raise UserError("You pressed that already, and I'm on it.")
        if action is None:
            raise UserError("That button is out of date. Run the command again.")
        handler = ACTIONS[name]
        if isinstance(action, actions.Choose):
            return await handler(actor, action, interaction)
        return await (handler(actor, action, values) if isinstance(action, Entry) else handler(actor, action))

    typed = [text for texts in values.values() for text in texts]
    held = {press} if press and not again else set()
    _UNDER_WAY.update(held)
    try:
        await handle(interaction, name, run, typed, patience=_patience(ACTIONS.get(name)), action=action)
    finally:
        _UNDER_WAY.difference_update(held)
