"""Imports, and which row of a file each game came from."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.model.game import Adjustment
from bot.store.scope import Tables, as_json


@dataclass(frozen=True, slots=True)
class ColumnChoice:
    """The roles that an organiser gave to columns. Later files with the same header are read that way."""

    header: str
    """A digest of the header."""
    roles: tuple[tuple[int, str], ...]
    """Each role with its column's number. With none, an earlier choice no longer holds."""


@dataclass(frozen=True, slots=True)
class Additions:
    """What an import did besides adding games, so that it can be taken back."""

    players: tuple[int, ...] = ()
    aliases: tuple[str, ...] = ()
    events: tuple[int, ...] = ()
    adjustments: tuple[int, ...] = ()
    replaced: tuple[Adjustment, ...] = ()
    birth_years: tuple[tuple[int, int | None], ...] = ()
    """Each player whose birth year was set, with the one that they had before."""
    league: bool = False
    """The import founded its league."""
    confirmed: tuple[int, ...] = ()
    """The waiting games that its lines confirmed."""
    columns: ColumnChoice | None = None
    groups: tuple[int, ...] = ()
    """The groups that it made."""
    memberships: tuple[tuple[int, int], ...] = ()
    """Each group with a player whom it put there."""


@dataclass(frozen=True, slots=True)
class Batch:
    id: int
    at: int
    league: int | None
    """The league that it went into, or None where a whole club was imported."""
    games: int
    additions: Additions


class Origin(NamedTuple):
    game: int
    batch: int | None
    fingerprint: int | None
    site: str | None = None


class Imports(Tables):
    async def all(self) -> list[Batch]:
        return await self._scope.select(Batch, "imports", "TRUE ORDER BY id DESC")

    async def save(self, batch: Batch) -> None:
        await self._scope.save("imports", batch)

    async def delete(self, batch: int) -> None:
        await self._scope.run("DELETE FROM imports WHERE club = ?1 AND id = ?2", batch)

    async def chosen_columns(self) -> dict[str, ColumnChoice]:
        """For each header, the choice of the latest import that made one."""
        rows = await self._scope.rows(
            "SELECT json_extract(additions, '$.columns') AS choice FROM imports"
            " WHERE club = ?1 AND choice IS NOT NULL ORDER BY id"
        )
        return {
            one["header"]: ColumnChoice(one["header"], tuple(map(tuple, one["roles"])))
            for one in (json.loads(choice) for (choice,) in rows)
        }

    async def origins(self, leagues: Collection[int]) -> list[Origin]:
        """Where the games of the leagues' imports came from, also those that have moved to another league since."""
        rows = await self._scope.rows(
            "SELECT game, batch, fingerprint, site FROM origins WHERE club = ?1"
            " AND batch IN (SELECT id FROM imports WHERE club = ?1 AND league IN (SELECT value FROM json_each(?2)))",
            as_json(list(leagues)),
        )
        return list(map(Origin._make, rows))

    async def games_from_sites(self, sites: Iterable[str]) -> dict[str, int]:
        rows = await self._scope.rows(
            "SELECT site, game FROM origins WHERE club = ?1 AND site IN (SELECT value FROM json_each(?2))",
            as_json(list(sites)),
        )
        return {row[0]: row[1] for row in rows}

    async def games_of(self, batch: int) -> list[int]:
        return [
            n
            for (n,) in await self._scope.rows(
                "SELECT game FROM origins WHERE club = ?1 AND batch = ?2", batch
            )
        ]

    async def save_origins(self, origins: Collection[Origin]) -> None:
        await self._scope.many(
            "INSERT INTO origins VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (club, game) DO UPDATE SET site = ?5",
            origins,
        )

    async def sites(self, games: Iterable[int]) -> dict[int, str]:
        rows = await self._scope.rows(
            "SELECT game, site FROM origins WHERE club = ?1 AND game IN (SELECT value FROM json_each(?2))",
            as_json(list(games)),
        )
        return {game: site for game, site in rows if site}

    async def release(self, site: str) -> None:
        await self._scope.run("UPDATE origins SET site = NULL WHERE club = ?1 AND site = ?2", site)

    async def has_origin(self, game: int) -> bool:
        """Whether the game came in a list, in a file or from a site."""
        sql = "SELECT 1 FROM origins WHERE club = ?1 AND game = ?2 AND coalesce(batch, site) IS NOT NULL"
        return bool(await self._scope.value(sql, game))

    async def lists_since(self, leagues: Collection[int], moment: int) -> list[list[int]]:
        """The games of each list that was pasted into these leagues since then."""
        rows = await self._scope.rows(
            "SELECT json_group_array(o.game) FROM reports r INDEXED BY reports_by_time"
            " CROSS JOIN origins o ON o.club = ?1 AND o.game = r.game"
            " CROSS JOIN imports i ON i.club = ?1 AND i.id = o.batch"
            " WHERE r.club = ?1 AND r.reported_at >= ?3"
            " AND i.league IN (SELECT value FROM json_each(?2)) GROUP BY o.batch",
            as_json(list(leagues)),
            moment,
        )
        return [json.loads(games) for (games,) in rows]
