"""The columns beside the players and the result, such as the date and the event, and those of a roster."""

import re
from collections.abc import Sequence

from bot.formats.tables.cells import as_number
from bot.formats.tables.content import mostly
from bot.formats.tables.dates import is_undated, looks_like_date, looks_like_time, might_be_date, names_a_day
from bot.formats.tables.headers import Meaning
from bot.formats.tables.judging.profiles import Profile
from bot.formats.tables.layout import DATE_PARTS
from bot.formats.values import Role
from bot.locales import Text
from bot.model.errors import excerpt

_UNIX = re.compile(r"1[4-9]\d{8}(?:\d{3}|\.\d+)?")
_OF_GAMES = (Role.EVENT, Role.SEASON, Role.ROUND, Role.NEUTRAL, Role.WEIGHT, Role.SITE)
_OF_ROSTER = (Role.RATING, Role.GAMES, Role.K, Role.BIRTH_YEAR)


def game_details(columns: Sequence[Profile], notes: list[Text]) -> dict[int, Meaning]:
    """The roles of the columns that the players and the result have left over."""
    meanings = _date(columns, notes)
    rest = [column for column in columns if column.at not in meanings]
    after_date = [c for c in rest if not c.header and c.at - 1 in meanings and not c.chosen]
    clocks = [c for c in rest if c.meant.role is Role.TIME or c in after_date]
    meanings |= _best([c for c in clocks if c.chosen or c.mostly(looks_like_time)], Role.TIME)
    for role in _OF_GAMES:
        meanings |= _best([column for column in rest if column.meant.role is role], role)
    return meanings


def _best(rivals: Sequence[Profile], role: Role) -> dict[int, Meaning]:
    ordered = sorted(rivals, key=lambda c: (not c.chosen, not c.said, c.meant.role is not role, c.meant.rank))
    return {column.at: Meaning(role) for column in ordered[:1]}


def _date(columns: Sequence[Profile], notes: list[Text]) -> dict[int, Meaning]:
    """The column with the days. Without one that gives the year too, the file's order counts."""
    parts = {c.meant.tag: c for c in columns if c.meant.tag in DATE_PARTS and c.chosen in (None, Role.DATE)}
    whole = [column for column in columns if column.meant.role is Role.DATE and not column.meant.tag]
    if len(parts) == len(DATE_PARTS) and not whole:
        return {column.at: Meaning(Role.DATE, tag=tag) for tag, column in parts.items()}
    found = _best([column for column in columns[:60] if _holds_days(column)], Role.DATE)
    for column in [] if found else whole[:1]:
        if not all(map(is_undated, column.said)):
            notes.append(
                Text(
                    "“{text}” isn't a date with a year, so I left its column out and kept the file's order.",
                    text=excerpt(column.said[0]),
                )
            )
    return found


def _holds_days(column: Profile) -> bool:
    if column.chosen:
        return column.chosen is Role.DATE
    if column.meant.role in (Role.DATE, Role.TIME):
        dated = [cell for cell in column.said if not is_undated(cell)]
        return mostly(dated[:: len(dated) // 20 + 1], names_a_day)
    if column.meant.role is Role.BIRTH_YEAR:
        return False
    serials = not column.header and column.mostly(lambda cell: 30_000 < (as_number(cell) or 0) < 60_000)
    return serials or column.mostly(
        lambda cell: looks_like_date(cell) or (_UNIX.fullmatch(cell) and "id" not in column.tokens)
    )


def roster_roles(columns: Sequence[Profile]) -> dict[int, Meaning]:
    """The roles in a list of players, or none if the table isn't one."""
    if not any(column.header for column in columns) and not any(column.chosen for column in columns):
        return _plain_roster([column for column in columns if column.said])
    players = [c for c in columns if c.meant.role is Role.PLAYER and (c.chosen or not c.meant.side)]
    halves = {c.at: c.meant for c in players if c.meant.tag in ("given", "family")}
    chosen = {column.at: column.meant for column in players if column.chosen}
    meanings = chosen or (halves if len(halves) > 1 else _best(players, Role.PLAYER))
    if not meanings:
        return {}
    for role in (*_OF_ROSTER, Role.GROUP, Role.DATE):
        rivals = [column for column in columns if column.meant.role is role]
        if role is Role.GROUP:
            rivals += [column for column in columns if column.chosen is Role.TEAM]
        if role is Role.DATE:
            rivals = [
                c
                for c in rivals
                if c.chosen or c.mostly(might_be_date) or not (c.meant.rank or c.holds_numbers)
            ]
        meanings |= _best(rivals, role)
    # Standings have points beside their ratings, but a table of results is no roster.
    rated = any(meant.role in (Role.RATING, Role.K, Role.BIRTH_YEAR) for meant in meanings.values())
    results = [c for c in columns if c.meant.role is Role.RESULT and not (rated and c.meant.rank)]
    winners = any(column.meant.role is Role.WINNER and column.holds_names for column in columns)
    return {} if results or winners else meanings


def _plain_roster(columns: Sequence[Profile]) -> dict[int, Meaning]:
    """Without a header, a roster's columns have a fixed order."""
    if len(columns) < 2 or not columns[0].holds_names or any(column.holds_names for column in columns[1:]):
        return {}
    low, high = (400, 5000) if len(columns) > 2 else (float("-inf"), float("inf"))
    if not columns[1].holds_numbers or not columns[1].mostly(
        lambda cell: low <= (as_number(cell) or 0) <= high
    ):
        return {}
    return {
        column.at: Meaning(Role.DATE if column.mostly(looks_like_date) else role)
        for column, role in zip(columns, (Role.PLAYER, *_OF_ROSTER), strict=False)
    }
