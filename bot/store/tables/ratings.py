"""History and standings: the stored result of the replay."""

import math
import sqlite3
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.model import position
from bot.ratings.history import FIELDS, WIDTH, History, Values
from bot.ratings.system import Entry, State
from bot.store.scope import Row, Tables, as_json
from bot.store.staged_history import StagedHistory
from bot.store.threads import aside, compute

_NULLABLE = [slice(1 + FIELDS.index(field), None, WIDTH) for field in ("extra", "k")]
_COLUMNS = ", ".join(f"h.{field}" for field in FIELDS)
_MARKS = f"(?1, ?2{', ?' * WIDTH})"
_WINDOW = 8192
_BATCH = 50
_LAST_BEFORE = (
    "CROSS JOIN history h ON h.club = ?1 AND h.league = ?2 AND h.player = {player} AND h.position ="
    " (SELECT max(position) FROM history WHERE club = ?1 AND league = ?2 AND player = {player} AND position < ?3)"
)
_LISTED = (
    "h.club = ?1 AND h.league = ?2 AND (h.last_day >= ?3 OR h.last_day = 0)"
    " AND (?4 = 0 OR h.wins + h.draws + h.losses >= ?4) AND h.player NOT IN"
    " (SELECT id FROM players INDEXED BY players_unlisted WHERE club = ?1 AND (retired OR suspended))"
)


class Listing(NamedTuple):
    """Who is on a league's leaderboard: nobody retired, suspended, unranked, or idle since before an ordinal."""

    league: int
    active_since: int
    least_games: int = 0


def _entries(rows: list[Row]) -> list[Entry]:
    return [Entry(row[0], row[1], row[2], State._make(row[3:])) for row in rows]


def _batches(league: int, history: History, size: int) -> Iterator[Values]:
    """The values of `size` rows at a time, and then of the remaining rows one by one.

    Rows go in three times as fast in the order of their key, and many to a statement.
    """
    batch, full = [league], 1 + size * WIDTH
    for piece in history.pieces():
        at = 0
        while len(piece) - at >= (room := full - len(batch)):
            batch += piece[at : at + room]
            yield _with_nulls(batch)
            batch, at = [league], at + room
        batch += piece[at:]
    for at in range(1, len(batch), WIDTH):
        yield [league, *batch[at : at + WIDTH]]


def _with_nulls(batch: Values) -> Values:
    """SQLite stores NaN as NULL, and Python binds it much faster than None."""
    for column in _NULLABLE:
        given = batch[column]
        if given.count(None) == len(given):
            batch[column] = [math.nan] * len(given)
    return batch


