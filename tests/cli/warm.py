"""Imports the command line once, and forks a process for each command that it is sent.

A request is a line of JSON, and its answer the exit status. Of elobot, only what `elobot --help` starts with
is loaded here, so a command that forgets an import still fails.
"""

import gc
import importlib
import json
import os
import runpy
import signal
import sys
from pathlib import Path

LIBRARIES = ("aiohttp", "discord", "numpy")


def serve():
    """Returns a request in each new process, and ends when the tests do."""
    for line in sys.stdin:
        if not (child := os.fork()):
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


def run(arguments, folder, streams, seconds):
    signal.alarm(seconds)
    os.chdir(folder)
    for number, path in enumerate(streams):
        with Path(path).open("wb" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    sys.argv[1:] = arguments
    runpy.run_module("bot", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    importlib.import_module("bot.cli").app_with()
    for name in LIBRARIES:
        importlib.import_module(name)
    gc.freeze()
    run(**serve())
