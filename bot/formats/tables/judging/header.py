"""Which row is the header, if any. A header differs in kind from the cells below it."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from bot.formats.tables.cells import is_blank
from bot.formats.tables.content import TOTO, is_number, is_result, is_value, is_written_result, mostly
from bot.formats.tables.grid import TOP, Memo, Row, filled
from bot.formats.tables.headers import meaning, recognised, tokens
from bot.formats.tables.words import LOST, WON
from bot.formats.values import Role
from bot.results import spelling

SAMPLE = 60
"""So many rows and columns are enough to tell."""


def header_row(rows: Sequence[Row]) -> int | None:
    """The index of the row that looks most like a header, if any looks more like one than like a game."""
    top = [row[:SAMPLE] for row in rows[: TOP + SAMPLE]]
    usual = Counter(map(filled, top[:SAMPLE])).most_common(1)[0][0]
    if usual == 1 and not any(recognised(row) > 1 for row in top[:TOP]):
        return next((at for at, row in enumerate(top[:5]) if recognised(row) and top.count(row) == 1), None)
    first_full = next(at for at, row in enumerate(top) if filled(row) >= usual)
    kinds = Memo(_is_data)
    # Further down, only known words make a header. It gets there when a sheet is sorted.
    scores = {
        at: _likeness(row, [other for other in top[at + 1 :] or top if other != row], kinds)
        for at, row in enumerate(top[:TOP])
        if (at <= first_full + 1 and 2 * filled(row) > usual) or recognised(row) > 1
        if at <= first_full or recognised(row) > 1 or not any(kinds[cell] for cell in top[at - 1] + row)
    }
    for at in scores:  # The full rows above it would be lost as titles.
        scores[at] -= sum(filled(row) >= usual and not is_record(row, 3) for row in top[:at]) / 4
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best is not None and scores[best] >= 1 else None


def _is_data(cell: str) -> bool:
    return is_value(cell) or cell.casefold() in ("true", "false") or (len(cell) < 12 and is_result(cell))


def _likeness(row: Row, others: Sequence[Row], is_data: Memo[str, bool]) -> float:
    """Points for each cell that is a known header or unlike its column, less those for each that fits in."""
    seen = Counter(cell for other in others for cell in other)
    numbered = [cell for cell in row if is_number(cell)]
    counts_up = len(numbered) > 2 and any(
        numbered == [str(start + n) for n in range(len(numbered))] for start in (0, 1)
    )
    if counts_up and len(numbered) == filled(row):
        return len(numbered)
    points = doubtful = 0.0
    labels = _labels(row, others)
    for cell, *below in zip_longest(row, *others, fillvalue=""):
        column = [one for one in below if one and not is_blank(one)]
        if not cell:
            continue
        known = meaning(cell).role is not Role.IGNORE or bool(tokens(cell) & (WON | LOST))
        data_below = 2 * sum(is_data[one] for one in column) > len(column)
        if is_value(cell) and not counts_up:
            points -= 2.5
        elif data_below and is_data[cell] and cell in column:
            points -= 2
        elif _tells_result(cell) and (not column or mostly(column, _tells_result)):
            doubtful += 1.5 + known  # “Won” above “lost” is a header only if the rest of its row is.
        elif data_below:
            points += 1.5 + known
        elif cell in labels:
            points += 1
        elif seen[cell]:
            points += 0.5 if known else -1.5
        elif spelling.DREW.fullmatch(cell) and column:
            points -= 1
        elif known:
            points += 1
        elif row.count(cell) == 1 and 5 * sum(seen[one] > 1 for one in column) >= 4 * max(len(column), 5):
            points += 0.5  # The others recur, and this one doesn't.
    return points + doubtful * (points > 0)


def _tells_result(cell: str) -> bool:
    return cell.casefold() in TOTO or (len(cell) < 12 and is_written_result(cell))


def _labels(row: Row, others: Sequence[Row]) -> set[str]:
    """Cells that are never repeated below themselves, while a winner's column holds hardly anything else."""
    columns = [set(column) for column in zip_longest(*others, fillvalue="")] if len(others) > 5 else []
    lone = {cell for cell, column in zip(row, columns, strict=False) if cell and cell not in column}
    return next((lone & own for own in columns if len(lone & own) >= max(2, len(own) - 2)), set())


def is_record(row: Row, cells: int) -> bool:
    """Whether a row above the header is a game."""
    return filled(row) >= cells and any(is_value(cell) and is_result(cell) for cell in row[:SAMPLE])


def with_upper_row(above: Row, header: Row) -> Row:
    """The header, joined with the row above if that tells its repeated cells apart, or spans the two teams' seats."""
    words = [cell for cell in header if cell]
    if len(set(above) - {""}) < 2 or any(map(is_value, above[:SAMPLE])):
        return header
    groups = [next(filter(None, reversed(above[: at + 1])), "") for at in range(len(header))]
    if repeated := {cell for cell, count in Counter(words).items() if count > 1}:
        joined = {at for at, cell in enumerate(header) if cell in repeated or not cell}
    else:
        joined = _under_teams(above, header)
    return tuple(f"{groups[at]} {cell}".strip() if at in joined else cell for at, cell in enumerate(header))


def _under_teams(above: Row, header: Row) -> set[int]:
    """The columns that “Team A” and “Team B” span, which are as many for each, if their own headers say nothing."""
    starts = [at for at, cell in enumerate(above[:SAMPLE]) if meaning(cell).role in (Role.FIRST, Role.SECOND)]
    if len(starts) != 2 or starts[1] - starts[0] < 2:
        return set()
    spanned = range(starts[0], 2 * starts[1] - starts[0])
    return set() if recognised(header[spanned.start : spanned.stop]) else set(spanned)
