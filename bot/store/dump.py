"""A club's tables as plain rows, to move it or to delete it."""

import json
import marshal
import zlib
from collections.abc import Callable, Iterable
from contextlib import aclosing
from functools import partial
from itertools import chain
from typing import Any

from bot.model.league import Club
from bot.store import effort
from bot.store.scope import Row, Tables, as_json
from bot.store.threads import compute

RECORD = (
    "counters",
    "players",
    "names",
    "earlier_names",
    "player_groups",
    "group_members",
    "trace_keys",
    "traces",
    "name_claims",
    "recognitions",
    "merges",
    "leagues",
    "finals",
    "channel_leagues",
    "events",
    "games",
    "reports",
    "voided_together",
    "boosting_alerts",
    "adjustments",
    "imports",
    "origins",
    "seasons",
    "entrants",
    "attendance",
    "fixtures",
    "vacancies",
    "ladder_steps",
    "requests",
    "accounts",
    "doubts",
    "followers",
    "rating_roles",
    "grants",
    "meetups",
    "log",
    "jobs",
    "gaps",
    "cards",
)
"""What a club's export holds. Every table comes after those it refers to.

The cards are last, so that the other tables' triggers find none while a club is filled or emptied.
"""
COMPUTED = ("history", "standings")
OTHERS = ("organisers", "drafts", "seats", "memberships", "to_forget", "screenshots", "mentions", "websites")

_JSON = {
    "accounts": {"ratings", "running"},
    "seasons": {"rules", "ended", "archive", "closing", "handover", "playoffs", "awaited", "kept_places"},
    "entrants": {"players", "byes"},
    "attendance": {"away"},
    "fixtures": {"earlier", "conduct", "ruling", "players"},
    "players": {"age_bands"},
    "recognitions": {"offered", "sites", "games"},
    "meetups": {"waiting", "sides"},
    "merges": {"before", "names", "games", "clashes", "adjustments", "accounts", "accounts_before"},
    "leagues": {"rulebook", "policy", "former_rulebooks", "resets", "ending"},
    "finals": {"titles"},
    "games": {"sides", "result"},
    "reports": {"copies", "ranks", "counter"},
    "boosting_alerts": {"winners", "feeders", "games"},
    "imports": {"additions"},
    "log": {"before", "after"},
    "doubts": {"claim"},
    "jobs": {"body"},
    "cards": {"subject"},
}
_TEXT_IN_FORMAT_1 = {"doubts": {"claim"}}
_COUNTED = {
    "seasons": "id",
    "entrants": "id",
    "fixtures": "id",
    "players": "id",
    "player_groups": "id",
    "leagues": "id",
    "events": "id",
    "games": "number",
    "adjustments": "id",
    "imports": "id",
    "log": "id",
}


Copy = dict[str, list[bytes]]
"""Every table's rows, in compressed pieces."""


