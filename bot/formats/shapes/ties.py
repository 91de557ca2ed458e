"""A play that all won with the same score: a draw, or all against the game."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property

from bot.formats.shapes.contests import Seat
from bot.formats.shapes.groupings import Group
from bot.formats.shapes.marks import is_word
from bot.formats.shapes.sample import Sample
from bot.formats.shapes.verdicts import Verdicts
from bot.formats.tables.grid import Row

_TITLE = re.compile(r"^(?:board ?)?(?:game|spiel|title|titel)(?: name| title| ref id| id)?$")


class Ties:
    def __init__(self, sample: Sample, verdicts: Verdicts, groups: Callable[[], Iterable[Group]]) -> None:
        self._verdicts, self._groups = verdicts, groups
        self._title = next((at for at in sample.having(is_word) if sample.says(at, _TITLE)), None)

    def as_draw(self, row: Row, seats: list[Seat]) -> list[Seat]:
        """The seats, as a draw if at least half of the plays of this title have one winner."""
        scored = seats[0].score is not None or self._verdicts.score is None
        level = scored and all((seat.points, seat.score) == (1, seats[0].score) for seat in seats)
        if level and seats[1:] and self._title is not None and row[self._title] in self._contested:
            return [seat._replace(points=0.5, team="") for seat in seats]
        return seats

    @cached_property
    def _contested(self) -> set[str]:
        flag, flags, balance = self._verdicts.flag, self._verdicts.flags, Counter[str]()
        if flag is not None and self._title is not None:
            for group in self._groups():
                winners = sum(flags.get(row[flag].casefold()) == 1 for _, row in group)
                if len(group) > 1:
                    balance[group[0][1][self._title]] += 1 if winners == 1 else -1
        return {title for title, lead in balance.items() if lead >= 0}
