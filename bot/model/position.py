"""Where something stands in a league's order of play, as one sortable integer.

From the high bits down: the club's day, the second of that day, the game's number, and a bit that
puts a thing that is no game (an adjustment, a change of rules) just after that game.
"""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

_SECOND_SHIFT = 26
DAY_SHIFT = 43
BEGINNING = 0
END = (1 << 63) - 1


def of_game(day: date, second: int, number: int) -> int:
    return day.toordinal() << DAY_SHIFT | second << _SECOND_SHIFT | number << 1


def of_moment(moment: datetime, zone: ZoneInfo, number: int) -> int:
    day = moment.astimezone(zone).date()
    # Elapsed seconds, not the wall clock, which runs through one hour twice in autumn.
    second = int(moment.timestamp() - datetime.combine(day, time(), zone).timestamp())
    return of_game(day, second, number)


def after(position: int) -> int:
    return position | 1


def day_start(day: date) -> int:
    return day.toordinal() << DAY_SHIFT


def day_end(day: date) -> int:
    return (day.toordinal() + 1 << DAY_SHIFT) - 1


def ordinal(position: int) -> int:
    return position >> DAY_SHIFT


def day_of(position: int) -> date:
    return date.fromordinal(max(1, position >> DAY_SHIFT))


def second_of(position: int) -> int:
    return (position & (1 << DAY_SHIFT) - 1) >> _SECOND_SHIFT


def without_number(position: int) -> int:
    return position >> _SECOND_SHIFT << _SECOND_SHIFT


def with_number(position: int, number: int) -> int:
    return without_number(position) | number << 1


def rezoned(position: int, moment: int, zone: ZoneInfo) -> int:
    """The position of something that happened at this Unix time, in another time zone."""
    return of_moment(datetime.fromtimestamp(moment, zone), zone, 0) | position - without_number(position)
