"""Deadlines and owed Discord actions."""

import json
from typing import Any

import aiosqlite

from bot.model.job import ERASING, SLOW, Chore, Job
from bot.model.shards import Shards
from bot.store.scope import Row, Tables, as_json

# As bytes, since text that isn't UTF-8 would fail the whole query.
_SELECT = "SELECT id, club, CAST(kind AS BLOB), subject, detail, due, attempts, CAST(body AS BLOB) FROM jobs"


def _job(row: Row) -> Job:
    """A row that is damaged or from another version must not hide the others. Its body is then the cause."""
    try:
        kind, body = Chore(row[2].decode()), None if row[7] is None else json.loads(row[7])
    except (ValueError, RecursionError) as error:
        kind, body = Chore.UNREADABLE, f"{row[2].decode(errors='replace')}: {error}"
    return Job(row[0], row[1], kind, row[3], row[4], row[5], row[6], body)


async def earliest(
    connection: aiosqlite.Connection, limit: int, skip: list[int], shards: Shards
) -> list[Job]:
    rows = await connection.execute_fetchall(
        f"{_SELECT} WHERE iif(kind IN (SELECT value FROM json_each(?)), -club, club)"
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
            f"{_SELECT} WHERE club = ?1 AND kind = ?2 AND subject = ?3 AND detail = ?4",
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

    async def hold(self, job: Job, due: int, attempts: int) -> None:
        sql = "UPDATE jobs SET due = ?3, attempts = ?4 WHERE club = ?1 AND id = ?2"
        await self._scope.run(sql, job.id, due, attempts)

    async def hurry(self, now: int) -> None:
        """Bring forward the jobs that Discord failed, and the alerts about them."""
        self._scope.falls_due(now)
        await self._scope.run(
            "UPDATE jobs SET due = ?2 WHERE club = ?1 AND due > ?2 AND (attempts > 0 OR kind = ?3)"
            " AND kind NOT IN (SELECT value FROM json_each(?4))",
            now,
            Chore.CHANNEL_ALERT,
            as_json(SLOW),
        )

    async def of_kind(self, kind: Chore) -> list[Job]:
        rows = await self._scope.rows(f"{_SELECT} WHERE club = ?1 AND kind = ?2", kind)
        return [job for job in map(_job, rows) if job.kind is kind]

    async def all(self) -> list[Job]:
        return [_job(row) for row in await self._scope.rows(f"{_SELECT} WHERE club = ?1")]
