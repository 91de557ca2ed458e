"""Who scored what against whom in a season."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.charts import canvas
from bot.charts.canvas import FAINT, GRID, INK, PAPER, Picture
from bot.charts.page import LINE, TYPE, Page, drawable, fitted, width_of
from bot.locales import Digits, Plural, Text, render
from bot.model.errors import excerpt
from bot.model.points import half_points
from bot.model.result import Kind
from bot.model.seasons.season import Division, Standing, Tie
from bot.seasons import matches
from bot.seasons.formats.registry import format_of
from bot.seasons.scoring import outcomes

MOST_IN_GRID = 24
MOST_ROWS = 64
MOST_ROUNDS = 15
SUM = 30
"""The width of a column of totals."""
WON, LOST, DREW = "#bfe0f5", "#fbe3d0", "#ececec"


class Mark(NamedTuple):
    """How a tie is shown for one of its sides: a sign, its background, and its line in the key."""

    sign: str
    ground: str = PAPER
    key: Text | None = None


def mark_of(tie: Tie, side: int, points: Sequence[float] = (1.0, 0.5, 0.0)) -> Mark:
    result = tie.result
    if tie.annulled:
        return Mark("×", key=Text("× annulled"))
    if tie.second is None:
        if result and result.scores == (0.5,):
            return Mark("◐", DREW, Text("◐ half-point bye"))
        if result and result.scores != (0.0,):
            return Mark("●", WON, Text("● bye"))
        return Mark("○", key=Text("○ no game"))
    if result is None:
        return Mark("?", key=Text("? still to play"))
    if tie.boards and result.scores:
        # A forfeited match has board points too, and the row's sum must add up.
        own, other = result.scores[side], result.scores[1 - side]
        ground = WON if own > other else DREW if own == other > 0 else LOST
        return Mark(Digits(f"{half_points(own)}:{half_points(other)}"), ground)
    if result.kind is Kind.FORFEIT:
        if result.places[side] == 1:
            return Mark("+", WON, Text("+ won by forfeit"))
        return Mark("−", LOST, Text("− forfeited"))
    outcome = (1.0, 0.5, 0.0).index(result.points(side, 1 - side))
    sign, ground = half_points(points[outcome]), (WON, DREW, LOST)[outcome]
    if result.scores:
        sign = Digits(f"{half_points(result.scores[side])}:{half_points(result.scores[1 - side])}")
    if result.shootout and result.shootout[side] == 1:
        return Mark(sign + "*", ground, Text("* won the shoot-out"))
    return Mark(sign, ground)


class Cell(NamedTuple):
    mark: Mark
    opponent: str = ""


Cells = dict[tuple[int, int], list[Cell]]
"""The cells by entrant and column, each list in the order of play."""


def cells_of(division: Division, table: Sequence[Standing], grid: bool, colours: bool = True) -> Cells:
    """The table's cells.

    In a grid, a column stands for an opponent, and byes are on the diagonal. Otherwise it stands for a
    round.
    """
    rows = {standing.entrant: row for row, standing in enumerate(table, 1)}
    cells: Cells = defaultdict(list)
    for tie in sorted(division.ties, key=lambda tie: tie.round):
        for side, (me, other) in enumerate(((tie.first, tie.second), (tie.second, tie.first))):
            if me is None or me not in rows:
                continue
            mark, row = mark_of(tie, side, division.rules.points), rows.get(me if other is None else other)
            if not grid:
                met = Text("{row}b", row=row or "") if side else Text("{row}w", row=row or "")
                opponent = "" if other is None else render(met if colours else row or "")
                cells[me, tie.round].append(Cell(mark, opponent))
            elif row and (other is not None or tie.result):
                cells[me, row].append(Cell(mark))
    return dict(cells)


def crosstable(
    title: Text, division: Division, table: Sequence[Standing], names: Mapping[int, str], colours: bool = True
) -> Picture:
    """Draw the crosstable.

    Opponents are named by the number of their row, which is their rank unless that is shared.
    With `colours`, a round's cell also says who had White.
    """
    grid = format_of(division.rules).meetings > 0 and len(table) <= MOST_IN_GRID
    cells, cuts = cells_of(division, table, grid, colours), list[Text]()
    columns = range(1, 1 + (len(table) if grid else max((tie.round for tie in division.ties), default=0)))
    if not grid and len(columns) > MOST_ROUNDS:
        played = max((tie.round for tie in division.ties if tie.result and tie.second is not None), default=0)
        columns = columns[: max(played, MOST_ROUNDS)][-MOST_ROUNDS:]
        cuts.append(Text("Only rounds {first} to {last} are shown.", first=columns[0], last=columns[-1]))
    if len(table) > MOST_ROWS:
        cuts.append(Text("Only the first {shown} of {count} are shown.", shown=MOST_ROWS, count=len(table)))
    leaders = [
        Text(
            "{rank}. {name} with {points}",
            rank=one.rank,
            name=excerpt(names[one.entrant], 32),
            points=half_points(one.points),
        )
        for one in table[:10]
    ]
    alt = Plural(
        "{title}: crosstable of {n} entrant. {leaders}.",
        "{title}: crosstable of {n} entrants. {leaders}.",
        len(table),
        title=title,
        leaders=leaders,
    )
    with canvas.figure() as figure:
        page, bottom, key = _draw(title, division, table[:MOST_ROWS], names, cells, columns, grid, colours)
        return page.picture(figure, bottom, key, cuts, alt)


def _sums(
    division: Division, table: Sequence[Standing]
) -> tuple[list[tuple[Text, Mapping[int, float]]], list[Text]]:
    """The last columns, each with its heading and its values by entrant, and their lines in the key."""
    points = {one.entrant: one.points for one in table}
    if division.rules.boards == 1:
        return [(Text("Pts"), points)], [Text("Pts: points")]
    key = [Text("MP: match points"), Text("BP: board points")]
    byes = {side.score for side in outcomes(division.ties) if side.opponent is None}
    key += [Text("A bye wins every board.")] if 1 in byes else []
    key += [Text("A half-point bye draws every board.")] if 0.5 in byes else []
    return [(Text("MP"), points), (Text("BP"), matches.totals(division))], key


def _draw(
    title: Text,
    division: Division,
    table: Sequence[Standing],
    names: Mapping[int, str],
    cells: Cells,
    columns: range,
    grid: bool,
    colours: bool,
) -> tuple[Page, float, list[Text]]:
    shown = [cells.get((one.entrant, column), []) for one in table for column in columns]
    signs = {cell.mark.sign for games in shown for cell in games}
    size = TYPE - 1 if any(":" in sign for sign in signs) else TYPE
    sign_width = max((width_of(sign, size) for sign in signs), default=0)
    met_width = max((width_of(cell.opponent, TYPE - 1) for games in shown for cell in games), default=0)
    step = max(17, sign_width + 3 if grid else met_width + sign_width + 9)
    depth = max([format_of(division.rules).meetings if grid else 1, *map(len, shown)])
    height = 12 * depth + 5
    shared = any(one.rank != row for row, one in enumerate(table, 1))
    sums, meanings = _sums(division, table)
    indent, total = 16 + 7 * shared, SUM * len(sums)
    room = max(72 if len(table) <= 12 else 130, 278 - indent - total - step * len(columns))
    left, page = indent + room, Page(title, indent + room + step * len(columns) + total)
    opponents = (
        [Text("3w: White against no. 3"), Text("b: Black")]
        if colours
        else [Text("Grey number: the opponent's row")]
    )
    key = [*meanings, *([] if grid or not met_width else [Text("R: round"), *opponents])]
    key += sorted((cell.mark.key for games in shown for cell in games if cell.mark.key), key=render)
    key += [Text("= same rank as the row above")] if shared else []
    withdrawn = {entrant.id for entrant in division.entrants if entrant.withdrawn}

    for index, column in enumerate(columns):
        heading = str(column) if grid else render(Text("R{round}", round=column))
        page.write(left + step * (index + 0.5), page.top + LINE / 2, heading, 0.5, TYPE - 1, FAINT)
    edges = [page.width - total + SUM * number for number in range(1, len(sums) + 1)]
    for edge, (label, _) in zip(edges, sums, strict=True):
        page.write(edge, page.top + LINE / 2, render(label), 1, TYPE - 1, FAINT)
    for row, one in enumerate(table, 1):
        top = page.top + LINE + height * (row - 1)
        middle = top + height / 2
        page.box(0, top - 0.3, page.width, 0.6, GRID)
        page.write(12, middle, str(row), 1, TYPE - 1, FAINT)
        page.write(13, middle, "" if one.rank == row else "=", 0, TYPE - 1, FAINT)
        name = fitted(drawable(names[one.entrant], Text("No. {number}", number=row)), room - 2)
        page.write(indent, middle, name, colour=FAINT if one.entrant in withdrawn else INK)
        if one.entrant in withdrawn:
            page.box(indent, middle, width_of(name), 0.6, FAINT)
            key.append(Text("struck out: withdrawn"))
        for edge, (_, values) in zip(edges, sums, strict=True):
            page.write(edge, middle, half_points(values[one.entrant]), 1, bold=edge == edges[0])
        for index, column in enumerate(columns):
            x, games = left + step * index, cells.get((one.entrant, column), [])
            page.box(x - 0.3, top, 0.6, height, GRID)
            if grid and column == row:
                page.box(x, top, step, height, FAINT)
            for game, (mark, opponent) in enumerate(games):
                y, part = top + game * height / depth, height / depth
                page.box(x + 0.5, y + 0.5, step - 1, part - 1, mark.ground)
                page.write(x + 3 + met_width, y + part / 2, opponent, 1, TYPE - 1, "#444444")
                centre = x + step - 3.5 - sign_width / 2 if opponent else x + step / 2
                page.write(centre, y + part / 2, mark.sign, 0.5, size)
    return page, page.top + LINE + height * len(table), key
