"""Players and their names."""

import unicodedata
from dataclasses import dataclass, field
from enum import StrEnum

from bot.model.errors import UserError, excerpt

MAX_NAME = 64
MAX_GROUP_NAME = 32
AGE_BANDS = (18, 20, 25)
"""No rating system tells ages apart more finely than by these upper ends."""


class Notify(StrEnum):
    PING = "ping"
    DM = "dm"
    OFF = "off"


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    user: int | None = None
    follows_discord: bool = False
    """The name is the member's Discord name and changes with it."""
    suspended: bool = False
    retired: bool = False
    birth_year: int | None = None
    merged_into: int | None = None
    notify: Notify = Notify.PING
    forgotten: bool = False
    age_bands: tuple[tuple[int, int], ...] = ()
    """Year and age group, kept in place of a forgotten player's birth year."""
    time_zone: str | None = None
    """The zone in which they type times. None until they were asked."""
    short_name: bool = False
    """The club's website shows their name shortened."""


@dataclass(frozen=True, slots=True)
class Person:
    """A Discord user, who may not be a player yet."""

    user: int
    name: str
    bot: bool = False
    other_names: tuple[str, ...] = field(default=(), compare=False)
    """Their user name, and then their name outside this server."""

    @property
    def account(self) -> str:
        """Their user name, which unlike a nickname nobody else has."""
        return next(iter(self.other_names), self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.other_names


def stand_in(placeholder: int) -> int:
    """What takes the place of a forgotten member's Discord id in the log and in reports."""
    return -placeholder


# Controls, and the marks that turn the text after a name around.
_INVISIBLE = dict.fromkeys(
    [
        *range(32),
        *range(127, 160),
        0x200B,
        0x200E,
        0x200F,
        *range(0x202A, 0x202F),
        *range(0x2066, 0x206A),
        0xFEFF,
    ]
)


def tidy(text: str) -> str:
    """The text on one line, with single spaces and no control characters."""
    return unicodedata.normalize("NFC", " ".join(text.split()).translate(_INVISIBLE).strip())


def checked_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise UserError("The name is empty. Type at least one character.")
    if len(name) > MAX_NAME:
        raise UserError(
            "The name “{name}” is too long. Use at most {limit} characters.",
            name=excerpt(name),
            limit=MAX_NAME,
        )
    return name


def checked_group_name(text: str) -> str:
    name = checked_name(text)
    if len(name) > MAX_GROUP_NAME or ";" in name or "," in name:
        raise UserError(
            "“{name}” can't name a group. Use at most {limit} characters, and no comma or semicolon.",
            name=excerpt(name),
            limit=MAX_GROUP_NAME,
        )
    return name


def shortened(name: str) -> str:
    """The first name and the surname's initial: “Anna S.”. A name of one word leaves only its initial."""
    surname, comma, given = name.partition(",")
    words = [*given.split()[:1], *surname.split()[-1:]] if comma else name.split()
    words = [word for word in words if any(map(str.isalnum, word))]
    if not words:
        return "…"
    initial = next(filter(str.isalnum, words[-1])) + "."
    if len(words) == 1:
        return initial
    # In “Schmidt A.”, the first word is the one to hide.
    if sum(map(str.isalpha, words[-1])) < 2 or words[-1].endswith("."):
        return f"{next(filter(str.isalnum, words[0]))}. {initial}"
    return f"{words[0]} {initial}"


def name_key(name: str) -> str:
    """What two spellings of one name share: letter case and spacing don't tell people apart."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold().replace(", ", ",").replace("’", "'")
