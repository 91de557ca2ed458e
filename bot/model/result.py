"""How a game ended."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    PLAYED = "played"
    FORFEIT = "forfeit"
    BYE = "bye"


class Scoring(StrEnum):
    """What a league's scores count, which settles how some spellings are read."""

    PLAIN = "plain"
    CHESS = "chess"
    GOALS = "goals"
    SETS = "sets"


class Result(NamedTuple):
    """Every tuple has one entry per side, in the order of the game's sides.

    Place 1 is best and equal places tie, so a draw is (1, 1). A double forfeit is (2, 2). A bye has
    one side. A game that went to a shoot-out is a draw, and `shootout` holds the places after it.
    """

    places: tuple[int, ...]
    scores: tuple[float, ...] | None = None
    kind: Kind = Kind.PLAYED
    shootout: tuple[int, ...] | None = None

    def reordered(self, order: Sequence[int]) -> "Result":
        """The same result for the sides taken in another order."""
        return Result(
            tuple(self.places[i] for i in order),
            self.scores and tuple(self.scores[i] for i in order),
            self.kind,
            self.shootout and tuple(self.shootout[i] for i in order),
        )

    def flipped(self) -> "Result":
        return self.reordered(range(len(self.places))[::-1])

    def points(self, side: int, other: int) -> float:
        """The points that `side` scored against `other`: 1, ½ or 0."""
        mine, theirs = self.places[side], self.places[other]
        return 1.0 if mine < theirs else 0.5 if mine == theirs else 0.0

    def outcome(self, side: int) -> float:
        """1 for first place alone, ½ for a shared first place, else 0."""
        best = min(self.places)
        if self.places[side] != best:
            return 0.0
        return 1.0 if self.places.count(best) == 1 else 0.5


WIN = Result((1, 2))
DRAW = Result((1, 1))
LOSS = Result((2, 1))
FORFEIT_WIN = Result((1, 2), kind=Kind.FORFEIT)
FORFEIT_LOSS = Result((2, 1), kind=Kind.FORFEIT)
DOUBLE_FORFEIT = Result((2, 2), kind=Kind.FORFEIT)
BYE = Result((1,), kind=Kind.BYE)


def from_scores(scores: Sequence[float], high_wins: bool = True) -> Result:
    sign = 1 if high_wins else -1
    places = tuple(1 + sum(sign * other > sign * score for other in scores) for score in scores)
    return Result(places, tuple(float(score) for score in scores))
