"""What the work across clubs must know of each one. Only a file that has changed is read again."""

import asyncio
import json
import logging
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bot.model.shards import Shards
from bot.model.stored.jobs import AlertAboutChannel
from bot.store import clocks, layout
from bot.store.files.club_files import ClubFiles, Unusable
from bot.store.files.host import Host
from bot.store.threads import compute

log = logging.getLogger(__name__)

_FACTS = (
    "SELECT (SELECT min(due) FROM jobs), (SELECT json_group_array(player) FROM to_forget),"
    f" EXISTS (SELECT 1 FROM jobs WHERE kind = '{AlertAboutChannel.stored_name}'), {clocks.RIGHT_FROM} FROM clubs"
)


class Facts(NamedTuple):
    first_due: int | None
    to_forget: tuple[int, ...]
    holds_posts: bool
    """Some may be waiting for a channel."""
    right_from: int
    """At any earlier time, a clock that ran ahead has left something in the future."""


class Survey:
    def __init__(self, host: Host, files: ClubFiles) -> None:
        self._host = host
        self._files = files
        self._known: dict[int, tuple[int | None, Facts]] = {}
        self._lock = asyncio.Lock()

    async def take(self, shards: Shards, on_job: Callable[[int, int], None]) -> dict[int, Facts]:
        """A club whose file can't be read is left out. `on_job` hears of each club as soon as it is known."""
        async with self._lock:
            listed = await self._host.listed()
            stamps = await compute(len(listed), lambda: _stamps(self._host.path, shards))
            self._files.open.let_go(club for club in self._files.open.idle() if club not in stamps)
            found = {}
            for club in [*stamps, *filter(shards.serves, listed - stamps.keys())]:
                stamp, facts = self._known.get(club, (None, None))
                if facts is None or stamp is None or stamp != stamps.get(club):
                    self._known.pop(club, None)
                    try:
                        facts = await self._read(club, club in listed)
                    except (sqlite3.Error, OSError) as error:
                        # This may pass, and the job loop keeps trying.
                        log.error("club %s: can't read %s: %s", club, self._files.path(club), error)
                        on_job(club, 0)
                        continue
                    if facts is None:
                        continue
                    self._known[club] = stamps.get(club), facts
                found[club] = facts
                if facts.first_due is not None:
                    on_job(club, facts.first_due)
            return found

    async def _read(self, club: int, listed: bool) -> Facts | None:
        try:
            async with self._files.open.using(club, in_passing=True):
                async with self._files.reading(club, one_query=True) as connection:
                    rows = await connection.execute_fetchall(_FACTS)
                if not rows:
                    await self._files.drop_if_empty(club)
                    return None
                if not listed:
                    await self._files.adopt(club)
        except Unusable:
            return None
        ((due, to_forget, holds_posts, right_from),) = rows
        return Facts(due, tuple(json.loads(to_forget)), bool(holds_posts), right_from)


def _stamps(host: Path, shards: Shards) -> dict[int, int | None]:
    """For each file a number that changes with it, or None while its write-ahead log may hold anything."""
    stamps: dict[int, int | None] = {}
    for club, file in layout.club_files(host).items():
        if shards.serves(club):
            log, main = _stat(Path(f"{file}-wal")), _stat(file)
            settled = main and not (log and log.st_size)
            stamps[club] = hash((main.st_ino, main.st_size, main.st_mtime_ns)) if main and settled else None
    return stamps


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None
