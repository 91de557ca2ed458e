"""Columns that draw on the same people. A player turns up in several, while a place stays in one."""

from collections.abc import Collection, Sequence

from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.values import Role

Link = frozenset[Profile]
_WIDEST = 40
_SUSPICION = {Role.WINNER: 3, Role.LOSER: 3, Role.FIRST: 1, Role.SECOND: 1, Role.PLAYER: 1}
"""Of two columns that repeat each other, the one with the higher figure is the repetition."""


def pools(columns: Sequence[Profile], links: Collection[Link] = ()) -> list[list[Profile]]:
    """The groups of columns that share their names, without those that only repeat or list the players.

    Linked columns are in one group whatever their names.
    """

    def belong_together(one: Profile, other: Profile) -> bool:
        return frozenset((one, other)) in links or overlap(one, other)

    groups: list[list[Profile]] = []
    for column in columns[:_WIDEST]:
        linked = [group for group in groups if any(belong_together(column, other) for other in group)]
        groups = [group for group in groups if group not in linked]
        groups.append(sorted([column, *(one for group in linked for one in group)], key=lambda one: one.at))
    return [seats for group in groups if len(seats := _seats(group)) > 1]


def overlap(one: Profile, other: Profile) -> bool:
    common = one.names.keys() & other.names.keys()
    least = 0.25 if len(one.cells) > 8 else 0.125
    return any(share(sum(c.names[name] for name in common), c.names.total()) >= least for c in (one, other))


def echoes(column: Profile, others: Sequence[Profile]) -> float:
    """The share of the column's filled cells that name somebody whom the others name in the same row."""
    rows = [at for at, people in enumerate(column.people) if people]
    return share(sum(any(column.people[at] & other.people[at] for other in others) for at in rows), len(rows))


def meet_themselves(sides: Sequence[Sequence[Profile]]) -> bool:
    """Whether a name is on both sides more often than by a slip, as a character or a deck can be."""
    if len(sides) != 2 or len(sides[0]) != 1:
        return False
    column = sides[0][0]
    return echoes(column, sides[1]) > max(0.015, share(1, len(column.said)))


def is_listing(column: Profile, others: Sequence[Profile]) -> bool:
    """Whether the column lists everybody once, as the standings beside the games do."""
    names = {name for other in others for name in other.names}
    recur = sum(other.names.total() for other in others) >= 2 * len(names)
    once = len(column.names) == column.names.total() == len(column.said) > 2
    # Unlike a seat, it starts at the top, and ends early or happens to name somebody who plays in its row.
    count = len(column.said)
    unrelated = all(column.people[:count]) and (count < len(column.cells) or echoes(column, others) > 0)
    return (
        once
        and recur
        and unrelated
        and not column.meant.side
        and share(len(names & column.names.keys()), len(names)) >= 0.8
    )


def _describes(column: Profile, seat: Profile) -> bool:
    """Whether the column follows from a side's name and often repeats it, as “Team A captain” may."""
    if column.meant.role is not Role.IGNORE or not (seat.meant.side and seat.tokens & column.tokens):
        return False
    pairs = set(zip(seat.cells, column.cells, strict=True))
    return len(pairs) <= 1.3 * len(set(seat.cells)) and echoes(column, [seat]) > 0.1


def _seats(group: list[Profile]) -> list[Profile]:
    """Nobody plays themselves, so a column that keeps repeating its row's names is no seat at the table."""

    def rest(column: Profile) -> list[Profile]:
        return [other for other in group if other is not column]

    def repetition(column: Profile) -> tuple[int, float, float, int]:
        repeats = echoes(column, rest(column))
        suspicion = _SUSPICION.get(column.meant.role, 2) if repeats > 0.7 else 0
        return suspicion, round(repeats, 1), -share(column.names.total(), len(column.said)), column.at

    # What “captain” is on one side, it is on the other.
    kinds = [c.tokens - seat.tokens for c in group for seat in rest(c) if _describes(c, seat)]
    group = [c for c in group if c.meant.side or not any(kind and kind <= c.tokens for kind in kinds)]
    for column in group[:1:-1]:
        if is_listing(column, rest(column)):
            group = rest(column)
    while len(group) > 2 and repetition(worst := max(group, key=repetition))[1] > 0.4:
        group = rest(worst)
    return group


def strays(columns: Sequence[Profile], seats: Sequence[Profile]) -> list[Profile]:
    """Those among the columns that hold players of this table who aren't in their row's seats."""
    names = {name for seat in seats for name in seat.names}
    return [
        column
        for column in columns
        if column.is_open and column not in seats and column.holds_names
        if share(sum(column.names[name] for name in names), column.names.total()) >= 0.5
        if echoes(column, seats) <= 0.1 and not is_listing(column, seats)
    ]
