"""What a button, menu or form stands for, and how that is spelled in its id.

An id is `elo:NAME:NUMBER:…`, so a press needs no memory of the process that posted it.
"""

from dataclasses import fields
from typing import Self

from bot.model.stored.base import Stored

PREFIX = "elo"


class Action(Stored):
    """Its fields are whole numbers, booleans or None. The last may be a tuple of such."""

    @property
    def id(self) -> str:
        values = self.to_values().values()
        flat = [part for value in values for part in (value if isinstance(value, list) else [value])]
        return ":".join(
            [PREFIX, self.stored_name, *("" if part is None else str(int(part)) for part in flat)]
        )

    @classmethod
    def from_id(cls, id: str) -> Self:
        """Raises ValueError if this version has no such action."""
        _, name, *parts = id.split(":")
        kind = cls.kind_named(name)
        numbers: list[object] = [int(part) if part else None for part in parts]
        names = [field.name for field in fields(kind)]
        if len(numbers) > len(names):
            if not names:
                raise ValueError(f"{name} takes no numbers")
            numbers[len(names) - 1 :] = [numbers[len(names) - 1 :]]
        return kind.from_values(dict(zip(names, numbers, strict=False)))


class Press(Action):
    """A button."""


class Entry(Action):
    """A menu or a form. Its handler also gets what was chosen or typed."""