class Ratings(Tables):
    async def _select(self, clause: str, *values: object) -> list[Entry]:
        rows = await self._scope.rows(f"SELECT {_COLUMNS} {clause}", *values)
        return await compute(len(rows), lambda: _entries(rows))

    async def before(self, league: int, players: Iterable[int], at: int = position.END) -> dict[int, Entry]:
        """The last entry before `at` of each of these players who has one."""
        clause = "FROM json_each(?4) j " + _LAST_BEFORE.format(player="j.value")
        return {
            entry.player: entry for entry in await self._select(clause, league, at, as_json(list(players)))
        }

    async def all_before(self, league: int, at: int) -> list[Entry]:
        join = _LAST_BEFORE.format(player="s.player")
        return await self._select(f"FROM standings s {join} WHERE s.club = ?1 AND s.league = ?2", league, at)

    async def standings(self, league: int) -> list[Entry]:
        return await self._select("FROM standings h WHERE club = ?1 AND league = ?2 ORDER BY player", league)

    async def history(self, league: int) -> list[Entry]:
        return await self._select(
            "FROM history h WHERE club = ?1 AND league = ?2 ORDER BY player, position", league
        )

    async def windows(self, league: int) -> AsyncIterator[list[Entry]]:
        """The entries of `history`, some thousand at a time."""
        clause = (
            "FROM history h WHERE club = ?1 AND league = ?2 AND (player, position) > (?3, ?4)"
            f" ORDER BY player, position LIMIT {_WINDOW}"
        )
        last = -position.END, 0
        while entries := await self._select(clause, league, *last):
            last = entries[-1][:2]
            yield entries

    async def history_of(
        self, league: int, player: int, first: int = 0, last: int = position.END
    ) -> list[Entry]:
        return await self._select(
            "FROM history h WHERE club = ?1 AND league = ?2 AND player = ?3 AND position BETWEEN ?4 AND ?5"
            " ORDER BY position",
            league,
            player,
            first,
            last,
        )

    async def first_from(self, league: int, players: Iterable[int], at: int) -> dict[int, float]:
        """The rating that each player took into their first step from `at` on."""
        rows = await self._scope.rows(
            "SELECT j.value, (SELECT before FROM history WHERE club = ?1 AND league = ?2 AND player = j.value"
            " AND position >= ?3 ORDER BY position LIMIT 1) FROM json_each(?4) j",
            league,
            max(at, 1),
            as_json(list(players)),
        )
        return {row[0]: row[1] for row in rows if row[1] is not None}

    async def taken_into(self, league: int, seats: Sequence[tuple[int, int]]) -> list[float | None]:
        """For each player and position, the rating that they took into the game there."""
        of_player = "FROM history WHERE club = ?1 AND league = ?2 AND player = json_extract(j.value, '$[0]')"
        at = "json_extract(j.value, '$[1]')"
        rows = await self._scope.rows(
            f"SELECT coalesce((SELECT rating {of_player} AND position < {at} ORDER BY position DESC LIMIT 1),"
            f" (SELECT before {of_player} ORDER BY position LIMIT 1)) FROM json_each(?3) j",
            league,
            as_json(seats),
        )
        return [rating for (rating,) in rows]

    async def last_position(self, league: int, at: int) -> int | None:
        """The latest step up to `at`, start ratings aside."""
        last: int | None = await self._scope.value(
            "SELECT max((SELECT max(position) FROM history WHERE club = ?1 AND league = ?2"
            " AND player = s.player AND position BETWEEN 1 AND ?3)) FROM standings s WHERE club = ?1 AND league = ?2",
            league,
            at,
        )
        return last

    async def page(self, listing: Listing, limit: int, offset: int) -> list[Entry]:
        order = "ORDER BY h.rating DESC, h.last_day, h.player LIMIT ?5 OFFSET ?6"
        source = "standings h INDEXED BY standings_by_rating"
        return await self._select(f"FROM {source} WHERE {_LISTED} {order}", *listing, limit, offset)

    async def size(self, listing: Listing, below: float = math.inf) -> int:
        sql = f"SELECT count(*) FROM standings h INDEXED BY standings_by_rating WHERE {_LISTED} AND h.rating < ?5"
        return int(await self._scope.value(sql, *listing, below))

    async def unlisted(self, listing: Listing) -> tuple[int, int, int]:
        """How many with a rating are idle, retired and unranked. The forgotten and suspended aren't counted."""
        ((everybody, retired, unranked),) = await self._scope.rows(
            "SELECT count(*), total(p.retired), total(NOT p.retired AND (h.last_day >= ?3 OR h.last_day = 0))"
            " FROM standings h CROSS JOIN players p ON p.club = ?1 AND p.id = h.player"
            f" WHERE h.club = ?1 AND h.league = ?2 AND NOT ({_LISTED}) AND NOT (p.forgotten OR p.suspended)",
            *listing,
        )
        return int(everybody - retired - unranked), int(retired), int(unranked)

    async def ranks(self, listing: Listing, players: Iterable[int]) -> dict[int, int]:
        """The ranks of those players who are listed. Equal ratings share a rank."""
        rows = await self._scope.rows(
            "SELECT me.player, (SELECT 1 + count(*) FROM standings h INDEXED BY standings_by_rating"
            f" WHERE {_LISTED} AND h.rating > me.rating) FROM"
            f" (SELECT h.player, h.rating FROM standings h WHERE {_LISTED}"
            " AND h.player IN (SELECT value FROM json_each(?5))) me",
            *listing,
            as_json(list(players)),
        )
        return {row[0]: row[1] for row in rows}

    async def cut(self, league: int, players: Collection[int], at: int) -> None:
        """Drop these players' history from `at` on, and their standings."""
        if players:
            of_player = "club = ?1 AND league = ?2 AND player = ?3"
            keys = [(league, player) for player in sorted(players)]
            await self._scope.many(
                f"DELETE FROM history WHERE {of_player} AND position >= ?4", ((*key, at) for key in keys)
            )
            await self._scope.many(f"DELETE FROM standings WHERE {of_player}", keys)

    async def make_room(self, history: StagedHistory) -> None:
        """Move what has grown too large to the database's disk. The system's temporary folder may lie in memory."""
        if history.full:
            try:
                await aside(history.move_to_file, await self._scope.folder())
            except OSError as error:
                raise sqlite3.OperationalError(error.strerror) from error

    async def append(self, league: int, history: History, standings: Sequence[Entry]) -> None:
        latest = await compute(len(standings), lambda: History(standings))
        for verb, rows in (("INSERT INTO history", history), ("REPLACE INTO standings", latest)):
            size = _BATCH if len(rows) > 10 * _BATCH else 1
            batches, (whole, rest) = _batches(league, rows, size), divmod(len(rows), size)
            if whole:
                await self._scope.many(f"{verb} VALUES {', '.join([_MARKS] * size)}", islice(batches, whole))
            if rest:
                await self._scope.many(f"{verb} VALUES {_MARKS}", batches)

    async def clear(self, league: int) -> None:
        for table in ("history", "standings"):
            await self._scope.run(f"DELETE FROM {table} WHERE club = ?1 AND league = ?2", league)
