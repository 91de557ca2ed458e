"""Sends a large write to the disk while it is being made.

Otherwise SQLite's own sync sends hundreds of megabytes at once, and every other club's commit queues behind them.
It takes a process, since closing a descriptor of a database would drop the locks of the process that has it open.
Nothing depends on it for safety. That process runs this file, which therefore imports nothing of ours.
"""

import os
import select
import sys
from contextlib import suppress

PAUSE = 0.01


def flush_until_input_ends(names: list[str]) -> None:
    changed_at = {os.open(name, os.O_RDONLY): 0 for name in names}
    while not select.select([sys.stdin], [], [], PAUSE)[0]:
        for descriptor, before in changed_at.items():
            changed_at[descriptor] = os.fstat(descriptor).st_mtime_ns
            if changed_at[descriptor] != before:
                os.fsync(descriptor)


if __name__ == "__main__":
    with suppress(OSError, KeyboardInterrupt):
        flush_until_input_ends(sys.argv[1:])
