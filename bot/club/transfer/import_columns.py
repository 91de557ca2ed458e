"""Assigning the four parts that most tables have: who played, against whom, the result and the date."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial

from bot.club.core import heavy, previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Preview
from bot.club.transfer import import_facts, import_reading
from bot.club.transfer.imports import Import
from bot.formats.tables.content import is_number
from bot.formats.values import CloseReadings, Column, Reading, Role

FIRST_WON = 0
"""Stands among the result's columns for a table whose first side always won."""


class Part(IntEnum):
    WHO = 0
    AGAINST = 1
    RESULT = 2
    DATE = 3


def settled_columns(reading: Reading) -> Sequence[Column]:
    """The columns as read. Between close readings, it isn't settled that one side always won."""
    if not isinstance(reading.obstacle, CloseReadings) or not is_ranked(reading.columns):
        return reading.columns
    sides = {Role.WINNER: Role.FIRST, Role.LOSER: Role.SECOND}
    return [column._replace(role=sides.get(column.role, column.role)) for column in reading.columns]


def holders(part: Part, columns: Sequence[Column]) -> list[int]:
    """The numbers of the columns that are now read as this part."""
    ranked = is_ranked(columns)
    outcome = {Role.RESULT, Role.SECOND_RESULT, Role.FIRST_SCORE, Role.SECOND_SCORE}
    roles = {
        Part.WHO: {Role.WINNER if ranked else Role.FIRST},
        Part.AGAINST: {Role.LOSER if ranked else Role.SECOND},
        Part.RESULT: outcome if ranked else outcome | {Role.WINNER},
        Part.DATE: {Role.DATE},
    }[part]
    return [number for number, column in enumerate(columns, 1) if column.role in roles]


def is_ranked(columns: Sequence[Column]) -> bool:
    """Whether the sides are a winner's and a loser's columns."""
    roles = {column.role for column in columns}
    return Role.LOSER in roles and not {Role.FIRST, Role.SECOND} <= roles


def _roles(part: Part, chosen: Sequence[int], columns: Sequence[Column]) -> dict[int, Role]:
    """The roles that change if these columns become the part."""
    held = {one: holders(one, columns) for one in Part}
    ranked = FIRST_WON in chosen if part is Part.RESULT else is_ranked(columns)
    roles = dict.fromkeys(held[part], Role.IGNORE)
    numbers = sorted(number for number in chosen if 1 <= number <= len(columns))
    for side, other in ((Part.WHO, Part.AGAINST), (Part.AGAINST, Part.WHO)):
        if part is side and numbers == held[other]:
            held[other] = held[side]
    held[part] = []
    first, second = (Role.WINNER, Role.LOSER) if ranked else (Role.FIRST, Role.SECOND)
    # Choosing a side or the result confirms the sides as they are shown.
    if part is not Part.DATE:
        roles |= dict.fromkeys(held[Part.WHO], first) | dict.fromkeys(held[Part.AGAINST], second)
    if (
        part is Part.RESULT
        and len(numbers) % 2 == 0
        and all(is_number(columns[n - 1].example) for n in numbers)
    ):
        scores = [Role.FIRST_SCORE, Role.SECOND_SCORE]
        if held[Part.AGAINST] and held[Part.AGAINST] < held[Part.WHO]:
            scores.reverse()
        return roles | {number: scores[at % 2] for at, number in enumerate(numbers)}
    role = {Part.WHO: first, Part.AGAINST: second, Part.RESULT: Role.RESULT, Part.DATE: Role.DATE}[part]
    return roles | dict.fromkeys(numbers, role)


async def assign(actor: Actor, draft: int, part: Part, chosen: Sequence[int]) -> Preview:
    return await _read_again(actor, draft, partial(_roles, part, chosen))


async def assign_role(actor: Actor, draft: int, column: int, role: Role) -> Preview:
    return await _read_again(actor, draft, lambda _: {column: role})


async def _read_again(
    actor: Actor, draft: int, change: Callable[[Sequence[Column]], dict[int, Role]]
) -> Preview:
    """Preview the waiting file with a change to the columns as they were shown."""
    columns, remembered = await _as_read(actor, draft)
    roles = {str(number): role for number, role in change(columns).items()}
    wanted = await previews.waiting(actor, draft, Import)
    changed = replace(wanted, columns=remembered | wanted.columns | roles, skip=False)
    return await previews.propose(actor, changed, draft)


@heavy.when_large
async def _as_read(actor: Actor, draft: int) -> tuple[Sequence[Column], dict[str, Role]]:
    """The waiting file's columns, and the roles that they have from the club's earlier choice."""
    wanted = await previews.waiting(actor, draft, Import)
    import_reading.count_effort(wanted.file)
    async with actor.read() as store:
        league, _ = await import_facts.league_for(wanted, actor, store)
        reading, memory = await import_reading.read_file(actor, store, wanted, league)
    return settled_columns(reading), memory.used
