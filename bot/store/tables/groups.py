"""Groups of players, such as the juniors or a department."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from bot.store.scope import Tables

MOST_GROUPS = 50

Membership = tuple[int, int]
"""A group and a player who was put in it."""


class Basis(StrEnum):
    """What decides who is in a group."""

    CHOICE = "choice"
    AGE = "age"
    RATING = "rating"


@dataclass(frozen=True, slots=True)
class Group:
    id: int
    name: str
    basis: Basis = Basis.CHOICE
    least: int | None = None
    """The 50 of “50 and over”."""
    under: int | None = None
    """The 18 of “Under 18”."""


class Groups(Tables):
    """A merge moves no membership. It is read as that of the player who stays, so undoing the merge is exact."""

    async def all(self) -> list[Group]:
        groups = await self._scope.select(Group, "player_groups")
        return sorted(groups, key=lambda group: group.name.casefold())

    async def get(self, group: int) -> Group | None:
        return await self._scope.find(Group, "player_groups", "id = ?2", group)

    async def save(self, *groups: Group) -> None:
        await self._scope.save("player_groups", *groups)

    async def delete(self, group: int) -> None:
        await self._scope.run("DELETE FROM player_groups WHERE club = ?1 AND id = ?2", group)

    async def memberships(self) -> list[Membership]:
        rows = await self._scope.rows("SELECT player_group, player FROM group_members WHERE club = ?1")
        return [(group, player) for group, player in rows]

    async def add(self, memberships: Iterable[Membership]) -> None:
        await self._scope.many("INSERT OR IGNORE INTO group_members VALUES (?1, ?2, ?3)", list(memberships))

    async def remove(self, memberships: Iterable[Membership]) -> None:
        await self._scope.many(
            "DELETE FROM group_members WHERE club = ?1 AND player_group = ?2 AND player = ?3",
            list(memberships),
        )
