"""A bracket before anybody has played: its ties, and where each side of them comes from."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from bot.locales import Text

Spot = tuple[int, int]
"""A tie's round in the season, and its board."""


class Seed(NamedTuple):
    number: int
    """From 0. A seed beyond the field is a bye."""


class Route(NamedTuple):
    """The winner or the loser of an earlier tie."""

    spot: Spot
    loser: bool = False


class Part(Enum):
    """The ties that a picture shows together."""

    MAIN = auto()
    LOSERS = auto()
    DECIDERS = auto()
    """The grand final with its reset, or the match for third place."""


class Stage(NamedTuple):
    """What the ties of one round of one part have in common."""

    part: Part
    name: Text | None
    """None for a round that has only its number."""
    still_in: Text
    out: Text
    place: int
    """The final place that everybody here is sure of."""


class Slot(NamedTuple):
    """A tie of the bracket, whoever comes to play it."""

    round: int
    board: int
    stage: Stage
    sides: tuple[Seed | Route, Seed | Route]
    prize: int | None = None
    """The final place of its winner, if they have no further tie."""
    if_beaten: Route | None = None
    """The tie is only played if whoever came by this route is the loser who arrives here."""

    @property
    def spot(self) -> Spot:
        return self.round, self.board

    @property
    def routes(self) -> list[Route]:
        return [side for side in self.sides if isinstance(side, Route)]


class Plan:
    def __init__(self, slots: Iterable[Slot]) -> None:
        self.slots = {slot.spot: slot for slot in sorted(slots, key=lambda slot: slot.spot)}
        """In the order of play, so each comes after those that it takes its sides from."""
        self.leads_to = {route: slot for slot in self.slots.values() for route in slot.routes}

    def later(self, by: int) -> "Plan":
        """The same bracket in a season that plays so many other rounds first."""

        def moved(route: Route) -> Route:
            return route._replace(spot=(route.spot[0] + by, route.spot[1]))

        def slot_moved(slot: Slot) -> Slot:
            first, second = (moved(side) if isinstance(side, Route) else side for side in slot.sides)
            condition = slot.if_beaten and moved(slot.if_beaten)
            return slot._replace(round=slot.round + by, sides=(first, second), if_beaten=condition)

        return Plan(map(slot_moved, self.slots.values()))


def seed_order(size: int) -> list[int]:
    """The seeds, from 0, in the first round's places from top to bottom. The top two meet only in the final."""
    seeds = [0]
    while len(seeds) < size:
        seeds = [seed for high in seeds for seed in (high, 2 * len(seeds) - 1 - high)]
    return seeds