class Dump(Tables):
    async def _columns(self, table: str) -> list[str]:
        # A job's id may have been used where the club moves to, so it is given anew.
        return [
            name
            for name in await self._scope.columns(table)
            if name != "club" and (table, name) != ("jobs", "id")
        ]

    async def begin(self, club: Club) -> None:
        """The club's own row and nothing else, which fits every version of the schema."""
        await self._scope.run(
            "INSERT INTO clubs (id, language, time_zone) VALUES (?1, ?2, ?3)", club.language, club.time_zone
        )

    async def existing(self, tables: Iterable[str]) -> list[str]:
        """Those of the tables that this version of the schema has."""
        return [table for table in tables if await self._scope.columns(table)]

    async def _read(self, table: str, take: Callable[[list[Row]], object]) -> None:
        # A parked job with a damaged body is of no use anywhere else.
        readable = " AND (body IS NULL OR json_valid(body))" if table == "jobs" else ""
        sql = f"SELECT {', '.join(await self._columns(table))} FROM {table} WHERE club = ?1{readable}"
        async with aclosing(self._scope.chunks(sql)) as chunks:
            async for rows in chunks:
                await compute(len(rows), partial(take, rows))

    async def copy(self) -> Copy:
        return {table: await self._compressed(table) for table in (*RECORD, *COMPUTED)}

    async def _compressed(self, table: str) -> list[bytes]:
        pieces: list[bytes] = []
        await self._read(table, lambda rows: pieces.append(zlib.compress(marshal.dumps(rows), 1)))
        return pieces

    async def paste(self, copy: Copy) -> None:
        for table, pieces in copy.items():
            await self._insert(table, chain.from_iterable(map(marshal.loads, map(zlib.decompress, pieces))))

    async def _insert(self, table: str, rows: Iterable[Row]) -> None:
        columns = await self._columns(table)
        marks = ", ".join(f"?{index + 1}" for index in range(len(columns) + 1))
        higher = (
            " ON CONFLICT DO UPDATE SET value = max(value, excluded.value)" if table == "counters" else ""
        )
        await self._scope.many(
            f"INSERT INTO {table} (club, {', '.join(columns)}) VALUES ({marks}){higher}", rows
        )

    async def read_objects(self, table: str, take: Callable[[Iterable[dict[str, Any]]], object]) -> None:
        """Hand the table's rows over, a few thousand at a time."""
        columns = await self._columns(table)
        nested = _JSON.get(table, set()).intersection(columns)

        def unpack(row: Row) -> dict[str, Any]:
            values = dict(zip(columns, row, strict=True))
            for column in nested:
                values[column] = values[column] and json.loads(values[column])
            return values

        await self._read(table, lambda rows: take(map(unpack, rows)))

    async def insert_objects(self, table: str, objects: Iterable[dict[str, Any]], version: int) -> None:
        columns, nested = await self._columns(table), _JSON.get(table, set())
        if version == 1:
            nested = nested - _TEXT_IN_FORMAT_1.get(table, set())

        def pack(row: dict[str, Any]) -> Row:
            return [as_json(row[c]) if c in nested and row[c] is not None else row[c] for c in columns]

        await self._insert(table, map(pack, objects))

    async def ids_fit(self) -> bool:
        """Whether no counter would give out an id that is in use."""
        for table, key in _COUNTED.items():
            highest = await self._scope.value(f"SELECT max({key}) FROM {table} WHERE club = ?1")
            if not (highest or 0) <= await self._scope.last_id(table) < 1 << 24:
                return False
        return True

    async def forget_places(self) -> None:
        """Drop the channels, messages and roles of another server."""
        for table in ("cards", "channel_leagues", "meetups"):
            await self._scope.run(f"DELETE FROM {table} WHERE club = ?1")
        await self._scope.run("DELETE FROM followers WHERE club = ?1 AND kind != 'season'")
        await self._scope.run("UPDATE seasons SET channel = NULL WHERE club = ?1")
        await self._scope.run("UPDATE leagues SET channel = NULL WHERE club = ?1")
        await self._scope.run("UPDATE name_claims SET channel = NULL WHERE club = ?1")
        await self._scope.run("UPDATE recognitions SET channel = NULL WHERE club = ?1")
        await self._scope.run("UPDATE reports SET channel = NULL WHERE club = ?1")

    async def forget_roles(self) -> None:
        """Rating roles, and jobs that would take a role or delete a message."""
        for table in ("rating_roles", "grants"):
            await self._scope.run(f"DELETE FROM {table} WHERE club = ?1")
        await self._scope.run("DELETE FROM jobs WHERE club = ?1 AND kind IN ('take_role', 'delete_message')")

    async def clear(self) -> None:
        """Empty the club. Its counters stay, so that no old button meets a new game with its number."""
        effort.spend(await self._scope.last_id("games"))
        for table in (*COMPUTED, "seats", "screenshots", "mentions", *reversed(RECORD[1:])):
            await self._scope.run(f"DELETE FROM {table} WHERE club = ?1")
