"""Keeps glibc's allocator frugal. With any other C library, nothing happens here."""

import ctypes
from contextlib import suppress

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call this before any thread starts. Each would reserve 64 MB of its own, which counts under `ulimit -v`."""
    _call("mallopt", _M_ARENA_MAX, 1)


def give_back() -> None:
    """Return to the system what was freed in the middle of the heap, such as the caches of a backup."""
    _call("malloc_trim", 0)


def _call(function: str, *arguments: int) -> None:
    with suppress(AttributeError, OSError, TypeError):
        getattr(ctypes.CDLL(None), function)(*arguments)
