"""A measured figure, its baseline and its target."""

import math
import statistics
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    value: float
    unit: str
    baseline: float | None = None
    target: float | None = None
    """The most that the value may be: as a multiple of the baseline if there is one."""
    note: str = ""

    @property
    def measure(self) -> float:
        return self.value / (self.baseline or 1)

    @property
    def holds(self) -> bool:
        """A failure's value is no number, so it never does."""
        return self.measure <= (math.inf if self.target is None else self.target)

    def __str__(self) -> str:
        line = f"{self.work:<40}{self.value:>9.2f} {self.unit:<3}"
        line += f" baseline {self.baseline:>8.2f}  {self.measure:5.2f}×" if self.baseline else " " * 26
        if self.target is not None:
            verdict = "met" if self.holds else "MISSED"
            line += f"  target {self.target:g}{'×' if self.baseline else ' ' + self.unit}: {verdict}"
        return f"{line}  {self.note}".rstrip()


def failure(work: str, error: Exception) -> Figure:
    return Figure(work, math.nan, "", note=f"FAILED: {error!r}")


def percentile(values: list[float], share: float) -> float:
    """The nearest rank: at least that share of the values are no larger."""
    return sorted(values)[math.ceil(share * len(values)) - 1]


async def medians(rounds: int, *works: Callable[[], Awaitable[object]]) -> list[float]:
    """Seconds for each work. They take turns, so that a busy moment of the machine hits all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            await work()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]
