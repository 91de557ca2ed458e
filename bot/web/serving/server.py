"""The web server, which answers for every club under its secret address. It only reads."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from aiohttp import web

from bot.club.core.visitors import visitor_at
from bot.store import Database, Unusable
from bot.web import site
from bot.web.routing import File
from bot.web.templating import POLICY

log = logging.getLogger(__name__)

MOST_WAITING = 128
"""Further requests are asked to come back."""
PAGE_SECONDS = 60
HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Robots-Tag": "noindex, nofollow, noarchive",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "elobot",
}
_PLAIN = "text/plain; charset=utf-8"
_ROBOTS = File(200, _PLAIN, b"User-agent: *\nDisallow: /\n")
_MISSING = File(
    404, _PLAIN, b"404 Not Found\n\nThe address is mistyped or out of date. Ask your club for it.\n"
)
"""It is the same whatever is missing, so it tells nobody that an address or a club exists."""
_ADDRESS = re.compile(r"/([0-9a-f]{32})(?:/([^/]*))?")


def _response(file: File, headers: dict[str, str] | None = None) -> web.Response:
    return web.Response(
        status=file.status, body=file.body, headers=HEADERS | {"Content-Type": file.type} | (headers or {})
    )


class _Pages:
    def __init__(self, db: Database) -> None:
        self._db = db
        # One page at a time leaves moments without a reader, which the bot needs to empty its write-ahead log.
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def answer(self, request: web.BaseRequest) -> web.Response:
        if request.method not in ("GET", "HEAD"):
            return _response(File(405, _PLAIN, b"405 Method Not Allowed\n"), {"Allow": "GET, HEAD"})
        if request.path == "/robots.txt":
            return _response(_ROBOTS)
        if (found := _ADDRESS.fullmatch(request.path)) is None:
            return _response(_MISSING)
        if self._waiting >= MOST_WAITING:
            return _response(File(503, _PLAIN, b"503 Busy\n\nTry again in a moment.\n"), {"Retry-After": "5"})
        self._waiting += 1
        try:
            async with self._turn, asyncio.timeout(PAGE_SECONDS):
                return await self._page(found[1], found[2])
        except Exception as error:
            if not isinstance(error, Unusable):
                log.exception("can't draw the page %r", (found[2] or "")[:80])
            return _response(File(500, _PLAIN, b"500 Server Error\n\nTry again later.\n"))
        finally:
            self._waiting -= 1

    async def _page(self, secret: str, path: str | None) -> web.Response:
        visitor = await visitor_at(self._db, secret, datetime.now(UTC))
        if visitor is None:
            return _response(_MISSING)
        if path is None:
            # The pages' links need the slash. A relative address also holds behind a proxy's own prefix.
            return _response(File(307, _PLAIN, b""), {"Location": f"{secret}/"})
        file = await site.respond(visitor, path)
        response = _response(_MISSING if file.status == 404 else file)
        if file.type.startswith("text/") and len(file.body) > 2000 and file.status == 200:
            response.enable_compression()
        return response


@asynccontextmanager
async def listening(db: Database, host: str, port: int) -> AsyncIterator[int]:
    """Serve inside the block, which is given the port. With 0, it is any free one."""
    # aiohttp's own logs quote the request, and with it the secret.
    silent = logging.Logger("silent", logging.CRITICAL + 1)
    server = web.Server(
        _Pages(db).answer, access_log=None, logger=silent, keepalive_timeout=15, handler_cancellation=False
    )
    runner = web.ServerRunner(server, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
