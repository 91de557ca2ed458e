"""Values that outlive a release: jobs, drafts, and the ids of buttons.

Each is a frozen dataclass with a stored name, so that mypy checks both the code that writes it and
the code that reads it. A stored name keeps its meaning for good, and a new field needs a default.
For a job that is 0, False or None, which the waiting jobs have in their unused columns.
`tests/test_stored_names.py` pins them all.
"""

from dataclasses import Field, dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, Self, dataclass_transform

from pydantic import ConfigDict, TypeAdapter


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Stored:
    """A direct subclass is a family, such as the jobs. Inside a family, each stored name is taken once."""

    __pydantic_config__ = ConfigDict(extra="forbid")
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    stored_name: ClassVar[str]
    kinds: ClassVar[dict[str, type[Any]]]
    """The family's classes by their stored names."""

    def __init_subclass__(cls, name: str | None = None) -> None:
        # Hundreds of classes share the three methods below, as a copy for each would take megabytes.
        dataclass(frozen=True, eq=False, repr=False)(cls)
        if Stored in cls.__bases__:
            cls.kinds = {}
        if name is not None:
            if cls.kinds.setdefault(name, cls) is not cls:
                raise TypeError(f"the stored name {name} is taken")
            cls.stored_name = name

    def __eq__(self, other: object) -> bool:
        return self._compared() == other._compared() if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._compared())

    def __repr__(self) -> str:
        shown = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"

    def _compared(self) -> tuple[object, ...]:
        return tuple(getattr(self, one.name) for one in fields(self) if one.compare)

    def to_values(self) -> dict[str, Any]:
        """The fields, as JSON can hold them."""
        values: dict[str, Any] = self._adapter().dump_python(self, mode="json")
        return values

    @classmethod
    def kind_named(cls, name: str) -> type[Self]:
        """Raises ValueError unless that is the stored name of this class or a subclass."""
        kind = cls.kinds.get(name)
        if kind is None or not issubclass(kind, cls):
            raise ValueError(f"{name} is no kind of {cls.__name__}")
        return kind

    @classmethod
    def from_values(cls, values: object) -> Self:
        """Raises ValueError if the values don't fit the fields."""
        made: Self = cls._adapter().validate_python(values)
        return made

    @classmethod
    @cache
    def _adapter(cls) -> TypeAdapter[Any]:
        return TypeAdapter(cls)
