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

    def __str__(self) -> str:
        line = f"{self.work:<40}{self.value:>9.2f} {self.unit:<3}"
        measure = self.value / (self.baseline or 1)
        line += f" baseline {self.baseline:>8.2f}  {measure:5.2f}×" if self.baseline else " " * 26
        if self.target is not None:
            verdict = "met" if measure <= self.target else "MISSED"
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
