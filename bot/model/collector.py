"""Python's cycle collector, which walks every live object but finds nothing among games, as they form no cycles."""

import gc


def relax() -> None:
    """For a process that answers nobody else: collect seldom, which leaves more garbage but saves much time."""
    gc.set_threshold(50_000, 20, 100)
