"""The ways in which Swiss crosstables are laid out. Each is brought to a row per player and a cell per round."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from bot.formats.shapes.crosstables.entrants import NUMBERED, bare_name, cell
from bot.formats.shapes.crosstables.rounds import is_entry
from bot.formats.shapes.marks import figure, is_word
from bot.formats.shapes.sample import is_ruler
from bot.formats.tables.grid import Grid, Row
from bot.formats.tables.rows.flags import WORDS
from bot.model.player import name_key

SAMPLE = 40
WIDEST = 150
_COLOUR = re.compile(r"[wbs]", re.IGNORECASE)
_COLOUR_FIRST = re.compile(r"([wb]) *(\d{1,4})", re.IGNORECASE)
_WORD = re.compile(r"[^\s|\[\]]+")
_SPACED = re.compile(r"(?<=\s)([WLDXF]) +(?=\d{1,4}(?:\s|$))")
_UNPAIRED = re.compile(r"[+=]?bye|free|--+|-[01½]|-?[hbux][-0]*", re.IGNORECASE)
_COUNTRY = re.compile(r"(?<=[a-z]),? [A-Z]{2,3}$")
_SIGNED = re.compile(r"^([-+]?)([1-9]\d{0,3})$")
_POINTS = WORDS | {"w": 1, "d": 0.5, "l": 0, "+": 1, "=": 0.5, "-": 0}
_SPELLED = {1.0: "1", 0.5: "½", 0.0: "0"}
_AGAINST = re.compile(r"(\S{1,4}) (?:vs?\.? |\()?([^()]+)\)?|([^()]+?)[ :(]+(\S{1,4}?)\)?")


def layouts(grid: Grid) -> Iterator[Grid]:
    """Yield the grid in each layout that it could have."""
    yield _with_joined_cells(_with_one_row_each(grid))
    yield from filter(None, (_with_split_lines(grid), _with_signed_opponents(grid)))
    yield from filter(None, (_with_opponents_and_results(grid, step) for step in (1, -1)))


def _columns(grid: Grid, test: Callable[[Row, int], object], share: float) -> list[int]:
    """The columns in which more than this share of the first rows pass the test."""
    top = grid.rows[:SAMPLE]
    width = min(max(map(len, top)), WIDEST)
    return [at for at in range(width) if sum(bool(test(row, at)) for row in top) > share * len(top)]


def _rewritten(grid: Grid, columns: Sequence[int], text: Callable[[Row, int], str]) -> Grid:
    return Grid.of(
        (line, tuple(text(row, at) if at in columns else own for at, own in enumerate(row)))
        for line, row in grid.numbered()
    )


def _with_joined_cells(grid: Grid) -> Grid:
    """Opponent, colour and result have a cell each."""
    starts = _columns(
        grid, lambda r, at: cell(r, at).isdecimal() and _COLOUR.fullmatch(cell(r, at + 1)), 1 / 3
    )
    if len(starts) < 2:
        return grid
    columns = [at + step for at in starts for step in range(3)]
    return _rewritten(grid, columns, lambda row, at: "".join(row[at : at + 3]) if at in starts else "")


def _with_one_row_each(grid: Grid) -> Grid:
    """A second row has each player's colours, as US Chess prints them, or the running total of a wall chart."""
    top = [row for row in grid.rows[: 2 * SAMPLE] if not is_ruler(row)]
    pairs = [(a, b) for a, b in pairwise(top) if _is_numbered(a) and not _is_numbered(b)]
    if 3 * len(pairs) < len(top) - 4 or len(pairs) < 4:
        return grid
    width = min(max(map(len, top)), WIDEST)
    rounds = [at for at in range(width) if 2 * sum(_is_round(cell(a, at)) for a, _ in pairs) > len(pairs)]
    if len(rounds) < 2:
        return grid
    rows: list[tuple[int, Row]] = []
    waiting = False
    for line, row in grid.numbered():
        if is_ruler(row):
            continue
        if waiting and not _is_numbered(row):
            rows[-1] = rows[-1][0], _as_one(rows[-1][1], row, rounds)
        else:
            rows.append((line, row))
        waiting = _is_numbered(row)
    return Grid.of(rows)


def _is_numbered(row: Row) -> bool:
    return bool(NUMBERED.fullmatch(next(filter(None, row[:2]), ""))) and any(map(is_word, row[1:4]))


def _is_round(text: str) -> bool:
    return is_entry(text) or bool(_COLOUR_FIRST.fullmatch(text))


