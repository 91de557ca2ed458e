"""Players who go by numbers. Unlike scores, such numbers recur on both sides and never meet themselves."""

from collections.abc import Sequence
from dataclasses import replace

from bot.formats.tables.headers import ID
from bot.formats.tables.judging.pools import echoes, overlap, pools
from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.words import LOST, NAMES, PERSONS, POSITIONS, TEAMS, WON
from bot.formats.values import Role

_MAY_SEAT = (Role.IGNORE, Role.FIRST, Role.SECOND, Role.PLAYER, Role.WINNER, Role.LOSER, Role.PLACE)
_SIDES = (Role.FIRST, Role.SECOND)
_MEETINGS = 3.5
"""If chance would have made so many rows repeat a number and none does, the numbers are people."""


def with_numbered_players(columns: list[Profile]) -> list[Profile]:
    """The columns, of which those that hold players' numbers count as holding names."""
    figures = [c for c in columns[:40] if c.is_open and c.meant.role in _MAY_SEAT and _holds_ids(c)]
    groups: list[list[Profile]] = []
    for column in sorted(figures, key=lambda column: bool(column.tokens & (WON | LOST))):
        if group := next((group for group in groups if _sits_with(column, group)), None):
            group.append(column)
        else:
            groups.append([column])
    # In a short table, too few recur to show what the headers say.
    ids = [c for c in columns[:40] if c.is_open and c.meant.rank == ID and c.meant.role in _SIDES]
    groups.append([column for column in ids if all(map(str.isdecimal, column.names))])
    groups = [group for group in groups if len(group) > 1]
    named = [column for column in columns[:40] if column.is_open and column.holds_names] if groups else []
    # Words under unknown headers may be armies or decks, so ids are their rivals.
    unknown = not any(column.meant.side for column in named)
    nameless = unknown and not pools(named) and not any(column.tokens & (NAMES | PERSONS) for column in named)
    found = {
        column
        for group in groups
        if not _are_spelt_out(group, named)
        if all(map(_is_headed, group))
        or (nameless and _avoid_themselves(group))
        or (unknown and _are_labels(group))
        for column in group
    }
    # Somebody may always sit in the same seat, under a header like the others'.
    stems = {column.header.rstrip("0123456789") for column in found} - {""}
    found |= {
        column
        for column in columns[:40]
        if column.is_open and len(column.names) == 1 and column.holds_numbers and column.figures[0] > 0
        if column.header.rstrip("0123456789") in stems and not echoes(column, list(found))
    }
    return [replace(column, numbered=True) if column in found else column for column in columns]


def _holds_ids(column: Profile) -> bool:
    """Whether it holds only whole numbers, of which some recur. Without a header for it, they mustn't count up."""
    names = column.names
    counts = len(column.figures) > 7 and column.figures == sorted(column.figures) and not _is_headed(column)
    return (
        len(names) > 1 and all(map(str.isdecimal, names)) and not (counts or len(names) == names.total() > 7)
    )


def _is_headed(column: Profile) -> bool:
    """Whether the header speaks of a person, and of nothing that a person has, such as “P1 age”."""
    personal = [column.meant.role is not Role.IGNORE, "id" in column.tokens, bool(column.tokens & PERSONS)]
    if column.tokens & POSITIONS and column.tokens & TEAMS:
        return True
    return sum(personal) > 1


def _are_labels(group: Sequence[Profile]) -> bool:
    """Whether the numbers count nothing: they are headed as ids, or are long, and few for their range."""
    if all("id" in column.tokens for column in group):
        return True
    numbers = [figure for column in group for figure in column.figures]
    return (
        min(numbers, default=0) >= 1000
        and 2 * len(set(numbers)) <= len(numbers)
        and any(n % 5 for n in numbers)
    )


def _sits_with(column: Profile, group: Sequence[Profile]) -> bool:
    return any(overlap(column, other) for other in group) and echoes(column, group) <= 0.02


def _are_spelt_out(group: Sequence[Profile], named: Sequence[Profile]) -> bool:
    """Whether each number has a name of its own in other columns."""
    pairs: set[tuple[str, str]] = set()
    for ids in group:
        rivals = (set(zip(ids.cells, names.cells, strict=True)) for names in named)
        if not (own := next(filter(_match_up, rivals), None)):
            return False
        pairs |= own
    return _match_up(pairs)


def _match_up(pairs: set[tuple[str, str]]) -> bool:
    return len(pairs) <= 1.1 * min(len(set(half)) for half in zip(*pairs, strict=True))


def _avoid_themselves(group: Sequence[Profile]) -> bool:
    rows = len(group[0].cells)
    expected = sum(
        count * other.names[name] / rows
        for at, column in enumerate(group)
        for other in group[:at]
        for name, count in column.names.items()
    )
    # The winner's score in a game to 10 is in every row, and never meets itself either.
    commonest = max(sum(column.names[name] for column in group) for name in group[0].names)
    seats = sum(column.names.total() for column in group) / rows
    return expected >= _MEETINGS and (seats > 3 or share(commonest, rows) < 0.7)
