"""A column of dates. Its cells settle between them whether the day or the month comes first."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from bot.formats.tables.cells import is_blank
from bot.formats.tables.export import EPOCH
from bot.formats.tables.grid import MANY_NAMES, distinct
from bot.formats.values import AmbiguousDates, ReadOptions
from bot.model.errors import UserError, excerpt
from bot.results import parse_day, spelling
from bot.results.days import FIRST_YEAR, MONTH, WEEKDAY

_CLOCK = (
    r"(?P<hour>\d\d?)(?::(?P<minute>\d\d|\d(?=:\d))(?::(?P<second>\d\d?)(?:[.,]\d+)?)?"
    r"|(?= ?(?:[ap]\.?m|uhr)))"
    r"(?: ?(?P<half>[ap])\.?m\.?| ?uhr| ?h)?"
    r"(?: ?(?P<utc>z|utc|gmt)?(?: ?(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?)?(?: [a-z]{2,4}[tz])?"
)
_TIME = re.compile(_CLOCK)
_WITH_TIME = re.compile(rf"(?P<day>.+?)(?:,? (?:at |um |- )?|(?<=\d)t){_CLOCK}")
_WEEKDAY = re.compile(rf"^(?:{WEEKDAY})\.?,? (?:den |the )?|,? \(?(?:{WEEKDAY})\.?\)?$")
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/. ] ?(\d\d?|{MONTH})[-/. ] ?(\d\d?)\.?|(\d{{4}})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/. ]) ?(\d\d?) ?[-/. ] ?(\d{4}|\d\d)")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NAMED = (
    re.compile(rf"{_DAY}[-/. ]*(?:of )?(?P<month>{MONTH})[-/., ]*'?(?P<year>\d{{4}}|\d\d)"),
    re.compile(rf"(?P<month>{MONTH})[-/. ]*{_DAY}[-/., ]+'?(?P<year>\d{{4}}|\d\d)"),
)
_NO_YEAR = re.compile(rf"\d\d?[./] ?\d\d?\.?|\d\d?[-. ]*(?:{MONTH})\.?|(?:{MONTH})[-. ]*\d\d?")
_VAGUE = re.compile(r"[-/. \d]*(?:\?|xx)[-/. \d?x]*|\d{4}-(?:\d\d-)?00(?:-00)?|unknown|unbekannt")
# As in a file's name, and as JavaScript and `date` print it.
_STAMP = re.compile(r"(\d{4}-\d\d-\d\d)[_ t](\d\d)[-_:.](\d\d)[-_:.](\d\d)")
_ZONE_NAME = re.compile(r"(?<=\d{4}) \([a-z]{4,} .*")
_YEAR_AFTER_TIME = re.compile(r"(.+?) (\d\d:\d\d:\d\d)(?: [a-z]{3,4})? (\d{4})")
_SERIAL = re.compile(r"[1-7]\d{4}(?:[.,]\d+)?")
_EARLY_SERIAL = re.compile(r"\d{2,4}(?:[.,]\d+)?")
_UNIX = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)


class CellTime(NamedTuple):
    """What a cell says about when a game was played. Any part may be missing."""

    day: date | None = None
    second: int | None = None
    """The seconds since midnight, on the file's own clock."""
    offset: int | None = None
    """Seconds east of Greenwich, where the file says."""

    @property
    def unix(self) -> int | None:
        if self.day is None or self.second is None or self.offset is None:
            return None
        return (self.day - EPOCH.date()).days * 86_400 + self.second - self.offset


def _folded(cell: str) -> str:
    return " ".join(spelling.plain_signs(cell[:80]).strip("'").replace("@", " ").casefold().split())


def _split(cell: str) -> tuple[str, re.Match[str] | None]:
    text = _ZONE_NAME.sub("", _folded(cell))
    if stamp := _STAMP.fullmatch(text):
        text = stamp.expand(r"\1 \2:\3:\4")
    elif stamp := _YEAR_AFTER_TIME.fullmatch(text):
        text = stamp.expand(r"\1 \3 \2")
    clock = _WITH_TIME.fullmatch(text)
    return _WEEKDAY.sub("", clock["day"] if clock else text), clock


def looks_like_date(cell: str) -> bool:
    text = _split(cell)[0]
    if match := _YEAR_FIRST.fullmatch(text):
        return FIRST_YEAR <= int(match[0][:4]) < 2200
    return any(form.fullmatch(text) for form in (_YEAR_LAST, *_NAMED))


def might_be_date(cell: str) -> bool:
    """Whether the cell could be a date under a header that says so. A serial number or “12.3.” could."""
    text = _split(cell)[0]
    return looks_like_date(cell) or any(form.fullmatch(text) for form in (_SERIAL, _UNIX, _NO_YEAR))


def is_undated(cell: str) -> bool:
    """Whether the cell says that the day isn't known, as an empty one or “2022-??-??” does."""
    if _is_iso(cell) and cell[-2:].isdecimal():
        return cell.endswith("00")
    return is_blank(cell) or bool(_VAGUE.fullmatch(_folded(cell)))


def names_a_day(cell: str) -> bool:
    """Whether the cell gives a day with its year, under a header that says it is a date."""
    return might_be_date(cell) and not _NO_YEAR.fullmatch(_split(cell)[0])


def looks_like_time(cell: str) -> bool:
    with suppress(UserError):
        return read_time(cell).second is not None
    return False


