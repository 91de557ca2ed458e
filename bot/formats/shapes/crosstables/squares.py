"""Finds a round-robin grid by its headings and its empty diagonal."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, takewhile
from typing import NamedTuple

from bot.formats.shapes.crosstables.entrants import (
    bare_name,
    cell,
    name_columns,
)
from bot.formats.shapes.marks import is_word, place
from bot.formats.tables.grid import TOP, Grid, Row
from bot.model.player import name_key

MAX_SIZE = 100
_LABELS = 8
"""The names are among this many first columns."""
_OWN_SQUARE = re.compile(r"[\W_x0]*|n/?a")


class Square(NamedTuple):
    """One grid: its players' rows, and the columns that hold the results against each of them."""

    header: Row
    lines: list[int]
    rows: list[Row]
    columns: list[list[int]]
    names: list[int]

    def text(self, own: int, other: int) -> str:
        return " ".join(filter(None, (cell(self.rows[own], at) for at in self.columns[other])))


def square_at(grid: Grid, at: int) -> Square | None:
    """The grid that this row heads, if it does."""
    if at + 3 >= len(grid.rows):
        return None
    header = grid.rows[at][: 2 * MAX_SIZE + _LABELS]
    for columns in _headings(header, grid.rows[at + 1 : at + 1 + MAX_SIZE]):
        if not _is_own_square(grid.rows[at + 1], columns[0][0]):
            continue
        taken = {column for group in columns for column in group}
        lines, rows = _players(grid, at + 1, len(columns), taken)
        if len(rows) < len(columns) or not (names := name_columns(header, rows, taken)):
            continue
        if all(_is_own_square(row, at) for row, own in zip(rows, columns, strict=True) for at in own):
            return Square(header, lines, rows, columns, names)
    return None


def from_text(grid: Grid) -> Grid | None:
    """A grid that was printed with single spaces. Each line's star on the diagonal shows where its results are."""
    lines: list[tuple[int, list[str], list[str]]] = []
    for line, row in islice(grid.numbered(), MAX_SIZE + TOP):
        words = " ".join(row[: 2 * MAX_SIZE]).split()
        own = next((at for at, word in enumerate(words) if word in ("*", "**", "X", "x", "XX", "xx")), 0)
        start = own - len(lines)
        if start > 1 and words[0].rstrip(".").isdecimal():
            lines.append((line, list(takewhile(_has_no_digit, words[1:start])), words[start:]))
    size = len(lines)
    if size < 4 or not all(name and len(cells) >= size for _, name, cells in lines):
        return None
    header = (lines[0][0] - 1, ("", *map(str, range(1, size + 1))))
    return Grid.of([header, *((line, (" ".join(name), *cells[:size])) for line, name, cells in lines)])


def _has_no_digit(word: str) -> bool:
    return not any(map(str.isdecimal, word))


def _is_own_square(row: Row, at: int) -> bool:
    """Whether the cell could be where a player meets themselves: empty, crossed out, or their name again."""
    text = cell(row, at)
    return bool(_OWN_SQUARE.fullmatch(text[:20].casefold())) or (
        is_word(text) and text in row[: min(at, _LABELS)]
    )


def _headings(header: Row, below: Sequence[Row]) -> Iterator[list[list[int]]]:
    """Yield each player's columns, where the header counts the players or repeats the names below it."""
    runs: list[list[int]] = []
    for at, text in enumerate(header):
        number = text.rstrip(".")
        if number in ("1", "A") and len(runs) < 4:
            runs.append([at])
        elif runs and number in (str(len(runs[-1]) + 1), chr(ord("A") + len(runs[-1]))):
            runs[-1].append(at)
    runs = [run for run in runs if 2 < len(run) == max(map(len, runs))]
    # A player's places in three games may be 1, 2 and 3, but then there are more of them.
    if sum(bool(place(text)) for text in header) > sum(map(len, runs)) + 2:
        runs = []
    if len(runs) == 1 and {b - a for a, b in zip(runs[0], runs[0][1:], strict=False)} in ({2}, {3}):
        yield [list(range(at, at + runs[0][1] - runs[0][0])) for at in runs[0]]
    elif runs:
        yield [list(columns) for columns in zip(*runs, strict=True)]
    keys = {_key(text[:100]): at for at, text in enumerate(header) if text}
    for label in range(min(len(header), _LABELS)):
        columns: list[int] = []
        for row in below:
            text = cell(row, label)[:100]
            name = _key(text) if is_word(text) and not place(text) else ""
            following = columns[-1] + 1 if columns else label + 1
            column = keys.get(name, following if _abbreviates(cell(header, following), name) else None)
            if not name or column is None or column == label or column in columns:
                break
            if not _is_own_square(row, column):
                break
            columns.append(column)
        if len(columns) > 2:
            step = min(b - a for a, b in combinations(sorted(columns), 2))
            yield [list(range(at, at + min(step, 3))) for at in columns]


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return name_key(bare_name(name))


def _abbreviates(heading: str, name: str) -> bool:
    short, words = heading[:100].casefold().replace(".", ""), re.findall(r"\w+", name)
    initials = "".join(word[0] for word in words)
    return bool(short) and (
        short in (initials, initials[:1] + initials[-1:])
        or any(word.startswith(short) for word in [name, *words])
    )


def _players(grid: Grid, start: int, size: int, taken: set[int]) -> tuple[list[int], list[Row]]:
    """The players' rows. A row without a name holds the second games of the row above."""
    lines: list[int] = []
    rows: list[Row] = []
    for line, row in zip(
        grid.lines[start : start + 2 * size + 1], grid.rows[start : start + 2 * size + 1], strict=True
    ):
        if any(is_word(text) for at, text in enumerate(row[: min(taken) + _LABELS]) if at not in taken):
            if len(rows) == size:
                break
            lines.append(line)
            rows.append(row)
        elif (
            rows
            and not any(row[: min(taken)])
            and not cell(row, _first_own(taken, size, len(rows))).isdecimal()
        ):
            width = max(len(row), len(rows[-1]))
            rows[-1] = tuple(
                f"{cell(rows[-1], at)} {cell(row, at)}".strip() if at in taken else cell(rows[-1], at)
                for at in range(width)
            )
    return lines, rows


def _first_own(taken: set[int], size: int, count: int) -> int:
    """The first column of the latest player. A row of totals has a number there."""
    return sorted(taken)[(count - 1) * (len(taken) // size)]
