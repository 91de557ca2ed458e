"""Each entrant's chance to win, go up and go down."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.model.seasons.season import Division, Tie
from bot.seasons.formats.registry import format_of
from bot.seasons.scoring import DECIMALS


class Chances(NamedTuple):
    win: float
    up: float
    down: float


def chances(
    division: Division,
    expected: Callable[[int, int], float],
    up: int,
    down: int,
    begun: Mapping[Tie, float] | None = None,
) -> dict[int, Chances]:
    """Simulate the rest of the season, in which `up` entrants are promoted and `down` are relegated.

    `expected(a, b)` is a's expected score, from 0 to 1, with White or at home against b. Those who
    withdrew take no place. `begun` has the expected score in open ties of which more is known, such as a
    match with some of its boards played.
    """
    from bot.seasons.simulation import Simulation  # Loads numpy.

    found = {entrant.id: Chances(0.0, 0.0, 0.0) for entrant in division.entrants}
    active = sum(not entrant.withdrawn for entrant in division.entrants)
    if active:
        for entrant, places in Simulation(division, expected, begun or {}).places().items():
            shares = (places == 0, places < up, places >= active - down)
            found[entrant] = Chances(*(float(share.mean()) for share in shares))
    return found


def to_qualify(
    groups: Sequence[Division], expected: Callable[[int, int], float], count: int, begun: Mapping[Tie, float]
) -> dict[int, float]:
    """Each entrant's chance to be among the `count` whom `qualifying.ranked` will send to the playoffs."""
    import numpy as np

    from bot.seasons.simulation import Simulation

    found = {entrant.id: 0.0 for group in groups for entrant in group.entrants}
    rows = []
    for seed, group in enumerate(groups):
        if all(one.withdrawn for one in group.entrants):
            continue
        simulation, format = Simulation(group, expected, begun, seed), format_of(group.rules)
        games = format.meetings * (len(group.entrants) - 1) or format.round_count(group) or 1
        for entrant, places in simulation.places().items():
            column = simulation.column[entrant]
            points = (simulation.forecast.scores[:, column] / games).round(DECIMALS)
            rows.append((-group.entrants[column].rating, entrant, places, points))
    if not rows:
        return found
    rows.sort(key=lambda row: row[:2])
    runs = min(len(row[2]) for row in rows)
    order = np.lexsort(([-row[3][:runs] for row in rows], [row[2][:runs] for row in rows]), axis=0)
    through = (order.argsort(axis=0) < count).mean(axis=1)
    return found | {row[1]: float(share) for row, share in zip(rows, through, strict=True)}
