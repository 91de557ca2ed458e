"""What a running bot leaves in the data folder for its next start and for the health check."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from bot.config import Config
from bot.model.seconds import DAY

log = logging.getLogger(__name__)

FREE_STARTS = 10
FIRST_GAP = 5
LONGEST_GAP = 600
BEAT = 15
STALE = 90


def _file(config: Config, name: str) -> Path:
    """This process's own file of that name. Processes that share a folder have different shards."""
    return config.data_dir / f"{name}-{min(config.shards.ids)}"


def pause(starts: Sequence[float], now: float, shard_count: int) -> float:
    """How long to wait before logging in. Discord resets a token after 1,000 logins in a day.

    The gap counts from the last start, so a bot that has run for a while restarts at once.
    Every shard's login counts against the same token, so more shards wait longer.
    """
    recent = [start for start in starts if now - DAY < start <= now]
    if len(recent) < FREE_STARTS:
        return 0
    gap = min(FIRST_GAP << (len(recent) - FREE_STARTS), LONGEST_GAP) * shard_count
    return max(0, max(recent) + gap - now)


async def back_off(config: Config) -> None:
    config.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = _file(config, "starts")
    starts = [int(word) for word in file.read_bytes().split() if word.isdigit()] if file.exists() else []
    if seconds := pause(starts, time.time(), config.shard_count):
        log.warning(
            "started too often, so waiting %.0f s before logging in; to skip this, delete %s and restart",
            seconds,
            file,
        )
        await asyncio.sleep(seconds)
    now = int(time.time())
    # Renamed into place, so that a full disk can't erase the count.
    new = file.with_suffix(".new")
    new.touch(mode=0o600)
    new.write_text("".join(f"{start}\n" for start in (*starts, now) if now - DAY < start <= now))
    new.replace(file)


async def beat(config: Config, connected: Callable[[], bool]) -> None:
    """Keep the heartbeat fresh while connected. A stalled event loop stops it too."""
    file = _file(config, "heartbeat")
    try:
        while True:
            try:
                if connected():
                    file.touch(mode=0o600)
            except OSError as error:
                log.warning("can't write the heartbeat: %s", error)
            await asyncio.sleep(BEAT)
    finally:
        file.unlink(missing_ok=True)


def is_healthy(config: Config) -> bool:
    try:
        return time.time() - _file(config, "heartbeat").stat().st_mtime < STALE
    except FileNotFoundError:
        return False
