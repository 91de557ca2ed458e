"""Games and adjustments: the record."""

import json
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from bot.model import position
from bot.model.game import Adjustment, Game, Status
from bot.model.result import Kind, Result
from bot.store.scope import Row, Tables, as_json, upsert
from bot.store.threads import compute

_COLUMNS = ", ".join(f"g.{column}" for column in Game._fields)
_STATUS = {status.value: status for status in Status}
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


@lru_cache(1024)
def result_of(text: str) -> Result:
    places, scores, kind, shootout = json.loads(text)
    return Result(tuple(places), scores and tuple(scores), Kind(kind), shootout and tuple(shootout))


_result_text = lru_cache(1024)(as_json)


@lru_cache(1 << 14)
def _side(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(",")))


def _games(rows: list[Row]) -> list[Game]:
    """Takes the rows out of their list one by one, since freeing a million at once would stall the bot."""
    games: list[Game] = []
    while rows:
        (
            number,
            league,
            at,
            sides,
            result,
            status,
            first,
            event,
            weight,
            played_at,
            round,
            unrated,
            series,
            capped,
        ) = rows.pop()
        sides = tuple(map(_side, sides[2:-2].split("],[")))
        fields = (
            number,
            league,
            at,
            sides,
            result_of(result),
            _STATUS[status],
            first == 1,
            event,
            weight,
            played_at,
            round,
            unrated,
            series,
            capped,
        )
        games.append(tuple.__new__(Game, fields))
    games.reverse()
    return games


def _row(game: Game) -> Row:
    sides = "[[" + "],[".join([",".join(map(str, side)) for side in game.sides]) + "]]"
    return (*game[:3], sides, _result_text(game.result), game.status.value, *game[6:])


class Games(Tables):
    _LISTED = "g.status IN ('counted', 'pending')"

    async def _select(self, clause: str, *values: object) -> list[Game]:
        rows = await self._scope.rows(f"SELECT {_COLUMNS} {clause}", *values)
        return await compute(len(rows), lambda: _games(rows))

    async def _where(self, condition: str, *values: object) -> list[Game]:
        return await self._select(f"FROM games g WHERE g.club = ?1 AND {condition}", *values)

    async def get(self, number: int) -> Game | None:
        return next(iter(await self._where("number = ?2", number)), None)

    async def some(self, numbers: Iterable[int]) -> list[Game]:
        return await self._where("number IN (SELECT value FROM json_each(?2))", as_json(list(numbers)))

    async def between(self, league: int, first: int = 0, last: int = position.END) -> list[Game]:
        """A league's games between two positions, whatever their status, in the order of play."""
        return await self._where(
            "league = ?2 AND position BETWEEN ?3 AND ?4 ORDER BY position", league, first, last
        )

    async def of_events(self, events: Collection[int]) -> list[Game]:
        if not events:
            return []
        return await self._select(
            "FROM games g INDEXED BY games_by_event"
            " WHERE club = ?1 AND event IN (SELECT value FROM json_each(?2))",
            as_json(list(events)),
        )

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

    async def capped(self, league: int, first: int) -> list[Game]:
        return await self._select(
            "FROM games g INDEXED BY games_capped WHERE club = ?1 AND league = ?2 AND position >= ?3 AND capped",
            league,
            first,
        )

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
        if games:
            await self._scope.many(upsert("games", Game._fields), map(_row, games))

    async def delete(self, numbers: Collection[int]) -> None:
        if numbers:
            await self._scope.many("DELETE FROM games WHERE club = ?1 AND number = ?2", zip(numbers))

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
