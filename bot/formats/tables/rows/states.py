"""Cells that say whether a row counts: a status such as “cancelled”, or a flag such as Deleted, Played or Forfeit."""

import re
from collections.abc import Iterable, Sequence

from bot.formats.tables.cells import as_number
from bot.formats.tables.content import FORFEITED, STRUCK, plain_result, says_forfeit, says_unplayed
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.grid import distinct
from bot.formats.tables.headers import words_in
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.flags import TICKS
from bot.formats.values import Role
from bot.model.result import DRAW, Kind, Result
from bot.results import NotPlayed

_STRUCK_FLAG = re.compile(rf"(?:is )?(?:{STRUCK})(?: at| on)?")
_DONE_FLAG = re.compile(r"(?:is )?(?:played|completed?|finished|gespielt)")
_STATUS = re.compile(r"(?:match |game )?(?:status|state)")
_FORFEIT = re.compile(rf"(?:is |was )?{FORFEITED}", re.IGNORECASE)
_BEHIND_A_NAME = re.compile(rf" \({FORFEITED}\)$", re.IGNORECASE)
_REMARKS = re.compile(r"note|noti[zt]|comment|kommentar|remar[kq]|merk|observa|anything", re.IGNORECASE)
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
    """What marks a game as a forfeit, in a spare column or behind a name."""
    marked = {at: set(filter(_BEHIND_A_NAME.search, distinct(table.rows.column(at)))) for at in seats}
    for at in table.having(Role.IGNORE)[:_WIDEST]:
        marked[at] = forfeits_among(table.headers[at], distinct(table.rows.column(at)))
    return [(at, cells) for at, cells in marked.items() if cells and not table.is_export]


def forfeits_among(header: str, cells: Iterable[str]) -> set[str]:
    """The cells that say “forfeit”, or yes under that word. In a column of remarks, the word may be among others."""
    flag = _FORFEIT.fullmatch(" ".join(words_in(header[:60])))
    says = says_forfeit if _REMARKS.search(header[:200]) else _FORFEIT.fullmatch
    return {cell for cell in cells if says(cell[:300]) or (flag and TICKS.get(cell[:20].casefold()) == 1)}


def by_forfeit(result: Result) -> Result:
    """The result of two sides' game that is marked as a forfeit. Its score is only nominal."""
    if result.places == DRAW.places:
        raise NotPlayed("There is no result. Add it once the game has been played.")
    return Result(result.places, kind=Kind.FORFEIT)
