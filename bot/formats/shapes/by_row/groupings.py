"""The ways in which the rows of one game are told from those of the next."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, groupby, islice, pairwise
from math import gcd
from typing import NamedTuple

from bot.formats.shapes.marks import COLOUR, NAMING, SCORING, TEAMING, figure, is_word, place
from bot.formats.shapes.sample import TOTAL, Sample
from bot.formats.tables.grid import Row
from bot.formats.tables.rows.flags import ticked_flags, worded_flags
from bot.formats.values import Role
from bot.model.errors import UserError
from bot.model.packed import Packed

Group = list[tuple[int, Row]]
"""The rows of one game, with their lines."""
_KEYS = 6
GAME_KEY = re.compile(r"^(?:game|race|match|play|spiel|partie) ?(?:no|nr|num|number|id|uuid)?$")
_GAME_ID = re.compile(r"^(?:game|match|play) ?(?:id|uuid)$")
_GAME_NUMBER = re.compile(r"^(?:game|match|play|spiel|partie) (?:no|nr|number|id)$")


class Grouping(NamedTuple):
    keys: tuple[int, ...] = ()
    """A game starts where one of these columns changes. An empty cell continues the game above."""
    gaps: bool = False
    """A game starts after an empty line."""
    counter: int | None = None
    """A game starts where this column of places or seats goes back to 1."""
    size: int = 0
    """A game starts after so many rows."""
    scattered: bool = False
    """A game's rows have the same keys, but may be anywhere."""

    def groups(self, rows: Iterable[tuple[int, Row]], player: int | None) -> Iterator[Group]:
        """Yield the rows game by game. A row that names no player can only head a game."""
        for group in self._collected(rows) if self.scattered else self._runs(rows):
            if player is None:
                yield group
                continue
            head = group[0][1]
            named = [(line, row) for line, row in group if not TOTAL.fullmatch(row[player])]
            if (
                not head[player]
                and len(named) > 1
                and not any(map(all, _shared(head, named[1][1], self.keys)))
            ):
                first = tuple(own or above for own, above in zip(named[1][1], head, strict=False))
                named[:2] = [(named[1][0], first)]
            if any(row[player] for _, row in named):
                yield from _rematches(named, player)

    def sampled(self, sample: Sample, player: int | None) -> list[Group]:
        """The sample's groups, without the last if the sample may end within it."""
        groups = list(self.groups(zip(sample.lines, sample.rows, strict=True), player))
        return groups if sample.whole else groups[:-1]

    def is_headed(self, sample: Sample) -> bool:
        """Whether a key's header speaks of the game, and not of a day or a round."""
        return any(sample.says(at, GAME_KEY) for at in self.keys)

    def _collected(self, rows: Iterable[tuple[int, Row]]) -> Iterable[Group]:
        firsts: dict[str, int] = {}
        entries, starts = Packed[tuple[int, Row]](tuple), array("i")
        for at, entry in enumerate(rows):
            entries.append(entry)
            starts.append(firsts.setdefault(repr([entry[1][key] for key in self.keys]), at))
        del firsts
        ordered = entries.in_order(array("i", sorted(range(len(starts)), key=starts.__getitem__)))
        del entries
        sizes, rest = Counter(starts).values(), iter(ordered)
        return (list(islice(rest, size)) for size in sizes)

    def _runs(self, rows: Iterable[tuple[int, Row]]) -> Iterator[Group]:
        group: Group = []
        for line, row in rows:
            if group and self._starts(group, line, row):
                yield group
                group = []
            group.append((line, row))
        if group:
            yield group

    def _starts(self, group: Group, line: int, row: Row) -> bool:
        last, above = group[-1]
        for at in self.keys:
            if row[at] and row[at] != above[at]:
                return True
        if self.counter is not None and place(row[self.counter]) == 1 != place(above[self.counter]):
            return True
        return (self.gaps and line > last + 1) or len(group) == self.size


def stray_row() -> UserError:
    return UserError("This row doesn't fit those around it. Put each game's rows together.")


def _shared(head: Row, row: Row, keys: tuple[int, ...]) -> Iterator[tuple[str, str]]:
    return (cells for at, cells in enumerate(zip(head, row, strict=False)) if at not in keys)


