"""The ways to make two teams of three or more columns of players."""

import re
from collections.abc import Iterator, Sequence

from bot.formats.tables.headers import meaning, side_labels, spelt_together
from bot.formats.tables.judging.profiles import Profile
from bot.formats.tables.words import LOST, POSITIONS, TEAMS, WON
from bot.formats.values import Role

Sides = Sequence[Sequence[Profile]]
"""The columns of each side."""

_COLOURS = frozenset({"red", "blue", "yellow", "green", "rot", "blau", "left", "right", "ns", "ew", "w", "l"})


def partitions(pool: Sequence[Profile], columns: Sequence[Profile]) -> Iterator[tuple[Sides, float]]:
    """Each way with its points: by a word that half of the headers share, and by the columns' order."""
    named = any(column.meant.tag == "partner" for column in pool)
    for word in sorted({word for column in pool for word in column.tokens}):
        having = [column for column in pool if word in column.tokens]
        others = [column for column in pool if word not in column.tokens]
        label = side_labels([[column.header for column in side] for side in (others, having)])[0]
        if word == "partner" or "partner" in label or not others or word in POSITIONS or label & POSITIONS:
            continue
        even = len(having) == len(others) and (label or _names_a_side(word))
        # Teams of different sizes take a name on both, unless a winner stands against all the others.
        if even or (word in WON and label) or (_names_a_side(word) and any(map(_names_a_side, label))):
            sides = sorted([having, others], key=lambda side: side[0].at)
            points = team_points(sides, columns)
            named |= points > 0
            yield sides, points
    if named or len(pool) % 2:
        return
    half, pool = len(pool) // 2, _in_order(pool)
    halves, alternate = [pool[:half], pool[half:]], [pool[::2], pool[1::2]]
    yield halves, team_points(halves, columns)
    # Partners usually stand side by side, but “Player 1” to “Player 4” could as well be seats at a table.
    by_custom = not any(column.header for column in pool) or pool[half].at > pool[half - 1].at + 1
    by_custom |= any(column.tokens & TEAMS for column in columns)
    by_custom |= [column.meant.side for column in pool] == [11, 12, 21, 22]
    yield alternate, team_points(alternate, columns) + (0 if by_custom else 2)


def _in_order(pool: Sequence[Profile]) -> Sequence[Profile]:
    """The columns by their headers' numbers, where these differ in nothing else."""
    numbers = [re.findall(r"\d{1,3}", column.header[:60]) for column in pool]
    alike = len({re.sub(r"\d", "", column.header) for column in pool}) == 1 and all(numbers)
    order = sorted(range(len(pool)), key=lambda at: list(map(int, numbers[at])))
    return [pool[at] for at in order] if alike else pool


def team_points(sides: Sides, columns: Sequence[Profile]) -> float:
    """What speaks for these two teams: their place, their labels, and other headers with the same labels."""
    labels = side_labels([[column.header for column in side] for side in sides])
    first, second = ([column.at for column in side] for side in sides[:2])
    seats = list(_in_order(sorted([*sides[0], *sides[1]], key=lambda column: column.at)))
    one, other = ([seats.index(column) for column in side] for side in sides[:2])
    points = 2 * (max(one) < min(other) or max(other) < min(one))
    points += 4 * any(_names_a_side(word) for label in labels for word in label)
    others = [column for column in columns if column.at not in first + second and column.holds_numbers]
    repeated = [{word for word in label if any(word in other.tokens for other in others)} for label in labels]
    spelt = [spelt_together([column.header for column in side]) for side in sides]
    if all(any(word in other.tokens for other in columns) for word in spelt):
        points += 6
    elif all(repeated):
        points += 2 if all(word.isdecimal() for word in repeated[0]) else 6
    points -= 4 * any(label & POSITIONS for label in labels)
    # Singles among the doubles leave a seat empty on each side, and never a whole side.
    counts = [[sum(map(bool, row)) for row in zip(*(c.people for c in side), strict=True)] for side in sides]
    return points - 4 * any(min(row) == 0 and max(row) > 1 for row in zip(*counts, strict=True))


def _names_a_side(word: str) -> bool:
    if " " in word:
        return word.split()[0] in TEAMS
    return word in WON | LOST | _COLOURS or (
        len(word) > 1 and meaning(word).role in (Role.FIRST, Role.SECOND)
    )
