"""Cells that say whether a row counts: a status such as “cancelled”, or a flag such as Deleted, Played or Forfeit."""

import re
from collections.abc import Sequence

from bot.formats.tables.cells import as_number
from bot.formats.tables.content import STRUCK, plain_result, says_unplayed
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.grid import distinct
from bot.formats.tables.headers import words_in
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.flags import TICKS
from bot.formats.values import Role

_STRUCK_FLAG = re.compile(rf"(?:is )?(?:{STRUCK})(?: at| on)?")
_DONE_FLAG = re.compile(r"(?:is )?(?:played|completed?|finished|gespielt)")
_STATUS = re.compile(r"(?:match |game )?(?:status|state)")
_FORFEIT = r"(?:won |lost )?(?:by )?(?:forfeit(?:ed)?|walk ?over|w/o|w\.o\.?|no[ -]?show|kampflos|forfait)"
_FORFEIT_FLAG = re.compile(rf"(?:is |was )?(?:{_FORFEIT})", re.IGNORECASE)
BY_FORFEIT = re.compile(rf" ?\({_FORFEIT}\)$", re.IGNORECASE)
"""A remark behind a name."""
_WIDEST = 60
Marks = list[tuple[int, set[str]]]
"""Some columns, each with the cells that mark a row."""


def idle_cells(table: FileTable) -> Marks:
    """Each such column, with the cells that keep a row from counting. What all rows say was never kept up."""
    found = []
    for at in table.having(Role.IGNORE):
        header = " ".join(words_in(table.headers[at][:60]))
        if any(kind.fullmatch(header) for kind in (_STRUCK_FLAG, _DONE_FLAG, _STATUS)):
            cells = set(table.rows.column(at))
            idle = {cell for cell in cells if _is_idle(header, cell[:60])}
            if idle and idle != cells:
                found.append((at, idle))
    return found


def _is_idle(header: str, cell: str) -> bool:
    if _STATUS.fullmatch(header):
        return says_unplayed(cell)
    flag = as_number(plain_result(cell))
    return flag == 0 if _DONE_FLAG.fullmatch(header) else flag == 1 or looks_like_date(cell)


def forfeit_cells(table: FileTable, seats: Sequence[int]) -> Marks:
    """What marks a game as a forfeit: a yes under that word, or the word in a spare column or behind a name."""
    marked = {at: set(filter(BY_FORFEIT.search, distinct(table.rows.column(at)))) for at in seats}
    for at in table.having(Role.IGNORE)[:_WIDEST]:
        cells = (cell for cell in distinct(table.rows.column(at)) if len(cell) < 30)
        flagged = _FORFEIT_FLAG.fullmatch(" ".join(words_in(table.headers[at][:60])))
        marked[at] = {
            c for c in cells if _FORFEIT_FLAG.fullmatch(c) or (flagged and TICKS.get(c.casefold()) == 1)
        }
    return [(at, cells) for at, cells in marked.items() if cells and not table.is_export]
