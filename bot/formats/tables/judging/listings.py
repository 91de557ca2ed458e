"""Tables in which one cell lists all who played: beside their places or scores, or in finishing order."""

from collections.abc import Iterator, Sequence

from bot.formats.tables.content import number_list
from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.rows.teams import listed_sides
from bot.formats.tables.words import PLACE_WORDS
from bot.formats.values import Role

_FINISH = PLACE_WORDS | {"result", "results", "standings", "finish", "finishing", "ergebnis", "rangfolge"}


def listings(columns: Sequence[Profile]) -> Iterator[tuple[Profile, Role]]:
    """Each such column with its role."""
    for column in columns[:30]:
        if (column.is_open or column.chosen in (Role.PLAYER, Role.PLACE)) and _lists_players(column):
            if column.chosen is not Role.PLACE and any(
                has_one_for_each(other, column) for other in columns[:30]
            ):
                yield column, Role.PLAYER
            elif column.chosen is Role.PLACE or column.tokens & _FINISH:
                yield column, Role.PLACE


def _lists_players(column: Profile) -> bool:
    several = share(sum(len(people) > 1 for people in column.people), len(column.said)) >= 0.8
    return several and column.holds_names and len(column.names) < column.names.total()


def has_one_for_each(figures: Profile, listing: Profile) -> bool:
    """Whether the column lists as many numbers as the other lists sides."""
    if not figures.mostly(number_list):
        return False
    sides = listed_sides(listing.cells)
    rows = [(cell, names) for cell, names in zip(figures.cells, listing.cells, strict=True) if cell]
    return share(sum(len(number_list(cell)) == len(sides[names]) for cell, names in rows), len(rows)) >= 0.8
