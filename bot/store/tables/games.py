"""Games and adjustments: the record."""

import asyncio
import json
from array import array
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from bot.model import position
from bot.model.game import Adjustment, Game, Status
from bot.model.packed import Packed
from bot.store import effort
from bot.store.game_rows import JOINED, Reader, row_of
from bot.store.scope import Tables, as_json
from bot.store.threads import compute

WINDOW = 4096
_COLUMNS = ", ".join(f"g.{column}" for column in Game._fields)
_BETWEEN = "club = ?1 AND league = ?2 AND position BETWEEN ?3 AND ?4"
_NUMBERED = "number IN (SELECT value FROM json_each(?2))"
_OF_EVENTS = (
    "FROM games g INDEXED BY games_by_event WHERE club = ?1 AND event IN (SELECT value FROM json_each(?2))"
)
_OF_PLAYER = (
    "FROM seats s CROSS JOIN games g ON g.club = ?1 AND g.number = s.game"
    " WHERE s.club = ?1 AND s.player = ?2 AND (?3 IS NULL OR g.league = ?3)"
)


class Source(NamedTuple):
    """Where a game came from."""

    reported: bool
    """Somebody reported it, singly or in a list. Otherwise it came in a file."""
    from_site: bool
    event: str | None


def _stop_if_too_many(games: int) -> None:
    """End a use case that is going to use up its allowance before it has read the games, and not after."""
    if games > (effort.left() or games):
        effort.spend(games)


async def _packed(windows: AsyncIterator[list[Game]]) -> Packed[Game]:
    packed = Packed(Game)
    async for games in windows:
        packed.extend(games)
    return packed


