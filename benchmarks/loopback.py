"""Just enough of Discord's gateway and HTTP interface, on this machine.

simcord shares the bot's event loop and stops its clock, so it can't show stalls or response times.
"""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import discord
from aiohttp import BodyPartReader, web

Json = dict[str, Any]
ORGANISERS = range(9, 100)
ORGANISER = ORGANISERS[0]
WHEN = "2020-01-01T00:00:00+00:00"


def user(number: int) -> Json:
    return {"id": str(number), "username": f"member{number}", "discriminator": "0", "avatar": None}


def _member(number: int) -> Json:
    rights = discord.Permissions.all() if number in ORGANISERS else discord.Permissions.text()
    return {
        "user": user(number),
        "roles": [],
        "joined_at": WHEN,
        "flags": 0,
        "permissions": str(rights.value),
    }


def _channel(guild: int) -> Json:
    return {"id": str(guild), "guild_id": str(guild), "type": 0, "name": "games", "position": 0}


def _message(body: Json) -> Json:
    blank = {"attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "content": "", "type": 0}
    return blank | {
        "id": str(time.time_ns()),
        "channel_id": "1",
        "author": user(7),
        "components": body.get("components") or [],
        "flags": 64,
    }


class Failed(Exception):
    """The bot refused, or didn't do what was asked."""


@dataclass
class Exchange:
    guild: int
    member: int
    sent: float = field(default_factory=time.perf_counter)
    first: float = 0.0
    """The seconds until the first response, which may be a deferral."""
    took: float = 0.0
    """The seconds until the card that answers it."""
    answer: asyncio.Future[Json] = field(default_factory=asyncio.Future)

    def hear(self, shown: Json) -> None:
        waited = time.perf_counter() - self.sent
        self.first = self.first or waited
        if self.answer.done():
            return
        # Progress notes are plain text, and "Done." only makes way for a public card.
        if (cards := shown.get("embeds")) and not cards[0].get("description", "").startswith("Done."):
            self.took = waited
            self.answer.set_result(shown)
        elif (said := shown.get("content")) and "…" not in said:
            self.answer.set_exception(Failed(said))

    async def shows(self, words: str) -> None:
        if words not in (shown := str(await self.answer)):
            raise Failed(f"no “{words}” in {shown:.400}")


async def _body(request: web.Request) -> Json:
    """Files are dropped as they arrive, so that this process stays quick."""
    body: Json = {}
    if request.content_type.startswith("multipart"):
        async for part in await request.multipart():
            assert isinstance(part, BodyPartReader)
            if part.name == "payload_json":
                body = json.loads(await part.read())
            while not part.at_eof():
                await part.read_chunk(1 << 16)
                await asyncio.sleep(0)
    elif request.can_read_body:
        body = await request.json()
    return body


class Loopback:
    def __init__(self, guilds: list[int]) -> None:
        self._guilds = guilds
        self._uploads: list[Path] = []
        self._exchanges: dict[str, Exchange] = {}
        self._sequence = itertools.count(1)
        self.connected = asyncio.Event()

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=1 << 26)
        app.router.add_get("/", self._gateway)
        app.router.add_route("*", "/{path:.+}", self._http)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1000).start()
        self.address = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._runner.cleanup()

    async def _emit(self, event: str, data: Json) -> None:
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if json.loads(frame.data)["op"] == 1:
                # An answer with no delay at all overtakes discord.py's note of when it asked.
                await asyncio.sleep(0.2)
                await socket.send_json({"op": 11})
            elif json.loads(frame.data)["op"] == 2:
                session = {"session_id": "1", "resume_gateway_url": self.address, "shard": [0, 1]}
                await self._emit("READY", session | {"user": user(7), "guilds": []})
                for guild in self._guilds:
                    known = {"id": str(guild), "name": "Club", "owner_id": "8", "preferred_locale": "en-US"}
                    await self._emit("GUILD_CREATE", known | {"channels": [_channel(guild)]})
                self.connected.set()
        return socket

    async def _http(self, request: web.Request) -> web.StreamResponse:
        parts = request.path.split("/")
        if parts[1] == "upload":
            return web.FileResponse(self._uploads[int(parts[2])])
        body = await _body(request)
        reply: object
        if parts[1] in ("interactions", "webhooks"):
            self._exchanges[parts[3]].hear(shown := body.get("data") or body)
            begun = {"interaction": {"id": parts[2], "response_message_id": str(time.time_ns())}}
            reply = begun if parts[1] == "interactions" else _message(shown)
        elif parts[1] == "channels":
            reply = _message(body)
        elif parts[1] == "users":
            reply = user(7)
        elif parts[-1] == "commands":
            reply = []
        else:
            blank = dict.fromkeys(
                ("name", "description", "verify_key", "bot_public", "bot_require_code_grant"), ""
            )
            reply = blank | {"id": "7", "icon": None, "owner": user(8)}
        return web.Response(body=json.dumps(reply).encode(), headers={"Content-Type": "application/json"})

    async def _interact(self, guild: int, member: int, extra: Json) -> Exchange:
        token = str(discord.utils.time_snowflake(discord.utils.utcnow()) + len(self._exchanges))
        self._exchanges[token] = exchange = Exchange(guild, member)
        where = {"guild_id": str(guild), "channel": _channel(guild), "member": _member(member)}
        what = {
            "id": token,
            "token": token,
            "application_id": "7",
            "version": 1,
            "app_permissions": str(discord.Permissions.all().value),
            "attachment_size_limit": 1 << 25,
        }
        await self._emit("INTERACTION_CREATE", where | what | extra)
        return exchange

    async def slash(
        self, guild: int, member: int, command: str, **values: str | int | Json | Path
    ) -> Exchange:
        """A value is text, a number, a `user` or the file to upload."""
        options: list[Json] = []
        resolved: Json = {}
        for name, value in values.items():
            if isinstance(value, dict):
                resolved["users"] = {value["id"]: value}
                options.append({"name": name, "type": 6, "value": value["id"]})
            elif isinstance(value, Path):
                urls = dict.fromkeys(("url", "proxy_url"), f"{self.address}/upload/{len(self._uploads)}")
                self._uploads.append(value)
                file = {"id": "1", "filename": value.name, "size": value.stat().st_size}
                resolved["attachments"] = {"1": file | urls}
                options.append({"name": name, "type": 11, "value": "1"})
            else:
                options.append({"name": name, "type": 4 if isinstance(value, int) else 3, "value": value})
        name, _, part = command.partition(" ")
        options = [{"name": part, "type": 1, "options": options}] if part else options
        data = {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}
        return await self._interact(guild, member, {"type": 2, "data": data})

    async def apply(self, preview: Exchange, label: str = "Apply") -> Exchange:
        await preview.shows(f"'label': '{label}'")
        shown = await preview.answer
        (button,) = (c for row in shown["components"] for c in row["components"] if c.get("label") == label)
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self._interact(
            preview.guild, preview.member, {"type": 3, "data": data, "message": _message(shown)}
        )
