"""Who plays in which division, this season and the next."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.errors import UserError
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Entrant, Standing


def assign(entrants: Sequence[Entrant], rules: SeasonRules, follows: bool = True) -> list[Entrant]:
    """Give each entrant a division and a seed. Of equal ratings, the earlier entry is seeded higher.

    In a season that `follows` another, newcomers start at the bottom. Otherwise ratings fill the free places.
    """
    count = rules.divisions
    if len(entrants) < 2:
        raise UserError("A season needs at least two entrants. Wait for more, or enter them yourself.")
    ranked = sorted(entrants, key=lambda entrant: (-entrant.rating, entrant.id))
    groups: list[list[Entrant]] = [[] for _ in range(count)]
    if (follows or rules.equal_groups) and any(entrant.division for entrant in ranked):
        for entrant in sorted(ranked, key=lambda entrant: not 0 < entrant.division <= count):
            if 0 < entrant.division <= count:
                groups[entrant.division - 1].append(entrant)
            else:
                # A newcomer joins the lowest division, or the smallest of equal groups.
                (min(groups, key=len) if rules.equal_groups else groups[-1]).append(entrant)
    elif rules.equal_groups:
        for index, entrant in enumerate(ranked):
            # Dealing back and forth (1, 2, 3, 3, 2, 1) keeps the groups equally strong.
            lap, step = divmod(index, count)
            groups[count - 1 - step if lap % 2 else step].append(entrant)
    else:
        size, extra = divmod(len(ranked), count)
        free = [entrant for entrant in ranked if not 0 < entrant.division <= count]
        for index, group in enumerate(groups):
            group += [entrant for entrant in ranked if entrant.division == index + 1]
            places = max(0, size + (index < extra) - len(group))
            group += free[:places]
            del free[:places]
    assigned = []
    for number, group in enumerate(groups, 1):
        if len(group) < 2:
            raise UserError(
                "Division {n} would have fewer than two entrants. Use fewer divisions, or add entrants.",
                n=number,
            )
        group.sort(key=lambda entrant: (-entrant.rating, entrant.id))
        assigned += [replace(entrant, division=number, seed=seed) for seed, entrant in enumerate(group, 1)]
    return assigned


def moves(rules: SeasonRules, sizes: Sequence[int], division: int) -> tuple[int, int]:
    """How many go up from `division`, and how many down. `sizes` don't count those who withdrew."""

    def below(upper: int) -> int:
        if rules.equal_groups or not 1 <= upper < len(sizes):
            return 0
        # With half at most each way, nobody is due to go both up and down.
        return min(rules.promote, sizes[upper - 1] // 2, sizes[upper] // 2)

    return below(division - 1), below(division)


def promoted(rules: SeasonRules, tables: Sequence[Sequence[Standing]], withdrawn: set[int]) -> dict[int, int]:
    """Next season's division for everybody who stayed. `tables` begin with the highest."""
    stayed = [[row.entrant for row in table if row.entrant not in withdrawn] for table in tables]
    sizes = [len(entrants) for entrants in stayed]
    divisions = {}
    for number, entrants in enumerate(stayed, 1):
        up, down = moves(rules, sizes, number)
        for place, entrant in enumerate(entrants):
            divisions[entrant] = number - (place < up) + (place >= len(entrants) - down)
    return divisions
