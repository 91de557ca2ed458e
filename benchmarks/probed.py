"""`elobot run`, or discord.py alone, against the loopback.

SIGUSR1 prints the longest stall since the last. SIGUSR2 starts the upkeep, as midnight would.
"""

import asyncio
import os
import signal
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import Any

import discord
import yarl

TICK = 0.005
_clients: list[Any] = []
_login = discord.Client.login


async def _noting_login(self: discord.Client, token: str) -> None:
    _clients.append(self)
    await _login(self, token)


class _Probing(asyncio.DefaultEventLoopPolicy):
    _longest = 0.0

    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        loop = super().new_event_loop()

        def tick(due: float) -> None:
            self._longest = max(self._longest, loop.time() - due)
            loop.call_later(TICK, tick, loop.time() + TICK)

        def tell() -> None:
            print("stall", self._longest, flush=True)
            self._longest = 0.0

        tick(loop.time())
        loop.add_signal_handler(signal.SIGUSR1, tell)
        loop.add_signal_handler(signal.SIGUSR2, lambda: _clients[0].upkeep.start())
        return loop


def _trace() -> None:
    """This thread runs again just after whoever held the interpreter, and prints where each thread is."""
    while True:
        start = time.monotonic()
        time.sleep(TICK)
        if (late := time.monotonic() - start) > 0.1:
            stacks = [traceback.extract_stack(frame) for frame in sys._current_frames().values()]
            ours = [[one for one in stack if "/bot/" in one.filename][-2:] for stack in stacks]
            places = [f"{Path(one.filename).name}:{one.lineno} {one.name}" for stack in ours for one in stack]
            print(f"{late * 1000:.0f} ms:", ", ".join(places), file=sys.stderr)


if __name__ == "__main__":
    if os.environ.get("TRACE_STALLS"):
        threading.Thread(target=_trace, daemon=True).start()
    discord.http.Route.BASE = address = sys.argv.pop(1)
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(address)
    discord.Client.login = _noting_login  # type: ignore[method-assign]
    asyncio.set_event_loop_policy(_Probing())
    if sys.argv[1:]:
        from bot.cli import main

        main()
    else:
        discord.Client(intents=discord.Intents(guilds=True)).run("benchmark", log_handler=None)
