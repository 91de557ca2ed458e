"""Cells that say whether a row counts: a status such as “cancelled”, or a flag such as Deleted, Played or Forfeit."""

import re
from collections.abc import Iterable, Sequence

from bot.formats.tables.cells import as_number
from bot.formats.tables.content import FORFEITED, STRUCK, plain_result, says_unplayed
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.grid import distinct, listed
from bot.formats.tables.headers import UNWANTED, words_in
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.flags import TICKS
from bot.formats.values import Role
from bot.locales import Plural, Text
from bot.model.result import DRAW, Kind, Result
from bot.results.reading import not_played

_STRUCK_FLAG = re.compile(rf"(?:is )?(?:{STRUCK})(?: at| on)?")
_DONE_FLAG = re.compile(r"(?:is )?(?:played|completed?|finished|gespielt)")
_STATUS = re.compile(r"(?:match |game )?(?:status|state)")
_FORFEIT = re.compile(rf"(?:is |was )?{FORFEITED}", re.IGNORECASE)
_BEHIND_A_NAME = re.compile(rf" \({FORFEITED}\)$", re.IGNORECASE)
_IN_A_REMARK = re.compile(
    rf"^{FORFEITED}(?:\.?$| ?[-–:,(])| [-–] {FORFEITED}$"
    r"|\b(?:(?:won|wins?|lost) by (?:forfeit|default|walkover)|(?:forfeit|walkover) win"
    r"|(?:kampflos|reglementair) gewonnen)\b",
    re.IGNORECASE,
)
"""A remark that only mentions the word may be about the clock, a single set or another day."""
_ON_THE_GAME = re.compile(
    r"^$|note|noti[zt]|comment|kommentar|remar[kq]|merk|observa|anything|stat[eu]|result|score|outcome|type|method|reason",
    re.IGNORECASE,
)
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
        unwanted = table.meanings[at] == UNWANTED
        marked[at] = forfeits_among(table.headers[at], distinct(table.rows.column(at)), unwanted)
    return [(at, cells) for at, cells in marked.items() if cells and not table.is_export]


def forfeits_among(header: str, cells: Iterable[str], unwanted: bool) -> set[str]:
    """The cells that say yes under “Forfeit”, or say so in words, unless the organiser has the column ignored."""
    flag = _FORFEIT.fullmatch(" ".join(words_in(header[:60])))
    if flag:
        return {
            cell for cell in cells if TICKS.get(cell[:20].casefold()) == 1 or _IN_A_REMARK.search(cell[:300])
        }
    if unwanted:
        return set()
    if _ON_THE_GAME.search(header[:200]):
        return {cell for cell in cells if _IN_A_REMARK.search(cell[:300])}
    return {cell for cell in cells if 2 < len(cell) < 30 and _FORFEIT.fullmatch(cell)}  # DQ may be initials.


def forfeits_note(lines: Sequence[int]) -> Text:
    return Plural(
        "Line {lines} is marked as a forfeit, so it isn't rated.",
        "Lines {lines} are marked as forfeits, so they aren't rated.",
        len(lines),
        lines=listed(lines),
    )


def by_forfeit(result: Result) -> Result:
    """The result of two sides' game that is marked as a forfeit. Its score is only nominal."""
    if result.places == DRAW.places:
        raise not_played()
    return Result(result.places, kind=Kind.FORFEIT)
