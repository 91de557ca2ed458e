"""Challenges, queues and teams: games that are being arranged."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store.scope import Tables


class Stage(StrEnum):
    CHALLENGE = "challenge"
    QUEUE = "queue"
    READY = "ready"
    """The sides are formed. It stays so once a game is reported, since that can be taken back."""
    REPORTED = "reported"
    """It has ended with a game."""
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Meetup:
    id: int
    league: int
    stage: Stage
    expires: int
    channel: int | None
    waiting: tuple[tuple[int, int], ...] = ()
    """Who has joined, and when each entry expires."""
    size: int = 2
    invited: int | None = None
    sides: tuple[tuple[int, ...], ...] = ()
    formed_after: int = 0
    """The number of the club's newest game when the sides were formed."""
    game: int | None = None
    """The game that was last reported with its buttons."""

    @property
    def has_ended(self) -> bool:
        return self.stage in (Stage.REPORTED, Stage.CLOSED)

    @property
    def players(self) -> list[int]:
        """The players who take part. Someone who is challenged but hasn't accepted is none of them."""
        return [player for side in self.sides for player in side] or [player for player, _ in self.waiting]


class Meetups(Tables):
    async def get(self, meetup: int) -> Meetup | None:
        return await self._scope.find(Meetup, "meetups", "id = ?2", meetup)

    async def all(self) -> list[Meetup]:
        return await self._scope.select(Meetup, "meetups")

    async def games_since(self, meetup: Meetup) -> list[int]:
        """The games that its first player has been given since the sides were formed."""
        sql = "SELECT game FROM seats WHERE club = ?1 AND player = ?2 AND game > ?3"
        return [game for (game,) in await self._scope.rows(sql, meetup.players[0], meetup.formed_after)]

    async def save(self, meetup: Meetup) -> None:
        await self._scope.save("meetups", meetup)

    async def delete(self, meetup: int) -> None:
        await self._scope.run("DELETE FROM meetups WHERE club = ?1 AND id = ?2", meetup)
