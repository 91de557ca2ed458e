"""Counts the rows that a use case works on, so that one which turns out large can leave the bot's process.

`club/core/heavy.py` sets the allowance, and runs the use case again in a worker once it is used up.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class TooMuch(BaseException):
    """It is no failure, so no handler of errors may catch it."""


@dataclass(slots=True)
class _Allowance:
    rows: int | None


_current: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def allowance(rows: int) -> Iterator[None]:
    token = _current.set(allowed := _Allowance(rows))
    try:
        yield
    finally:
        # A task that was started in the block has a copy of the context.
        allowed.rows = None
        _current.reset(token)


def left() -> int | None:
    """How many more rows may be worked on here, or None if there is no limit."""
    allowed = _current.get()
    return allowed.rows if allowed else None


def spend(rows: int) -> None:
    """Every query's rows are counted. Call this before work that no query shows, such as reading a file."""
    allowed = _current.get()
    if allowed and allowed.rows is not None:
        if rows > allowed.rows:
            raise TooMuch
        allowed.rows -= rows


def lift() -> None:
    """A use case that has committed something can't be run again, so it must finish where it is."""
    if allowed := _current.get():
        allowed.rows = None
