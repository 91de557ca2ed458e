"""A connection that can see only one club."""

import dataclasses
import json
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import aiosqlite
from pydantic import TypeAdapter

from bot.store import effort

T = TypeVar("T")
Row = Sequence[Any]
MANY_ROWS = 10_000
LARGE_CACHE = 16 << 20
CHUNK = 2048
_BATCH = 50


class Scope:
    """Every statement gets the club as its parameter ?1, and one that ignores it is refused."""

    def __init__(self, connection: aiosqlite.Connection, club: int) -> None:
        self._connection = connection
        self.club = club
        self.first_due: int | None = None
        """When the earliest job that was scheduled here falls due."""

    async def rows(self, sql: str, *values: object) -> list[Row]:
        _require_scope(sql)
        if (left := effort.left()) is None or not sql.startswith("SELECT"):
            return list(await self._connection.execute_fetchall(sql, (self.club, *values)))
        limited = f"SELECT * FROM ({sql}) LIMIT ?{len(values) + 2}"
        rows: list[Row] = list(
            await self._connection.execute_fetchall(limited, (self.club, *values, left + 1))
        )
        effort.spend(len(rows))
        return rows

    async def chunks(self, sql: str, *values: object) -> AsyncGenerator[list[Row], None]:
        """A long query's rows, a few thousand at a time. Use `aclosing`, and don't write meanwhile."""
        _require_scope(sql)
        async with self._connection.execute(sql, (self.club, *values)) as cursor:
            while rows := list[Row](await cursor.fetchmany(CHUNK)):
                effort.spend(len(rows))
                yield rows

    async def row(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.rows(sql, *values)), None)

    async def value(self, sql: str, *values: object) -> Any:
        row = await self.row(sql, *values)
        return None if row is None else row[0]

    async def run(self, sql: str, *values: object) -> None:
        await self.rows(sql, *values)

    async def many(self, sql: str, rows: Iterable[Row]) -> None:
        """`rows` is consumed on the database's thread, so a generator keeps the event loop free."""
        _require_scope(sql)
        if rows:
            club = self.club
            # A cursor that is left open would keep the file locked after the connection is closed.
            async with self._connection.executemany(sql, ([club, *row] for row in rows)):
                pass

    async def save_many(self, table: str, columns: tuple[str, ...], rows: Iterable[Row], count: int) -> None:
        """Inserts or replaces `count` rows, whose first column is their key. Many to a statement go in faster."""
        rest, (whole, odd) = iter(rows), divmod(count, _BATCH)
        async with self.writing(count):
            if whole:
                batches = (tuple(chain.from_iterable(islice(rest, _BATCH))) for _ in range(whole))
                await self.many(upsert(table, columns, rows=_BATCH), batches)
            if odd:
                await self.many(upsert(table, columns), rest)

    @asynccontextmanager
    async def attempt(self) -> AsyncIterator[Callable[[], Awaitable[object]]]:
        """Gives a function that undoes what the block has written so far. The transaction goes on."""
        await self._connection.execute_fetchall("SAVEPOINT attempt")
        yield partial(self._connection.execute_fetchall, "ROLLBACK TO attempt")
        await self._connection.execute_fetchall("RELEASE attempt")

    @asynccontextmanager
    async def writing(self, rows: int) -> AsyncIterator[None]:
        """For many rows, SQLite may keep more pages in memory meanwhile, or it writes the same ones over and over."""
        if rows < MANY_ROWS:
            yield
            return
        ((usual,),) = await self._connection.execute_fetchall("PRAGMA cache_size")
        await self._connection.execute_fetchall(f"PRAGMA cache_size = -{LARGE_CACHE >> 10}")
        try:
            yield
        finally:
            await self._connection.execute_fetchall(f"PRAGMA cache_size = {usual}")

    def falls_due(self, due: int) -> None:
        self.first_due = due if self.first_due is None else min(due, self.first_due)

    async def columns(self, table: str) -> list[str]:
        rows = await self._connection.execute_fetchall("SELECT name FROM pragma_table_info(?)", (table,))
        return [name for (name,) in rows]

    async def folder(self) -> Path | None:
        """Where the database lies. For one without a name, that is the folder chosen for SQLite's temporary files."""
        ((_, _, file), *_) = await self._connection.execute_fetchall("PRAGMA database_list")
        if file:
            return Path(file).parent
        chosen = await self._connection.execute_fetchall("PRAGMA temp_store_directory")
        return next((Path(folder) for (folder,) in chosen), None)

    async def next_id(self, name: str, count: int = 1) -> int:
        """Take `count` ids and return the last."""
        last: int = await self.value(
            "INSERT INTO counters VALUES (?1, ?2, ?3)"
            " ON CONFLICT DO UPDATE SET value = value + ?3 RETURNING value",
            name,
            count,
        )
        return last

    async def last_id(self, name: str) -> int:
        return await self.value("SELECT value FROM counters WHERE club = ?1 AND name = ?2", name) or 0

    async def select(self, kind: type[T], table: str, where: str = "TRUE", *values: object) -> list[T]:
        """Rows as the dataclass whose fields are the table's columns."""
        shape = _shape(kind)
        rows = await self.rows(f"SELECT {shape.columns} FROM {table} WHERE club = ?1 AND {where}", *values)
        return [shape.read(row) for row in rows]

    async def find(self, kind: type[T], table: str, where: str, *values: object) -> T | None:
        return next(iter(await self.select(kind, table, where, *values)), None)

    async def save(self, table: str, *records: Any, key: int = 1) -> None:
        """Insert or update dataclasses whose first `key` fields identify them inside the club."""
        if records:
            shape = _shape(type(records[0]))
            await self.many(upsert(table, shape.names, key), map(shape.write, records))


