"""Axes with days across and ratings up."""

from datetime import date
from typing import TYPE_CHECKING

from bot.locales import spell_date

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def scale(axes: "Axes", first: float, last: float) -> None:
    """Label the days, which are ordinals, in the reader's language, with no more labels than a phone can show."""
    start, end = int(first), int(last)
    if end - start > 4 * 365:
        years = range(date.fromordinal(start).year + 1, date.fromordinal(end).year + 1)
        ticks, pattern = [date(year, 1, 1).toordinal() for year in years[:: -(-len(years) // 4)]], "y"
    else:
        ticks = sorted({start + round((end - start) * share) for share in (0.08, 0.5, 0.92)})
        pattern = "MMM y" if end - start > 200 else "d MMM"
    axes.set_xticks(ticks, [spell_date(date.fromordinal(tick), pattern) for tick in ticks])
    axes.ticklabel_format(axis="y", useOffset=False, style="plain")
    axes.locator_params(axis="y", nbins=5, integer=True)
    low, high = axes.get_ylim()
    if high - low < 4:
        axes.set_ylim(low - 2, high + 2)
