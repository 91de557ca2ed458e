"""The tables of a page. Those with the same header are one table, to which headings add days and rounds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

from bot.formats.compact import Rows
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.grid import MAX_TABLES, Table, filled, gather, listed, too_many_tables
from bot.formats.tables.headers import meaning
from bot.formats.values import Role
from bot.locales import Text
from bot.model.errors import excerpt
from bot.results import spelling
from bot.results.days import DATE
from bot.results.lists import ROUND

PARAGRAPH = 7
"""The level of text that isn't a heading. A short line above a table may serve as one."""
_LONGEST_HEADING = 100
_SHORTEST_CUT = 12

_STANDINGS = re.compile(
    r"\W*+(?:(?:current|overall|season|elo) )?(?:standings|leaderboard|ratings|tabelle|rangliste)\W*+",
    re.IGNORECASE,
)
_STANDING = re.compile(
    r"(?!.* (?:vs?\.?|beat) )(?:\d\d?[.)] [^\W\d][^\d]*+(?:[\d.]++\D{0,8})?|(?:[-*] )?[^\W\d][^\d]*+[\d.]++\)?)"
)

_Row = tuple[int, Sequence[str]]


class Passage(NamedTuple):
    line: int
    text: str
    level: int = PARAGRAPH


@dataclass(slots=True)
class Block:
    """One table as it stands on the page."""

    line: int
    rows: list[_Row] = field(default_factory=list)
    stressed: dict[int, int] = field(default_factory=dict)
    """For each row that has just one name in bold, its column."""

    def stress(self, columns: Sequence[int]) -> None:
        """Keep which cells of the last row are bold."""
        row = self.rows[-1][1]
        if len(names := [at for at in columns if at < len(row) and row[at][:1].isalpha()]) == 1:
            self.stressed[len(self.rows) - 1] = names[0]


class Occasion(NamedTuple):
    day: str = ""
    round: str = ""


Page = list[Passage | Block]


def occasion(text: str) -> Occasion:
    """The day and the round that a heading gives. A day without its year is no use."""
    if len(text) > _LONGEST_HEADING:
        return Occasion()
    words = spelling.plain_signs(text).lower()
    rounds = ROUND.search(words)
    days = [found[0] for found in DATE.finditer(words) if looks_like_date(found[0])]
    return Occasion(days[0] if len(days) == 1 else "", str(int(rounds[1] or rounds[2])) if rounds else "")


def without_standings(passages: Sequence[Passage]) -> Sequence[Passage]:
    """The text without the lists that are headed as standings, unless it has little else."""
    kept, inside = [], False
    for passage in passages:
        text = passage.text.strip()[:_LONGEST_HEADING]
        inside = bool(_STANDINGS.fullmatch(text) or (inside and _STANDING.fullmatch(text)))
        if not inside:
            kept.append(passage)
    return kept if 4 * len(kept) > len(passages) else passages


def page_tables(page: Page, max_rows: int) -> list[Table]:
    groups: dict[object, list[tuple[Block, list[Passage]]]] = {}
    above: list[Passage] = []
    for item in page:
        if isinstance(item, Passage):
            above = [*(passage for passage in above if passage.level < item.level), item]
        elif any(filled(tuple(row)) > 1 for _, row in item.rows):
            groups.setdefault(_kind(item), []).append((item, above))
            above = [passage for passage in above if passage.level < PARAGRAPH]
    if len(groups) > MAX_TABLES:
        raise too_many_tables()
    tables: dict[str, Table] = {}
    for number, group in enumerate(groups.values(), 1):
        headings = [passage.text for passage in group[0][1] if passage.level < PARAGRAPH]
        name = excerpt(headings[-1], 40) + (" …" if len(group) > 1 else "") if headings else str(number)
        name = f"{name} ({number})" if name in tables else name
        _add_winners([block for block, _ in group])
        tables[name] = _joined(name, group, max_rows)
    return _with_whole_names(list(tables.values()))


def _add_winners(blocks: list[Block]) -> None:
    """Add a column of the bold names, if most rows have one, now in one column and now in another."""
    marked = [(block.rows[row][1], at) for block in blocks for row, at in block.stressed.items()]
    rows = sum(len(block.rows) - 1 for block in blocks)
    if 10 * len(marked) < 8 * rows or len(columns := {at for _, at in marked}) != 2:
        return
    headers = [_header(block) for block in blocks]
    if headers[0] is None or any(meaning(cell).role is Role.WINNER for cell in blocks[0].rows[headers[0]][1]):
        return
    # A page that stresses its own players never shows their names plain.
    plain = {row[at] for row, own in marked for at in columns - {own} if at < len(row)}
    if plain.isdisjoint(row[at] for row, at in marked):
        return
    width = max(len(row) for block in blocks for _, row in block.rows)
    for block, header in zip(blocks, headers, strict=True):
        for at, (line, row) in enumerate(block.rows):
            winner = "Winner" if at == header else row[block.stressed[at]] if at in block.stressed else ""
            block.rows[at] = line, [*row, *[""] * (width - len(row)), winner]


