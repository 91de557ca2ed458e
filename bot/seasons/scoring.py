"""What a tie is worth to each of its sides."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.model.result import BYE, Kind
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Tie

FULL_BYE = BYE._replace(scores=(1.0,))
HALF_BYE = BYE._replace(scores=(0.5,))

# Points are rounded before they are compared, because a sum of values like 0.1 depends on their order.
DECIMALS = 6


class Outcome(NamedTuple):
    """A settled tie as one of its sides sees it."""

    entrant: int
    opponent: int | None
    round: int
    kind: Kind
    score: float
    """1, ½ or 0. A shoot-out is a draw."""
    margin: float
    """The gap between the scores, positive for the winner even in a game where the low score wins."""
    scored: float = 0.0
    """The side's own score, which in a match between teams is its board points."""

    @property
    def forfeited(self) -> bool:
        return self.kind is Kind.FORFEIT and not self.score

    def points(self, rules: SeasonRules) -> float:
        win, draw, loss = rules.points
        if self.score:
            return win if self.score == 1 else draw
        return loss if self.kind is Kind.PLAYED else 0.0

    def board_points(self, rules: SeasonRules) -> float:
        """A team's bye counts as a win on every board, and a requested bye as a draw on every board."""
        return self.score * rules.boards if self.opponent is None else self.scored


def outcomes(ties: Iterable[Tie]) -> Iterator[Outcome]:
    """One outcome for each side of each tie. Open and annulled ties have none."""
    for tie in ties:
        result = tie.result
        if result is None or tie.annulled:
            continue
        if tie.second is None:
            yield Outcome(
                tie.first, None, tie.round, Kind.BYE, result.scores[0] if result.scores else 1.0, 0.0
            )
            continue
        gap = abs(result.scores[0] - result.scores[1]) if result.scores else 0.0
        for side, (entrant, opponent) in enumerate(((tie.first, tie.second), (tie.second, tie.first))):
            score = result.points(side, 1 - side) if 1 in result.places else 0.0
            scored = result.scores[side] if result.scores else 0.0
            yield Outcome(entrant, opponent, tie.round, result.kind, score, gap * (2 * score - 1), scored)


def performance(opponent: float, score: float) -> float:
    """The performance in one game against this rating. That in several games is their mean."""
    return opponent + 800 * (score - 0.5)
