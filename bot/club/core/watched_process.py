"""Runs work in a child process that reports its progress, and that can be stopped with all it started."""

import asyncio
import logging
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from bot.club.core import child_process
from bot.model.errors import UserError

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Report = Callable[[int, int], None]
"""Takes the number of steps done, and the number in all."""


async def run(
    progress: Callable[[int, int], Awaitable[None]] | None,
    work: Callable[Concatenate[Report, P], T],
    *arguments: P.args,
    **options: P.kwargs,
) -> T:
    """Like `child_process.run`. However this ends, no process of the child's is left."""
    # This stays on the event loop, since a cancellation could lose a child that a thread was starting.
    child = subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=child_process.environment(),
        start_new_session=True,
    )
    try:
        async with asyncio.timeout(child_process.TIME_LIMIT):
            await asyncio.to_thread(_send, child, (work, arguments, options))
            while message := await asyncio.to_thread(_receive, child):
                finished, value = message
                if finished and isinstance(value, UserError):
                    raise value
                if finished:
                    return cast(T, value)
                if progress:
                    await progress(*value)
    except TimeoutError:
        raise UserError(child_process.TOO_LONG) from None
    finally:
        _kill(child)
        await asyncio.to_thread(_reap, child)
    log.warning("the child process for %s ended without an answer", work.__name__)
    raise UserError("The calculation broke off. Try again, or tell whoever hosts me.")


def _send(child: subprocess.Popen[bytes], task: object) -> None:
    assert child.stdin is not None
    with suppress(OSError), child.stdin:
        pickle.dump(task, child.stdin)


def _receive(child: subprocess.Popen[bytes]) -> tuple[bool, Any] | None:
    """Whether the work is finished, with its result or its progress. None if the child is gone."""
    assert child.stdout is not None
    # A ValueError means that the pipe was closed after a cancellation.
    with suppress(EOFError, ValueError, pickle.UnpicklingError):
        return cast(tuple[bool, Any], pickle.load(child.stdout))
    return None


def _kill(child: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        # There are no process groups to kill, but an engine quits when its input closes.
        child.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)


def _reap(child: subprocess.Popen[bytes]) -> None:
    assert child.stdout is not None
    child.wait()
    child.stdout.close()


def _child() -> None:
    answer, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(finished: bool, value: object) -> None:
        # If the bot was killed, this fails, and so ends the work.
        pickle.dump((finished, value), answer)
        answer.flush()

    work, arguments, options = pickle.load(sys.stdin.buffer)
    try:
        send(True, work(lambda done, total: send(False, (done, total)), *arguments, **options))
    except UserError as error:
        send(True, error)


if __name__ == "__main__":
    _child()
