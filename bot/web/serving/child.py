"""The web server's own process. `supervisor.py` starts it, and reads one line from it: the port, or why there is none."""

import asyncio
import json
import logging
import os
import signal
import sys
import threading
from pathlib import Path

from bot.store.database import ReadOnlyDatabase
from bot.web.serving.server import listening
from bot.workers.child import give_way


def _end_with_parent() -> None:
    """The pipe closes however the bot ends, even if it is killed. A reader has nothing to save."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


async def _serve(database: Path, host: str, port: int) -> None:
    try:
        async with ReadOnlyDatabase(database) as db, listening(db, host, port) as bound:
            give_way()
            print(json.dumps({"port": bound}), flush=True)
            await asyncio.Event().wait()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or str(error)
        print(json.dumps({"cause": cause}), flush=True)


if __name__ == "__main__":
    # Ctrl+C reaches both processes, and it is the bot that ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    asyncio.run(_serve(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
