"""One worker, as the bot sees it.

It is a new interpreter and not a copy of the bot, so it holds neither the token nor the bot's open databases.
"""

import asyncio
import inspect
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from bot.model.environment import environment_without_tokens
from bot.workers import wire
from bot.workers.wire import Outcome, Question, Task

Answers = Mapping[str, Callable[..., Any]]
"""The functions that a task may `ask` for, by name. They may be coroutine functions."""


class BrokeOff(OSError):
    """A worker ended without an answer, as when the host ran out of memory. What it hadn't committed is undone."""


def environment() -> dict[str, str]:
    """What a child needs to import this package, without the tokens."""
    return environment_without_tokens() | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}


class Process:
    def __init__(self) -> None:
        # This stays on the event loop, since a cancellation could lose a child that a thread was starting.
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __package__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment(),
            start_new_session=True,
        )
        self._killed = False

    @property
    def alive(self) -> bool:
        return not self._killed and self._child.poll() is None

    async def do(self, task: Task, answers: Answers) -> Outcome:
        """Unless this returns, the worker is killed."""
        try:
            heard = await self._hear(task)
            while isinstance(heard, Question):
                answer = answers[heard.name](*heard.arguments)
                reply = Outcome(await answer if inspect.isawaitable(answer) else answer)
                heard = await self._hear(reply)
        except BaseException:
            self.kill()
            raise
        return heard

    async def _hear(self, message: Task | Outcome) -> Question | Outcome:
        heard = await asyncio.to_thread(self._exchange, message)
        if isinstance(heard, int):
            raise BrokeOff(f"a worker process ended with status {heard}")
        return heard

    def _exchange(self, message: Task | Outcome) -> Question | Outcome | int:
        """The worker's status if it has ended. After a cancellation, that is no error."""
        assert self._child.stdin is not None and self._child.stdout is not None
        data = wire.packed(message)
        try:
            with data:
                wire.send(self._child.stdin, data)
            said = wire.receive(self._child.stdout)
        # A ValueError means that the pipe was closed after a cancellation.
        except (EOFError, OSError, ValueError):
            return self._child.wait()
        heard: Question | Outcome = pickle.loads(said)
        return heard

    def kill(self) -> None:
        """End it with all that it has started, such as a chess engine."""
        if self._killed:
            return
        self._killed = True
        if sys.platform == "win32":
            # There are no process groups to kill, but an engine quits when its input closes.
            self._child.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)

    def reap(self) -> None:
        """Wait for a killed worker's end, which takes a while if it was large."""
        self._child.wait()
        for pipe in (self._child.stdin, self._child.stdout):
            with suppress(OSError):
                assert pipe is not None
                pipe.close()
