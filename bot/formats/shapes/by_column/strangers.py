"""Columns of numbers that stand beside the players' and are about the whole game, whatever their header."""

from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from math import prod
from statistics import fmean, median

from bot.formats.shapes.by_column.namers import named_score
from bot.formats.shapes.marks import figure, is_figure, is_ranking, shared_place
from bot.formats.shapes.sample import Sample, is_total
from bot.formats.tables.cells import is_blank

_ROWS = 60
_Scores = Sequence[tuple[float, list[float]]]
"""For each game, a column's number and those of the other columns."""


def without_strangers(sample: Sample, names: dict[int, str], winner: int | None) -> dict[int, str]:
    """The players, without the columns at either end that the others' numbers show to be something else."""
    for end in (max, min):
        while len(names) > 2 and (at := end(names)) not in sample.chosen:
            rest = {other: name for other, name in names.items() if other != at}
            odd = _is_derived(_scores(sample, at, rest)) or _is_of_another_kind(sample, at, rest)
            if not (odd or _outdoes_winners(sample, at, rest, winner)):
                break
            names = rest
    return names


def never_wins(sample: Sample, names: Mapping[int, str], winner: int) -> bool:
    """Whether a column at either end is in every game, though others miss some, and is far too unlucky."""
    if all(all(sample.columns[at]) for at in names):
        return False
    rows = [row for row in sample.rows if row[winner]]
    chance = prod(1 - 1 / max(2, sum(bool(row[at]) for at in names)) for row in rows)
    return chance < 0.01 and any(
        at not in sample.chosen
        and all(row[at] and named_score(row, {at: names[at]}, winner) is None for row in rows)
        for at in (min(names), max(names))
    )


def _scores(sample: Sample, at: int, rest: Mapping[int, str]) -> _Scores:
    return [
        (own, [score for other in rest if (score := figure(row[other])) is not None])
        for row in sample.rows[:_ROWS]
        if (own := figure(row[at])) is not None and not is_total(row)
    ]


def _is_derived(games: _Scores) -> bool:
    """Whether the column counts the players or the games, or is worked out from the others' scores.

    It is none of theirs either if they add up to 0 without it, or if it alone has decimals.
    """
    worked = [
        sum(len(others) > 1 and abs(own - measure(others)) < 0.06 for own, others in games)
        for measure in (
            sum,
            max,
            min,
            fmean,
            lambda scores: max(scores) - min(scores),
            lambda scores: scores[0] - scores[1],
        )
    ]
    # In small numbers, a partner's result is always the highest or the lowest of the others'.
    derived = max(worked) * (len({own for own, _ in games}) > 4)
    numbered = sum(after[0] == before[0] + 1 for before, after in pairwise(games)) + 1
    decimal = sum(own % 0.5 > 0 and not any(score % 1 for score in others) for own, others in games)
    counts = sum(own == len(others) for own, others in games)
    balanced = sum(any(others) and abs(sum(others)) < 0.01 for _, others in games)
    balanced *= not 0 < 2 * sum(own != 0 for own, _ in games) <= len(games)
    varied = len({own for own, _ in games}) > 1 and any(max(others, default=0) > own for own, others in games)
    return max(counts * varied, balanced, derived, numbered, decimal) >= max(6, 0.9 * len(games))


def _is_of_another_kind(sample: Sample, at: int, rest: Mapping[int, str]) -> bool:
    """Whether a full column's cells are written differently from the others', or are what theirs never are."""
    rows = [row for row in sample.rows[:_ROWS] if not is_total(row)]
    own = [row[at].casefold() for row in rows if not is_blank(row[at])]
    games = [[row[other].casefold() for other in rest if not is_blank(row[other])] for row in rows]
    theirs = set(chain.from_iterable(games))
    if len(own) < max(8, 0.9 * len(rows)) or sum(len(game) > 1 for game in games) < 0.9 * len(rows):
        return False
    if not set(map(is_figure, own)) & set(map(is_figure, theirs)):
        # The only one who ever wins may have a word of their own.
        return len(set(own)) > 1 and len(theirs) > 1
    # Each of the others' marks has occurred by now, if there are only a few, and somebody has each place.
    complete = sum(is_ranking(list(map(shared_place, game))) and len(set(game)) > 1 for game in games)
    closed = len(rest) > 2 and (complete >= 0.95 * len(rows) or theirs == {"0", "1"})
    if closed and len(set(own)) > 1 and sum(cell not in theirs for cell in own) >= 0.15 * len(own):
        # The last of all is the only one with that place.
        return not all(
            is_ranking(list(map(shared_place, filter(None, (row[n] for n in (at, *rest)))))) for row in rows
        )
    # Where others come and go, a column that is always of another size is no regular's.
    sizes = [(abs(score), median(map(abs, others))) for score, others in _scores(sample, at, rest) if others]
    apart = all(a > 5 * b > 0 for a, b in sizes) or all(5 * a < b for a, b in sizes)
    return apart and len(sizes) > 7 and len({len(game) for game in games}) > 1


def _outdoes_winners(sample: Sample, at: int, rest: Mapping[int, str], winner: int | None) -> bool:
    """Whether the winner has the best of the other scores, and this column often has a better one."""
    if winner is None:
        return False
    rows = [row for row in sample.rows[:_ROWS] if figure(row[at]) is not None and row[winner]]
    for best in (max, min):
        fitting = outdone = 0
        for row in rows:
            won = named_score(row, rest, winner)
            scores = [score for other in rest if (score := figure(row[other])) is not None]
            if won is not None and won == best(scores):
                fitting += 1
                outdone += best(won, figure(row[at]) or 0) != won
        if fitting >= max(5, 0.9 * len(rows)) and outdone >= max(3, 0.15 * len(rows)):
            return True
    return False
