"""Keeps Python's cycle collector out of work on many games.

A collection walks every live object while no other thread can run. With a large record in memory
that stalls every reply and doubles the work's time, yet finds nothing, since games form no cycles.
"""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

MANY_OBJECTS = 50_000

_lock = threading.Lock()
_holders = 0


@contextmanager
def paused() -> Iterator[None]:
    global _holders
    with _lock:
        _holders += 1
        gc.disable()
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                if gc.get_count()[0] > MANY_OBJECTS:
                    # This counts the new objects as old without walking them.
                    gc.freeze()
                    gc.unfreeze()
                gc.enable()


def relax() -> None:
    """For a process that answers nobody else: collect seldom, which leaves more garbage but saves much time."""
    gc.set_threshold(50_000, 20, 100)
