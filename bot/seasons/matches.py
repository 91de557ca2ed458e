"""A match between two teams, as the sum of its boards."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.model.result import DOUBLE_FORFEIT, Kind, Result, from_scores
from bot.model.seasons.season import Division, Tie
from bot.seasons.scoring import outcomes


def board_points(match: Tie) -> tuple[float, float]:
    """Each team's points from the boards that are settled: 1 for a win, also by forfeit, and ½ for a draw."""
    scored = list(outcomes(match.boards))
    first, second = (
        sum(one.score for one in scored if one.entrant == team) for team in (match.first, match.second)
    )
    return first, second


def with_boards(match: Tie, boards: Sequence[Tie]) -> Tie:
    """The match with the result that its boards give, once all are settled."""
    match = match._replace(boards=tuple(boards))
    standing = [board.result for board in boards if not board.annulled]
    if not standing or None in standing:
        return match._replace(annulled=not standing)
    return match._replace(
        result=_result(board_points(match), any(one and one.kind is Kind.PLAYED for one in standing))
    )


def _result(points: tuple[float, float], played: bool) -> Result:
    if not any(points):
        return DOUBLE_FORFEIT._replace(scores=(0.0, 0.0))
    # A team that won a board by forfeit has turned up, so it hasn't forfeited the match.
    return from_scores(points)._replace(kind=Kind.PLAYED if played or all(points) else Kind.FORFEIT)


def totals(division: Division) -> dict[int, float]:
    """Each team's board points from its finished matches and its byes."""
    found = {entrant.id: 0.0 for entrant in division.entrants}
    for side in outcomes(division.ties):
        found[side.entrant] += side.board_points(division.rules)
    return found


def seated(board: Tie, team: int) -> int | None:
    """Who plays a board for a team."""
    return board.players[team != board.first] if board.players else None


def score_on(board: Tie, team: int) -> float | None:
    """None while the board is open, and if it was annulled."""
    return next((side.score for side in outcomes([board]) if side.entrant == team), None)


def expected_score(boards: Iterable[float], lead: float = 0.0) -> float:
    """A team's expected score in a match, from its chance on each open board and its lead on the others."""
    margins = {lead: 1.0}
    for chance in boards:
        before, margins = margins, {}
        for margin, share in before.items():
            margins[margin + 1] = margins.get(margin + 1, 0.0) + share * chance
            margins[margin - 1] = margins.get(margin - 1, 0.0) + share * (1 - chance)
    return sum(share if margin else share / 2 for margin, share in margins.items() if margin >= 0)


class Rule(Enum):
    """What can decide a drawn match that needs a winner. The first two are FIDE C.07 12.1 and 12.2."""

    BOARD_COUNT = auto()
    TOP_BOARD = auto()
    SEED = auto()


class Decision(NamedTuple):
    winner: int
    rule: Rule
    figures: tuple[float, ...] = ()
    """The winner's and the loser's board count, or the number of the board that decided."""


def decide_draw(division: Division, match: Tie) -> Decision | None:
    """Who goes on from a drawn match, and why. None unless the match is drawn."""
    if match.annulled or match.second is None or match.result is None or match.result.places != (1, 1):
        return None
    teams = [one.id for one in division.entrants if one.id in (match.first, match.second)]
    if not division.rules.seed_wins_draws:
        scores = {team: [score_on(board, team) or 0.0 for board in match.boards] for team in teams}
        count = {team: sum(n * score for n, score in enumerate(scores[team], 1)) for team in teams}
        if len(set(count.values())) > 1:
            return Decision(
                min(teams, key=count.__getitem__), Rule.BOARD_COUNT, tuple(sorted(count.values()))
            )
        for number, (one, other) in enumerate(zip(*scores.values(), strict=True), 1):
            if one != other:
                return Decision(teams[one < other], Rule.TOP_BOARD, (number,))
    return Decision(teams[0], Rule.SEED)
