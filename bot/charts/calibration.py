"""A chart of whether favourites scored what the ratings expected of them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.charts import canvas
from bot.charts.canvas import Picture
from bot.locales import Joined, Text
from bot.ratings.compare.values import Row

if TYPE_CHECKING:
    from matplotlib.artist import Artist

MOST_ROWS = 3


def calibration(rows: Sequence[Row]) -> Picture:
    """Draw the first three rows of a comparison."""
    rows = rows[:MOST_ROWS]
    lowest = min([0.5, *(point.actual for row in rows for point in row.calibration)])
    with canvas.figure(height=4.4) as figure:
        axes = canvas.axes(
            figure, Text("Did the forecasts hold?"), Text("Favourite's expected score"), Text("Actual score")
        )
        entries: dict[Artist, object] = {}
        for row, pen in zip(rows, canvas.PENS, strict=False):
            (line,) = axes.plot(
                [point.expected for point in row.calibration],
                [point.actual for point in row.calibration],
                color=pen.colour,
                marker=pen.marker,
                markersize=5,
                linewidth=1.8,
                zorder=3 + MOST_ROWS - len(entries),
            )
            entries[line] = row.label
        (diagonal,) = axes.plot([0.5, 1], [0.5, 1], color=canvas.FAINT, linestyle="--", linewidth=1.2)
        entries[diagonal] = Text("as expected")
        axes.set_xlim(0.48, 1.02)
        axes.set_ylim(lowest - 0.03, 1.03)
        axes.locator_params(nbins=6, steps=[1, 2, 10])
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:.0%}")
        canvas.legend(axes, entries, columns=1)
        heading = Text("Chart of what favourites scored against what was expected of them.")
        return canvas.picture(figure, Joined(" ", heading, *map(_described, rows)))


def _described(row: Row) -> Text:
    games = sum(point.games for point in row.calibration)
    return Text(
        "{name}: {expected} expected, {actual} scored.",
        name=row.label,
        expected=f"{sum(point.expected * point.games for point in row.calibration) / games:.0%}",
        actual=f"{sum(point.actual * point.games for point in row.calibration) / games:.0%}",
    )
