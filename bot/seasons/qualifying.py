"""Who goes on to the playoffs, and where they stand in the bracket."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import groupby

from bot.model.seasons.season import Division, Standing
from bot.seasons.brackets.plan import seed_order
from bot.seasons.brackets.shapes import depth_for
from bot.seasons.scoring import DECIMALS
from bot.seasons.table import table


def _points_a_game(row: Standing) -> float:
    games = row.wins + row.draws + row.losses + row.byes + row.half_byes
    return round(row.points / games, DECIMALS) if games else 0.0


def ranked(groups: Sequence[Division], count: int, drawn: Collection[int] = ()) -> list[int]:
    """The `count` who qualify, best first: all winners of groups, then all runners-up, and so on.

    Between groups, points per game decide, and then the rating at the start. Whoever has withdrawn takes no
    place, unless they had been `drawn` before.
    """
    keys = []
    for group in groups:
        staying = {one.id: one for one in group.entrants if not one.withdrawn or one.id in drawn}
        rows = (row for row in table(group) if row.entrant in staying)
        keys += [
            (place, -_points_a_game(row), -staying[row.entrant].rating, row.entrant)
            for place, row in enumerate(rows)
        ]
    return [key[-1] for key in sorted(keys)[:count]]


def kept_apart(best: Sequence[int], group_of: Mapping[int, int]) -> list[int]:
    """The seeds for those who are ranked so, with group mates meeting as late as they can.

    Only those with the same place in their groups change seeds, and nobody gains or loses a bye by that.
    """
    size = 1 << depth_for(len(best))
    position = {seed: place for place, seed in enumerate(seed_order(size))}

    def standing(seed: int) -> tuple[int, bool]:
        return sum(group_of[one] == group_of[best[seed]] for one in best[:seed]), seed < size - len(best)

    def cost(entrant: int, seed: int, among: int) -> int:
        """One earlier meeting outweighs all later ones, and any meeting outweighs a move from the earned seed."""
        mates = (
            n for n, one in enumerate(seeds[:among]) if one != entrant and group_of[one] == group_of[entrant]
        )
        meetings = sum(4096 ** (10 - (position[seed] ^ position[mate]).bit_length()) for mate in mates)
        return meetings + int(abs(seed - best.index(entrant)) * (2 * size - best.index(entrant)))

    def improve(tier: list[int], among: int) -> bool:
        """Give these seeds their best order with regard to the first `among`. Returns whether it is a new one."""
        theirs = [seeds[seed] for seed in tier]
        costs = [[cost(one, seed, among) for one in theirs] for seed in tier]
        least, order = _cheapest(costs)
        if least == sum(row[n] for n, row in enumerate(costs)):
            return False
        seeds[tier[0] : tier[-1] + 1] = [theirs[n] for n in order]
        return True

    seeds = list(best)
    tiers = [list(tier) for _, tier in groupby(range(len(best)), standing)]
    for tier in tiers:
        improve(tier, among=tier[0])
    while any(improve(tier, among=size) for tier in reversed(tiers)):
        pass
    return seeds


def _cheapest(costs: Sequence[Sequence[int]]) -> tuple[int, tuple[int, ...]]:
    """The least sum that takes one column from each row and none twice, with those columns."""

    @cache
    def rest(free: frozenset[int]) -> tuple[int, tuple[int, ...]]:
        if not free:
            return 0, ()
        row, after = costs[-len(free)], {column: rest(free - {column}) for column in free}
        return min((row[column] + total, (column, *order)) for column, (total, order) in after.items())

    return rest(frozenset(range(len(costs))))
