"""The memory of a process and all its descendants, from Linux's /proc."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

SAMPLE_SECONDS = 0.05


def family(root: int) -> list[int]:
    """A child that hasn't yet started its own program is left out, as it only shows its parent's memory."""
    children: dict[int, list[int]] = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parent = int((folder / "stat").read_bytes().rpartition(b")")[2].split()[1])
            children.setdefault(parent, []).append(int(folder.name))
    found = [root]
    for parent in found:
        for child in children.get(parent, ()):
            with suppress(OSError):
                if (
                    Path(f"/proc/{child}/cmdline").read_bytes()
                    != Path(f"/proc/{parent}/cmdline").read_bytes()
                ):
                    found.append(child)
    return found


def megabytes(process: int, kind: str = "VmRSS") -> float:
    """Nothing, if it has ended."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{process}/status").read_text().split(f"{kind}:")[1].split()[0]) / 1024
    return 0


def resident(root: int) -> float:
    return sum(map(megabytes, family(root)))


@dataclass
class Peak:
    together: float = 0.0
    """The largest sum of the high-water marks of processes that were alive at once. Their sizes never added up to more."""
    reserved: float = 0.0
    """The largest address space of one process, which is what `ulimit -v` limits."""


@contextmanager
def watching(root: int) -> Iterator[Peak]:
    peak, ended = Peak(), threading.Event()

    def sample() -> None:
        alive = family(root)
        peak.together = max(peak.together, sum(megabytes(one, "VmHWM") for one in alive))
        peak.reserved = max(peak.reserved, *(megabytes(one, "VmPeak") for one in alive))

    def watch() -> None:
        while not ended.wait(SAMPLE_SECONDS):
            sample()

    for process in family(root):
        # This lowers the high-water mark to the present size.
        with suppress(OSError):
            Path(f"/proc/{process}/clear_refs").write_text("5")
    (thread := threading.Thread(target=watch)).start()
    try:
        yield peak
    finally:
        ended.set()
        thread.join()
        sample()
