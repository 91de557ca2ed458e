"""A club, its leagues, and the presets that leagues start from."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import ConfigDict, with_config

from bot.locales import Plural, Text, mark
from bot.model import position
from bot.model.game import BEST_OF_RANGE, Carry, Reset
from bot.model.result import Scoring
from bot.model.rules import Period, Rulebook, Rules
from bot.model.setting import Setting
from bot.model.site import GameFilter, Site, Speed


@dataclass(frozen=True, slots=True)
class Club:
    id: int
    language: str = "en"
    time_zone: str = "UTC"
    organiser_role: int | None = None
    results_channel: int | None = None
    organiser_channel: int | None = None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Confirmation(StrEnum):
    """What makes a reported game count."""

    OPPONENT = "opponent"
    AUTOMATIC = "automatic"
    NONE = "none"


class Automatic(StrEnum):
    """Which games on Lichess and Chess.com are fetched without a report."""

    OFF = "off"
    FIXTURES = "fixtures"
    ALL = "all"


class Repeat(StrEnum):
    """How often a ranking ends by itself."""

    NEVER = "never"
    MONTHLY = "monthly"
    QUARTERLY = "quarterly"
    YEARLY = "yearly"

    def last_day(self, day: date) -> date | None:
        """The last day of the month, quarter or year around `day`."""
        if self is Repeat.NEVER:
            return None
        months = {Repeat.MONTHLY: 1, Repeat.QUARTERLY: 3, Repeat.YEARLY: 12}[self]
        return Period.MONTH.span(date(day.year, day.month + -day.month % months, 1))[1]


REPEATS = {
    Repeat.NEVER: Text("never"),
    Repeat.MONTHLY: Text("every month"),
    Repeat.QUARTERLY: Text("every quarter"),
    Repeat.YEARLY: Text("every year"),
}
CARRIES = {
    Carry.KEEP: Text("Keep the ratings"),
    Carry.PULL: Text("Pull ratings to the mean"),
    Carry.RESET: Text("Reset the ratings"),
}
_CONFIRMATIONS = {
    Confirmation.OPPONENT: Text("by the other side"),
    Confirmation.AUTOMATIC: Text("automatic after some hours"),
    Confirmation.NONE: Text("not needed"),
}
_SCORINGS = {
    Scoring.PLAIN: Text("Any points, like 21-15"),
    Scoring.CHESS: Text("1-0, ½-½ or 0-1, as in chess"),
    Scoring.GOALS: Text("Goals, like 3-1"),
    Scoring.SETS: Text("Sets won, like 3-1"),
}


def _confirmation(policy: "Policy") -> Text:
    if policy.confirmation is Confirmation.AUTOMATIC:
        return Plural("automatic after {n} hour", "automatic after {n} hours", policy.confirm_hours)
    return _CONFIRMATIONS[policy.confirmation]


def _inactive(policy: "Policy") -> Text:
    days = policy.inactive_days
    return Plural("after {n} day", "after {n} days", days) if days else Text("never")


def _weight(policy: "Policy") -> object:
    return policy.universal_weight or Text("0 (left out, unless it is the only league)")


def _series(policy: "Policy") -> Text:
    return Text("best of {count}", count=policy.best_of) if policy.best_of > 1 else Text("single games")


def _winner(policy: "Policy") -> Text:
    return {None: Text("the reporter is asked"), True: Text("highest score"), False: Text("lowest score")}[
        policy.high_wins
    ]


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    """The settings that no rating depends on, so that they need no date.

    A card lists the settings in this order. Their names are stored, so none may be renamed.
    """

    confirmation: Annotated[
        Confirmation,
        Setting(
            Text("Confirmation"),
            mark("What makes a report count"),
            choices=_CONFIRMATIONS,
            show=_confirmation,
        ),
    ] = Confirmation.OPPONENT
    confirm_hours: Annotated[
        int, Setting(None, mark("Hours until an unanswered report counts by itself"), (1, 720))
    ] = 48
    inactive_days: Annotated[
        int,
        Setting(
            Text("Inactive players are hidden"),
            mark("Days without a game until a player leaves the leaderboard; 0 for never"),
            (0, 36500),
            show=_inactive,
        ),
    ] = 365
    universal_weight: Annotated[
        float,
        Setting(
            Text("Weight in the universal rating"),
            mark("How much this league counts in the universal rating; 0 for not at all"),
            (0, 10),
            show=_weight,
        ),
    ] = 0.0
    digest: Annotated[
        bool, Setting(Text("Weekly digest"), mark("Post a summary of the week each Monday"))
    ] = False
    boosting_alerts: Annotated[
        bool,
        Setting(Text("Boosting alerts"), mark("Tell the organisers when results look like boosting")),
    ] = True
    scoring: Annotated[
        Scoring, Setting(Text("Results are given as"), mark("What the scores count"), choices=_SCORINGS)
    ] = Scoring.PLAIN
    best_of: Annotated[
        int,
        Setting(
            Text("Series"),
            mark("Best of how many games; 1 for single games"),
            BEST_OF_RANGE,
            show=_series,
        ),
    ] = 1
    high_wins: Annotated[
        bool | None,
        Setting(Text("Winner of a free-for-all"), mark("Whether the highest score wins"), show=_winner),
    ] = None
    placement_games: Annotated[
        int,
        Setting(
            Text("Placement games"),
            mark("Games in the running ranking until a player is ranked; 0 for none"),
            (0, 100),
            show=lambda policy: policy.placement_games or Text("none"),
        ),
    ] = 0
    reset_every: Annotated[
        Repeat,
        Setting(Text("A new ranking begins"), mark("How often the ranking ends by itself"), choices=REPEATS),
    ] = Repeat.NEVER
    reset_ratings: Annotated[
        Carry,
        Setting(Text("When a ranking ends"), mark("What becomes of the ratings"), choices=CARRIES),
    ] = Carry.KEEP
    teams: bool = False
    """The league's preset is for teams or free-for-alls."""
    site_games: GameFilter = field(default_factory=GameFilter)
    """Which games from Lichess and Chess.com the league takes."""
    automatic: Automatic = Automatic.OFF
    automatic_since: int = 0
    """The Unix time from which games are fetched from the sites."""
    start_from: tuple[Site, Speed] | None = None
    """The rating on a site that a newcomer starts with."""
    neutral_ground: bool = False
    """Nobody plays at home, even if the scores are goals."""
    other_list: int | None = None
    """Where singles and doubles are kept apart, the league that holds the other kind."""
    doubles: bool = False
    """Of those two leagues, this one holds the doubles."""

    @property
    def home_and_away(self) -> bool:
        return self.scoring is Scoring.GOALS and not self.neutral_ground


