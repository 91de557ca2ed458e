"""A table of players, with their start ratings and groups."""

import re

from bot.formats.tables.cells import as_number, is_blank
from bot.formats.tables.dates import Dates, looks_like_date
from bot.formats.tables.grid import Memo, distinct
from bot.formats.tables.layout import FileTable
from bot.formats.values import FilePlayer, Problem, Reading, ReadOptions, Role
from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.packed import Packed
from bot.model.player import checked_group_name, checked_name, name_key

_GROUPED = re.compile(r"(\d)([.,' \u00a0\u202f’])(\d{3})([.,]\d+)?")
_NAME_ORDER = {"given": 0, "": 1, "family": 2}


def read_roster(table: FileTable, options: ReadOptions) -> Reading:
    names = sorted(table.having(Role.PLAYER), key=lambda at: _NAME_ORDER.get(table.meanings[at].tag, 1))
    rating, day, games, k, born = map(
        table.cell, (Role.RATING, Role.DATE, Role.GAMES, Role.K, Role.BIRTH_YEAR)
    )
    groups, memberships = table.cell(Role.GROUP), Memo(_groups)
    days = Memo(Dates(table.column(Role.DATE), options).read)
    # 1.850 is a rating of 1850 beside one of 950, but some sports do rate from 1 to 8.
    hundreds = any((as_number(cell) or 0) >= 100 for cell in distinct(table.column(Role.RATING)))
    players, lines = Packed(FilePlayer), dict[str, int]()
    for line, row in zip(table.lines, table.rows, strict=True):
        try:
            name = checked_name(" ".join(row[at] for at in names))
            if earlier := lines.get(key := name_key(name)):
                raise UserError(
                    "{name} is already in line {line}. Keep one row for each player.",
                    name=name,
                    line=earlier,
                )
            player = FilePlayer(
                line,
                name,
                _number(_rating(rating(row), hundreds), Text("start rating"), 0, 5000),
                None if is_blank(day(row)) else days[day(row)].day,
                _whole(_ungrouped(games(row)), Text("games played"), 0, 1_000_000),
                _number(k(row), Text("K factor"), 1, 200),
                _whole(_year(born(row)), Text("birth year"), 1800, min(options.today.year, 2200)),
                memberships[groups(row)],
            )
        except UserError as error:
            table.problems.append(Problem(line, error.text))
        else:
            players.append(player)
            lines[key] = line
    return Reading((), players, (), table.problems.by_line(), table.columns, table.notes)


def _groups(cell: str) -> tuple[str, ...]:
    return tuple(checked_group_name(one) for one in re.split("[;,]", cell) if not is_blank(one.strip()))


def _ungrouped(cell: str) -> str:
    match = _GROUPED.fullmatch(cell)
    return match[1] + match[3] + (match[4] or "") if match else cell


def _rating(cell: str, hundreds: bool) -> str:
    if cell.casefold() in ("unrated", "unr", "ohne"):
        return ""
    match = _GROUPED.fullmatch(cell)
    if match and match[2] in ".," and not match[4] and not hundreds:
        raise UserError(
            "The rating “{text}” could have a decimal mark or a thousands mark. Write it like “1850”.",
            text=cell,
        )
    return _ungrouped(cell)


def _year(cell: str) -> str:
    year = re.search(r"\b\d{4}", cell) if len(cell) > 4 and looks_like_date(cell) else None
    return year[0] if year else cell


def _number(cell: str, what: Text, low: int, high: int) -> float | None:
    if is_blank(cell):
        return None
    number = as_number(cell)
    if number is None or not low <= number <= high:
        raise UserError(
            "“{text}” doesn't fit as {what}. Give a number from {low} to {high}.",
            text=excerpt(cell),
            what=what,
            low=low,
            high=high,
        )
    return number


def _whole(cell: str, what: Text, low: int, high: int) -> int | None:
    number = _number(cell, what, low, high)
    if number is not None and not number.is_integer():
        raise UserError("“{text}” doesn't fit as {what}. Give a whole number.", text=excerpt(cell), what=what)
    return None if number is None else int(number)