def _rematches(group: Group, player: int) -> list[Group]:
    """The group as several games, if it lists the same players again and again."""
    names = [row[player] for _, row in group]
    size = len(set(names))
    starts = range(0, len(group), size)
    if 1 < size < len(group) and all(len(set(names[at : at + size])) == size for at in starts):
        return [group[at : at + size] for at in starts]
    return [group]


def game_columns(sample: Sample) -> list[int]:
    """The columns that could tell games apart: their cells come in runs, and aren't outcomes or teams."""
    found = []
    for at, cells in enumerate(sample.columns):
        if sample.chosen.get(at, Role.GAME) not in (Role.GAME, Role.DATE, Role.ROUND, Role.EVENT, Role.TIME):
            continue
        changes = sum(bool(cell) and cell != above for above, cell in pairwise(cells))
        if (
            not cells[0]
            or not 0 < changes < 0.7 * len(cells)
            or sample.says(at, TEAMING)
            or sample.says(at, COLOUR)
            or sample.says(at, SCORING)
        ):
            continue
        # Games 0 and 1 look like no and yes.
        if changes == 1 or not (ticked_flags(cells) or worded_flags(cells)):
            found.append(at)
    return found


def in_order_of_games(sample: Sample) -> Sample:
    """The table with each game's rows together, if it is too long to see whole and is sorted by player."""
    if sample.whole:
        return sample
    runs = [sum(a != b for a, b in pairwise(cells)) / len(cells) for cells in sample.columns]
    keys = [at for at in sample.having(bool, 1) if sample.says(at, _GAME_ID) and runs[at] > 0.95]
    if not keys or not any(sample.says(at, NAMING) and runs[at] < 0.1 for at in sample.having(is_word)):
        return sample
    grouping = Grouping((keys[0],), scattered=True)
    return sample.changed(lambda rows: chain.from_iterable(grouping.groups(rows, None)))


def numbers_games(sample: Sample, grouping: Grouping) -> bool:
    """Whether the only key is headed as the game's number, and counts up."""
    if len(grouping.keys) != 1 or not sample.says(grouping.keys[0], _GAME_NUMBER):
        return False
    numbers = [figure(cell) or 0 for cell in sample.columns[grouping.keys[0]]]
    return numbers[0] < numbers[-1] and numbers == sorted(numbers)


def groupings(sample: Sample, date: int | None) -> Iterator[Grouping]:
    """Yield the groupings worth trying, those with better evidence first."""
    keys = game_columns(sample)
    keys.sort(key=lambda at: sample.chosen.get(at) is not Role.GAME and at != date)
    del keys[_KEYS:]
    yield from (Grouping((at,)) for at in sorted(keys))
    # A column with gaps, such as one of remarks, doesn't cut another column's games short.
    dense = [at for at in keys if at == date or all(sample.columns[at])]
    yield from (Grouping(pair) for pair in combinations(dense, 2))
    dated = () if date is None else (date,)
    if 1 <= sum(line > last + 1 for last, line in pairwise(sample.lines)) < 0.6 * len(sample.lines):
        yield Grouping(dated, gaps=True)
    for at in sample.having(place, 1)[:_KEYS]:
        counts = [place(cell) or 0 for cell in sample.columns[at]]
        steps = list(pairwise(counts))
        if counts[0] == 1 and (1, 2) in steps and all(own == 1 or own >= above for above, own in steps):
            yield Grouping(dated, counter=at)
    yield Grouping(dated, size=2)
    # A day's games may follow each other unmarked, if all have as many players.
    days = [len(list(day)) for _, day in groupby(sample.columns[date])] if date is not None else []
    whole = gcd(*(days if sample.whole else days[:-1]))
    yield from (Grouping(dated, size=size) for size in range(3, 7) if len(days) > 3 and whole % size == 0)
    for at in range(min(len(sample.columns), _KEYS)):
        cells = sample.columns[at]
        recurs = sample.whole and at != date and 1 < len(set(cells)) <= len(cells) / 2
        if recurs and all(any(map(str.isdecimal, cell[:40])) for cell in cells) and not ticked_flags(cells):
            yield Grouping((at, *dated), scattered=True)
    yield Grouping(dated)
