"""The roster."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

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
        """The player's id for the key (see `name_key`) of every name and alias."""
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

    async def unlisted(self) -> set[int]:
        """Those who are on no leaderboard, being retired or suspended."""
        rows = await self._scope.rows("SELECT id FROM players WHERE club = ?1 AND (retired OR suspended)")
        return {player for (player,) in rows}

    async def birth_years(self) -> dict[int, int]:
        rows = await self._scope.rows("SELECT id, birth_year FROM players WHERE club = ?1 AND birth_year")
        return {row[0]: row[1] for row in rows}

    async def without_birth_year(self) -> list[str]:
        """The names of those who have no birth year, the retired aside."""
        where = "birth_year IS NULL AND NOT retired AND merged_into IS NULL"
        return [
            name
            for (name,) in await self._scope.rows(f"SELECT name FROM players WHERE club = ?1 AND {where}")
        ]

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
        await self._scope.run(
            "INSERT OR IGNORE INTO earlier_names SELECT club, player, name FROM names WHERE club = ?1 AND key = ?2",
            name_key(name),
        )
        await self._scope.run("DELETE FROM names WHERE club = ?1 AND key = ?2", name_key(name))

    async def drop_alias(self, name: str) -> None:
        """Remove an alias, unless it has become the player's own name."""
        owner = await self.named(name)
        if owner is not None and name_key(owner.name) != name_key(name):
            await self.drop_name(name)

    async def count(self) -> int:
        return int(await self._scope.value("SELECT count(*) FROM players WHERE club = ?1"))

    async def spellings(self) -> dict[str, int]:
        """The player's id for every name and alias, as it is spelled."""
        return {
            row[0]: row[1] for row in await self._scope.rows("SELECT name, player FROM names WHERE club = ?1")
        }

    async def names_of(self, player: int) -> list[str]:
        return [
            n
            for (n,) in await self._scope.rows(
                "SELECT name FROM names WHERE club = ?1 AND player = ?2", player
            )
        ]

    async def earlier_names(self, player: int) -> list[str]:
        rows = await self._scope.rows(
            "SELECT name FROM earlier_names WHERE club = ?1 AND player = ?2", player
        )
        return [name for (name,) in rows]

    async def by_earlier_name(self) -> dict[str, list[int]]:
        """Those who once had a name, by its key."""
        players = defaultdict(list)
        for player, name in await self._scope.rows("SELECT player, name FROM earlier_names WHERE club = ?1"):
            players[name_key(name)].append(player)
        return players

    async def placeholders(self) -> list[int]:
        """The players who were forgotten."""
        sql = "SELECT id FROM players INDEXED BY players_retired WHERE club = ?1 AND retired AND forgotten"
        return [player for (player,) in await self._scope.rows(sql)]

    async def with_games(self, players: Iterable[int]) -> set[int]:
        rows = await self._scope.rows(
            "SELECT value FROM json_each(?2) WHERE EXISTS (SELECT 1 FROM seats WHERE club = ?1 AND player = value)",
            as_json(list(players)),
        )
        return {player for (player,) in rows}

    async def on_record(self, only: int | None = None) -> list[int]:
        """Those with a rating, a counted game or a part in a season. A report that waits puts nobody on record."""
        rows = await self._scope.rows(
            f"SELECT id FROM players p WHERE club = ?1 AND {'?2 IS NULL' if only is None else 'id = ?2'}"
            " AND NOT forgotten AND merged_into IS NULL AND (EXISTS (SELECT 1 FROM leagues l CROSS JOIN standings s"
            " ON s.club = ?1 AND s.league = l.id AND s.player = p.id WHERE l.club = ?1)"
            " OR EXISTS (SELECT 1 FROM seats s CROSS JOIN games g ON g.club = ?1 AND g.number = s.game"
            " WHERE s.club = ?1 AND s.player = p.id AND g.status = 'counted')"
            " OR id IN (SELECT value FROM entrants, json_each(entrants.players) WHERE club = ?1)"
            " OR id IN (SELECT player FROM attendance WHERE club = ?1)"
            " OR id IN (SELECT value FROM fixtures, json_each(fixtures.players) WHERE club = ?1 AND value))",
            only,
        )
        return [player for (player,) in rows]

    async def merged(self) -> dict[int, int]:
        """For each player who was merged away, the one who has their games now."""
        rows = await self._scope.rows("SELECT id, merged_into FROM players WHERE club = ?1 AND merged_into")
        successors = {row[0]: row[1] for row in rows}
        for player in successors:
            for _ in successors:
                successors[player] = successors.get(successors[player], successors[player])
        return successors

    async def update(self, player: Player) -> None:
        """Store the player and leave the names as they are."""
        await self._scope.save("players", player)

    async def move_names(self, names: Iterable[str], player: int, owner: int | None = None) -> None:
        """Give names to a player. With `owner`, a name that a third player has by now stays theirs."""
        await self._scope.many(
            "INSERT INTO names VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET player = ?3"
            " WHERE player = coalesce(?5, player)",
            [(name_key(name), player, name, owner) for name in names],
        )

    async def set_birth_years(self, years: Mapping[int, int | None]) -> None:
        await self._scope.many(
            "UPDATE players SET birth_year = ?3 WHERE club = ?1 AND id = ?2", list(years.items())
        )

    async def drop_unused(self, players: Iterable[int]) -> None:
        """Delete those of the players that nothing refers to."""
        await self._scope.run(
            "DELETE FROM players WHERE club = ?1 AND id IN (SELECT value FROM json_each(?2)) AND user IS NULL AND NOT forgotten"
            " AND NOT EXISTS (SELECT 1 FROM seats WHERE club = ?1 AND player = players.id)"
            " AND id NOT IN (SELECT atom FROM meetups, json_tree(sides) WHERE club = ?1 AND atom)"
            " AND id NOT IN (SELECT value FROM entrants, json_each(entrants.players) WHERE club = ?1)"
            " AND id NOT IN (SELECT player FROM attendance WHERE club = ?1)"
            " AND id NOT IN (SELECT value FROM fixtures, json_each(fixtures.players) WHERE club = ?1 AND value)"
            " AND id NOT IN (SELECT player FROM adjustments WHERE club = ?1"
            " UNION SELECT source FROM merges WHERE club = ?1 UNION SELECT target FROM merges WHERE club = ?1)",
            as_json(list(players)),
        )

    async def users(self) -> dict[int, int]:
        """The Discord user of each player who has one."""
        return {
            row[0]: row[1]
            for row in await self._scope.rows("SELECT id, user FROM players WHERE club = ?1 AND user")
        }

    async def age_bands(self) -> dict[tuple[int, int], int]:
        forgotten = await self._scope.select(Player, "players", "forgotten")
        return {(player.id, year): age for player in forgotten for year, age in player.age_bands}
