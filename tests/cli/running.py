"""Runs the real command line in a process of its own."""

import atexit
import csv
import json
import os
import subprocess
import sys
import tempfile
import threading
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
SECONDS = 120


def _environment():
    return {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"} | {
        "PYTHONPATH": str(ROOT)
    }


_USUAL = _environment()
_turn = threading.Lock()


def elobot(*arguments, stdin="", **environment):
    """Starting Python takes longer than most commands, so the process is a fork where that makes no difference."""
    arguments, environment = list(map(str, arguments)), _environment() | environment
    if environment == _USUAL and not stdin and sys.platform == "linux" and _turn.acquire(blocking=False):
        try:
            done = _forked(arguments)
        finally:
            _turn.release()
    else:
        done = subprocess.run(
            [sys.executable, "-m", "bot", *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=environment,
            timeout=SECONDS,
        )
    assert "Traceback" not in done.stderr, done.stderr
    return done


@cache
def _warm():
    command = [sys.executable, "-m", "tests.cli.warm"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=_USUAL)
    atexit.register(process.communicate)
    return process


def _forked(arguments):
    with tempfile.TemporaryDirectory() as folder:
        out, err = Path(folder, "out"), Path(folder, "err")
        streams = [os.devnull, str(out), str(err)]
        request = {"arguments": arguments, "folder": str(Path.cwd()), "streams": streams, "seconds": SECONDS}
        print(json.dumps(request), file=_warm().stdin, flush=True)
        status = int(_warm().stdout.readline())
        assert status >= 0, f"Signal {-status} ended elobot {arguments}"
        return subprocess.CompletedProcess(arguments, status, out.read_text("utf-8"), err.read_text("utf-8"))


def rows(done):
    assert done.returncode == 0, done.stderr
    return list(csv.DictReader(done.stdout.splitlines()))


def refusal(done):
    assert done.returncode != 0 and done.stdout == ""
    return done.stderr
