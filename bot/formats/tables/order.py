"""Puts a table's games in the order of play."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice, repeat
from operator import gt, is_, lt

from bot.formats.compact import Problems
from bot.formats.tables.grid import listed
from bot.formats.values import FileGame, Problem
from bot.locales import Plural, Text
from bot.model.packed import Packed
from bot.model.result import Kind

_NO_TIME = -(1 << 63)


class Timed:
    """Games, each with a number that orders it within its day if the file gives a time."""

    def __init__(self) -> None:
        self.games = Packed(FileGame)
        self.seconds = array("q")

    def add(self, game: FileGame, second: int | None) -> None:
        self.games.append(game)
        self.seconds.append(_NO_TIME if second is None else second)


def with_days(timed: Timed, notes: list[Text], problems: Problems) -> Timed:
    """Give the undated games a neighbour's day, where dates began late or are written once a day.

    A lone gap among dated games is more likely a slip, and becomes a problem.
    """
    days: list[date | None] = list(timed.games.column("day"))
    if all(days) or not any(days):
        return timed
    first, last = (
        next(at for at in order if days[at]) for order in (range(len(days)), range(len(days))[::-1])
    )
    day = days[first]
    newest_first = (days[last] or date.max) < (day or date.max)
    gaps = range(last) if newest_first else range(first, len(days))
    are_slips = days[gaps.start : gaps.stop].count(None) < max(2, len(days) // 10)
    kept, borrowed = Timed(), []
    for at, (game, second) in enumerate(zip(timed.games, timed.seconds, strict=True)):
        day = game.day or day
        if game.day:
            kept.add(game, second)
        elif are_slips and at in gaps and _needs_a_day(game, days[max(at - 1, 0) : at + 2]):
            cause = Text("The date is missing, though other rows have one. Fill it in.")
            problems.append(Problem(game.line, cause))
        else:
            borrowed.append(game.line)
            kept.add(game._replace(day=day), None)
    if borrowed:
        notes.append(
            Plural(
                "Line {lines} has no full date, so it got that of the game next to it.",
                "Lines {lines} have no full date, so they got that of the games next to them.",
                len(borrowed),
                lines=listed(borrowed),
            )
        )
    return kept


def _needs_a_day(game: FileGame, around: list[date | None]) -> bool:
    """A bye or a forfeit was played on no day, and a game between two of one day was played on that."""
    days = list(filter(None, around))
    return game.result.kind is Kind.PLAYED and not (len(days) == 2 and days[0] == days[1])


def in_order(timed: Timed, notes: list[Text]) -> Packed[FileGame]:
    """The games by day and time. Either all must have a day or none."""
    days, seconds = list(timed.games.column("day")), timed.seconds
    if not any(days):
        return timed.games
    forwards, backwards = (sum(map(step, days, islice(days, 1, None))) for step in (lt, gt))
    indexes = range(len(days))
    if backwards > forwards:
        notes.append(Text("The newest game comes first, so I read the file from the bottom up."))
        indexes = indexes[::-1]
    if backwards and forwards:
        notes.append(Text("The rows aren't in the order of their dates, so I sorted them."))
    if not backwards and seconds.count(_NO_TIME) == len(seconds):
        return timed.games
    zoneless = bytes(map(is_, timed.games.column("played_at"), repeat(None)))
    order = array("i")
    for daily in by_day(days, indexes):
        # Times can be compared only if every game has one, and all or none have a zone.
        comparable = len({(seconds[at] == _NO_TIME, zoneless[at]) for at in daily}) == 1
        order.extend(sorted(daily, key=seconds.__getitem__) if comparable else daily)
    return timed.games.in_order(order)


def by_day(days: Sequence[date | None], indexes: Iterable[int]) -> Iterator[Sequence[int]]:
    """The indexes of each day, from the earliest day on. Within a day they keep their order."""
    found = defaultdict[date | None, "array[int]"](lambda: array("i"))
    for at in indexes:
        found[days[at]].append(at)
    return map(found.pop, sorted(found, key=lambda day: day or date.min))
