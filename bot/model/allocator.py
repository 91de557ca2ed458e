"""Keeps a process from holding memory and address space that it doesn't use. The heap's part needs glibc."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call this before any thread starts. Each would reserve 64 MB of its own, which counts under `ulimit -v`."""
    _call("mallopt", _M_ARENA_MAX, 1)


def give_back() -> None:
    """Return to the system what was freed in the middle of the heap, such as the caches of a backup."""
    _call("malloc_trim", 0)


@contextmanager
def small_stacks() -> Iterator[None]:
    """A thread that starts inside the block reserves half a megabyte instead of eight. Don't await in it."""
    usual = threading.stack_size(512 << 10)
    try:
        yield
    finally:
        threading.stack_size(usual)


def _call(function: str, *arguments: int) -> None:
    with suppress(AttributeError, OSError, TypeError):
        getattr(ctypes.CDLL(None), function)(*arguments)
