"""Imports, and which row of a file each game came from."""

import json
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, repeat
from typing import NamedTuple

from bot.model import position
from bot.model.game import Adjustment
from bot.model.packed import field_of
from bot.model.portions import portions
from bot.store.scope import Row, Tables, as_json

PORTION = 2000
"""So many origins are read at a time."""
_SAVED_AT_ONCE = 16_000
_ORIGIN = ("game", "batch", "fingerprint", "site")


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


class Mark(NamedTuple):
    """What a game's row is known by."""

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

    def origins(
        self, leagues: Collection[int], fingerprints: list[int]
    ) -> AsyncGenerator[Sequence[Row], None]:
        """The rows of the leagues' imports with these fingerprints, also if a game has moved to another league since.

        Each is a fingerprint, a game, its import and whether it is from a site. They come in that order.
        """
        return self._scope.chunks(
            "SELECT fingerprint, game, batch, site IS NOT NULL FROM origins INDEXED BY origins_by_fingerprint"
            " WHERE club = ?1 AND fingerprint IN (SELECT value FROM json_each(?3)) AND batch IN"
            " (SELECT id FROM imports WHERE club = ?1 AND league IN (SELECT value FROM json_each(?2)))"
            " ORDER BY fingerprint, game",
            as_json(list(leagues)),
            as_json(fingerprints),
        )

    async def games_from_sites(self, sites: Iterable[str]) -> dict[str, int]:
        rows = await self._scope.rows(
            "SELECT site, game FROM origins WHERE club = ?1 AND site IN (SELECT value FROM json_each(?2))",
            as_json(list(sites)),
        )
        return {row[0]: row[1] for row in rows}

    async def games_of(self, batch: int) -> AsyncIterator[list[int]]:
        """The numbers of an import's games, a portion at a time."""
        sql = (
            "SELECT game FROM origins INDEXED BY origins_by_batch"
            " WHERE club = ?1 AND batch = ?2 AND game > ?3 ORDER BY game LIMIT ?4"
        )
        last = 0
        while numbers := [n for (n,) in await self._scope.rows(sql, batch, last, PORTION)]:
            yield numbers
            last = numbers[-1]

    async def has_at_least(self, batch: int, games: int) -> bool:
        sql = "SELECT 1 FROM origins INDEXED BY origins_by_batch WHERE club = ?1 AND batch = ?2 LIMIT 1 OFFSET ?3"
        return bool(await self._scope.value(sql, batch, games - 1))

    async def last_positions(self, leagues: Collection[int], days: Collection[int]) -> dict[int, int]:
        """For those of the days that have games, by ordinal, the last one's position without its number."""
        rows = await self._scope.rows(
            "SELECT d.value, max((SELECT max(position) FROM games INDEXED BY games_in_order WHERE club = ?1"
            " AND league = l.value AND position >= d.value << ?4 AND position < d.value + 1 << ?4)) AS last"
            " FROM json_each(?3) d CROSS JOIN json_each(?2) l GROUP BY d.value HAVING last",
            as_json(list(leagues)),
            as_json(list(days)),
            position.DAY_SHIFT,
        )
        return {day: position.without_number(last) for day, last in rows}

    async def save_origins(self, batch: int, first: int, marks: Sequence[Mark]) -> None:
        """The games of an import, which are numbered from `first`, each with its mark."""
        rows = zip(count(first), repeat(batch), field_of(marks, "fingerprint"), field_of(marks, "site"))
        # In the order of their fingerprints, each portion touches a page of that index only once.
        ordered = (sorted(portion, key=lambda row: row[2] or 0) for portion in portions(rows, _SAVED_AT_ONCE))
        await self._scope.save_many("origins", _ORIGIN, chain.from_iterable(ordered), len(marks))

    async def save_site(self, game: int, site: str) -> None:
        await self._scope.run(
            "INSERT INTO origins (club, game, site) VALUES (?1, ?2, ?3) ON CONFLICT (club, game) DO UPDATE SET site = ?3",
            game,
            site,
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