def read_time(cell: str) -> CellTime:
    """Read a cell of the time column, which holds a time of day or a whole ISO timestamp."""
    if not cell:
        return CellTime()
    text = _folded(cell)
    with suppress(ValueError):
        if clock := _TIME.fullmatch(re.sub(r"^(\d\d?)\.(\d\d)(?= ?uhr)", r"\1:\2", text)):
            return _at(None, clock)
        if re.fullmatch(r"0[.,]\d{3,}", text):
            return CellTime(None, round(float(text.replace(",", ".")) * 86_400))
        if clock := _WITH_TIME.fullmatch(text):
            return _at(date.fromisoformat(clock["day"]), clock)
    raise UserError("I can't read the time “{text}”. Write it like “19:30”.", text=excerpt(cell))


def _at(day: date | None, clock: re.Match[str]) -> CellTime:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if hour > 24 or minute > 59 or second > 60:
        raise ValueError(clock[0])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    offset = 0 if clock["utc"] else None
    if clock["sign"]:
        offset = int(clock["sign"] + "1") * (int(clock["hours"]) * 3600 + int(clock["minutes"] or 0) * 60)
    return CellTime(day, hour * 3600 + minute * 60 + second, offset)


class Dates:
    """Reads the dates of one column. It raises `AmbiguousDates` if the cells don't settle their order."""

    def __init__(self, cells: Iterable[str], options: ReadOptions) -> None:
        self._today = options.today
        self._days: dict[date | None, date | None] = {}
        serials, matches = Counter[bool](), dict[str, re.Match[str]]()
        for text in (_split(cell)[0] for cell in distinct(cells) if cell and not _is_iso(cell)):
            serials[bool(_SERIAL.fullmatch(text))] += 1
            if text not in matches and len(matches) < MANY_NAMES and (match := _YEAR_LAST.fullmatch(text)):
                matches[text] = match
        # Among serial numbers, 2023 is a day in 1905. Alone, it is more likely a year.
        self._serials = serials[True] > serials[False]
        self._told = options.dates
        self._order = options.dates or self._settle(list(matches.values()))

    def _settle(self, matches: list[re.Match[str]]) -> str:
        matches = [match for match in matches if match[2] != "."]
        if matches and all(self._may_start_with_year(match) for match in matches):
            raise AmbiguousDates(
                "“{text}” could start with the year, the day or the month. Write the years with four "
                "digits, or say whether the day or the month comes first.",
                text=matches[0][0],
            )
        dmy = next((match[0] for match in matches if int(match[3]) <= 12 < int(match[1]) <= 31), None)
        mdy = next((match[0] for match in matches if int(match[1]) <= 12 < int(match[3]) <= 31), None)
        if dmy and mdy:
            raise AmbiguousDates(
                "“{dmy}” starts with the day, but “{mdy}” with the month. Say which comes first.",
                dmy=dmy,
                mdy=mdy,
            )
        unsettled = next((match[0] for match in matches if int(match[1]) != int(match[3])), None)
        if unsettled and not (dmy or mdy):
            raise AmbiguousDates(
                "“{text}” could start with the day or with the month, and no other date settles it. "
                "Say which comes first.",
                text=unsettled,
            )
        return "mdy" if mdy else "dmy"

    def _may_start_with_year(self, match: re.Match[str]) -> bool:
        with suppress(ValueError):
            day = date(2000 + int(match[1]), int(match[3]), int(match[4]))
            return match[2] == "-" and len(match[1]) == len(match[4]) == 2 and day <= self._today
        return False

    def read(self, cell: str) -> CellTime:
        if not cell:
            raise UserError("The date is missing, though other rows have one. Fill it in.")
        try:
            moment = CellTime(date.fromisoformat(cell)) if _is_iso(cell) else self._moment(cell)
        except ValueError:
            raise UserError(
                "There is no such day as “{text}”. Check the day and the month.", text=excerpt(cell)
            ) from None
        if moment.day and (moment.day > self._today or moment.day.year < FIRST_YEAR):
            parse_day(moment.day.isoformat(), self._today)  # This raises the right message for either case.
        # A day's games share one object, whatever their times.
        return CellTime(self._days.setdefault(moment.day, moment.day), moment.second, moment.offset)

    def _moment(self, cell: str) -> CellTime:
        text, clock = _split(cell)
        if _SERIAL.fullmatch(text) or (self._serials and _EARLY_SERIAL.fullmatch(text)):
            days, second = divmod(round(float(text.replace(",", ".")) * 86_400), 86_400)
            return CellTime(_SERIAL_ZERO + timedelta(days), second)
        if unix := _UNIX.fullmatch(text):
            at: datetime = EPOCH + timedelta(seconds=int(unix[1]))
            return CellTime(at.date(), int(unix[1]) % 86_400, 0)
        day = self._day(text, cell)
        return _at(day, clock) if clock else CellTime(day)

    def _day(self, text: str, cell: str) -> date:
        if match := _YEAR_FIRST.fullmatch(text):
            year, month, day = filter(None, match.groups())
        elif match := _YEAR_LAST.fullmatch(text):
            day, mark, month, year = match.groups()
            if (self._told if mark == "." else self._order) == "mdy":
                day, month = month, day
        elif match := _NAMED[0].fullmatch(text) or _NAMED[1].fullmatch(text):
            year, month, day = match["year"], match["month"], match["day"]
        elif _NO_YEAR.fullmatch(text):
            raise UserError("The date “{text}” has no year. Add it.", text=excerpt(cell))
        else:
            raise UserError(
                "I can't read the date “{text}”. Write it like “2026-03-12” or “12.03.2026”.",
                text=excerpt(cell),
            )
        number = int(month) if month.isdecimal() else parse_day(f"1 {month} 2000", date.max).month
        if len(year) == 2:
            late = 2000 + int(year) > min(self._today.year + 20, 2068)
            return date(int(year) + (1900 if late else 2000), number, int(day))
        return date(int(year), number, int(day))


def _is_iso(cell: str) -> bool:
    return len(cell) == 10 and cell[4] == cell[7] == "-" and cell[:4].isdecimal()
