"""All the data: a file for each club, so that none waits for another, and the host file."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from bot.model.errors import UserError
from bot.model.shards import Shards
from bot.model.stored.job import Job, Work
from bot.model.stored.jobs import RedrawCards
from bot.store import effort, layout, spreading
from bot.store.backups import Backups
from bot.store.files.club_files import ClubFiles, Unusable
from bot.store.files.host import Host
from bot.store.files.survey import Facts, Survey
from bot.store.memberships import Memberships
from bot.store.migrate import refuse_newer, require_sqlite, scripts
from bot.store.scope import Scope
from bot.store.store import Store
from bot.store.tables.jobs import Jobs
from bot.workers.pool import Pool

ALL = Shards()
_CLOSE = (
    "UPDATE counters SET value = value + ?3 WHERE club = ?1 AND name = 'revision'"
    " RETURNING EXISTS (SELECT 1 FROM jobs WHERE club = ?1 AND kind = ?2 AND due = 0)"
)
"""Counts a write, and says whether a trigger has scheduled the redraw job."""


class Database:
    _read_only = False

    def __init__(self, path: Path, migrations: Sequence[str] | None = None) -> None:
        """`path` is the host file."""
        self.path = path
        self.backups = Backups(path)
        self._migrations = migrations or scripts()
        self.on_job: Callable[[int, int], None] = lambda club, due: None
        """Called with a club and a time at which it may have a job, such as after a commit that scheduled one."""
        self.workers: Pool | None = None
        """The processes for heavy work. Without them, as on the command line, this process does it."""
        self._prepare()

    def _prepare(self) -> None:
        self._host = Host(self.path, self._migrations, self._read_only)
        self._files = ClubFiles(self._host, self._migrations, self._read_only)
        self._survey = Survey(self._host, self._files)

    async def open(self) -> None:
        """A club's file is opened when it is first used, and upgraded then."""
        require_sqlite()
        try:
            await asyncio.to_thread(self.backups.refuse_if_database_lost)
            self._host.create()
            await self.join()
            version = await self._host.version()
            refuse_newer(version, len(self._migrations))
            if 0 < version < len(self._migrations):
                await asyncio.to_thread(self.backups.make, f"format-{version}", datetime.now(UTC), version)
            await self._host.upgrade()
            await asyncio.to_thread(spreading.spread, self.path)
            await asyncio.to_thread(layout.sweep, self.path)
            await self._host.finish_deleting()
        except BaseException as error:
            await self.close()
            if isinstance(error, OSError | sqlite3.Error):
                raise UserError(
                    "Can't open the database {file}: {cause}.", file=str(self.path), cause=str(error)
                ) from error
            raise

    async def join(self) -> None:
        """Open what another process has opened and upgraded already. A worker does this for each task."""
        await self.close()
        self._prepare()
        await self._host.keep_temporary_files_here()

    async def close(self) -> None:
        await self._files.close()
        await self._host.close()

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    @asynccontextmanager
    async def write(self, club: int, revises: bool = True) -> AsyncIterator[Store]:
        """All or nothing. When the block is left, the change is on the disk.

        Without `revises` the club's revision stays, which is for a write that no proposal's effect depends on.
        """
        try:
            async with self._files.writing(club) as connection:
                scope = Scope(connection, club)
                yield Store(scope, self._host)
                if await scope.value(_CLOSE, RedrawCards.stored_name, revises):
                    scope.falls_due(0)
        except asyncio.CancelledError:
            # The commit may have gone through all the same.
            self.on_job(club, 0)
            raise
        effort.lift()
        if scope.first_due is not None:
            self.on_job(club, scope.first_due)

    @asynccontextmanager
    async def read(self, club: int) -> AsyncIterator[Store]:
        """A snapshot that no write disturbs. Don't nest these: a club has only a few."""
        async with self._files.reading(club) as connection:
            yield Store(Scope(connection, club), self._host)

    @asynccontextmanager
    async def lend(self, club: int) -> AsyncIterator[None]:
        """Keep this process's writes to a club waiting while a worker writes, and then look for its jobs."""
        try:
            async with self._files.open.using(club) as file, file.lock:
                yield
        finally:
            self.on_job(club, 0)

    def in_passing(self, club: int) -> AbstractAsyncContextManager[object]:
        """Put this around each club of a round of many, so that their files don't stay open."""
        return self._files.open.using(club, in_passing=True)

    async def scrub(self, club: int) -> None:
        """Leave nothing deleted in the club's files. Raises TimeoutError beside a long reader."""
        await self._files.scrub(club)

    async def delete(self, club: int) -> None:
        """Remove the club's files, and end its wait for that."""
        await self._files.delete(club)
        async with self.memberships() as memberships:
            await memberships.close([club])
        # All that the host file has held of the club is its id.
        with suppress(TimeoutError):
            await self._host.scrub()

    async def clubs(self) -> list[int]:
        """Those whose file is lost are among them."""
        clubs = await self._host.listed()
        for club in (await asyncio.to_thread(layout.club_files, self.path)).keys() - clubs:
            with suppress(Unusable):
                if not await self._files.adopt(club):
                    continue
            clubs.add(club)
        return sorted(clubs)

    async def survey(self, shards: Shards = ALL) -> dict[int, Facts]:
        """Look at the files that have changed, and tell `on_job` of every club's first job."""
        return await self._survey.take(shards, lambda club, due: self.on_job(club, due))

    async def clubs_ahead(self, now: int, shards: Shards = ALL) -> list[int]:
        """The clubs in which a wrong clock has left times in the future."""
        return [club for club, facts in (await self.survey(shards)).items() if now < facts.right_from]

    async def to_forget(self, shards: Shards = ALL) -> list[tuple[int, int]]:
        """The club and number of each forgotten player whom a restore has brought back."""
        found = await self.survey(shards)
        return [(club, player) for club, facts in found.items() for player in facts.to_forget]

    async def next_jobs(self, club: int, limit: int, skip: list[int], now: int) -> list[Job[Work]]:
        """The club's jobs that fall due first, but for these lanes. Most of a removed club's don't fall due."""
        async with self._files.reading(club, one_query=True) as connection:
            jobs = Jobs(Scope(connection, club))
            found = await jobs.earliest(limit, skip, only_erasing=False)
            if found and found[0].due <= now and await self._host.deletion_of(club) is not None:
                return await jobs.earliest(limit, skip, only_erasing=True)
        return found

    async def club_at(self, secret: str) -> int | None:
        """The club whose website has this secret in its address."""
        for club in await self._host.hinted(secret):
            async with self.read(club) as store:
                if (website := await store.website.get()) and website.secret == secret:
                    return club
        return None

    async def set_web_host(self, url: str | None) -> None:
        """Store where the websites are served, or that they aren't. `renew_links` tells the clubs."""
        await self._host.set_web_host(url)

    async def stale_links(self) -> list[int]:
        """The clubs whose cards may link to where the websites were served before."""
        return await self._host.stale_links()

    async def renew_links(self, club: int) -> None:
        async with self.write(club, revises=False) as store:
            await store.website.renew_links()
        await self._host.links_renewed(club)

    def memberships(self) -> AbstractAsyncContextManager[Memberships]:
        """A write transaction on the list of servers, which belongs to no single club."""
        return self._host.memberships()

    async def deletions(self, shards: Shards) -> dict[int, int]:
        """The clubs that the bot was removed from, each with the time of its deletion."""
        return await self._host.deletions(shards)


class ReadOnlyDatabase(Database):
    """For a process beside the bot. It can't create, upgrade or change a file."""

    _read_only = True

    async def open(self) -> None:
        require_sqlite()
        await self.close()
        self._prepare()
