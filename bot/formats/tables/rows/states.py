"""Columns that say whether a row counts: a status such as “cancelled”, or a flag such as Deleted or Played."""

import re

from bot.formats.tables.cells import as_number
from bot.formats.tables.content import STRUCK, plain_result, says_unplayed
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.headers import words_in
from bot.formats.tables.layout import FileTable
from bot.formats.values import Role

_STRUCK_FLAG = re.compile(rf"(?:is )?(?:{STRUCK})(?: at| on)?")
_DONE_FLAG = re.compile(r"(?:is )?(?:played|completed?|finished|gespielt)")
_STATUS = re.compile(r"(?:match |game )?(?:status|state)")


def idle_cells(table: FileTable) -> list[tuple[int, set[str]]]:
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
