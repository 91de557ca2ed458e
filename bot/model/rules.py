"""The settings that ratings depend on."""

import calendar
from dataclasses import KW_ONLY, dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, with_config

from bot.locales import Text, mark
from bot.model.setting import Setting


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


PERIODS = {
    Period.GAME: Text("Each game"),
    Period.DAY: Text("Daily"),
    Period.WEEK: Text("Weekly"),
    Period.MONTH: Text("Monthly"),
    Period.EVENT: Text("Each event"),
}
RATING_RANGE = (0, 5000)
K_RANGE = (1, 200)
_NOT_SET = Text("not set")
_UPDATES = {
    Period.GAME: Text("after each game"),
    Period.DAY: Text("once a day"),
    Period.WEEK: Text("once a week"),
    Period.MONTH: Text("once a month"),
    Period.EVENT: Text("when an event closes"),
}


def _decay(rules: "Rules") -> Text:
    if not rules.decay:
        return Text("off")
    return Text("{points} points a month after {days} days", points=rules.decay, days=rules.decay_days)


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Rules:
    """How a league rates its games. None leaves a value to the system's own rule.

    A card lists the settings in this order. Their names are stored, so none may be renamed.
    """

    system: Annotated[str, Setting(Text("System"), mark("The rating system"), always=True)] = "elo"
    period: Annotated[
        Period,
        Setting(
            Text("Ratings change"),
            mark("Which games are rated together"),
            choices=PERIODS,
            show=lambda rules: _UPDATES[rules.period],
            always=True,
        ),
    ] = Period.GAME
    _: KW_ONLY
    decay: Annotated[
        float | None,
        Setting(
            Text("Decay for inactive players"),
            mark("Points that inactive players lose each month; 0 for none"),
            (1, 200),
            zero_is_none=True,
            show=_decay,
            always=True,
        ),
    ] = None
    """The points are lost on the first of each month, after `decay_days` without a game."""
    decay_days: Annotated[
        int, Setting(None, mark("Days without a game until decay begins"), (30, 3650), always=True)
    ] = 180
    start: Annotated[
        float | None,
        Setting(Text("Start rating"), mark("A newcomer's rating"), RATING_RANGE, zero_is_none=True),
    ] = None
    k: Annotated[
        float | None,
        Setting(
            Text("K"),
            mark("One K for everybody; 0 for the system's rule"),
            K_RANGE,
            zero_is_none=True,
            none=_NOT_SET,
        ),
    ] = None
    newcomer_k: Annotated[
        float | None,
        Setting(
            Text("K for the first 30 games"),
            mark("K for a player's first 30 games; 0 for the system's rule"),
            K_RANGE,
            zero_is_none=True,
            none=_NOT_SET,
        ),
    ] = None
    first_rating: Annotated[
        bool,
        Setting(
            Text("Newcomers must earn a rating"),
            mark("FIDE and DWZ: newcomers are unrated until they earn a rating"),
        ),
    ] = False
    cap_400: Annotated[
        bool, Setting(Text("Rating gaps over 400 count as 400"), mark("Count a gap over 400 as 400"))
    ] = False
    floor: Annotated[
        float | None,
        Setting(
            Text("Rating floor"),
            mark("No rating falls below this; 0 for none"),
            RATING_RANGE,
            zero_is_none=True,
        ),
    ] = None
    advantage: Annotated[
        float | None,
        Setting(
            Text("Advantage of the first side"),
            mark("Rating points for White or the home side"),
            (0, 400),
            none=_NOT_SET,
        ),
    ] = None
    split_matches: Annotated[
        bool,
        Setting(Text("A 2½–1½ match is rated as four games"), mark("Rate a score like 2½-1½ as four games")),
    ] = False
    lead_worth: Annotated[
        float,
        Setting(
            Text("Worth of a clear lead"),
            mark("The rating gap that a lead like 2-0 or 11-6 adds to a win"),
            (50, 500),
        ),
    ] = 200.0
    newcomer_deviation: Annotated[
        float,
        Setting(
            Text("A newcomer's deviation"),
            mark("How unsure a first rating is; the higher, the faster it moves"),
            (120, 500),
        ),
    ] = 350.0
    drift: Annotated[
        float,
        Setting(
            Text("Drift in a year"),
            mark("Rating points by which strength changes in a year; the higher, the faster ratings move"),
            (0, 400),
        ),
    ] = 40.0
    pair_cap: Annotated[
        int | None,
        Setting(
            Text("Rated games of a pair in a day"),
            mark("Further games of the same opponents that day are unrated; 0 for no limit"),
            (1, 100),
            zero_is_none=True,
            none=Text("no limit"),
            always=True,
        ),
    ] = None


class DatedRules(NamedTuple):
    """Rules that apply from the position `since` until the next ones begin."""

    since: int
    rules: Rules
    made_at: int | None = None
    """The Unix time at which they were made, if they took effect at that moment."""


Rulebook = tuple[DatedRules, ...]
"""A league's rules through time, oldest first. The first entry stands at position 0."""


def rules_at(rulebook: Rulebook, position: int) -> Rules:
    return next(dated.rules for dated in reversed(rulebook) if dated.since <= position)
