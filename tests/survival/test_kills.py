"""SIGKILL at seeded moments. `KILLS=200 pytest -s tests/survival/test_kills.py` is the full run."""

import fcntl
import json
import multiprocessing
import os
import random
import shutil
import signal
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.cli.check import check
from bot.config import load
from tests.survival import victim
from tests.survival.victim import RELEASED, Row

STEPS_A_ROUND = {"reports": 2, "corrections": 3, "imports": 1, "first_schema": 1, "later_migrations": 1}
KILLS = max(1, int(os.environ.get("KILLS", "10")) // len(STEPS_A_ROUND))
WAL_WRITE_LOCK = 120
"""The byte of the -shm file that a writer locks: https://sqlite.org/walformat.html"""

pytestmark = pytest.mark.on_disk

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([victim.__name__])


def is_writing(folder):
    for path in folder.rglob("*-shm"):
        with suppress(FileNotFoundError), path.open("rb") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB, 1, WAL_WRITE_LOCK)
            except (BlockingIOError, PermissionError):
                return True
    return False


def kill_during(phase, folder, seed):
    """What the child said before it died, and whether it held the write lock then."""
    chance, size = random.Random(f"{phase} {seed}"), STEPS_A_ROUND[phase]
    target = 2 * size + chance.randrange(size)
    ours, theirs = processes.Pipe()
    child = processes.Process(target=victim.work, args=(phase, folder, seed, theirs))
    child.start()
    theirs.close()
    said, times = [], []
    try:
        while len(said) <= 2 * target:
            assert ours.poll(60), "the child hangs"
            said.append(ours.recv())
            times.append(time.monotonic())
            assert said[-1][0] != "failed", said[-1]
        # The same step of two earlier rounds tells how long it takes on this machine.
        usual = min(times[2 * step + 1] - times[2 * step] for step in (target - size, target - 2 * size))
        time.sleep(usual * chance.uniform(0, 1.2))
        os.kill(child.pid, signal.SIGSTOP)
        writing = is_writing(folder)
    finally:
        child.kill()
        child.join()
    assert child.exitcode == -signal.SIGKILL
    with ours, suppress(EOFError, OSError):
        while True:
            said.append(ours.recv())
    assert said[-1][0] != "failed", said[-1]
    return said, writing


def ask(config, query):
    """From a copy, so that recovering the real files is left to elobot."""
    path = load(config).database
    with tempfile.TemporaryDirectory() as folder:
        for file in path.parent.glob(f"{path.name}*"):
            shutil.copy(file, folder)
        with closing(sqlite3.connect(Path(folder, path.name))) as connection:
            return connection.execute(query).fetchall()


def games_in(config):
    names = dict(ask(config, "SELECT id, name FROM players"))
    return [
        Row(*(names[player] for (player,) in json.loads(sides)), tuple(json.loads(result)[0]), status)
        for sides, result, status in ask(config, "SELECT sides, result, status FROM games ORDER BY number")
    ]


def steps_saved(phase, folder, steps, monkeypatch):
    """How many steps the files hold. Fails if that is no whole number, or if `elobot check` objects."""
    if phase == "first_schema":
        saved = 0
        for config in folder.glob("*/config.toml"):
            if load(config).database.exists():
                tables = "SELECT name FROM sqlite_schema"
                ((version,),), found = ask(config, "PRAGMA user_version"), ask(config, tables)
                check(config)
                assert version or not found
                assert version < len(RELEASED) or found == ask(config, tables)
                saved += version == len(RELEASED)
        return saved
    config = folder / "config.toml"
    if phase == "later_migrations":
        saved = ask(config, "PRAGMA user_version")[0][0] - len(RELEASED)
        assert ask(config, "SELECT DISTINCT round FROM games") == [("x" * saved or None,)]
        victim.release(len(steps), monkeypatch.setattr)
        check(config)
        assert ask(config, "SELECT DISTINCT round FROM games") == [("x" * len(steps),)]
        assert games_in(config) == steps[-1]
        return saved
    check(config)
    games = games_in(config)
    assert games in steps[-2:]
    return len(steps) - (games != steps[-1])


@pytest.mark.parametrize("phase", STEPS_A_ROUND)
def test_killed_bot_keeps_what_it_acknowledged_and_nothing_by_halves(phase, tmp_path, monkeypatch):
    landed = Counter()
    for seed in range(KILLS):
        (folder := tmp_path / str(seed)).mkdir()
        said, writing = kill_during(phase, folder, seed)
        steps = [games for name, games in said if name != "acknowledged"]
        acknowledged = len(said) - len(steps)
        saved = steps_saved(phase, folder, steps, monkeypatch)
        assert acknowledged <= saved <= len(steps), f"seed {seed}"
        landed["before the answer"] += acknowledged < len(steps)
        landed["holding the write lock"] += writing
        landed["saved but unanswered"] += acknowledged < saved
        shutil.rmtree(folder)
    print(f"\n{phase}: {KILLS} kills, {dict(landed)}")
    if KILLS >= 20:  # A few kills may all miss by chance.
        assert landed["before the answer"] > KILLS / 3 and landed["holding the write lock"] > KILLS / 10
