"""The club's website, as far as organisers decide about it."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Website:
    name: str
    """What the pages call the club."""
    secret: str | None = field(default=None, repr=False)
    """The part of the address that nobody can guess. It is None while the site is switched off."""
