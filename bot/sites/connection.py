"""Requests to one site: one at a time, bounded in time and size, and whole or not at all."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from email.utils import mktime_tz, parsedate_tz
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from bot.locales import Text
from bot.model.site import Site
from bot.sites.errors import NotThere, Paused, SiteError, unreadable

if TYPE_CHECKING:
    from aiohttp import ClientResponse, ClientSession

CONNECT_SECONDS = 10.0
READ_SECONDS = 30.0
ANSWER_SECONDS = 120.0
QUEUE_SECONDS = 120.0
PAUSE_SECONDS = 60
KEEP_SECONDS = 60
# Chess.com sends a month's moves whether we want them or not, at about 4 kB a game.
MAX_BYTES = 64 * 2**20
MAX_LINE_BYTES = 2**16
JSON = "application/json"
NDJSON = "application/x-ndjson"


class Sent(BaseModel, defer_build=True):
    """Something that a site sends. Its validator is built on first use, which in most processes is never."""


Shape = TypeVar("Shape", bound=Sent)


class UnclearNotFound(SiteError):
    """A 404 that isn't JSON. Lichess also sends one to a client that it turns away."""


class Answer(NamedTuple):
    body: bytes | None
    """The body, or None if the copy that we hold is still current."""
    etag: str | None


class Connection:
    """Makes the requests to one site.

    A method's `missing` is the message for when the site has no such thing.
    """

    def __init__(self, site: Site, base: str, headers: Mapping[str, str], clock: Callable[[], float]) -> None:
        self._site = site
        self._base = base.rstrip("/")
        self._headers = headers
        self._clock = clock
        self._session: ClientSession | None = None
        self._turn = asyncio.Lock()
        self._paused_until = 0.0
        self._gone: set[str] = set()

    async def close(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    def parse(self, shape: type[Shape], body: bytes | None) -> Shape:
        try:
            return shape.model_validate_json(body or b"")
        except ValidationError as error:
            raise unreadable(self._site) from error

    async def get(self, shape: type[Shape], path: str, missing: Text, **query: str | int) -> Shape:
        return self.parse(shape, (await self.fetch(path, missing, None, **query)).body)

    async def fetch(self, path: str, missing: Text, etag: str | None, **query: str | int) -> Answer:
        headers = {"Accept": JSON} | ({"If-None-Match": etag} if etag else {})
        async with self._request(path, missing, query, headers, ANSWER_SECONDS) as response:
            if response.status == 304:
                return Answer(None, etag)
            body = bytearray()
            async for chunk in response.content.iter_any():
                body += chunk
                self._check_size(len(body), MAX_BYTES)
            return Answer(bytes(body), response.headers.get("ETag"))

    async def stream(
        self,
        shape: type[Shape],
        path: str,
        missing: Text,
        query: Mapping[str, str | int],
        take: Callable[[Shape], None],
        seconds: float,
    ) -> None:
        """Hands each line to `take`. If this raises, the caller must drop what it took."""
        async with self._request(
            path, missing, query, {"Accept": NDJSON}, ANSWER_SECONDS + seconds
        ) as response:
            # Without chunks or a length, a cut between two lines would look like the end.
            chunked = "chunked" in response.headers.get("Transfer-Encoding", "").lower()
            framed = chunked or response.content_length is not None
            if response.status != 200 or response.content_type != NDJSON or not framed:
                raise unreadable(self._site)
            rest = b""
            async for chunk in response.content.iter_any():
                *lines, rest = (rest + chunk).split(b"\n")
                self._check_size(len(rest), MAX_LINE_BYTES)
                for line in filter(bytes.strip, lines):
                    take(self.parse(shape, line))
            if rest.strip():
                take(self.parse(shape, rest))

    @asynccontextmanager
    async def _request(
        self,
        path: str,
        missing: Text,
        query: Mapping[str, str | int],
        headers: Mapping[str, str],
        seconds: float,
    ) -> AsyncIterator["ClientResponse"]:
        import aiohttp

        site = self._site.label
        limits = aiohttp.ClientTimeout(total=seconds, connect=CONNECT_SECONDS, sock_read=READ_SECONDS)
        async with self._our_turn():
            if path in self._gone:
                raise NotThere(missing)
            if self._session is None:
                self._session = aiohttp.ClientSession(
                    headers=self._headers,
                    cookie_jar=aiohttp.DummyCookieJar(),
                    connector=aiohttp.TCPConnector(keepalive_timeout=KEEP_SECONDS),
                )
            # aiohttp's errors can hold the request's headers, and so the token: none is chained.
            try:
                async with self._session.get(
                    self._base + path, params=query, headers=headers, timeout=limits, allow_redirects=False
                ) as response:
                    self._check_status(response, path, missing)
                    yield response
            except TimeoutError:
                raise SiteError(Text("{site} took too long to answer. Try again later.", site=site)) from None
            except aiohttp.ClientPayloadError:
                cause = Text("The answer from {site} broke off, so I used none of it. Try again.", site=site)
                raise SiteError(cause) from None
            except aiohttp.ClientError:
                raise SiteError(Text("I can't reach {site}. Try again later.", site=site)) from None

    @asynccontextmanager
    async def _our_turn(self) -> AsyncIterator[None]:
        self.check_pause()
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._turn.acquire()
        except TimeoutError:
            cause = Text(
                "I'm still fetching other games from {site}. Try again later.", site=self._site.label
            )
            raise SiteError(cause) from None
        try:
            # The request ahead of us may have met a 429.
            self.check_pause()
            yield
        finally:
            self._turn.release()

    def check_pause(self) -> None:
        if self._clock() < self._paused_until:
            raise Paused(self._site, math.ceil(self._paused_until))

    def _check_status(self, response: "ClientResponse", path: str, missing: Text) -> None:
        site, status = self._site.label, response.status
        if status in (200, 304):
            return
        if status == 429:
            now = self._clock()
            self._paused_until = max(
                now + PAUSE_SECONDS, _retry_time(response.headers.get("Retry-After", ""), now)
            )
            raise Paused(self._site, math.ceil(self._paused_until))
        if status == 410:
            self._gone.add(path)
        if status == 410 or (status == 404 and response.content_type == JSON):
            raise NotThere(missing)
        if status == 404:
            raise UnclearNotFound(
                Text("{site} answered with an error page. Check the address, or try again later.", site=site)
            )
        if status == 401 and "Authorization" in self._headers:
            raise SiteError(Text("Lichess refused my token. Ask whoever runs me to renew lichess_token."))
        if status in (401, 403):
            raise SiteError(
                Text(
                    "{site} turned me away. Ask whoever runs me to check the contact in my settings.",
                    site=site,
                )
            )
        raise SiteError(
            Text("{site} answered with error {status}. Try again later.", site=site, status=status)
        )

    def _check_size(self, size: int, limit: int) -> None:
        if size > limit:
            raise SiteError(
                Text(
                    "The answer from {site} is too large for me. Download the games as PGN and import the file.",
                    site=self._site.label,
                )
            )


def _retry_time(header: str, now: float) -> float:
    """RFC 9110, 10.2.3: Retry-After holds seconds or a date."""
    if header.isdecimal() and len(header) < 10:
        return now + int(header)
    date = parsedate_tz(header)
    return mktime_tz(date) if date and date[0] < 9999 else now
