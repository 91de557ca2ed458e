"""Players' ratings over time."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.charts import canvas, days
from bot.charts.canvas import Picture
from bot.locales import Digits, Text
from bot.model import position
from bot.model.errors import excerpt
from bot.model.game import Reset
from bot.ratings.system import Entry, State, System, shown

if TYPE_CHECKING:
    from matplotlib.artist import Artist

MOST_POINTS = 400
_NEW_RANKING = Text("New ranking")


class Curve(NamedTuple):
    name: str
    history: Sequence[Entry]


def _spread(history: Sequence[Entry], system: System) -> list[tuple[float, Entry]]:
    """A day's games are spread over that day, so that one evening doesn't make a vertical line."""
    entries = [entry for entry in history if entry.position and (entry.state.rating or not system.unrated)]
    per_day, seen = Counter(position.ordinal(entry.position) for entry in entries), Counter[int]()
    spread = []
    for entry in entries:
        seen[day := position.ordinal(entry.position)] += 1
        spread.append((day + 0.9 * seen[day] / per_day[day], entry))
    return spread


def ranking_starts(history: Sequence[Entry], system: System, resets: Sequence[Reset]) -> list[float]:
    """Where on a player's curve a new ranking begins."""
    positions = {reset.position for reset in resets}
    return [x for x, entry in _spread(history, system) if entry.position in positions] if resets else []


def curve_points(history: Sequence[Entry], system: System) -> list[tuple[float, State]]:
    """The points of a player's curve."""
    spread = _spread(history, system)
    entries, points = [entry for _, entry in spread], [(x, entry.state) for x, entry in spread]
    if entries and (entries[0].before or not system.unrated):
        # A starting rating that an organiser gave has a deviation of its own.
        start = system.start() if history[0].position else history[0].state
        points.insert(0, (float(int(points[0][0])), start._replace(rating=entries[0].before)))
    if len(points) <= MOST_POINTS:
        return points
    # Each stretch keeps its highest and lowest point, so the peak stays visible.
    step = -(-2 * len(points) // MOST_POINTS)
    stretches = (points[start : start + step] for start in range(0, len(points), step))
    kept = [pick(stretch, key=lambda point: point[1].rating) for stretch in stretches for pick in (min, max)]
    return sorted([points[0], *kept, points[-1]], key=lambda point: point[0])


def describe(name: str, points: Sequence[tuple[float, State]], system: System) -> Text:
    """A curve in words, for those who can't see it."""
    peak = max(state.peak for _, state in points[1:] or points)
    ratings = {"first": points[0][1].rating, "last": points[-1][1].rating, "peak": peak}
    spelled = {
        key: Digits(f"{shown(one, system.decimals):.{system.decimals}f}") for key, one in ratings.items()
    }
    return Text("{name}: from {first} to {last}, with a peak of {peak}", name=name, **spelled)


def rating_chart(curves: Sequence[Curve], system: System, resets: Sequence[Reset] = ()) -> Picture | None:
    """The chart, or None if there is nothing to draw.

    One curve gets its uncertainty band, several get a legend.
    """
    drawn = [
        (index, points)
        for index, curve in enumerate(curves)
        if (points := curve_points(curve.history, system))
    ]
    if not drawn:
        return None
    described = [describe(curves[index].name, points, system) for index, points in drawn]
    with canvas.figure(2.7) as figure:
        axes = canvas.axes(figure, Text("Rating"))
        legend: dict[Artist, object] = {}
        for index, points in drawn:
            xs, pen = [x for x, _ in points], canvas.PENS[index]
            ratings = [state.rating for _, state in points]
            width = 2 if len(points) < 150 else 1
            (line,) = axes.plot(
                xs, ratings, color=pen.colour, lw=width, marker=pen.marker, markevery=[-1], ms=6
            )
            bands = [band for _, state in points if (band := system.band(state))]
            if len(curves) > 1:
                name = excerpt(curves[index].name, 16)
                legend[line] = name if canvas.can_draw(name) else Text("Player {number}", number=index + 1)
            elif bands:
                low, high = [band[0] for band in bands], [band[1] for band in bands]
                area = axes.fill_between(xs, low, high, color=pen.colour, alpha=0.15, lw=0)
                legend[area] = system.band_label
        for x in ranking_starts(curves[drawn[0][0]].history, system, resets):
            start = axes.axvline(x, color="grey", lw=1, ls=":")
            if _NEW_RANKING not in legend.values():
                legend[start] = _NEW_RANKING
        days.scale(axes, min(points[0][0] for _, points in drawn), max(points[-1][0] for _, points in drawn))
        if legend:
            canvas.legend(axes, legend, columns=2 if sum(len(curve.name) for curve in curves) <= 20 else 1)
        return canvas.picture(figure, Text("Rating chart. {curves}.", curves=described))
