"""A crosstable. Where the screen is too narrow for its grid, each entrant's results wrap under their name."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.charts.crosstable import DREW, LOST, MOST_IN_GRID, WON, Mark, mark_of
from bot.club.words.seats import COLOURS
from bot.locales import Joined, Text
from bot.model.points import half_points
from bot.seasons import matches
from bot.web import links
from bot.web.pages.seasons.field import ROWS, Field, on_page, page_count
from bot.web.routing import Link

_TONES = {WON: "won", DREW: "drew", LOST: "lost"}
_SCREENS = {"phone": 16, "tablet": 41, "desktop": 57}
"""The room in a card, in rem, on the narrowest screen of each kind that season.css knows."""


class Cell(NamedTuple):
    mark: Mark
    tone: str
    href: str | None
    round: object
    met: object
    """The opponent's row, and the colour."""
    colour: Text | None
    opponent: Sequence[Link]
    title: object


class Row(NamedTuple):
    number: int
    who: Sequence[Link]
    name: str
    withdrawn: bool
    sums: list[object]
    columns: dict[int, list[Cell]]
    cells: list[Cell]
    """In the order of play."""


class Crosstable(NamedTuple):
    columns: dict[int, object]
    by_round: bool
    sums: list[Text]
    rows: list[Row]
    fits: str | None
    """The narrowest kind of screen that has room for the grid. None if none has."""
    pager: list[Link]
    key: list[Text]
    number: Text = Text("No.")
    name: Text = Text("Name")
    hint: Text = Text("Under each result is the opponent's number. Open a row for names and games.")


def _rows(field: Field, page: int, rounds: Sequence[object], by_round: bool) -> list[Row]:
    division = field.division
    numbers = {row.entrant: at for at, row in enumerate(field.rows, 1)}
    gone = {one.id for one in division.entrants if one.withdrawn}
    boards = matches.totals(division) if division.rules.boards > 1 else {}
    rows = {
        row.entrant: Row(
            numbers[row.entrant],
            field.who[row.entrant],
            field.name(row.entrant),
            row.entrant in gone,
            [half_points(row.points), *([half_points(boards[row.entrant])] if boards else [])],
            defaultdict(list),
            [],
        )
        for row in on_page(field.rows, page)
    }
    for tie in sorted(division.ties, key=lambda tie: tie.round):
        for side, (me, other) in enumerate(((tie.first, tie.second), (tie.second, tie.first))):
            if me is None or me not in rows:
                continue
            mark, met = mark_of(tie, side, division.rules.points), numbers.get(other or 0)
            coloured = met is not None and field.colours(tie)
            with_colour = Text("{row}b", row=met) if side else Text("{row}w", row=met)
            round = rounds[tie.round - 1] if rounds else None
            cell = Cell(
                mark,
                _TONES.get(mark.ground, "open"),
                field.href(tie),
                round,
                with_colour if coloured and by_round else met,
                COLOURS[side] if coloured else None,
                field.who[other] if other else [Link(mark.key, None)],
                Joined(" · ", round, field.name(other) if other else mark.key),
            )
            rows[me].cells.append(cell)
            rows[me].columns[tie.round if by_round else met or numbers[me]].append(cell)
    return list(rows.values())


def of_field(
    field: Field, page: int, address: Callable[[int], str], rounds: Sequence[object], all_meet: bool
) -> Crosstable:
    """`rounds` are the short names of the rounds, if there are any. Without them, a column is an opponent."""
    by_round = bool(rounds) and not (all_meet and len(field.rows) <= MOST_IN_GRID)
    rows = _rows(field, page, rounds, by_round)
    columns = dict(enumerate(rounds if by_round else range(1, len(field.rows) + 1), 1))
    cells = [cell for row in rows for cell in row.cells]
    teams = field.division.rules.boards > 1
    sums = [Text("MP"), Text("BP")] if teams else [Text("Pts")]
    letters = max([1, *(len(cell.mark.sign) for cell in cells), *(len(str(one)) for one in columns.values())])
    step = max(2.6 if by_round else 1.75, 0.55 * letters + 0.6)
    needed = 6.5 + 2.2 * len(sums) + step * len(columns)
    key = [Text("MP: match points"), Text("BP: board points")] if teams else []
    if by_round and any(cell.colour for cell in cells):
        key += [Text("3w: White against no. 3"), Text("b: Black")]
    elif by_round:
        key.append(Text("Small number: the opponent's row"))
    key += {str(cell.mark.key): cell.mark.key for cell in cells if cell.mark.key}.values()
    key += [Text("struck out: withdrawn")] if any(row.withdrawn for row in rows) else []
    fits = next((screen for screen, room in _SCREENS.items() if needed <= room), None)
    pager = links.pager(page, page_count(len(field.rows), ROWS), address)
    return Crosstable(columns, by_round, sums, rows, fits, pager, key)