@dataclass(frozen=True, slots=True)
class Ending:
    """When the running ranking is going to end. Only one that an organiser planned has a name and ratings."""

    last_day: date
    name: str | None = None
    ratings: Carry | None = None


@dataclass(frozen=True, slots=True)
class League:
    id: int
    name: str
    rulebook: Rulebook
    today: date
    """The day that the stored ratings were computed for. Periods that end before it are closed."""
    policy: Policy = field(default_factory=Policy)
    archived: bool = False
    channel: int | None = None
    """The channel of its latest game. Its lists go there unless the club has a results channel."""
    published: int | None = None
    """The position of the latest list that was posted."""
    former_rulebooks: tuple[Rulebook, ...] = ()
    """The rules that each system had when the league switched away from it."""
    resets: tuple[Reset, ...] = ()
    """The oldest comes first."""
    ending: Ending | None = None

    def last_reset(self, at: int = position.END) -> Reset | None:
        """The reset with which the ranking around this position began."""
        return next((reset for reset in reversed(self.resets) if reset.position <= at), None)

    def next_ending(self, today: date) -> Ending | None:
        """One that was planned, or is overdue after an outage, holds. Any other follows from the settings."""
        last_day = self.policy.reset_every.last_day(today)
        if self.ending and (self.ending.name or (last_day and self.ending.last_day < today)):
            return self.ending
        return Ending(last_day) if last_day else None

    def least_games(self, at: int = position.END) -> int:
        """The games that it takes to be ranked. Once all ratings were made equal, it takes at least one."""
        began = self.last_reset(at)
        return max(self.policy.placement_games, int(began is not None and began.ratings is Carry.RESET))

    @property
    def rules(self) -> Rules:
        """The newest rules, which may begin only with the next period."""
        return self.rulebook[-1].rules


@dataclass(frozen=True, slots=True)
class Preset:
    label: Text
    rules: Rules = field(default_factory=Rules)
    policy: Policy = field(default_factory=Policy)
    two_lists: bool = False
    """Doubles get a league of their own."""


PRESETS = {
    "plain": Preset(Text("Any game, with plain Elo")),
    "chess": Preset(Text("Chess"), Rules(split_matches=True), Policy(scoring=Scoring.CHESS)),
    "fide": Preset(
        Text("Chess by FIDE's rules"),
        Rules("fide", Period.MONTH, split_matches=True),
        Policy(scoring=Scoring.CHESS),
    ),
    "dwz": Preset(
        Text("Chess by the DWZ rules"),
        Rules("dwz", Period.EVENT, split_matches=True),
        Policy(scoring=Scoring.CHESS),
    ),
    "table-tennis": Preset(Text("Table tennis"), policy=Policy(scoring=Scoring.SETS), two_lists=True),
    "foosball": Preset(
        Text("Foosball"), policy=Policy(scoring=Scoring.GOALS, neutral_ground=True), two_lists=True
    ),
    "football": Preset(Text("Football"), Rules("football"), Policy(scoring=Scoring.GOALS)),
    "ranked": Preset(
        Text("Ranked ladder"),
        Rules(pair_cap=3),
        Policy(placement_games=5, reset_every=Repeat.QUARTERLY, reset_ratings=Carry.PULL),
    ),
    "team-game": Preset(Text("Team game"), Rules("openskill"), Policy(teams=True)),
    "free-for-all": Preset(Text("Free-for-all"), Rules("openskill"), Policy(teams=True)),
}
