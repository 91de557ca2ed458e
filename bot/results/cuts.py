"""One way to cut a line into sides and a result."""

from collections.abc import Callable
from typing import NamedTuple

from bot.model.result import Result
from bot.results.reading import Side


class Cut(NamedTuple):
    sides: tuple[Side, ...]
    result: Callable[[], Result]
    """Put off, because most cuts lose to a better one before their result matters."""
    ordered: bool = False
    doubtful: bool = False
    """It splits what may be one stranger's hyphenated name, so any other cut is better."""
