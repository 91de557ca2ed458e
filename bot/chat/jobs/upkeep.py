"""Work across clubs: the daily backup, deletions, and mending what a restore or a wrong clock left."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial

import discord

from bot.chat.plumbing import channels
from bot.club.core import rounds
from bot.club.leagues import clocks, removal
from bot.club.players import restoring
from bot.config import Config
from bot.model import allocator
from bot.model.errors import UserError
from bot.model.seconds import DAY
from bot.store import Database, layout

log = logging.getLogger(__name__)

RETRY = 3600


class Upkeep:
    """Runs at the start, at midnight UTC and when a deletion is due. In between it is a timer."""

    def __init__(self, client: discord.Client, config: Config, db: Database) -> None:
        self._client = client
        self._config = config
        self._db = db
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._caught_up = False

    def start(self) -> None:
        """Call whenever Discord has named all our servers."""
        self._caught_up = False
        self._wake()

    async def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    def _wake(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        dues = [
            await self._attempt(
                "forgetting players again",
                partial(restoring.forget_again, self._db, shards=self._config.shards),
            ),
            await self._attempt(
                "checking the clock", partial(clocks.turn_back, self._db, self._config.shards)
            ),
            await self._attempt("noting removals", self._catch_up),
            await self._attempt("renewing the links to websites", self._renew_links),
            await self._attempt("the daily backup", self._back_up),
            await self._attempt("deleting removed clubs", self._delete),
        ]
        delay = min(filter(None, dues)) - discord.utils.utcnow().timestamp()
        self._timer = asyncio.get_running_loop().call_later(max(0, delay), self._wake)

    async def _attempt(self, what: str, step: Callable[[datetime], Awaitable[int | None]]) -> int | None:
        """Run one step, and return the time at which it wants to run again."""
        try:
            return await step(discord.utils.utcnow())
        except Exception as error:
            expected = isinstance(error, UserError | OSError | sqlite3.Error)
            log.error("%s failed, and is tried again in an hour: %s", what, error, exc_info=not expected)
            return channels.now() + RETRY

    async def _catch_up(self, now: datetime) -> None:
        if not self._caught_up:
            servers = [guild.id for guild in self._client.guilds]
            await removal.catch_up(self._db, self._config.shards, servers, int(now.timestamp()))
            self._caught_up = True

    async def _renew_links(self, now: datetime) -> None:
        await rounds.for_each(self._db, await self._db.stale_links(), self._db.renew_links)

    async def _back_up(self, now: datetime) -> int:
        await asyncio.to_thread(layout.sweep, self._db.path)
        backups = self._db.backups
        # When the last club is gone, its backups must still age out.
        if await self._db.clubs() or backups.files():
            made = await asyncio.to_thread(backups.daily, now, self._config.backup_days)
            if made:
                log.info("backed up to %s", made)
                await asyncio.to_thread(allocator.give_back)
        return (int(now.timestamp()) // DAY + 1) * DAY

    async def _delete(self, now: datetime) -> int | None:
        if not self._caught_up:
            return None
        return await removal.delete_expired(self._db, self._config.shards, int(now.timestamp()))
