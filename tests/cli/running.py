"""Runs the real command line in a process of its own."""

import csv
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent


def elobot(*arguments, stdin="", **environment):
    done = subprocess.run(
        [sys.executable, "-m", "bot", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
        timeout=120,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def rows(done):
    assert done.returncode == 0, done.stderr
    return list(csv.DictReader(done.stdout.splitlines()))


def refusal(done):
    assert done.returncode != 0 and done.stdout == ""
    return done.stderr
