"""The next round of any format, and the organiser's changes to it."""

from collections.abc import Sequence

from bot.model.errors import UserError
from bot.model.season import Division, Format, Tie
from bot.seasons import knockout, round_robin, swiss
from bot.seasons.scoring import HALF_BYE
from bot.seasons.swiss import NoLegalPairing

__all__ = ["NoLegalPairing", "next_round", "round_count", "swap"]


def round_count(division: Division) -> int:
    match division.rules.format:
        case Format.SWISS:
            return swiss.round_count(division)
        case Format.KNOCKOUT:
            return knockout.round_count(division)
    return round_robin.round_count(division)


def next_round(division: Division, round: int, relaxed: bool = False) -> list[Tie]:
    """Byes carry their result. `relaxed` matters only where a Swiss raises `NoLegalPairing`."""
    if not 1 <= round <= round_count(division):
        return []
    match division.rules.format:
        case Format.SWISS:
            return swiss.pair(division, round, relaxed)
        case Format.KNOCKOUT:
            return knockout.pair(division, round)
    return round_robin.pair(division, round)


def swap(division: Division, ties: Sequence[Tie], a: int, b: int) -> list[Tie]:
    """A previewed round with two entrants exchanged. Two who meet swap colours."""
    if a == b:
        raise UserError("That is the same entrant twice. Choose two different ones.")
    other = {a: b, b: a}

    def exchanged(tie: Tie) -> Tie:
        second = None if tie.second is None else other.get(tie.second, tie.second)
        return tie._replace(first=other.get(tie.first, tie.first), second=second)

    if meetings := [tie for tie in ties if {tie.first, tie.second} == {a, b}]:
        return [exchanged(tie) if tie in meetings else tie for tie in ties]
    format = division.rules.format
    if format not in (Format.SWISS, Format.KNOCKOUT):
        raise UserError("A round robin's schedule is fixed. You can only swap the colours of two who meet.")
    if not {a, b} <= {side for tie in ties for side in (tie.first, tie.second)}:
        raise UserError("One of the two isn't in this round. Choose two from the pairings.")
    if format is Format.KNOCKOUT and ties[0].round > 1:
        raise UserError("The bracket is fixed after round 1. You can only swap the colours of two who meet.")
    if format is Format.SWISS:
        for tie in ties:
            if tie.first in other or tie.second in other:
                _check_swiss(division, tie, exchanged(tie))
    return [exchanged(tie) for tie in ties]


def _check_swiss(division: Division, old: Tie, new: Tie) -> None:
    if old.result == HALF_BYE:
        raise UserError("One of the two asked for a bye in this round. Choose someone else.")
    byes = swiss.full_byes(division, new.round)
    if new.second is None and byes[new.first] > byes[old.first]:
        raise UserError(
            "That would give someone a second bye while another can take it. Choose someone else."
        )
    if new.second is not None and frozenset((new.first, new.second)) in swiss.met(division, new.round):
        raise UserError(
            "The two on board {board} would meet a second time. Choose someone else.", board=new.board
        )
