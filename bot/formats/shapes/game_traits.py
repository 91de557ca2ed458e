"""What a column does within the rows of one game, and in what share of the games."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeVarTuple

from bot.formats.shapes import marks
from bot.formats.shapes.marks import figure, place
from bot.formats.tables.grid import Row
from bot.formats.tables.rows.flags import TICKS

Rest = TypeVarTuple("Rest")
Games = Sequence[Sequence[Row]]
NO_CHANCE = 10
"""Among fewer groups of rows than this, each may have one winner by chance, and be a round of separate games."""


def share(games: Games, test: Callable[[Sequence[Row], *Rest], object], *rest: *Rest) -> float:
    """The share of the games that pass the test."""
    return sum(bool(test(rows, *rest)) for rows in games) / len(games) if games else 0


def varies(rows: Sequence[Row], at: int) -> bool:
    return any(row[at] != rows[0][at] for row in rows)


def kinds_in(rows: Sequence[Row], *columns: int) -> int:
    return len({tuple(row[at] for at in columns) for row in rows})


def has_teams(rows: Sequence[Row], at: int) -> bool:
    return all(row[at] for row in rows) and 1 < kinds_in(rows, at) < len(rows)


def is_even(rows: Sequence[Row], at: int) -> bool:
    sizes = Counter(row[at] for row in rows).values()
    return min(sizes) > 1 and max(sizes) - min(sizes) < 2


def names_team(rows: Sequence[Row], winner: int, team: int) -> bool:
    return varies(rows, team) and any(row[team] == row[winner] for row in rows)


def is_team(rows: Sequence[Row], at: int, outcome: int, named: bool) -> bool:
    """Whether players with the same cell share their outcome. Without a header, nobody may be alone."""
    sizes = Counter(row[at] for row in rows).values()
    return kinds_in(rows, at, outcome) == len(sizes) and (named or min(sizes) > 1)


def places_in(rows: Sequence[Row], at: int) -> list[float | None]:
    return [marks.shared_place(row[at]) for row in rows]


def are_placed(rows: Sequence[Row], at: int) -> bool:
    return marks.is_ranking(places_in(rows, at))


def trends_in(rows: Sequence[Row], at: int, score: int) -> set[bool]:
    """For any two players, whether the one with the better place has the lower score."""
    known = [
        (rank, own) for row in rows if (rank := place(row[at])) and (own := figure(row[score])) is not None
    ]
    return {
        (a[0] > b[0]) == (a[1] > b[1]) for a, b in combinations(known, 2) if a[0] != b[0] and a[1] != b[1]
    }


def in_step(rows: Sequence[Row], at: int, score: int, named: bool = False) -> bool:
    """Whether better places have higher scores. Unless they are `named`, the reverse may be points for places."""
    signs = trends_in(rows, at, score)
    return signs == {False} or (named and signs == {True} and kinds_in(rows, score) > 3)


def tops(rows: Sequence[Row], at: int, score: int) -> bool:
    """Whether those who are ticked have the highest score."""
    ticked = {figure(row[score]) for row in rows if TICKS.get(row[at].casefold()) == 1}
    return ticked == {max(figure(row[score]) or 0 for row in rows)}
