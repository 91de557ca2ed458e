"""What each column holds, going by a sample of the rows."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, islice

from bot.formats.compact import Problems, Rows
from bot.formats.tables.cells import as_number, is_blank
from bot.formats.tables.content import (
    PAIR,
    SEED,
    is_name,
    is_written_result,
    may_be_name,
    mostly,
    plain_result,
    undecorated,
    unmarked,
)
from bot.formats.tables.grid import Memo
from bot.formats.tables.headers import ASIDE, Meaning, meaning, tokens
from bot.formats.tables.layout import SIDES, FileTable
from bot.formats.tables.rows.teams import members, spaced_names
from bot.formats.values import Role
from bot.model.errors import excerpt
from bot.model.player import name_key

_BLOCK = 60
_DETAILS = (Role.DATE, Role.TIME, Role.EVENT, Role.SEASON, Role.NEUTRAL, Role.WEIGHT, Role.SITE)
Pair = tuple[float, float]


def sample_of(table: FileTable) -> FileTable:
    """The table's first, middle and last rows. The way of keeping a file often changes over the years."""
    count = len(table.rows)
    starts = (0, (count - _BLOCK) // 2, count - _BLOCK)
    spans = [(0, count)] if count <= 3 * _BLOCK else [(at, at + _BLOCK) for at in starts]
    rows = {at: row for start, stop in spans for at, row in enumerate(table.rows[start:stop], start)}
    for column in range(min(len(table.headers), _BLOCK)):
        # A partner's column may be filled only now and then.
        if not any(row[column] for row in rows.values()):
            rows |= {
                at: table.rows[at] for at in islice(compress(range(count), table.rows.column(column)), 5)
            }
    picked = sorted(rows)
    lines = [table.lines[at] for at in picked]
    return replace(
        table, lines=lines, rows=Rows(map(rows.__getitem__, picked)), notes=[], problems=Problems()
    )


@dataclass(frozen=True, eq=False)
class Profile:
    """One column of the sample."""

    at: int
    header: str
    cells: list[str]
    chosen: Role | None
    """The role that the organiser gave it."""
    numbered: bool = False
    """Whether its numbers are players."""

    @cached_property
    def meant(self) -> Meaning:
        """What the organiser or else the header says that it holds."""
        said = meaning(self.header)
        return said if self.chosen in (None, said.role) else Meaning(self.chosen or Role.IGNORE)

    @property
    def name(self) -> str:
        """What to call it: its header, or else its number."""
        return excerpt(self.header) or str(self.at + 1)

    @property
    def tokens(self) -> frozenset[str]:
        return tokens(self.header)

    @cached_property
    def said(self) -> list[str]:
        """The cells that aren't blank."""
        blank = set(filter(is_blank, set(self.cells)))
        return [cell for cell in self.cells if cell not in blank]

    @property
    def is_open(self) -> bool:
        """Whether it could hold players or a result without its header saying so."""
        return bool(self.said) and not self.chosen and self.meant != ASIDE and self.meant.role not in _DETAILS

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether most cells pass the test. A few from all over the column stand for the rest."""
        return mostly(self.said[:: len(self.said) // 20 + 1], test)

    @cached_property
    def holds_text(self) -> bool:
        """Under a header such as “White”, a name may look like almost anything."""
        if self.meant.role in SIDES and not (self.numbered or self.holds_numbers):
            return self.mostly(may_be_name)
        return self.numbered or self.mostly(is_name)

    @cached_property
    def holds_results(self) -> bool:
        return not self.numbered and not self.holds_numbers and self.mostly(is_written_result)

    @property
    def holds_names(self) -> bool:
        return self.holds_text and not self.holds_results

    @cached_property
    def numbers(self) -> list[float | None]:
        return list(map(Memo(as_number).__getitem__, self.cells))

    @cached_property
    def figures(self) -> list[float]:
        return [number for number in self.numbers if number is not None]

    @property
    def holds_numbers(self) -> bool:
        return bool(self.said) and not self.numbered and 2 * len(self.figures) >= len(self.said)

    @cached_property
    def pairs(self) -> list[Pair | None]:
        """Each cell's score, if it holds just one, with or without a tie-break in brackets."""
        return list(map(Memo(_pair).__getitem__, self.cells))

    @cached_property
    def people(self) -> list[frozenset[str]]:
        """Whom each cell may name."""
        names = spaced_names(self.said) if self.is_open else {}
        return list(map(Memo[str, frozenset[str]](lambda cell: _people(cell, names)).__getitem__, self.cells))

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(name for people in self.people for name in people)


def _pair(cell: str) -> Pair | None:
    found = PAIR.fullmatch(plain_result(re.sub(r" ?\(.*\)$", "", cell[:20])).strip("[]()"))
    return (float(found[1]), float(found[2])) if found else None


def _people(cell: str, spaced: Mapping[str, list[str]]) -> frozenset[str]:
    names = () if is_blank(cell) else spaced.get(cell) or members(undecorated(SEED.sub("", cell[:300])))
    return frozenset(name_key(unmarked(name)) for name in names)


def profiles_of(sample: FileTable, chosen: Mapping[int, Role]) -> list[Profile]:
    return [
        Profile(at, header, [row[at] for row in sample.rows], chosen.get(at))
        for at, header in enumerate(_counted_from_one(sample.headers))
    ]


def _counted_from_one(headers: Sequence[str]) -> list[str]:
    """The headers, with “Score 1, Score 2” for the “Score, Score.1” that pandas makes of a repeated one."""
    repeated = {header for header in headers if header and f"{header}.1" in headers}
    parts = (re.fullmatch(r"(.*?)(?:\.(\d{1,2}))?", header, re.DOTALL) for header in headers)
    return [
        f"{found[1]} {int(found[2] or 0) + 1}" if found and found[1] in repeated else header
        for header, found in zip(headers, parts, strict=True)
    ]


def share(passed: int, count: int) -> float:
    return passed / count if count else 0.0
