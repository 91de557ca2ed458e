"""A refusal that a choice would settle."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.locales import Joined, Text
from bot.model.errors import UserError

MAX_CHOICES = 25
"""A message has room for this many buttons."""

Value = bool | int | float | str | None


class Choice(NamedTuple):
    label: str | Text
    value: Value
    """What the option is set to. None leaves the option out."""


class Unclear(UserError):
    """One of a command's options is missing or unclear, and any of the choices would do.

    In Discord each choice becomes a button that runs the command again. Elsewhere the error lists them.
    `option` is the name of the handler's parameter. Code that serves many options doesn't know that name,
    and gives what was `typed` instead. A plain string among the choices is both label and value.
    """

    def __init__(
        self,
        question: Text,
        choices: Iterable[Choice | str],
        *,
        option: str | None = None,
        typed: str | None = None,
    ) -> None:
        self.question, self.option, self.typed = question, option, typed
        self.choices = [Choice(one, one) if isinstance(one, str) else one for one in choices][:MAX_CHOICES]
        listed = Text("The choices are: {names}.", names=[choice.label for choice in self.choices])
        super().__init__(Joined(" ", question, listed if self.choices else None))
