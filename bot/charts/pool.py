"""The mean rating of a pool over time."""

from collections.abc import Sequence

from bot.charts import canvas, days
from bot.charts.canvas import Picture
from bot.locales import Text
from bot.ratings.health import Mean


def pool_chart(means: Sequence[Mean]) -> Picture:
    first, last = means[0], means[-1]
    alt = Text(
        "The mean rating of the active players, from {first} on {start} to {last} on {end}.",
        first=round(first.rating),
        start=first.day,
        last=round(last.rating),
        end=last.day,
    )
    with canvas.figure(2.4) as figure:
        axes = canvas.axes(figure, Text("Mean of the active players"))
        axes.plot(
            [mean.day.toordinal() for mean in means],
            [mean.rating for mean in means],
            color=canvas.PENS[0].colour,
            lw=2,
        )
        days.scale(axes, first.day.toordinal(), last.day.toordinal())
        return canvas.picture(figure, alt)