def _require_scope(sql: str) -> None:
    if "?1" not in sql:
        raise ValueError(f"not scoped to a club: {sql}")


@cache
def upsert(table: str, columns: tuple[str, ...], key: int = 1, rows: int = 1) -> str:
    marks = ", ".join([f"(?1{', ?' * len(columns)})"] * rows)
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns[key:])
    return (
        f"INSERT INTO {table} (club, {', '.join(columns)}) VALUES {marks}"
        f" ON CONFLICT (club, {', '.join(columns[:key])}) DO UPDATE SET {updates}"
    )


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


class _Shape:
    """How a dataclass lies in a row: a field that is no single value is JSON."""

    def __init__(self, kind: Any) -> None:
        hints = get_type_hints(kind)
        self.names = tuple(field.name for field in dataclasses.fields(kind))
        self.columns = ", ".join(self.names)
        self._adapter: TypeAdapter[Any] = TypeAdapter(kind)
        self._nested = [name for name in self.names if _is_nested(hints[name])]

    def read(self, row: Row) -> Any:
        values = dict(zip(self.names, row, strict=True))
        for name in self._nested:
            values[name] = values[name] and json.loads(values[name])
        return self._adapter.validate_python(values)

    def write(self, record: object) -> Row:
        values = self._adapter.dump_python(record, mode="json")
        for name in self._nested:
            values[name] = None if values[name] is None else as_json(values[name])
        return tuple(values.values())


def _is_nested(hint: Any) -> bool:
    if isinstance(hint, UnionType):
        return any(map(_is_nested, get_args(hint)))
    kind = get_origin(hint) or hint
    return (
        hint is Any or dataclasses.is_dataclass(hint) or (isinstance(kind, type) and issubclass(kind, tuple))
    )


_shapes: dict[type, _Shape] = {}


def _shape(kind: type) -> _Shape:
    return _shapes.get(kind) or _shapes.setdefault(kind, _Shape(kind))


class Tables:
    """The base of a class that holds the queries about one topic, such as players."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
