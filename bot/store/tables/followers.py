"""What Discord shows that must follow the ratings: live messages and roles."""

from dataclasses import dataclass

from bot.model.stored.job import Work
from bot.store.scope import Tables

GATHER_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Follower:
    work: Work
    """What brings it up to date."""
    league: int | None
    """The league whose changes it follows, or None for all of them."""
    channel: int | None
    message: int | None = None
    done_at: int = 0


@dataclass(frozen=True, slots=True)
class RatingRole:
    role: int
    league: int
    rating: float | None
    rank: int | None
    warned: bool = False


def _key(work: Work) -> tuple[str, int]:
    return work.stored_name, work.to_columns()[0]


class Followers(Tables):
    async def _select(self, where: str, *values: object) -> list[Follower]:
        rows = await self._scope.rows(
            f"SELECT kind, subject, league, channel, message, done_at FROM followers WHERE club = ?1 AND {where}",
            *values,
        )
        return [Follower(Work.from_columns(kind, subject), *rest) for kind, subject, *rest in rows]

    async def get(self, work: Work) -> Follower | None:
        return next(iter(await self._select("kind = ?2 AND subject = ?3", *_key(work))), None)

    async def all(self) -> list[Follower]:
        return await self._select("TRUE")

    async def save(self, follower: Follower) -> None:
        await self._scope.run(
            "REPLACE INTO followers VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            *_key(follower.work),
            follower.league,
            follower.channel,
            follower.message,
            follower.done_at,
        )

    async def drop(self, work: Work) -> None:
        await self._scope.run(
            "DELETE FROM followers WHERE club = ?1 AND kind = ?2 AND subject = ?3", *_key(work)
        )

    async def touch(self, now: int, league: int | None = None) -> None:
        """Owe each follower an update. One that was just updated waits, which gathers its edits."""
        rows = await self._scope.rows(
            "REPLACE INTO jobs (club, kind, subject, detail, due)"
            f" SELECT club, kind, subject, 0, max(?2, done_at + {GATHER_SECONDS}) FROM followers"
            " WHERE club = ?1 AND coalesce(league = ?3, TRUE) RETURNING due",
            now,
            league,
        )
        for (due,) in rows:
            self._scope.falls_due(due)

    async def done(self, work: Work, now: int) -> None:
        sql = "UPDATE followers SET done_at = ?4 WHERE club = ?1 AND kind = ?2 AND subject = ?3"
        await self._scope.run(sql, *_key(work), now)

    async def roles(self) -> list[RatingRole]:
        return await self._scope.select(RatingRole, "rating_roles")

    async def save_role(self, role: RatingRole) -> None:
        await self._scope.save("rating_roles", role)

    async def drop_role(self, role: int) -> None:
        await self._scope.run("DELETE FROM rating_roles WHERE club = ?1 AND role = ?2", role)

    async def grants(self) -> dict[tuple[int, int], bool]:
        """Role and user, and whether the member holds it from us."""
        rows = await self._scope.rows("SELECT role, user, held FROM grants WHERE club = ?1")
        return {(role, user): bool(held) for role, user, held in rows}

    async def set_grant(self, role: int, user: int, held: bool | None) -> None:
        if held is None:
            await self._scope.run(
                "DELETE FROM grants WHERE club = ?1 AND role = ?2 AND user = ?3", role, user
            )
        else:
            await self._scope.run("REPLACE INTO grants VALUES (?1, ?2, ?3, ?4)", role, user, held)
