"""A division's table."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean

from bot.locales import Text
from bot.model.result import Kind
from bot.model.season import Division, Format, Standing, TieBreak
from bot.seasons import knockout
from bot.seasons.tie_breaks import Scores

TIE_BREAKS = {
    TieBreak.DIRECT: Text("Direct encounter"),
    TieBreak.BUCHHOLZ: Text("Buchholz"),
    TieBreak.BUCHHOLZ_CUT: Text("Buchholz cut 1"),
    TieBreak.SONNEBORN: Text("Sonneborn-Berger"),
    TieBreak.WINS: Text("Number of wins"),
    TieBreak.DIFFERENCE: Text("Score difference"),
}
SHORT = {
    TieBreak.DIRECT: Text("DE"),
    TieBreak.BUCHHOLZ: Text("BH"),
    TieBreak.BUCHHOLZ_CUT: Text("BH-1"),
    TieBreak.SONNEBORN: Text("SB"),
    TieBreak.WINS: Text("Wins"),
    TieBreak.DIFFERENCE: Text("Diff"),
}

# Typed points such as 0.1 add up differently in a different order.
DECIMALS = 6


def default_tie_breaks(format: Format, goals: bool) -> tuple[TieBreak, ...]:
    if format is Format.KNOCKOUT:
        return ()
    if format is Format.SWISS:
        return TieBreak.BUCHHOLZ_CUT, TieBreak.BUCHHOLZ, TieBreak.DIFFERENCE if goals else TieBreak.SONNEBORN
    if goals:
        return TieBreak.DIFFERENCE, TieBreak.DIRECT, TieBreak.WINS
    return TieBreak.DIRECT, TieBreak.WINS, TieBreak.SONNEBORN


def withdrawn_last(rows: Sequence[Standing], withdrawn: Collection[int]) -> list[Standing]:
    """Those who withdrew take no place, so everybody who stayed ranks above them."""
    ranks: dict[tuple[bool, int], int] = {}
    return [
        replace(row, rank=ranks.setdefault((row.entrant in withdrawn, row.rank), place))
        for place, row in enumerate(sorted(rows, key=lambda row: row.entrant in withdrawn), 1)
    ]


def table(division: Division) -> list[Standing]:
    """Best first. Those who share a rank stand in the order of their seeds."""
    scores = Scores(division)
    first = knockout.progress(division) if division.rules.format is Format.KNOCKOUT else scores.points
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
        results = [side.score for side in sides]
        performances = [
            ratings[side.opponent] + 800 * (side.score - 0.5)
            for side in sides
            if side.kind is Kind.PLAYED and side.opponent is not None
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
            )
        )
    return standings
