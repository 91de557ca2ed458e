"""Asks for a declared setting in a form."""

import math

from bot.chat.cards.forms import Field, Values
from bot.chat.cards.layout import Option
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.setting import Setting

_ON, _OFF = "on", "off"


def title_of(setting: Setting) -> Text:
    return setting.label or Text(setting.help)


def field_for(setting: Setting, record: object) -> Field:
    """A field that starts with the setting's value in that record."""
    value = getattr(record, setting.name)
    field = Field(setting.name, title_of(setting), hint=Text(setting.help))
    if setting.choices is not None:
        options = [Option(label, str(choice)) for choice, label in setting.choices.items()]
        return field._replace(kind="choice", default=str(value), options=options)
    if setting.kind is bool:
        options = [Option(Text("on"), _ON), Option(Text("off"), _OFF)]
        return field._replace(kind="choice", default={True: _ON, False: _OFF}.get(value), options=options)
    return field._replace(default=f"{value:g}" if isinstance(value, int | float) else None)


def value_of(setting: Setting, values: Values) -> object:
    """What was filled in, in the type that the setting's slash option would have."""
    if setting.choices is not None or setting.parse is not None or setting.kind is str:
        return values.text(setting.name)
    if setting.kind is bool:
        return values.text(setting.name) == _ON
    number = values.number(setting.name)
    if number is None or not math.isfinite(number):
        raise UserError("“{name}” must be a number.", name=title_of(setting))
    if setting.kind is int and not number.is_integer():
        raise UserError("“{name}” must be a whole number.", name=title_of(setting))
    return setting.kind(number)
