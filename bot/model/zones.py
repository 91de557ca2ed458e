"""Time zones as people name them: by a city, a zone's name, an abbreviation, or what their clock shows."""

import re
import zoneinfo
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from bot.model.errors import UserError, excerpt
from bot.model.names import near
from bot.model.seasons.rules import parse_clock

# One large city for each combination of offset and summer time that many people live by.
_COMMON = """
    Europe/London Europe/Berlin Europe/Athens Europe/Moscow America/New_York America/Chicago America/Denver
    America/Los_Angeles America/Phoenix America/Anchorage America/Halifax America/St_Johns America/Mexico_City
    America/Bogota America/Caracas America/Santiago America/Sao_Paulo America/Noronha America/Nuuk Atlantic/Azores
    Atlantic/Cape_Verde Africa/Accra Africa/Lagos Africa/Casablanca Africa/Cairo Africa/Johannesburg Asia/Jerusalem
    Asia/Tehran Asia/Dubai Asia/Kabul Asia/Karachi Asia/Kolkata Asia/Kathmandu Asia/Dhaka Asia/Yangon Asia/Bangkok
    Asia/Shanghai Asia/Tokyo Australia/Darwin Australia/Adelaide Australia/Brisbane Australia/Sydney Pacific/Noumea
    Pacific/Fiji Pacific/Auckland Pacific/Apia Pacific/Honolulu Pacific/Pago_Pago
"""
COMMON = tuple(_COMMON.split())
_SPOKEN = {
    **dict.fromkeys(["et", "eastern"], "America/New_York"),
    **dict.fromkeys(["ct", "central"], "America/Chicago"),
    **dict.fromkeys(["mt", "mountain"], "America/Denver"),
    **dict.fromkeys(["pt", "pacific"], "America/Los_Angeles"),
    **dict.fromkeys(["mez", "mesz"], "Europe/Berlin"),
}
_OFFSET = re.compile(r"(?:utc|gmt)?\s*([-+−])\s*(\d\d?)(?::?(\d\d))?")
_CLOCK_ERROR = timedelta(minutes=7)
"""A typed clock time may be this far out. Zones lie at least a quarter of an hour apart."""
_DAY = timedelta(days=1)


@cache
def zone_names() -> list[str]:
    return sorted(name for name in zoneinfo.available_timezones() if name not in ("localtime", "Factory"))


def _key(text: str) -> str:
    return text.strip().replace(" ", "_").casefold()


def named(text: str) -> str | None:
    """A zone by its full name or its city, in any letter case."""
    found = [name for name in zone_names() if name.casefold() == _key(text)]
    found += [name for name in zone_names() if name.casefold().endswith("/" + _key(text))]
    return next(iter(found), None)


def spelled_like(text: str) -> list[str]:
    spellings = {
        part.casefold(): name
        for name in zone_names()
        if "/" in name
        for part in (name, name.rpartition("/")[2])
    }
    return list(dict.fromkeys(spellings[one] for one in near(_key(text), spellings, least=0.75)[:3]))


def _offset(zone: str, moment: datetime) -> timedelta:
    return moment.astimezone(ZoneInfo(zone)).utcoffset() or timedelta()


def _offset_meant(text: str, now: datetime) -> timedelta | None:
    """The distance from UTC that “UTC+2” or a clock time stands for, give or take a day."""
    if found := _OFFSET.fullmatch(text.strip().casefold()):
        return timedelta(hours=int(found[2]), minutes=int(found[3] or 0)) * (1 if found[1] == "+" else -1)
    try:
        return datetime.combine(now.date(), parse_clock(text), UTC) - now
    except UserError:
        return None


def candidates(text: str, now: datetime, likely: Sequence[str] = ()) -> tuple[list[str], bool]:
    """The zones that a member may mean, and whether the first is certain.

    An offset doesn't tell when the clocks change, so it leads to cities, with the `likely` zones first.
    """
    if text.strip() in likely:
        return [text.strip()], True
    key, year = _key(text), [now + timedelta(weeks=week) for week in range(52)]
    if (offset := _offset_meant(text, now)) is not None:
        fitting = [
            one
            for one in (*likely, *COMMON)
            if abs((_offset(one, now) - offset + _DAY / 2) % _DAY - _DAY / 2) <= _CLOCK_ERROR
        ]
    else:
        # The database has “EST” as a zone without summer time, which is not what somebody in New York means.
        fitting = [
            one
            for one in COMMON
            if any(_key(at.astimezone(ZoneInfo(one)).tzname() or "") == key for at in year)
        ]
    by_rules: dict[tuple[timedelta, ...], str] = {}
    for one in fitting:
        by_rules.setdefault(tuple(_offset(one, at) for at in year), one)
    if by_rules or offset is not None:
        return list(by_rules.values()), len(by_rules) == 1
    if found := _SPOKEN.get(key) or named(text):
        return [found], True
    return spelled_like(text), False


def moment_in(zone: str, day: date, clock: time) -> int:
    """The Unix time at which that zone's clocks show this. The hour that they skip or repeat is refused."""
    first, second = (
        int(datetime.combine(day, clock.replace(fold=n), ZoneInfo(zone)).timestamp()) for n in (0, 1)
    )
    if first != second:
        raise UserError(
            "The clocks in {zone} change at that hour, so {time} is unclear. Propose an earlier or a later time.",
            zone=zone,
            time=f"{clock:%H:%M}",
        )
    return first


def days_between(start: int, end: int, zones: Sequence[str]) -> list[date]:
    """The days that any of these zones sees from one Unix time to another."""
    seen = [
        datetime.fromtimestamp(moment, ZoneInfo(zone)).date() for moment in (start, end) for zone in zones
    ]
    return [min(seen) + timedelta(days=ahead) for ahead in range((max(seen) - min(seen)).days + 1)]


def unknown(text: str) -> UserError:
    return UserError(
        "I don't know the time zone “{name}”. Give a large city near you, or the time on your clock now.",
        name=excerpt(text),
    )
