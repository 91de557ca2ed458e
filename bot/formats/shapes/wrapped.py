"""Pairs that are written over two rows: “Ida &” in one, and “Jon” below it."""

from collections.abc import Iterator

from bot.formats.tables.grid import Grid, Row, filled

_JOINERS = ("&", "+", "/", " and", " und")


def unwrapped(grid: Grid) -> Grid:
    """The grid with each such pair in one cell. A grid that has none is returned as it is."""
    open_ended = set(filter(_is_name, grid.rows.ending_in(_JOINERS)))
    return Grid.of(_joined(grid, open_ended)) if open_ended else grid


def _joined(grid: Grid, open_ended: set[str]) -> Iterator[tuple[int, Row]]:
    rows = grid.numbered()
    start, above = next(rows)
    for line, row in rows:
        if whole := _continued(above, row, open_ended):
            above = whole
        else:
            yield start, above
            start, above = line, row
    yield start, above


def _is_name(cell: str) -> bool:
    return sum(map(str.isalpha, cell[:20])) > 1


def _continued(above: Row, row: Row, open_ended: set[str]) -> Row | None:
    """Both rows as one, if the lower holds nothing but the names that the upper leaves open."""
    waiting = [at for at, cell in enumerate(above) if cell in open_ended]
    if len(waiting) != filled(row) or not all(at < len(row) and row[at] for at in waiting):
        return None
    return tuple(f"{cell} {row[at]}" if cell in open_ended else cell for at, cell in enumerate(above))
