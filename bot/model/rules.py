"""The settings that ratings depend on."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple


class Period(StrEnum):
    GAME = "game"
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    EVENT = "event"

    @property
    def by_calendar(self) -> bool:
        return self in (Period.DAY, Period.WEEK, Period.MONTH)

    def span(self, day: date) -> tuple[date, date]:
        """The first and last day of the calendar period around `day`. Weeks begin on Monday."""
        if self is Period.WEEK:
            monday = day - timedelta(days=day.weekday())
            return monday, monday + timedelta(days=6)
        if self is Period.MONTH:
            return day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])
        return day, day


@dataclass(frozen=True, slots=True)
class Rules:
    """None leaves a value to the system's own rule."""

    system: str = "elo"
    period: Period = Period.GAME
    start: float | None = None
    k: float | None = None
    cap_400: bool = False
    floor: float | None = None
    advantage: float | None = None
    split_matches: bool = False
    """A score such as 2½–1½ counts as its four games."""
    newcomer_k: float | None = None
    """K for a player's first 30 games."""
    first_rating: bool = False
    """Newcomers are unrated until the federation's rule gives them a rating."""
    decay: float | None = None
    """Points lost on the first of each month, after `decay_days` without a game."""
    decay_days: int = 180


class DatedRules(NamedTuple):
    since: int
    rules: Rules
    made_at: int | None = None
    """Unix time, for rules that took effect the moment they were made."""


Rulebook = tuple[DatedRules, ...]
"""A league's rules through time, oldest first. The first entry stands at position 0."""


def rules_at(rulebook: Rulebook, position: int) -> Rules:
    return next(dated.rules for dated in reversed(rulebook) if dated.since <= position)