def _with_whole_names(tables: list[Table]) -> list[Table]:
    """Complete the names that a table cuts off at a fixed length, where another table has them whole."""
    if len(tables) < 2:
        return tables
    words = [{cell for row in table.grid.rows for cell in row if cell[:1].isalpha()} for table in tables]
    whole = set[str]().union(*words)
    completed = []
    for table, own in zip(tables, words, strict=True):
        length = max(map(len, own), default=0)
        longer = [name for name in whole if len(name) > length >= _SHORTEST_CUT]
        longest = {name[:length]: name for name in sorted(longer, key=len) if name[:length] in own}
        shared = {name[:length] for name in longer if not longest.get(name[:length], name).startswith(name)}
        names = {cut: name for cut, name in longest.items() if cut not in shared}
        # One name that begins another may be chance, and a name that stands whole elsewhere isn't cut.
        names = {cut: name for cut, name in names.items() if sum(cut in other for other in words) == 1}
        if len(names) > 1:
            rows = Rows(tuple(names.get(cell, cell) for cell in row) for row in table.grid.rows)
            note = Text(
                "I completed these names from another table: {names}.", names=listed(sorted(names.values()))
            )
            table = table._replace(grid=table.grid._replace(rows=rows), notes=[*table.notes, note])
        completed.append(table)
    return completed


def _header(block: Block) -> int | None:
    """Which row is the header: the first of several cells, if it has words where other rows have figures."""
    at, row = next((at, row) for at, (_, row) in enumerate(block.rows) if filled(tuple(row)) > 1)
    worded = sum(bool(re.search(r"[^\W\d]", cell)) for cell in row) > 1
    scored = any(re.search(r"[\d½] ?[-:–] ?[\d½]", cell[:100]) for cell in row)
    below = [cells for _, cells in block.rows[at + 1 : at + 20]]
    figures = [n for n, cell in enumerate(row) if cell.isdecimal()]
    counted = len(figures) > 2 and all(int(row[b][:9]) == int(row[a][:9]) + 1 for a, b in pairwise(figures))
    recurs = any(cell in cells for cell in row if len(cell) > 2 for cells in below)
    return at if counted or (worded and not (scored or figures or recurs)) else None


def _kind(block: Block) -> object:
    """What the tables share that belong together."""
    at = _header(block)
    if at is None:
        return max(len(row) for _, row in block.rows)
    header = tuple(cell.casefold() for cell in block.rows[at][1])
    # Crosstables number their players anew, so each stays apart.
    return block.line if sum(map(str.isdecimal, header)) > 2 else header


def _occasions(block: Block, above: list[Passage]) -> Iterator[tuple[_Row, Occasion]]:
    """The rows below the header, each with what the headings above it say, those inside the table too."""
    now, at = Occasion(), _header(block)
    for passage in above:
        now = _updated(now, occasion(passage.text))
    for number, (line, row) in enumerate(block.rows):
        said = occasion("".join(row)) if filled(tuple(row)) == 1 else Occasion()
        now = _updated(now, said)
        if not any(said) and any(row) and (at is None or (number > at and row != block.rows[at][1])):
            yield (line, row), now


def _updated(now: Occasion, said: Occasion) -> Occasion:
    return Occasion(said.day or now.day, said.round or now.round) if any(said) else now


def _joined(name: str, group: list[tuple[Block, list[Passage]]], max_rows: int) -> Table:
    first, notes = group[0][0], []
    rows = [pair for block, above in group for pair in _occasions(block, above)]
    at = _header(first)
    header = [] if at is None else list(first.rows[at][1])
    if len({line for (line, _), _ in rows}) < len(rows):
        rows = [((number, row), now) for number, ((_, row), now) in enumerate(rows, 1)]
        notes.append(Text("Where I name a line, count the table's rows below its header."))
    roles = {meaning(cell).role for cell in header}
    own_days = Role.DATE in roles or any(
        looks_like_date(cell) for (_, row), _ in rows[:3] for cell in row[:60]
    )
    # What is the same for the whole page is more likely the day on which it was written.
    dated = not own_days and len({now.day for _, now in rows}) > 1 and all(now.day for _, now in rows)
    rounds = list(dict.fromkeys(now.round for _, now in rows))
    counted = bool(header) and Role.ROUND not in roles and len(rounds) > 1
    if counted and not dated and not own_days and all(rounds) and int(rounds[0]) > int(rounds[-1]):
        rows.sort(key=lambda pair: int(pair[1].round))
    width = max([len(header), *(len(row) for (_, row), _ in rows)]) if dated or counted else 0

    def extended(row: Sequence[str], day: str, round_: str) -> list[str]:
        return [*row, *[""] * (width - len(row)), *[day] * dated, *[round_] * counted]

    head = [] if at is None else [(first.rows[at][0], extended(header, "Date", "Round"))]
    body = ((line, extended(row, *now) if filled(tuple(row)) > 1 else row) for (line, row), now in rows)
    return Table(name, gather(chain(head, body), str.strip, max_rows), notes)
