"""The record that ratings are computed from: games, events, adjustments and resets."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.model import position
from bot.model.result import Kind, Result

Sides = tuple[tuple[int, ...], ...]

MAX_PLAYERS = 24
BEST_OF_RANGE = (1, 35)
LONGEST_EVENT = 365
"""Games of one name that span more days than this, such as "Friendly", aren't one event."""


class Status(StrEnum):
    PENDING = "pending"
    COUNTED = "counted"
    VOID = "void"
    WITHDRAWN = "withdrawn"


class Game(NamedTuple):
    """One game. It is a tuple and not a dataclass, because a replay builds a million of them."""

    number: int
    league: int
    position: int
    sides: Sides
    result: Result
    status: Status = Status.COUNTED
    first_moves: bool = False
    """The first side had White or played at home. False on neutral ground, or if nobody said."""
    event: int | None = None
    weight: float | None = None
    played_at: int | None = None
    """Unix time, or None for a game that gives only a day."""
    round: str | None = None
    unrated: bool = False
    """It belongs to an unrated season."""
    series: int = 0
    """3 for one game of a best of 3, −3 for a whole one, and 0 outside a series. One field keeps a replay small."""
    capped: bool = False
    """Its players had had their rated games of that day. The ledger keeps this true to the record."""

    @property
    def best_of(self) -> int:
        return abs(self.series) or 1

    @property
    def whole(self) -> bool:
        """It stands for a whole series, and its scores count games."""
        return self.series < 0

    def in_series(self, best_of: int, whole: bool = False) -> "Game":
        return self._replace(series=0 if best_of == 1 else -best_of if whole else best_of)

    @property
    def day(self) -> date:
        return position.day_of(self.position)

    @property
    def players(self) -> list[int]:
        return [player for side in self.sides for player in side]

    @property
    def winners(self) -> tuple[int, ...]:
        """The players of the side that came first alone."""
        places = self.result.places
        return self.sides[places.index(min(places))] if places.count(min(places)) == 1 else ()

    @property
    def rated(self) -> bool:
        played = self.status is Status.COUNTED and self.result.kind is Kind.PLAYED
        return played and not self.unrated and not self.capped

    @property
    def ratable(self) -> bool:
        """It is rated, or will be once it is confirmed."""
        return self.status in (Status.COUNTED, Status.PENDING) and self._replace(status=Status.COUNTED).rated

    def is_chosen(self, unpaired: Collection[int]) -> bool:
        """Whether it was played by the players' own choice, and not because a round paired them.

        A round's name alone proves nothing, since anybody can head a list with one. It takes a season or an
        imported tournament, which are the events that aren't among the `unpaired`.
        """
        paired = self.round is not None and self.event is not None and self.event not in unpaired
        return not paired and self.result.kind is Kind.PLAYED and not self.unrated

    def side_of(self, player: int | None) -> int | None:
        return next((index for index, side in enumerate(self.sides) if player in side), None)

    def result_in_order_of(self, other: "Game") -> Result | None:
        """This game's result for the sides as `other` has them, or None if the sides differ."""
        sides, wanted = ([frozenset(side) for side in game.sides] for game in (self, other))
        if set(sides) != set(wanted):
            return None
        return self.result.reordered([sides.index(side) for side in wanted])


def rated_among(games: Iterable[Game]) -> list[Game]:
    """The games that are `rated`. This is faster than asking each of them."""
    counted, played = Status.COUNTED, Kind.PLAYED
    return [
        game
        for game in games
        if game.status is counted and game.result.kind is played and not game.unrated and not game.capped
    ]


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    league: int
    name: str
    first_day: date
    last_day: date | None = None
    """The day on which it was closed, or None while it is open."""
    gathers: bool = True
    """Reports for its days join it by themselves, which is not so for an imported tournament."""


@dataclass(frozen=True, slots=True)
class Adjustment:
    """An organiser's change to one player's rating. At position 0 it is a start rating."""

    id: int
    league: int
    player: int
    position: int
    rating: float | None = None
    points: float = 0.0
    games: int | None = None
    k: float | None = None
    """A K of the player's own from here on. 0 returns them to the league's rule."""
    made_at: int | None = None
    """Unix time, for one that took effect the moment it was made."""


class Carry(StrEnum):
    """What a reset does to the ratings."""

    KEEP = "keep"
    PULL = "pull"
    RESET = "reset"


@dataclass(frozen=True, slots=True)
class Reset:
    """The end of a ranking. It comes before anything else that stands at its position."""

    id: int
    position: int
    name: str
    """The name of the ranking that it ends."""
    ratings: Carry
    made_at: int | None = None
    """Unix time, for one that took effect the moment it was made. Any other stands at the start of a day."""
    least_games: int = 1
    """The games in the ranking that it takes to be on its final board."""
    active_since: int = 0
    """Whoever last played before this ordinal was inactive, and isn't on the final board."""
    unlisted: tuple[int, ...] = ()
    """The players who were suspended or retired at the time."""

    @property
    def last_day(self) -> date:
        return position.day_of(self.position - 1)
