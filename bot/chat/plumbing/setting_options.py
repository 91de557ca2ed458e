"""Makes slash options from declared settings, and hands their values to a handler as `Changes`."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar, get_args, get_origin

from discord import app_commands

from bot.chat.plumbing import options
from bot.club.core.actor import Actor
from bot.model.setting import Changes, Setting, settings_of

T = TypeVar("T")


def offered(record: type, *names: str, limits: bool = True) -> dict[str, Setting]:
    """Those settings by their options' names, to pass to `command` as keywords.

    With `limits=False`, Discord lets any number through, and the bot's own check words the refusal.
    """
    settings = [settings_of(record)[name] for name in names]
    return {one.option or one.name: one if limits else replace(one, limits=None) for one in settings}


def _annotation(setting: Setting) -> Any:
    if setting.choices is not None:
        return str
    if setting.parse is not None:
        return options.Name
    ranged: Any = app_commands.Range
    return ranged[setting.kind, *setting.limits] if setting.limits else setting.kind


def with_settings(
    handler: Callable[..., Awaitable[T]], described: Mapping[str, str | Setting]
) -> Callable[..., Awaitable[T]]:
    """The handler as discord.py should see it: with a parameter for each option, in the order of `described`.

    Each of the handler's parameters of a type `Changes[X]` receives the settings of X that were given.
    """
    settings = {option: one for option, one in described.items() if isinstance(one, Setting)}
    if not settings:
        return handler
    signature = inspect.signature(handler)
    first, *own = signature.parameters.values()
    records = {one.name: get_args(one.annotation)[0] for one in own if get_origin(one.annotation) is Changes}
    if set(records.values()) != {one.record for one in settings.values()}:
        raise TypeError(f"{handler.__name__} needs one parameter of Changes for each record that it offers")

    async def run(actor: Actor, **values: object) -> T:
        # Someone who may not change settings should hear that, not what is wrong with a value.
        actor.require_organiser()
        given = {one: values.pop(option, None) for option, one in settings.items()}
        for name, record in records.items():
            values[name] = Changes.read(record, **{s.name: v for s, v in given.items() if s.record is record})
        return await handler(actor, **values)

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        inspect.Parameter(option, keyword, default=None, annotation=_annotation(settings[option]))
        if option in settings
        else signature.parameters[option].replace(kind=keyword)
        for option in described
    ]
    run.__name__ = run.__qualname__ = handler.__name__
    run.__annotations__ = handler.__annotations__
    vars(run)["__signature__"] = signature.replace(parameters=[first, *parameters])
    choices = {option: options.choices(one.choices) for option, one in settings.items() if one.choices}
    return app_commands.choices(**choices)(run)
