"""Swiss crosstables: a row per player and a column per round. Each game stands in both players' rows."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bot.formats.shapes.crosstables.entrants import (
    MAX_ENTRANTS,
    NUMBERED,
    cell,
    entrant_names,
    is_cut_name,
    name_columns,
    totals_note,
    wrong_totals,
)
from bot.formats.shapes.crosstables.rounds import NOTATIONS, PAIRED, Entry, is_entry, read_entries
from bot.formats.shapes.crosstables.swiss_layouts import SAMPLE, WIDEST, layouts
from bot.formats.shapes.found import Findings, Reshaped
from bot.formats.shapes.marks import is_word
from bot.formats.shapes.sample import Sample
from bot.formats.tables.grid import TOP, Grid, Row, filled, listed, too_many_rows
from bot.formats.values import FileGame, Problem, ReadOptions, Role
from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.player import checked_name
from bot.model.result import BYE, DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN, Result
from bot.results.reading import not_played

_PLAYED: dict[tuple[float, float], Result] = {
    (1, 0): WIN,
    (0.5, 0.5): DRAW,
    (0, 1): LOSS,
    (0, 0): DOUBLE_FORFEIT,
}
_FORFEITED: dict[tuple[float, float], Result] = {
    (1, 0): FORFEIT_WIN,
    (0, 1): FORFEIT_LOSS,
    (0, 0): DOUBLE_FORFEIT,
}


class _Section(NamedTuple):
    """The players of one tournament."""

    header: Row
    lines: list[int]
    rows: list[Row]


def read_swiss(grid: Grid, options: ReadOptions) -> Reshaped | None:
    if len(grid.rows) > MAX_ENTRANTS + TOP:
        return None
    # Where spaces set the columns apart, some rounds may have been cut wrongly, so the fullest reading counts.
    readings = filter(None, (_read(layout, options) for layout in layouts(grid)))
    return max(readings, key=_fullness, default=None)


def _fullness(found: Reshaped) -> int:
    return sum(len(game.sides) > 1 for game in found.reading.games) - len(found.reading.problems)


def _read(grid: Grid, options: ReadOptions) -> Reshaped | None:
    rounds = _round_columns(grid.rows)
    if not rounds:
        return None
    start = next(n for n, row in enumerate(grid.rows) if _plays(row, rounds))
    above = [
        n
        for n in range(start)
        if 2 * filled(grid.rows[n]) > len(rounds) + 2 and any(map(is_word, grid.rows[n]))
    ]
    at = above[-1] if above else None
    header = () if at is None else grid.rows[at]
    playing = [row for row in grid.rows if row != header and _plays(row, rounds)]
    names = name_columns(header, playing, rounds) if len(playing) > 2 else []
    if not names:
        return None
    if len(names) == 1 and len(header) != len(playing[0]) and is_cut_name(playing, names[0]):
        names.append(names[0] + 1)
    found = Findings([Text("The table is a Swiss crosstable, which has each game twice. I counted it once.")])
    for section in _sections(grid, start if at is None else at + 1, header, rounds, names[-1]):
        if not _Tournament(section, rounds, names, found).read():
            if not found.games:
                return None
            cause = Text(
                "The rounds from this line on don't agree with each other. Check the players' numbers."
            )
            found.problems.append(Problem(section.lines[0], cause))
        if len(found.games) > options.max_rows:
            raise too_many_rows(options.max_rows)
    roles = dict.fromkeys(rounds, Role.RESULT) | dict.fromkeys(names, Role.PLAYER)
    return Reshaped(found.reading(Sample(grid, at, options), roles, options), sure=True)


def _round_columns(rows: Sequence[Row]) -> list[int]:
    top = rows[: TOP + SAMPLE]
    columns = []
    for at in range(min(max(map(len, top)), WIDEST)):
        cells = [text for row in top if (text := cell(row, at))]
        if sum(map(is_entry, cells[:12])) > 1 and 3 * sum(map(is_entry, cells)) > len(cells):
            columns.append(at)
    return columns


def _plays(row: Row, rounds: list[int]) -> bool:
    return any(is_entry(cell(row, at)) for at in rounds)


def _sections(grid: Grid, start: int, header: Row, rounds: list[int], name: int) -> Iterator[_Section]:
    """Yield the tournaments one below the other. Each counts its players from 1."""
    section = _Section(header, [], [])
    for line, row in zip(grid.lines[start:], grid.rows[start:], strict=True):
        if header and row[: name + 1] == header[: name + 1]:
            continue
        if not is_word(cell(row, name)) or (filled(row) < 3 and not _plays(row, rounds)):
            continue
        if _counts_again(section.rows, row):
            yield section
            section = _Section(header, [], [])
        section.lines.append(line)
        section.rows.append(row)
    if section.rows:
        yield section


def _counts_again(above: list[Row], row: Row) -> bool:
    """Whether the row is number 1 again, below players who were counted from 1."""
    numbers = [own[0].rstrip(".") for own in (*above[:1], *above[2:3], *above[-1:], row)]
    return len(above) > 2 and numbers[0] == numbers[3] == "1" and "1" not in numbers[1:3]


class _Tournament:
    def __init__(self, section: _Section, rounds: list[int], names: list[int], found: Findings) -> None:
        self._header, self._lines, self._rows = section
        self._columns, self._name_columns, self._found = rounds, names, found
        self._cells = [[cell(row, at) for at in rounds] for row in self._rows]

    def _numberings(self) -> Iterator[dict[int, int]]:
        """Yield each way in which the cells may refer to rows: by a column of numbers, or by their order."""
        for at in [at for at in range(max(map(len, self._rows))) if at not in self._columns][:8]:
            matches = [NUMBERED.match(cell(row, at)) for row in self._rows]
            numbers = {int(match[1]): n for n, match in enumerate(matches) if match}
            if len(numbers) == len(self._rows):
                yield numbers
        yield {n + 1: n for n in range(len(self._rows))}

    def _agreement(self, entries: dict[str, Entry], numbers: dict[int, int], round_: int) -> int:
        """How many of the first players' opponents in a round name them in turn."""
        agreeing = 0
        for n, cells in enumerate(self._cells[:SAMPLE]):
            own = entries.get(cells[round_])
            other = numbers.get(own.opponent or 0) if own else None
            theirs = None if other is None or other == n else entries.get(self._cells[other][round_])
            agreeing += theirs is not None and numbers.get(theirs.opponent or 0) == n
        return agreeing

    def read(self) -> bool:
        """Add the games, unless no notation and numbering makes most of the cells agree."""
        texts = {text for cells in self._cells for text in cells}
        rounds = range(len(self._columns))
        entries, numbers = max(
            product([read_entries(texts, notation) for notation in NOTATIONS], self._numberings()),
            key=lambda way: sum(self._agreement(way[0], way[1], round_) for round_ in rounds),
        )
        agreeing = [self._agreement(entries, numbers, round_) for round_ in rounds]
        # A column of rating changes looks like a round, but agrees with nothing.
        kept = [
            round_
            for round_ in range(len(agreeing))
            if any(agreeing[round_:]) and any(agreeing[: round_ + 1])
        ]
        said = sum(is_entry(cells[round_]) for cells in self._cells[:SAMPLE] for round_ in kept)
        if sum(agreeing) < max(4, 0.6 * said):
            return False
        names = entrant_names(self._rows, self._name_columns, self._found.notes)
        for count, round_ in enumerate(kept, 1):
            for n, line in enumerate(self._lines):
                try:
                    if game := self._game(n, round_, count, entries, numbers, names):
                        self._found.games.append(game._replace(round=str(count)))
                except UserError as error:
                    self._found.failed(line, error)
        points = [sum(entries[cells[r]].points for r in kept if cells[r] in entries) for cells in self._cells]
        if wrong := wrong_totals(self._header, self._rows, points):
            self._found.notes.append(totals_note(listed([self._lines[n] for n in wrong])))
        return True

    def _game(
        self,
        n: int,
        round_: int,
        count: int,
        entries: dict[str, Entry],
        numbers: dict[int, int],
        names: list[str],
    ) -> FileGame | None:
        """The player's game or bye in a round. A game is given only for the upper of its two rows."""
        text, name = self._cells[n][round_], checked_name(names[n])
        own = entries.get(text)
        if own is None and PAIRED.fullmatch(text):
            raise not_played()
        if own is None:
            raise UserError(
                "I can't read “{text}” in round {n}. Write it like “12w1”.", text=excerpt(text), n=count
            )
        if own.opponent is None:
            bye = BYE._replace(scores=(own.points,))
            return FileGame(self._lines[n], None, ((name,),), bye) if own.points else None
        other = numbers.get(own.opponent, n)
        theirs = entries.get(self._cells[other][round_])
        if other == n or theirs is None or numbers.get(theirs.opponent or 0) != n:
            raise UserError(
                "{name} meets number {number} in round {n}, but no other line says so. Check both players.",
                name=name,
                number=own.opponent,
                n=count,
            )
        if other < n:
            return None
        result = (_FORFEITED if own.forfeit or theirs.forfeit else _PLAYED).get((own.points, theirs.points))
        if result is None or (own.white is not None and own.white == theirs.white):
            raise UserError(
                "In round {n}, {first} has “{own}” and {second} on line {line} has “{theirs}”. Make them agree.",
                n=count,
                first=name,
                own=text,
                second=excerpt(names[other]),
                line=self._lines[other],
                theirs=self._cells[other][round_],
            )
        sides = ((name,), (checked_name(names[other]),))
        if own.white is False or theirs.white:
            return FileGame(self._lines[n], None, sides[::-1], result.flipped(), True)
        return FileGame(self._lines[n], None, sides, result, bool(own.white) or theirs.white is False)
