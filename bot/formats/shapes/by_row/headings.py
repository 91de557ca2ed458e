"""Games that stand below each other, each under a line of its own such as “Game 3” or a date."""

from collections.abc import Iterator
from itertools import pairwise

from bot.formats.tables.grid import Grid, Row, filled

_ROWS = 120


def with_headings_in_rows(grid: Grid) -> Grid | None:
    """The grid with each heading in a last column of the rows below it, or None if it has no such headings."""
    top = grid.rows[:_ROWS]
    headings = [n for n, row in enumerate(top) if _is_heading(row)]
    sizes = [after - before - 1 for before, after in pairwise(headings)]
    if len(headings) < 3 or headings[0] > 2 or sum(1 < size < 13 for size in sizes) < 0.9 * len(sizes):
        return None
    return Grid.of(_filled_in(grid, max(map(len, top))))


def _is_heading(row: Row) -> bool:
    return filled(row) == 1 and any(map(str.isdecimal, row[0][:80]))


def _filled_in(grid: Grid, width: int) -> Iterator[tuple[int, Row]]:
    heading = ""
    for line, row in grid.numbered():
        if _is_heading(row):
            heading = row[0]
        else:
            yield line, (*row, *[""] * (width - len(row)), heading)
