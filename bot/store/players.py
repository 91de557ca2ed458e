"""The roster."""

from collections.abc import Iterable

from bot.model.player import Player, name_key
from bot.store.scope import Tables, as_json


class Players(Tables):
    async def get(self, player: int) -> Player | None:
        return await self._scope.find(Player, "players", "id = ?2", player)

    async def some(self, ids: Iterable[int]) -> dict[int, Player]:
        where = "id IN (SELECT value FROM json_each(?2))"
        return {p.id: p for p in await self._scope.select(Player, "players", where, as_json(list(ids)))}

    async def all(self) -> dict[int, Player]:
        return {player.id: player for player in await self._scope.select(Player, "players")}

    async def names(self, ids: Iterable[int]) -> dict[int, str]:
        rows = await self._scope.rows(
            "SELECT id, name FROM players WHERE club = ?1 AND id IN (SELECT value FROM json_each(?2))",
            as_json(list(ids)),
        )
        return {row[0]: row[1] for row in rows}

    async def of_user(self, user: int | None) -> Player | None:
        return await self._scope.find(Player, "players", "user = ?2", user)

    async def named(self, name: str) -> Player | None:
        where = "id = (SELECT player FROM names WHERE club = ?1 AND key = ?2)"
        return await self._scope.find(Player, "players", where, name_key(name))

    async def keys(self) -> dict[str, int]:
        """Every name and alias, as its key."""
        return {
            row[0]: row[1] for row in await self._scope.rows("SELECT key, player FROM names WHERE club = ?1")
        }

    async def search(self, text: str, limit: int) -> list[str]:
        rows = await self._scope.rows(
            "SELECT p.name FROM names n JOIN players p ON p.club = ?1 AND p.id = n.player"
            " WHERE n.club = ?1 AND instr(n.key, ?2) GROUP BY p.id"
            " ORDER BY min(instr(n.key, ?2)), p.retired, min(n.key) LIMIT ?3",
            name_key(text),
            limit,
        )
        return [name for (name,) in rows]

    async def birth_years(self) -> dict[int, int]:
        rows = await self._scope.rows("SELECT id, birth_year FROM players WHERE club = ?1 AND birth_year")
        return {row[0]: row[1] for row in rows}

    async def save(self, *players: Player) -> None:
        """A name that a player had before stays theirs as an alias."""
        await self._scope.save("players", *players)
        await self.add_names([(player.id, player.name) for player in players])

    async def add_names(self, names: Iterable[tuple[int, str]]) -> None:
        await self._scope.many(
            # Setting NULL makes the insert fail if the name is another player's.
            "INSERT INTO names VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT DO UPDATE SET name = iif(player = ?3, ?4, NULL)",
            [(name_key(name), player, name) for player, name in names],
        )

    async def drop_name(self, name: str) -> None:
        await self._scope.run("DELETE FROM names WHERE club = ?1 AND key = ?2", name_key(name))
