"""Standings that are kept to the right of the games, behind an empty column."""

from collections import Counter
from itertools import dropwhile, islice, takewhile, zip_longest

from bot.formats.shapes.marks import is_figure, is_word
from bot.formats.shapes.sample import ROWS, WIDTH, passes
from bot.formats.tables.grid import Grid, Row


def standings_from(grid: Grid) -> int | None:
    """The empty column behind which each player has one row with figures, if the games stand before it."""
    columns = list(islice(zip_longest(*grid.rows[:ROWS], fillvalue=""), WIDTH))
    for gap in (at for at in range(2, len(columns) - 2) if not any(columns[at])):
        seats = Counter(cell for cells in columns[:gap] for cell in cells)
        beside = [cells for cells in columns[gap + 1 :] if any(cells)]
        # An empty column may also stand between the players and their results.
        block = list(takewhile(any, dropwhile(lambda cells: not any(cells), columns[gap:])))
        figures = any(passes(cells, is_figure, 0.7) for cells in beside)
        # With a second column of players, they would be further games.
        peopled = [cells for cells in beside if sum(seats[cell] > 1 for cell in cells if is_word(cell)) > 2]
        if not figures or len(peopled) != 1 or peopled[0] not in block or not _end_early(beside):
            continue
        if _lists_players(peopled[0], seats) and not _names_winners(peopled[0], columns[:gap]):
            return gap
    return None


def _lists_players(cells: Row, seats: Counter[str]) -> bool:
    names = list(filter(is_word, cells))
    regulars = sum(seats[name] > 1 for name in names)
    return len(set(names)) == len(names) and regulars >= max(3, 0.6 * len(names))


def _names_winners(cells: Row, games: list[Row]) -> bool:
    """Whether nearly each name is also in the game beside it."""
    found = [any(own[at] == cell for own in games) for at, cell in enumerate(cells) if is_word(cell)]
    return found.count(False) < 2


def _end_early(columns: list[Row]) -> bool:
    """Whether the games go on for a good while below these columns."""
    last = max(at for cells in columns for at, cell in enumerate(cells) if cell)
    return last < 0.75 * len(columns[0])


def up_to(grid: Grid, gap: int) -> Grid:
    return Grid.of((line, row[:gap]) for line, row in grid.numbered() if any(row[:gap]))
