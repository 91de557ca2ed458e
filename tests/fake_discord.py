"""As much of Discord as a real `elobot` process needs, on a loopback port."""

import asyncio
import json
import sys

from aiohttp import web
from simcord.http.router import dispatch

from tests.cli.running import ROOT

USER = {"id": "7", "username": "elobot", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "7", "name": "", "description": "", "icon": None, "owner": USER, "verify_key": ""}
ANSWERS = {
    "/users/@me": USER,
    "/oauth2/applications/@me": APPLICATION | {"bot_public": True, "bot_require_code_grant": False},
    "/applications/7/commands": [],
    "/users/@me/guilds": [],
}
LAUNCH = """
import discord, yarl, bot.cli
discord.http.Route.BASE = "http://{address}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://{address}/gateway")
bot.cli.main()
"""


class FakeDiscord:
    def __init__(self, config_file):
        self.token = "s3cret"
        self.backend = None
        """A simcord backend, whose servers are then shown instead of none."""
        self.requests = []
        self._config_file = config_file
        self._processes = []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._answer)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        return self

    async def __aexit__(self, *error):
        for process in self._processes:
            if process.returncode is None:
                process.kill()
                await process.wait()
        await self._runner.cleanup()

    async def start(self, *arguments):
        code = LAUNCH.format(address=f"127.0.0.1:{self._runner.addresses[0][1]}")
        command = [sys.executable, "-c", code, *arguments, "--config", self._config_file]
        self._processes.append(await asyncio.create_subprocess_exec(*command, stdout=-1, stderr=-1, cwd=ROOT))
        return self._processes[-1]

    async def finish(self, *arguments):
        """The exit status, the output and the errors."""
        process = await self.start(*arguments)
        output, errors = await asyncio.wait_for(process.communicate(), 60)
        assert b"Traceback" not in errors, errors.decode()
        return process.returncode, output.decode(), errors.decode()

    async def _answer(self, request):
        self.requests.append(request.path)
        if request.path == "/gateway":
            return await self._gateway(request)
        if request.headers["Authorization"] != f"Bot {self.token}":
            status, body = 401, {"message": "401: Unauthorized"}
        elif self.backend is None:
            status, body = 200, ANSWERS[request.path]
        elif request.path.startswith("/channels/") and int(request.path[10:]) not in self.backend.channels:
            status, body = 404, {"message": "Unknown Channel", "code": 10003}
        else:
            status, body = (
                200,
                dispatch(self.backend, request.method, request.path, params=dict(request.query)),
            )
        # discord.py takes a content type with a charset for plain text.
        return web.Response(status=status, body=json.dumps(body).encode(), content_type="application/json")

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            sent = message.json()
            if sent["op"] == 2:
                ready = {"user": USER, "guilds": [], "session_id": "1", "shard": sent["d"]["shard"]}
                ready["resume_gateway_url"] = str(request.url)
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
        return socket