class Games(Tables):
    _LISTED = "g.status IN ('counted', 'pending')"

    def _shown(self, games: list[Game]) -> list[Game]:
        return games

    async def _select(self, clause: str, *values: object, reader: Reader | None = None) -> list[Game]:
        rows = await self._scope.rows(f"SELECT {_COLUMNS} {clause}", *values)
        return self._shown(await compute(len(rows), lambda: (reader or Reader()).rows(rows))) if rows else []

    async def _where(self, condition: str, *values: object) -> list[Game]:
        return await self._select(f"FROM games g WHERE g.club = ?1 AND {condition}", *values)

    async def get(self, number: int) -> Game | None:
        return next(iter(await self._where("number = ?2", number)), None)

    async def some(self, numbers: Iterable[int]) -> list[Game]:
        return await self._where(_NUMBERED, as_json(list(numbers)))

    async def between(self, league: int, first: int = 0, last: int = position.END) -> list[Game]:
        """A league's games between two positions, whatever their status, in the order of play."""
        return await self._where(
            "league = ?2 AND position BETWEEN ?3 AND ?4 ORDER BY position", league, first, last
        )

    async def windows(
        self, league: int, first: int = 0, last: int = position.END
    ) -> AsyncIterator[list[Game]]:
        """The games of `between`, some thousand at a time. SQLite reads the next while the caller works."""
        clause = f"FROM games g WHERE {_BETWEEN} ORDER BY position LIMIT {WINDOW}"
        sql, reader = (
            f"SELECT count(*), max(position), count(weight), {JOINED} FROM (SELECT * {clause})",
            Reader(),
        )
        ((count, end, weighted, *joined),) = await self._scope.rows(sql, league, first, last)
        if count == WINDOW and (left := effort.left()) is not None:
            counting = f"SELECT count(*) FROM (SELECT 1 FROM games WHERE {_BETWEEN} LIMIT ?5)"
            _stop_if_too_many(await self._scope.value(counting, league, first, last, left + 1))
        while count:
            if weighted:
                # As text, a weight might lose its last bit.
                games = await self._select(clause, league, first, last, reader=reader)
            else:
                effort.spend(count)
            coming = None
            if count == WINDOW and end < last:
                coming = asyncio.create_task(self._scope.rows(sql, league, first := end + 1, last))
            try:
                if coming:
                    await asyncio.sleep(0)
                if games := games if weighted else self._shown(reader.joined(joined)):
                    yield games
                if not coming:
                    return
                ((count, end, weighted, *joined),) = await coming
            finally:
                if coming:
                    coming.cancel()

    async def windows_of_events(
        self, events: Collection[int], before: int = position.END
    ) -> AsyncIterator[list[Game]]:
        """These events' games before a position, in the order of play."""
        if not events:
            return
        clause = f"{_OF_EVENTS} AND position < ?3"
        async for games in self._in_order(clause, as_json(list(events)), before):
            yield games

    async def _in_order(self, clause: str, *values: object) -> AsyncIterator[list[Game]]:
        """For games that no index has in the order of play. Their numbers are sorted once, and then looked up."""
        if (left := effort.left()) is not None:
            counting = f"SELECT count(*) FROM (SELECT 1 {clause} LIMIT ?{len(values) + 2})"
            _stop_if_too_many(await self._scope.value(counting, *values, left + 1))
        sql = f"SELECT json_group_array(number) FROM (SELECT g.number {clause} ORDER BY g.position)"
        async for games in self._windows_of(array("q", json.loads(await self._scope.value(sql, *values)))):
            yield sorted(games, key=attrgetter("position"))

    async def _windows_of(self, numbers: Sequence[int]) -> AsyncIterator[list[Game]]:
        _stop_if_too_many(len(numbers))
        clause, reader = f"FROM games g WHERE club = ?1 AND {_NUMBERED}", Reader()
        for at in range(0, len(numbers), WINDOW):
            if games := await self._select(clause, as_json(list(numbers[at : at + WINDOW])), reader=reader):
                yield games

    async def packed(self, numbers: Sequence[int]) -> Packed[Game]:
        """Like `some`, for very many. No number may be given twice."""
        return await _packed(self._windows_of(numbers))

    async def packed_between(self, league: int, first: int = 0, last: int = position.END) -> Packed[Game]:
        return await _packed(self.windows(league, first, last))

    async def packed_of_player(self, player: int, league: int | None = None, first: int = 0) -> Packed[Game]:
        return await _packed(self._in_order(f"{_OF_PLAYER} AND g.position >= ?4", player, league, first))

    async def first_of_events(self, events: Collection[int]) -> int:
        """The position of these events' earliest game, or the end if they have none."""
        sql = f"SELECT coalesce(min(position), {position.END}) {_OF_EVENTS}"
        return await self._scope.value(sql, as_json(list(events))) if events else position.END

    async def open_events(self, league: int) -> set[int]:
        sql = "SELECT id FROM events WHERE club = ?1 AND league = ?2 AND last_day IS NULL"
        return {event for (event,) in await self._scope.rows(sql, league)}

    async def of_events(self, events: Collection[int]) -> list[Game]:
        if not events:
            return []
        return await self._select(_OF_EVENTS, as_json(list(events)))

    async def of_player(
        self, player: int, league: int | None = None, first: int = 0, last: int = position.END
    ) -> list[Game]:
        return await self._select(
            f"{_OF_PLAYER} AND g.position BETWEEN ?4 AND ?5 ORDER BY g.position", player, league, first, last
        )

    async def last_entered(self, player: int, league: int, limit: int) -> list[Game]:
        """Those of the games last entered for a player that are in this league, whatever their status."""
        return await self._select(
            "FROM (SELECT game FROM seats WHERE club = ?1 AND player = ?2 ORDER BY game DESC LIMIT ?4) s"
            " CROSS JOIN games g ON g.club = ?1 AND g.number = s.game WHERE g.league = ?3",
            player,
            league,
            limit,
        )

    async def capped(self, league: int, first: int) -> Packed[Game]:
        clause = "FROM games g INDEXED BY games_capped WHERE club = ?1 AND league = ?2 AND position >= ?3 AND capped"
        return await _packed(self._in_order(clause, league, first))

    async def page(self, player: int, league: int | None, limit: int, offset: int) -> list[Game]:
        """A player's games that count or may yet count, newest first."""
        clause = f"{_OF_PLAYER} AND {self._LISTED} ORDER BY g.position DESC LIMIT ?4 OFFSET ?5"
        return await self._select(clause, player, league, limit, offset)

    async def count(self, player: int, league: int | None) -> int:
        sql = f"SELECT count(*) {_OF_PLAYER} AND {self._LISTED}"
        return int(await self._scope.value(sql, player, league))

    async def totals(self) -> dict[int, int]:
        """How many games count in each league."""
        sql = "SELECT league, count(*) FROM games WHERE club = ?1 AND status = 'counted' GROUP BY league"
        return {row[0]: row[1] for row in await self._scope.rows(sql)}

    async def rated(self, league: int) -> int:
        """How many of a league's games are `Game.rated`."""
        sql = (
            "SELECT count(*) FROM games WHERE club = ?1 AND league = ?2 AND status = 'counted'"
            " AND NOT unrated AND NOT capped AND json_extract(result, '$[2]') = 'played'"
        )
        return int(await self._scope.value(sql, league))

    async def search(
        self, prefix: str, words: Sequence[str], statuses: Iterable[Status], limit: int
    ) -> list[Game]:
        """The newest games whose number begins with `prefix`, and where each word is in a player's name key."""
        named = "".join(
            " AND number IN (SELECT s.game FROM names n CROSS JOIN seats s ON s.club = ?1 AND s.player = n.player"
            f" WHERE n.club = ?1 AND instr(n.key, ?{place}))"
            for place in range(5, 5 + len(words))
        )
        return await self._where(
            f"instr(number, ?2) = 1 AND status IN (SELECT value FROM json_each(?3)){named}"
            " ORDER BY number DESC LIMIT ?4",
            prefix,
            as_json(list(statuses)),
            limit,
            *words,
        )

    async def latest(self, league: int, limit: int, until: int = position.END) -> list[Game]:
        return await self._where(
            "league = ?2 AND position <= ?4 AND status = 'counted' ORDER BY position DESC LIMIT ?3",
            league,
            limit,
            until,
        )

    async def newest_of(self, league: int) -> Game | None:
        return next(iter(await self._where("league = ?2 ORDER BY position DESC LIMIT 1", league)), None)

    async def open(self) -> list[Game]:
        """The games that wait for a confirmation or a ruling."""
        return await self._where("number IN (SELECT game FROM open_games WHERE club = ?1) ORDER BY number")

    async def _among(self, numbers: str, players: Iterable[int] | None, *values: object) -> list[Game]:
        """The games whose numbers a query gives. With `players`, only those where one of them played."""
        return await self._select(
            f"FROM ({numbers}) n CROSS JOIN games g ON g.club = ?1 AND g.number = n.number"
            " WHERE ?2 IS NULL OR EXISTS (SELECT 1 FROM json_each(?2) p"
            " CROSS JOIN seats s ON s.club = ?1 AND s.player = p.value AND s.game = n.number)",
            None if players is None else as_json(list(players)),
            *values,
        )

    async def near(
        self, leagues: Iterable[int], first: date, last: date, players: Iterable[int] | None = None
    ) -> list[Game]:
        return await self._among(
            "SELECT number FROM json_each(?3) j CROSS JOIN games INDEXED BY games_in_order"
            " ON club = ?1 AND league = j.value AND position BETWEEN ?4 AND ?5",
            players,
            as_json(list(leagues)),
            position.day_start(first),
            position.day_end(last),
        )

    async def daily_totals(self, leagues: Iterable[int], first: date, last: date) -> Counter[int]:
        """How many games of any status each of these days has, by its ordinal."""
        rows = await self._scope.rows(
            f"SELECT position >> {position.DAY_SHIFT}, count(*) FROM json_each(?2) j"
            " CROSS JOIN games INDEXED BY games_in_order"
            " ON club = ?1 AND league = j.value AND position BETWEEN ?3 AND ?4 GROUP BY 1",
            as_json(list(leagues)),
            position.day_start(first),
            position.day_end(last),
        )
        return Counter({row[0]: row[1] for row in rows})

    async def fresh(self, reported: int, confirmed: int, players: Iterable[int] | None = None) -> list[Game]:
        """The games that were reported since one moment and still wait, or were confirmed since the other."""
        return await self._among(
            "SELECT number FROM games INDEXED BY games_pending CROSS JOIN reports r ON r.club = ?1 AND r.game = number"
            " WHERE games.club = ?1 AND status = 'pending' AND reported_at >= ?3"
            " UNION SELECT game FROM log WHERE club = ?1 AND action = 'confirm'"
            " AND id > coalesce((SELECT id FROM log WHERE club = ?1 AND at < ?4 ORDER BY id DESC LIMIT 1), 0)",
            players,
            reported,
            confirmed,
        )

    async def sources(self, numbers: Iterable[int]) -> dict[int, Source]:
        rows = await self._scope.rows(
            "SELECT g.number, r.game IS NOT NULL, o.site IS NOT NULL, e.name FROM json_each(?2) j"
            " CROSS JOIN games g ON g.club = ?1 AND g.number = j.value"
            " LEFT JOIN reports r ON r.club = ?1 AND r.game = g.number AND r.reported_at"
            " LEFT JOIN origins o ON o.club = ?1 AND o.game = g.number"
            " LEFT JOIN events e ON e.club = ?1 AND e.id = g.event",
            as_json(list(numbers)),
        )
        return {number: Source(bool(reported), bool(site), event) for number, reported, site, event in rows}

    async def place_on(self, league: int, day: date, number: int) -> int:
        """The position of a game that gives only a day: after those entered for it before."""
        last = await self._scope.value(
            "SELECT max(position) FROM games INDEXED BY games_in_order"
            " WHERE club = ?1 AND league = ?2 AND position BETWEEN ?3 AND ?4 AND number < ?5",
            league,
            position.day_start(day),
            position.day_end(day),
            number,
        )
        return position.of_game(day, position.second_of(last or 0), number)

    async def save(self, games: Collection[Game]) -> None:
        await self._scope.save_many("games", Game._fields, map(row_of, games), len(games))

    async def delete(self, numbers: Sequence[int]) -> None:
        if numbers:
            batches = ([as_json(list(numbers[at : at + WINDOW]))] for at in range(0, len(numbers), WINDOW))
            async with self._scope.writing(len(numbers)):
                await self._scope.many(f"DELETE FROM games WHERE club = ?1 AND {_NUMBERED}", batches)

    async def adjustments(self, league: int, first: int = 0) -> list[Adjustment]:
        return await self._scope.select(
            Adjustment, "adjustments", "league = ?2 AND position >= ?3", league, first
        )

    async def adjustments_of(self, player: int) -> list[Adjustment]:
        return await self._scope.select(Adjustment, "adjustments", "player = ?2", player)

    async def save_adjustments(self, adjustments: Collection[Adjustment]) -> None:
        await self._scope.save("adjustments", *adjustments)

    async def delete_adjustments(self, ids: Collection[int]) -> None:
        await self._scope.many("DELETE FROM adjustments WHERE club = ?1 AND id = ?2", [(i,) for i in ids])
