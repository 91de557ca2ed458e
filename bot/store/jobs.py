"""Deadlines and owed Discord actions."""

import json
from typing import Any

import aiosqlite

from bot.model.job import ERASING, SLOW, Chore, Job
from bot.model.shards import Shards
from bot.store.scope import Row, Tables, as_json


def _job(row: Row) -> Job:
    return Job(row[0], row[1], Chore(row[2]), row[3], row[4], row[5], row[6], row[7] and json.loads(row[7]))


async def earliest(
    connection: aiosqlite.Connection, limit: int, skip: list[int], shards: Shards
) -> list[Job]:
    rows = await connection.execute_fetchall(
        "SELECT * FROM jobs WHERE iif(kind IN (SELECT value FROM json_each(?)), -club, club)"
        " NOT IN (SELECT value FROM json_each(?)) AND (club >> 22) % ? IN (SELECT value FROM json_each(?))"
        " AND (NOT EXISTS (SELECT 1 FROM memberships m WHERE m.club = jobs.club AND delete_at IS NOT NULL)"
        " OR kind IN (SELECT value FROM json_each(?))) ORDER BY due, id LIMIT ?",
        (as_json(SLOW), as_json(skip), shards.count, as_json(shards.ids), as_json(ERASING), limit),
    )
    return [_job(row) for row in rows]


class Jobs(Tables):
    async def schedule(self, kind: Chore, subject: int, due: int, detail: int = 0, body: Any = None) -> None:
        self._scope.falls_due(due)
        await self._scope.run(
            "REPLACE INTO jobs (club, kind, subject, detail, due, body) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            kind,
            subject,
            detail,
            due,
            None if body is None else as_json(body),
        )

    async def get(self, kind: Chore, subject: int, detail: int = 0) -> Job | None:
        row = await self._scope.row(
            "SELECT * FROM jobs WHERE club = ?1 AND kind = ?2 AND subject = ?3 AND detail = ?4",
            kind,
            subject,
            detail,
        )
        return None if row is None else _job(row)

    async def cancel(self, subject: int, *kinds: Chore, detail: int = 0) -> None:
        await self._scope.run(
            "DELETE FROM jobs WHERE club = ?1 AND subject = ?2 AND detail = ?3"
            " AND kind IN (SELECT value FROM json_each(?4))",
            subject,
            detail,
            as_json(kinds),
        )

    async def finish(self, job: Job) -> None:
        """By id, so that a job which was scheduled again meanwhile stays."""
        await self._scope.run("DELETE FROM jobs WHERE club = ?1 AND id = ?2", job.id)

    async def postpone(self, job: Job, due: int) -> bool:
        """False if the job was cancelled or replaced meanwhile."""
        sql = "UPDATE jobs SET due = ?3, attempts = attempts + 1 WHERE club = ?1 AND id = ?2 RETURNING id"
        return bool(await self._scope.rows(sql, job.id, due))

    async def all(self) -> list[Job]:
        return [_job(row) for row in await self._scope.rows("SELECT * FROM jobs WHERE club = ?1")]
