"""A division's table."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean

from bot.model.result import Kind
from bot.model.seasons.season import Division, Standing
from bot.seasons.formats.registry import format_of
from bot.seasons.scoring import DECIMALS, performance
from bot.seasons.tie_breaks import Scores


def withdrawn_last(rows: Sequence[Standing], withdrawn: Collection[int]) -> list[Standing]:
    """Rank the rows again, so that everybody who stayed is above those who withdrew."""
    ranks: dict[tuple[bool, int], int] = {}
    return [
        replace(row, rank=ranks.setdefault((row.entrant in withdrawn, row.rank), place))
        for place, row in enumerate(sorted(rows, key=lambda row: row.entrant in withdrawn), 1)
    ]


def table(division: Division) -> list[Standing]:
    """The standings, best first. Those who share a rank stand in the order of their seeds."""
    format = format_of(division.rules)
    scores = Scores(division, format.adjusts_unplayed_rounds)
    first = format.ranking_scores(division, scores.points)
    keys: dict[int, tuple[float, ...]] = {e.id: (round(first[e.id], DECIMALS),) for e in division.entrants}
    for tie_break in division.rules.tie_breaks:
        levels = defaultdict(list)
        for entrant, key in keys.items():
            levels[key].append(entrant)
        for level in levels.values():
            for entrant, value in scores.values(tie_break, level).items():
                keys[entrant] += (round(float(value), DECIMALS),)
    ratings = {entrant.id: entrant.rating for entrant in division.entrants}
    ranks: dict[tuple[float, ...], int] = {}
    standings = []
    for place, entrant in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
        sides = scores.sides[entrant]
        results = [side.score for side in sides if side.kind is not Kind.BYE]
        byes = [side.score for side in sides if side.kind is Kind.BYE]
        performances = [
            performance(ratings[side.opponent], side.score)
            for side in sides
            if side.kind is Kind.PLAYED and side.opponent is not None and division.rules.boards == 1
        ]
        standings.append(
            Standing(
                entrant,
                rank=ranks.setdefault(keys[entrant], place),
                points=round(scores.points[entrant], DECIMALS),
                wins=results.count(1),
                draws=results.count(0.5),
                losses=results.count(0),
                tie_breaks=keys[entrant][1:],
                performance=fmean(performances) if performances else None,
                byes=byes.count(1),
                half_byes=byes.count(0.5),
            )
        )
    return standings
