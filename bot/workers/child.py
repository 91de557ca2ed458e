"""A worker's own side: it does one task after another, until the bot closes its pipe or dies."""

import asyncio
import inspect
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NoReturn

from bot.model import allocator, collector
from bot.workers import kept, wire
from bot.workers.wire import Outcome, Question, Task

NICENESS = 10
"""At the very lowest priority, a busy host would starve it."""
LEAN = 150 << 20
"""A worker that has grown past this many bytes is ended once it keeps nothing."""

_inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
_asking = threading.Lock()
_pipe: IO[bytes]


def ask(name: str, *arguments: object) -> Any:
    """Call one of the functions that the bot gave with the task, and wait for what it returns."""
    with _asking:
        wire.send(_pipe, wire.packed(Question(name, arguments)))
        return pickle.loads(_inbox.get()).result()


def give_way() -> None:
    """Let the bot go first for the processor, and last when the host runs out of memory."""
    # Windows has neither, and a sandbox may forbid them.
    with suppress(AttributeError, OSError):
        os.nice(NICENESS)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _resident() -> int:
    with suppress(OSError):
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
    return 0


def _listen(pipe: IO[bytes]) -> NoReturn:
    """Without the bot, nobody waits for the work, and a new bot must not find the club's file locked."""
    with suppress(EOFError, OSError):
        while True:
            _inbox.put(wire.receive(pipe))
    if sys.platform != "win32":
        # The group has this process's number, and holds what it has started.
        with suppress(ProcessLookupError):
            os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


def _do_next() -> memoryview:
    try:
        task: Task = pickle.loads(_inbox.get())
        value = task.work(*task.arguments)
        if inspect.iscoroutine(value):
            value = asyncio.run(value)
        return wire.packed(Outcome(value, None, kept.anything(), _resident() > LEAN))
    except Exception as error:
        if isinstance(error, MemoryError):
            os._exit(1)
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return wire.packed(Outcome(None, error, kept.anything(), _resident() > LEAN))


def serve() -> NoReturn:
    global _pipe
    allocator.share_one_heap()
    _pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    threading.Thread(target=_listen, args=(sys.stdin.buffer,), daemon=True).start()
    give_way()
    collector.relax()
    with kept.keeping():
        while True:
            wire.send(_pipe, _do_next())
            kept.free_dropped()
