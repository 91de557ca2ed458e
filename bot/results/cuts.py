"""One way to cut a line into sides and a result."""

from collections.abc import Callable
from typing import NamedTuple

from bot.model.result import Result
from bot.results.reading import Side


class Cut(NamedTuple):
    sides: tuple[Side, ...]
    result: Callable[[], Result]
    """Reads the result when called. Most cuts lose to a better one before their result matters."""
    ordered: bool = False
    doubtful: bool = False
    """True if the cut splits what may be one unknown, hyphenated name. Any other cut is then better."""
