"""What a comparison gives. Everything here can be pickled, to leave a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.locales import Text
from bot.model.rules import Rulebook
from bot.ratings.registry import SYSTEMS

TUNED = "-tuned"
_OTHERS = {
    "current": Text("This league's rules"),
    "universal": Text("Universal rating"),
    "coin": Text("Coin toss"),
}


class Bin(NamedTuple):
    """The forecasts that gave the favourite about the same expected score."""

    expected: float
    actual: float
    games: int


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    """The name in the command line's tables, which programs read."""
    log_loss: float
    brier: float
    rulebook: Rulebook | None
    """The rules that reproduce the row, or None if no league can switch to it."""
    settings: Text | None
    """The settings in words, where the name doesn't tell them."""
    calibration: Sequence[Bin]

    @property
    def label(self) -> Text:
        if self.name.endswith(TUNED):
            return Text("Tuned {system}", system=SYSTEMS[self.name.removesuffix(TUNED)].label)
        return _OTHERS.get(self.name) or SYSTEMS[self.name].label


@dataclass(frozen=True, slots=True)
class Comparison:
    rows: Sequence[Row]
    """The rows, with the best forecasts first."""
    scored: int
    """How many games the figures rest on."""
    current: Row
    best: Row | None
    """The rules to switch to, if the games show that any are better than the current ones."""
    verdict: Text
    left_out: Sequence[Text]
