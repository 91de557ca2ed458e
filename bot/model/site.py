"""What Lichess and Chess.com tell us, in one form for both."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from pydantic import ConfigDict, with_config

from bot.model.result import Result


class Site(StrEnum):
    LICHESS = "lichess"
    CHESSCOM = "chesscom"

    @property
    def label(self) -> str:
        return "Lichess" if self is Site.LICHESS else "Chess.com"


class Speed(StrEnum):
    BULLET = "bullet"
    BLITZ = "blitz"
    RAPID = "rapid"
    CLASSICAL = "classical"
    CORRESPONDENCE = "correspondence"


VARIANTS = (
    "standard",
    "chess960",
    "crazyhouse",
    "antichess",
    "atomic",
    "horde",
    "kingofthehill",
    "racingkings",
    "threecheck",
    "fromposition",
)


@dataclass(frozen=True, slots=True)
class SiteAccount:
    id: str
    """The site's lasting id. A Chess.com name can change."""
    name: str
    about: str
    """The parts of the profile that its owner can write."""
    ratings: Mapping[Speed, int]
    """The ratings that the site doesn't call provisional."""


class Ending(StrEnum):
    FINISHED = "finished"
    CHEAT = "cheat"
    RUNNING = "running"
    NEVER_PLAYED = "never_played"
    """Aborted or not started, whether or not it carries a winner."""


@dataclass(frozen=True, slots=True)
class SiteGame:
    site: Site
    key: str
    """Identifies the game, as in `lichess:AbCd1234` or `chesscom:live/123`."""
    white: str | None
    black: str | None
    """Names as the site spells them. None for the computer or an anonymous player."""
    ending: Ending
    result: Result | None
    """White first. None unless it is finished or was ended for cheating."""
    started: int
    ended: int
    speed: Speed
    variant: str
    rated: bool


@dataclass(frozen=True, slots=True)
class WithMoves:
    game: SiteGame
    pgn: str
    """The moves and clocks as the site writes them. It is empty if the site sent none."""


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class GameFilter:
    """Which of a site's games are wanted. With no speeds, every speed is."""

    speeds: tuple[Speed, ...] = ()
    variant: str = "standard"
    rated: bool | None = None

    def takes(self, game: SiteGame) -> bool:
        fits_speed = not self.speeds or game.speed in self.speeds
        return fits_speed and self.variant in ("any", game.variant) and self.rated in (None, game.rated)
