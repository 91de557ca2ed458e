"""A job: work that the bot owes, and when it falls due. `bot/model/stored/jobs.py` has the kinds of work."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, get_args, get_type_hints

from bot.model.stored.base import Stored

T = TypeVar("T")

# Each field of a kind of work says which column holds it. Work with the same subject and detail
# replaces the job that waits; its body tells nothing apart.
Subject = Annotated[T, "subject"]
Detail = Annotated[T, "detail"]
Body = Annotated[T, "body"]


class Work(Stored):
    slow: ClassVar[bool] = False
    """It waits for other sites, so it has a lane of its own."""
    erasing: ClassVar[bool] = False
    """It keeps a promise of privacy, so it runs even after the bot was removed from the server."""
    harmless_early: ClassVar[bool] = False
    """It looks at the present state, so it may be brought forward after the clock was wrong."""

    def to_columns(self) -> tuple[int, int, Any]:
        """The subject, the detail and the body."""
        values = self.to_values()
        found = {column: values[field] for column, field in self._columns().items()}
        return int(found.get("subject", 0)), int(found.get("detail", 0)), found.get("body")

    @classmethod
    def from_columns(cls, name: str, subject: int, detail: int = 0, body: object = None) -> Self:
        """Raises ValueError if the row is damaged or from another version."""
        kind, row = cls.kind_named(name), {"subject": subject, "detail": detail, "body": body}
        return kind.from_values({field: row[column] for column, field in kind._columns().items()})

    @classmethod
    @cache
    def _columns(cls) -> dict[str, str]:
        """The field that each column holds."""
        hints = get_type_hints(cls, include_extras=True)
        return {get_args(hint)[-1]: field for field, hint in hints.items() if hasattr(hint, "__metadata__")}


JobKind = type[Work]


class Unreadable(Work):
    """Stands for a row that this version can't read. It has no stored name, as it is never written."""

    cause: str


W = TypeVar("W", bound=Work, covariant=True)


@dataclass(frozen=True, slots=True)
class Job(Generic[W]):
    id: int
    club: int
    work: W
    due: int
    attempts: int
    part: int = 0
    """Tells the posts of one job apart, so that Discord takes none for the repeat of another."""

    @property
    def lane(self) -> int:
        """Jobs of one lane run one after another."""
        return -self.club if self.work.slow else self.club