def _as_one(upper: Row, lower: Row, rounds: Sequence[int]) -> Row:
    cells, before = list(upper), 0.0
    for at in [at for at in rounds if at < len(upper)]:
        below = cell(lower, at)
        if (total := figure(below.lstrip("xXfF"))) is not None:
            points, before = _SPELLED.get(total - before, "?"), total
            paired = _COLOUR_FIRST.fullmatch(upper[at])
            absent = "f" * below[0].isalpha()
            cells[at] = f"{paired[2]}{paired[1]}{points}{absent}" if paired else points
        elif _COLOUR.fullmatch(below) and is_entry(f"{upper[at]} {below}"):
            cells[at] = f"{upper[at]} {below}"
    return tuple(cells)


def _with_split_lines(grid: Grid) -> Grid | None:
    """Only spaces set the columns apart. A line has a number, a name and further cells."""
    split: list[tuple[int, Row]] = []
    for n, (line, row) in enumerate(grid.numbered()):
        if n == SAMPLE and not split:
            return None
        text = (", " if len(row) < 4 else " ").join(filter(None, row[:WIDEST]))[:500]
        words = _WORD.findall(_SPACED.sub(r"\1", text.replace("..", "  ")))
        end = next((at for at, word in enumerate(words) if at and any(map(str.isdecimal, word))), 0)
        words[end:] = [word.rstrip(",") for word in words[end:]] if end else words
        rounds = [at for at in range(end, len(words)) if is_entry(words[at])]
        if end > 1 and rounds and NUMBERED.fullmatch(words[0]):
            first = rounds[0]
            while first > end and _UNPAIRED.fullmatch(words[first - 1]):
                first -= 1
            split.append((line, (words[0], " ".join(words[1:end]).rstrip(", ."), *words[first:])))
    if split and all(_COUNTRY.search(row[1]) for _, row in split):
        split = [(line, (row[0], _COUNTRY.sub("", row[1]), *row[2:])) for line, row in split]
    return Grid.of(split) if split else None


def _with_signed_opponents(grid: Grid) -> Grid | None:
    """A cell has only the opponent's number, which is negative for a loss."""
    signed = _columns(grid, lambda row, at: _SIGNED.fullmatch(cell(row, at)), 0.3)
    losses = (
        _columns(grid, lambda row, at: at in signed and cell(row, at).startswith("-"), 0.15) if signed else []
    )
    if len(losses) < 2:
        return None
    return _rewritten(
        grid,
        losses,
        lambda row, at: _SIGNED.sub(lambda match: match[2] + (match[1] or "+"), row[at]),
    )


def _points(text: str) -> float | None:
    points = _POINTS.get(text.casefold(), figure(text))
    return points if points in _SPELLED else None


def _with_opponents_and_results(grid: Grid, step: int) -> Grid | None:
    """A round names the opponent or gives their number, with the result in that cell or `step` cells away."""
    top = grid.rows[:SAMPLE]
    # The players' column is the first in which no name comes twice.
    worded = _columns(grid, lambda row, at: at < 8 and is_word(cell(row, at)), 0.7)
    own = next((at for at in worded if len({cell(row, at) for row in top}) >= len(top) - 2), None)
    if own is None or max(map(len, top)) < own + 3:
        return None
    numbers = {name_key(bare_name(cell(row, own))): str(n) for n, row in enumerate(grid.rows, 1)}

    def by_name(row: Row, at: int) -> str:
        parts = _AGAINST.fullmatch(cell(row, at)[:100])
        ways = [(cell(row, at), cell(row, at + step))]
        ways += [(parts[2], parts[1]) if parts[1] else (parts[3], parts[4])] if parts else []
        for name, result in ways:
            if at > own and (points := _points(result)) is not None and (n := numbers.get(name_key(name))):
                return f"{n} {_SPELLED[points]}"
        return ""

    def by_number(row: Row, at: int) -> str:
        points = _points(cell(row, at + step)) if at > own and cell(row, at).isdecimal() else None
        return "" if points is None else f"{row[at]} {_SPELLED[points]}"

    if len(rounds := _columns(grid, by_name, 0.5)) > 1:
        return Grid.of(
            (line, (str(n), cell(row, own), *(by_name(row, at) or cell(row, at) for at in rounds)))
            for n, (line, row) in enumerate(grid.numbered(), 1)
            if any(by_name(row, at) for at in rounds)
        )
    rounds = [at for at in _columns(grid, by_number, 0.5) if len({cell(row, at) for row in top}) > 4]
    if len(rounds) < 2:
        return None
    return _rewritten(
        grid,
        [*rounds, *(at + step for at in rounds)],
        lambda row, at: (by_number(row, at) or row[at]) if at in rounds else "",
    )
