"""A play that all won or all lost: a draw, or all against the game."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property

from bot.formats.shapes.by_row.groupings import Group
from bot.formats.shapes.contests import Seat
from bot.formats.shapes.marks import is_word
from bot.formats.shapes.sample import Sample
from bot.formats.shapes.verdicts import Verdicts
from bot.formats.tables.grid import Row
from bot.model.errors import UserError

_LEVEL = re.compile(r"(?<![\w:./-])([1-9]\d?) ?[-–] ?\1(?![\w:./-]\w|\w)")
_TITLE = re.compile(r"^(?:board ?)?(?:game|spiel|title|titel)(?: name| title| ref id| id)?$")


class Ties:
    def __init__(
        self, sample: Sample, verdicts: Verdicts, groups: Callable[[], Iterable[Group]], two_sided: bool
    ) -> None:
        """With `two_sided`, the table's games are between two players or between teams."""
        self._verdicts, self._groups, self._two_sided = verdicts, groups, two_sided
        self._title = next((at for at in sample.having(is_word) if sample.says(at, _TITLE)), None)

    def as_draw(self, row: Row, seats: list[Seat]) -> list[Seat]:
        """The seats, as a draw if nobody won a game of two sides, or all won a title that mostly has one winner."""
        if self._two_sided and self._title is None and {seat.points for seat in seats} == {0}:
            return _without_winner(row, seats)
        scored = seats[0].score is not None or self._verdicts.score is None
        level = scored and all((seat.points, seat.score) == (1, seats[0].score) for seat in seats)
        if level and seats[1:] and self._title_of(row) in self._contested:
            return [seat._replace(points=0.5, team="") for seat in seats]
        return seats

    @cached_property
    def _contested(self) -> set[str]:
        flag, flags, balance = self._verdicts.flag, self._verdicts.flags, Counter[str]()
        if flag is not None:
            for group in self._groups():
                winners = sum(flags.get(row[flag].casefold()) == 1 for _, row in group)
                if len(group) > 1:
                    # Without titles, only a rare play that all won is taken for a draw.
                    against = 30 if self._title is None and winners == len(group) else 1
                    balance[self._title_of(group[0][1])] += 1 if winners == 1 else -against
        return {title for title, lead in balance.items() if lead >= 0}

    def _title_of(self, row: Row) -> str:
        return "" if self._title is None else row[self._title]


def _without_winner(row: Row, seats: list[Seat]) -> list[Seat]:
    """Only level scores, or a cell such as 3-3, show that the game was drawn, and not broken off."""
    if len({seat.team or seat.name for seat in seats}) < 2:
        return seats
    if any(map(_LEVEL.search, row)) or {seat.score for seat in seats} == {seats[0].score or 1}:
        return [seat._replace(points=0.5) for seat in seats]
    raise UserError(
        "Nobody won this game. If it was a draw, write “draw” for each player, and name any teams."
    )
