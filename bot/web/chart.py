"""A rating curve as the figures of an SVG. Places are percentages, so it fits any width and its type keeps its size."""

import math
from datetime import date
from typing import NamedTuple

from bot.charts.ratings import curve_points, describe, ranking_starts
from bot.club.views.profiles import Profile
from bot.locales import Digits, Text
from bot.ratings.registry import system_for

MOST_GRID_LINES = 5


class Chart(NamedTuple):
    """Coordinates are strings, because a float would get the reader's decimal sign."""

    description: Text
    line: str
    end: tuple[str, str]
    grid: list[tuple[str, Digits]]
    restarts: list[str]
    days: list[date]


def _grid(low: float, high: float) -> list[int]:
    """Round ratings that enclose the curve."""
    low, high = (low - 1, high + 1) if low == high else (low, high)
    steps = (factor * 10**power for power in range(20) for factor in (1, 2, 5))
    step = next(one for one in steps if math.ceil(high / one) - math.floor(low / one) <= MOST_GRID_LINES)
    return [step * count for count in range(math.floor(low / step), math.ceil(high / step) + 1)]


def chart(found: Profile) -> Chart | None:
    """None until there are two points to join."""
    system = system_for(found.league.rules)
    points = curve_points(found.history, system)
    if len(points) < 2:
        return None
    ratings = [state.rating for _, state in points]
    first, last, grid = points[0][0], points[-1][0], _grid(min(ratings), max(ratings))

    def across(day: float) -> str:
        return f"{100 * (day - first) / (last - first):.1f}"

    def down(rating: float) -> str:
        return f"{100 * (grid[-1] - rating) / (grid[-1] - grid[0]):.1f}"

    return Chart(
        Text("Rating chart. {curves}.", curves=describe(found.player.name, points, system)),
        " ".join(f"{across(day)},{down(state.rating)}" for day, state in points),
        (across(last), down(ratings[-1])),
        [(down(rating), Digits(str(rating).replace("-", "−"))) for rating in grid],
        [across(day) for day in ranking_starts(found.history, system, found.league.resets)],
        [date.fromordinal(day) for day in sorted({int(first), int(last)})],
    )
