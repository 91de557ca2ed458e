"""Challenges, queues and teams: games that are being arranged."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.store.scope import Tables

QUEUE_SECONDS = 3600


class Stage(StrEnum):
    CHALLENGE = "challenge"
    QUEUE = "queue"
    CHECK = "check"
    """A queue has matched its players, and asks whether they are there."""
    MISSED = "missed"
    """A ready check has ended without a game. Its players are those who went back to the queue."""
    READY = "ready"
    """The sides are formed. It stays so once a game is reported, since that can be taken back."""
    REPORTED = "reported"
    """It has ended with a game."""
    CLOSED = "closed"


class Waiter(NamedTuple):
    """A player's entry in a challenge, a queue or a ready check."""

    player: int
    until: int
    """When the entry expires. In a queue, each press sets it anew."""
    joined: int | None = None
    """None in a challenge, and in a queue of the first release."""
    plays_now: bool = False
    """They have agreed to a game however uneven."""
    ready: bool = False

    @property
    def pressed(self) -> int:
        return self.until - QUEUE_SECONDS

    @property
    def since(self) -> int:
        return self.pressed if self.joined is None else self.joined

    def renewed(self, now: int) -> "Waiter":
        return self._replace(until=now + QUEUE_SECONDS, joined=self.since)


@dataclass(frozen=True, slots=True)
class Meetup:
    id: int
    league: int
    stage: Stage
    expires: int
    """When its job looks at it next. For any but a queue, that is its end."""
    channel: int | None
    waiting: tuple[Waiter, ...] = ()
    size: int = 2
    invited: int | None = None
    sides: tuple[tuple[int, ...], ...] = ()
    formed_after: int = 0
    """The number of the club's newest game when the sides were formed."""
    game: int | None = None
    """The game that was last reported with its buttons."""

    @property
    def has_ended(self) -> bool:
        return self.stage in (Stage.REPORTED, Stage.CLOSED, Stage.MISSED)

    @property
    def players(self) -> list[int]:
        """The players who take part. Someone who is challenged but hasn't accepted is none of them."""
        return [player for side in self.sides for player in side] or [one.player for one in self.waiting]

    def without(self, player: int) -> "Meetup":
        return replace(self, waiting=tuple(one for one in self.waiting if one.player != player))


class Meetups(Tables):
    async def get(self, meetup: int) -> Meetup | None:
        return await self._scope.find(Meetup, "meetups", "id = ?2", meetup)

    async def all(self) -> list[Meetup]:
        return await self._scope.select(Meetup, "meetups")

    async def at(self, stage: Stage) -> list[Meetup]:
        return await self._scope.select(Meetup, "meetups", "stage = ?2", stage)

    async def games_since(self, meetup: Meetup) -> list[int]:
        """The games that its first player has been given since the sides were formed."""
        sql = "SELECT game FROM seats WHERE club = ?1 AND player = ?2 AND game > ?3"
        return [game for (game,) in await self._scope.rows(sql, meetup.players[0], meetup.formed_after)]

    async def save(self, meetup: Meetup) -> None:
        await self._scope.save("meetups", meetup)

    async def delete(self, meetup: int) -> None:
        await self._scope.run("DELETE FROM meetups WHERE club = ?1 AND id = ?2", meetup)
