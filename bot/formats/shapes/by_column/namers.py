"""Columns that name one of the players in the headers: the winner, the loser, or somebody like the dealer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.formats.shapes import marks
from bot.formats.shapes.sample import Sample, passes
from bot.formats.tables.grid import Row
from bot.formats.values import Role
from bot.model.player import name_key


class Namers(NamedTuple):
    columns: list[int]
    winner: int | None
    loser: int | None
    """The column of losers, if there is none of winners."""


def find_namers(sample: Sample, names: Mapping[int, str], texts: Sequence[int]) -> Namers:
    people = list(names.values())
    keys = set(map(name_key, people))

    def is_player(cell: str) -> bool:
        return name_key(in_full(cell, people)) in keys

    columns = [at for at in texts if passes(sample.columns[at], is_player, 0.5)]
    winners = [at for at in columns if sample.role(at) is Role.WINNER or sample.says(at, marks.WINNING)]
    losers = [at for at in columns if sample.role(at) is Role.LOSER or sample.says(at, marks.LOSING)]
    winners = winners or [at for at in columns if at not in losers and _has_top_score(sample, names, at)]
    return Namers(columns, next(iter(winners), None), losers[0] if losers and not winners else None)


def in_full(cell: str, people: Sequence[str]) -> str:
    """The only name that starts with this cell, such as an initial. Any other cell stays as it is."""
    start = cell.casefold()
    fitting = [name for name in people if name.casefold().startswith(start)]
    short = len(fitting) == 1 and (len(cell) == 1 or fitting[0][len(cell) :].startswith(" "))
    return fitting[0] if short else cell


def named_score(row: Row, names: Mapping[int, str], at: int) -> float | None:
    """The number of the player whom a column names."""
    key = name_key(in_full(row[at], list(names.values())))
    return next((marks.figure(row[own]) for own, name in names.items() if name_key(name) == key), None)


def _has_top_score(sample: Sample, names: Mapping[int, str], at: int) -> bool:
    """Whether the column names the highest score too often for chance. Of places, that would be the last."""
    tops = []
    for row in sample.rows[:60]:
        scores = [score for own in names if (score := marks.figure(row[own])) is not None]
        if (named := named_score(row, names, at)) is not None and len(set(scores)) > 1:
            tops.append(named == max(scores) and not marks.is_ranking(scores))
    return at not in sample.chosen and sum(tops) >= max(8, 0.9 * len(tops))
