"""A club, its leagues, and the presets that leagues start from."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.locales import Text
from bot.model.result import Scoring
from bot.model.rules import Period, Rulebook, Rules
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
    OPPONENT = "opponent"
    AUTOMATIC = "automatic"
    NONE = "none"


class Automatic(StrEnum):
    OFF = "off"
    FIXTURES = "fixtures"
    ALL = "all"


@dataclass(frozen=True, slots=True)
class Policy:
    """The settings that no rating depends on, so that they need no date."""

    scoring: Scoring = Scoring.PLAIN
    high_wins: bool | None = None
    confirmation: Confirmation = Confirmation.OPPONENT
    confirm_hours: int = 48
    inactive_days: int = 365
    """0 keeps everybody on the leaderboard."""
    teams: bool = False
    """The league was made for teams or free-for-alls."""
    digest: bool = False
    universal_weight: float = 0.0
    site_games: GameFilter = field(default_factory=GameFilter)
    automatic: Automatic = Automatic.OFF
    automatic_since: int = 0
    start_from: tuple[Site, Speed] | None = None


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
    """Where it was last played, and where its lists go unless the club has a results channel."""
    published: int | None = None
    """The position of the latest list that was posted."""
    former_rulebooks: tuple[Rulebook, ...] = ()
    """The rules that each system had when the league switched away from it."""

    @property
    def rules(self) -> Rules:
        """The newest rules, which may begin only with the next period."""
        return self.rulebook[-1].rules


@dataclass(frozen=True, slots=True)
class Preset:
    label: Text
    rules: Rules = field(default_factory=Rules)
    policy: Policy = field(default_factory=Policy)


PRESETS = {
    "plain": Preset(Text("Plain Elo")),
    "chess": Preset(Text("Chess"), Rules(split_matches=True), Policy(Scoring.CHESS)),
    "fide": Preset(
        Text("Chess by FIDE's rules"), Rules("fide", Period.MONTH, split_matches=True), Policy(Scoring.CHESS)
    ),
    "dwz": Preset(
        Text("Chess by the DWZ rules"), Rules("dwz", Period.EVENT, split_matches=True), Policy(Scoring.CHESS)
    ),
    "table-tennis": Preset(Text("Table tennis"), policy=Policy(Scoring.SETS)),
    "football": Preset(Text("Football"), Rules("football"), Policy(Scoring.GOALS)),
    "team-game": Preset(Text("Team game"), Rules("openskill"), Policy(teams=True)),
    "free-for-all": Preset(Text("Free-for-all"), Rules("openskill"), Policy(teams=True)),
}
