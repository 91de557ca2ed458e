"""Keeps the web server running in a process of its own, where visitors can't slow the bot. It imports no pages."""

import asyncio
import json
import logging
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.model.errors import UserError
from bot.workers.process import environment

log = logging.getLogger(__name__)

FIRST_PAUSE = 1
LONGEST_PAUSE = 60


class Server:
    def __init__(self, database: Path, host: str, port: int) -> None:
        self._database = database
        self._host = host
        self.port = port
        self.process: Process | None = None

    async def start(self) -> None:
        """Returns once the server listens."""
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.web.serving.child", self._database, self._host, str(self.port)),
            stdin=PIPE,
            stdout=PIPE,
            env=environment(),
        )
        assert self.process.stdout
        answer = json.loads(await self.process.stdout.readline() or "{}")
        if "port" not in answer:
            raise UserError(
                "Can't serve the website on {host}, port {port}: {cause}. "
                "Stop whatever uses that port, or change `web_port` or `web_host`.",
                host=self._host,
                port=str(self.port),
                cause=answer.get("cause", "its process ended"),
            )
        self.port = answer["port"]

    async def stop(self) -> None:
        if self.process is not None:
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.process.communicate(b"")

    async def keep_running(self) -> None:
        clock, pause = asyncio.get_running_loop().time, FIRST_PAUSE
        while self.process is not None:
            since, status = clock(), await self.process.wait()
            if clock() - since > LONGEST_PAUSE:
                pause = FIRST_PAUSE
            log.warning("the web server ended with status %s, and starts again in %d s", status, pause)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)
            try:
                await self.stop()
                await self.start()
            except (UserError, OSError) as error:
                log.error("%s", error)


@asynccontextmanager
async def serving(database: Path, host: str, port: int) -> AsyncIterator[Server]:
    """Serve inside the block. A port that is taken at the start is a `UserError`, and 0 is any free one."""
    server = Server(database, host, port)
    try:
        await server.start()
        watch = asyncio.create_task(server.keep_running())
        try:
            yield server
        finally:
            watch.cancel()
            await asyncio.wait([watch])
    finally:
        await server.stop()
