"""Deadlines and owed Discord actions."""

import json
from collections.abc import Callable
from typing import TypeVar

from bot.model.stored.job import Job, JobKind, Unreadable, Work
from bot.model.stored.jobs import AlertAboutChannel
from bot.store.scope import Row, Tables, as_json

W = TypeVar("W", bound=Work)

# As bytes, since text that isn't UTF-8 would fail the whole query.
_SELECT = "SELECT id, club, CAST(kind AS BLOB), subject, detail, due, attempts, CAST(body AS BLOB) FROM jobs"


def names_of(wanted: Callable[[JobKind], bool]) -> str:
    """The stored names of some kinds of work, as a JSON list."""
    return as_json([name for name, kind in Work.kinds.items() if wanted(kind)])


_SLOW, _ERASING = names_of(lambda kind: kind.slow), names_of(lambda kind: kind.erasing)


def _job(row: Row) -> Job[Work]:
    """A row that is damaged or from another version must not hide the others."""
    id, club, name, subject, detail, due, attempts, body = row
    work: Work
    try:
        work = Work.from_columns(name.decode(), subject, detail, None if body is None else json.loads(body))
    except (ValueError, RecursionError) as error:
        work = Unreadable(f"{name.decode(errors='replace')}: {error}")
    return Job(id, club, work, due, attempts)


class Jobs(Tables):
    async def earliest(self, limit: int, skip: list[int], only_erasing: bool) -> list[Job[Work]]:
        """The jobs that fall due first, of the lanes that aren't to be skipped."""
        rows = await self._scope.rows(
            f"{_SELECT} INDEXED BY jobs_by_due WHERE club = ?1"
            " AND iif(kind IN (SELECT value FROM json_each(?2)), -club, club) NOT IN (SELECT value FROM json_each(?3))"
            " AND (NOT ?4 OR kind IN (SELECT value FROM json_each(?5))) ORDER BY due, id LIMIT ?6",
            _SLOW,
            as_json(skip),
            only_erasing,
            _ERASING,
            limit,
        )
        return [_job(row) for row in rows]

    async def schedule(self, work: Work, due: int) -> None:
        """Replaces the job with the same kind, subject and detail, if there is one."""
        subject, detail, body = work.to_columns()
        self._scope.falls_due(due)
        await self._scope.run(
            "REPLACE INTO jobs (club, kind, subject, detail, due, body) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            work.stored_name,
            subject,
            detail,
            due,
            None if body is None else as_json(body),
        )

    async def is_scheduled(self, work: Work) -> bool:
        sql = "SELECT 1 FROM jobs WHERE club = ?1 AND kind = ?2 AND subject = ?3 AND detail = ?4"
        return bool(await self._scope.value(sql, work.stored_name, *work.to_columns()[:2]))

    async def cancel(self, *works: Work) -> None:
        await self._scope.many(
            "DELETE FROM jobs WHERE club = ?1 AND kind = ?2 AND subject = ?3 AND detail = ?4",
            [(work.stored_name, *work.to_columns()[:2]) for work in works],
        )

    async def finish(self, job: Job[Work]) -> None:
        """Delete a job by its id, so that one which was scheduled again meanwhile stays."""
        await self._scope.run("DELETE FROM jobs WHERE club = ?1 AND id = ?2", job.id)

    async def postpone(self, job: Job[Work], due: int) -> bool:
        """False if the job was cancelled or replaced meanwhile."""
        sql = "UPDATE jobs SET due = ?3, attempts = attempts + 1 WHERE club = ?1 AND id = ?2 RETURNING id"
        return bool(await self._scope.rows(sql, job.id, due))

    async def hold(self, job: Job[Work], due: int, attempts: int) -> None:
        sql = "UPDATE jobs SET due = ?3, attempts = ?4 WHERE club = ?1 AND id = ?2"
        await self._scope.run(sql, job.id, due, attempts)

    async def hurry(self, now: int) -> None:
        """Bring forward the jobs that Discord failed, and the alerts about them."""
        self._scope.falls_due(now)
        await self._scope.run(
            "UPDATE cards SET due = 0, changes = changes + 1 WHERE club = ?1 AND due > 0 AND attempts > 0"
        )
        await self._scope.run(
            "UPDATE jobs SET due = ?2 WHERE club = ?1 AND due > ?2 AND (attempts > 0 OR kind = ?3)"
            " AND kind NOT IN (SELECT value FROM json_each(?4))",
            now,
            AlertAboutChannel.stored_name,
            _SLOW,
        )

    async def of_kind(self, kind: type[W]) -> list[W]:
        rows = await self._scope.rows(f"{_SELECT} WHERE club = ?1 AND kind = ?2", kind.stored_name)
        return [job.work for job in map(_job, rows) if isinstance(job.work, kind)]

    async def all(self) -> list[Job[Work]]:
        return [_job(row) for row in await self._scope.rows(f"{_SELECT} WHERE club = ?1")]
