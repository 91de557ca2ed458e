"""Notices that a write has turned out large, and has `flusher.py` help with it."""

import asyncio
import subprocess
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.model.environment import environment_without_tokens
from bot.store.files import flusher

LARGE_LOG = 8 << 20
FLUSHED_LOG = 32 << 20
"""Less than this is flushed so quickly at the commit that a helper would only slow it."""
LOOK_SECONDS = 0.05


def size_of(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


@asynccontextmanager
async def flushed_early(database: Path, log: Path) -> AsyncIterator[None]:
    """Put this around a write and its checkpoint. A small one costs only a timer."""
    loop, before = asyncio.get_running_loop(), size_of(log)
    helpers: list[subprocess.Popen[bytes]] = []
    timer: asyncio.TimerHandle

    def look() -> None:
        nonlocal timer
        if size_of(log) - before <= FLUSHED_LOG:
            timer = loop.call_later(LOOK_SECONDS, look)
            return
        with suppress(OSError):
            command = [sys.executable, "-I", "-S", flusher.__file__, str(log), str(database)]
            helpers.append(subprocess.Popen(command, stdin=subprocess.PIPE, env=environment_without_tokens()))

    timer = loop.call_later(LOOK_SECONDS, look)
    try:
        yield
    finally:
        timer.cancel()
        for helper in helpers:
            threading.Thread(target=helper.communicate, daemon=True).start()
