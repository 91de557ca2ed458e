"""What the parser is told, and what it answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.result import Result, Scoring

Side = tuple[str, ...]
ME = "me"
"""The name that stands for the author of a line, whether stated or implied."""
MAX_NOTE = 100


@dataclass(frozen=True, slots=True)
class Dialect:
    """What a league says about its scores."""

    scoring: Scoring = Scoring.PLAIN
    high_wins: bool | None = None

    @property
    def counts(self) -> bool:
        """Whether 1-0 is a count of goals or sets here, and not chess notation."""
        return self.scoring in (Scoring.GOALS, Scoring.SETS)


PLAIN = Dialect()


class Line(NamedTuple):
    sides: tuple[Side, ...]
    """The names as typed, in the order named."""
    result: Result
    ordered: bool
    """True if the line is written as a pairing, so that the first side may have had White or played at home."""
    note: str | None = None
    """The remarks as typed, such as “Bo3”."""
    when: str | None = None
    """The words that give the day, for `parse_day`."""


class Told(NamedTuple):
    """What is said of a game whose sides are already known."""

    result: Result
    note: str | None = None
    when: str | None = None


class NoResult(UserError):
    """The text reports no game: it is a negation, a question, a plan or small talk."""


class NotPlayed(UserError):
    """The game has no result yet."""


def not_played() -> NotPlayed:
    return NotPlayed("There is no result. Add it once the game has been played.")


class Mangled(UserError):
    """A date or a time stands where the score should be."""


class Ambiguous(UserError):
    """The text has several readings, and only its author knows which is meant."""

    def __init__(
        self,
        why: Text,
        readings: Iterable[Result],
        sides: tuple[Side, ...] = (),
        ordered: bool = False,
        note: str | None = None,
        when: str | None = None,
    ) -> None:
        super().__init__(why)
        self.readings = tuple(dict.fromkeys(readings))
        self.sides = sides
        self.ordered = ordered
        self.note = note
        self.when = when

    def line(self, result: Result) -> Line:
        """The line, once one of the readings is chosen."""
        return Line(self.sides, result, self.ordered, self.note, self.when)


def unreadable(text: str) -> UserError:
    return UserError(
        "I can't read the result “{text}”. Write it like “won”, “lost”, “draw” or “3-1”.", text=excerpt(text)
    )


def disagreement(text: str, *readings: Result) -> Ambiguous:
    why = Text("The parts of “{text}” disagree. Say which result is right.", text=excerpt(text))
    return Ambiguous(why, readings)


def no_result() -> NoResult:
    return NoResult("I can't read a result in that. Write it like “beat Ben 3-1” or “lost to Ben”.")


def whose_score(text: str, result: Result) -> Ambiguous:
    why = Text("I can't be sure who won in “{text}”. Say which result is right.", text=excerpt(text))
    return Ambiguous(why, [result, result.flipped()])
