"""The next round in a division's format, and the organiser's changes to it."""

from collections.abc import Sequence

from bot.model.errors import UserError
from bot.model.seasons.season import Division, Tie
from bot.seasons.formats.registry import format_of


def round_count(division: Division) -> int:
    return format_of(division.rules).round_count(division)


def next_round(division: Division, round: int, relaxed: bool = False) -> list[Tie]:
    """The round's ties, or none if the division has no such round. It may raise `NoLegalPairing`."""
    if not 1 <= round <= round_count(division):
        return []
    return format_of(division.rules).pair(division, round, relaxed)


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
    swapped = [exchanged(tie) for tie in ties]
    format_of(division.rules).check_swap(division, ties, swapped, {a, b})
    return swapped
