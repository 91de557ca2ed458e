"""Forms: what they ask, and reading what was filled in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import discord

from bot.chat.cards.action import Entry
from bot.chat.cards.layout import Option, clip, select_option, within
from bot.locales import Text
from bot.model.errors import UserError, excerpt

OPENED_AT = "@"
"""In a form's id, the time at which it was opened follows this sign."""


class Field(NamedTuple):
    id: str
    label: Text
    kind: Literal["line", "text", "choice", "role", "channel", "members", "file"] = "line"
    default: str | int | None = None
    required: bool = True
    hint: Text | None = None
    options: Sequence[Option] = ()
    length: int = 100
    """The most characters, or the number of members."""
    fewest: int | None = None
    """How many members are enough, if fewer than `length` are."""


@dataclass(frozen=True, slots=True)
class Form:
    title: Text
    action: Entry
    fields: Sequence[Field]
    opened_at: int | None = None
    """In Unix milliseconds, for a form that has no message to tell its age."""

    @property
    def id(self) -> str:
        return self.action.id if self.opened_at is None else f"{self.action.id}{OPENED_AT}{self.opened_at}"


class Values(dict[str, list[str]]):
    """What was typed or chosen, by field. A menu's choices are under the empty name."""

    files: Mapping[str, discord.Attachment] = MappingProxyType({})
    """The uploaded files, by their ids."""

    def file(self, field: str) -> discord.Attachment | None:
        return self.files.get(self.text(field) or "")

    def text(self, field: str = "") -> str | None:
        return next((value.strip() for value in self.get(field, ()) if value.strip()), None)

    def id(self, field: str = "") -> int | None:
        text = self.text(field)
        return None if text is None else int(text)

    def number(self, field: str) -> float | None:
        text = self.text(field)
        try:
            return None if text is None else float(text.replace(",", "."))
        except ValueError:
            raise UserError(
                "“{text}” isn't a number. Type digits, or leave it empty.", text=excerpt(text or "")
            ) from None


def _control(field: Field) -> discord.ui.Item[Any]:
    common: dict[str, Any] = {"custom_id": field.id, "required": field.required}
    if field.kind in ("line", "text"):
        style = discord.TextStyle.paragraph if field.kind == "text" else discord.TextStyle.short
        default = None if field.default is None else clip(str(field.default), field.length)
        return discord.ui.TextInput(style=style, default=default, max_length=field.length, **common)
    common["min_values"] = (field.fewest or field.length) if field.kind == "members" else int(field.required)
    if field.kind == "file":
        return discord.ui.FileUpload(max_values=1, **common)
    if field.kind == "choice":
        options = [select_option(option, option.value == field.default) for option in field.options]
        return discord.ui.Select(options=options, **common)
    chosen = [discord.Object(field.default)] if field.default else []
    if field.kind == "members":
        return discord.ui.UserSelect(max_values=field.length, default_values=chosen, **common)
    if field.kind == "role":
        return discord.ui.RoleSelect(default_values=chosen, **common)
    kinds = [discord.ChannelType.text, discord.ChannelType.news]
    return discord.ui.ChannelSelect(default_values=chosen, channel_types=kinds, **common)


def modal(form: Form) -> discord.ui.Modal:
    built = discord.ui.Modal(title=within(form.title, 45), custom_id=form.id, timeout=None)
    for field in form.fields:
        hint = within(field.hint, 100) if field.hint else None
        built.add_item(
            discord.ui.Label(text=within(field.label, 45), description=hint, component=_control(field))
        )
    # The answer is routed by the form's id, also after a restart.
    built.stop()
    return built


def _controls(node: Any) -> Iterator[dict[str, Any]]:
    for child in [*node.get("components", ()), *filter(None, [node.get("component")])]:
        yield child
        yield from _controls(child)


def values_of(interaction: discord.Interaction[Any]) -> Values:
    data: Any = interaction.data or {}
    values = Values({"": data["values"]} if "values" in data else {})
    values.files = {
        id: discord.Attachment(data=details, state=interaction._state)
        for id, details in data.get("resolved", {}).get("attachments", {}).items()
    }
    for control in _controls(data):
        if "custom_id" in control:
            chosen = control.get("values") or [control.get("value") or ""]
            members = control.get("type") == discord.ComponentType.user_select.value
            values[control["custom_id"]] = [f"<@{user}>" for user in chosen] if members else chosen
    return values
