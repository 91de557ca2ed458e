"""SIGKILL at seeded moments. `KILLS=320 pytest -s tests/survival/test_kills.py` is the full run."""

import asyncio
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
from bot.store import layout
from tests.processes import is_running, until, workers_of
from tests.survival import victim
from tests.survival.victim import RELEASED, Row

STEPS_A_ROUND = {
    "reports": 2,
    "corrections": 3,
    "imports": 1,
    "staging": 4,
    "worker_alone": 4,
    "first_schema": 1,
    "spreading": 1,
    "later_migrations": 1,
}
KILLS = max(1, int(os.environ.get("KILLS", "16")) // len(STEPS_A_ROUND))
WAL_WRITE_LOCK = 120
"""The byte of the -shm file that a writer locks: https://sqlite.org/walformat.html"""

IN_DATA_DIR = {"elobot.sqlite3", "clubs", "backups", "commands-synced"}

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


def signal_all(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def kill_during(phase, folder, seed):
    """What the child said before it died, and whether a write lock was held at the kill."""
    chance, size = random.Random(f"{phase} {seed}"), STEPS_A_ROUND[phase]
    target = 2 * size + chance.randrange(size)
    ours, theirs = processes.Pipe()
    child = processes.Process(target=victim.work, args=(phase, folder, seed, theirs))
    child.start()
    theirs.close()
    said, times, workers = [], [], []

    def listen():
        assert ours.poll(120), "the child hangs"
        said.append(ours.recv())
        times.append(time.monotonic())
        assert said[-1][0] != "failed", said[-1]

    try:
        while len(said) <= 2 * target:
            listen()
        # The same step of two earlier rounds tells how long it takes on this machine.
        usual = min(times[2 * step + 1] - times[2 * step] for step in (target - size, target - 2 * size))
        time.sleep(usual * chance.uniform(0, 1.2))
        os.kill(child.pid, signal.SIGSTOP)
        signal_all(workers := workers_of(child.pid), signal.SIGSTOP)
        writing = is_writing(folder)
        if phase == "worker_alone":
            signal_all(workers, signal.SIGKILL)
            os.kill(child.pid, signal.SIGCONT)
            # The bot must get through this step and the next.
            while sum(name == "acknowledged" for name, _ in said) < target + 2:
                listen()
            os.kill(child.pid, signal.SIGSTOP)
            workers = workers_of(child.pid)
    finally:
        child.kill()
        child.join()
        # Every other time, a worker has to find out by itself that the bot is gone.
        signal_all(workers, signal.SIGCONT if seed % 2 else signal.SIGKILL)
    assert child.exitcode == -signal.SIGKILL
    asyncio.run(until(lambda: not any(map(is_running, workers))))
    with ours, suppress(EOFError, OSError):
        while True:
            said.append(ours.recv())
    assert said[-1][0] != "failed", said[-1]
    return said, writing


def ask(config, query, of_host=False):
    """From a copy, so that recovering the real files is left to elobot."""
    host = load(config).database
    (path,) = [host] if of_host else layout.club_files(host).values()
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
                ((version,),), found = ask(config, "PRAGMA user_version", True), ask(config, tables, True)
                check(config)
                assert version or not found
                assert version < len(RELEASED) or found == ask(config, tables, True)
                saved += version == len(RELEASED)
        return saved
    if phase == "spreading":
        saved = 0
        for config in folder.glob("[0-9]*/config.toml"):
            saved += not ask(config, "SELECT 1 FROM clubs", True)
            check(config)
            assert games_in(config) == steps[-1] and not ask(config, "SELECT 1 FROM games", True)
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
    data = load(config).data_dir
    # Temporary files are swept once they are too old to be in use.
    for file in data.rglob(f"*{layout.UNFINISHED}"):
        os.utime(file, (time.time() - 7200,) * 2)
    check(config)
    games = games_in(config)
    assert games in steps[-2:]
    assert {file.name for file in data.iterdir()} <= IN_DATA_DIR
    return len(steps) - (games != steps[-1])


@pytest.mark.parametrize("phase", STEPS_A_ROUND)
def test_killed_bot_keeps_what_it_acknowledged_and_nothing_by_halves(phase, tmp_path, monkeypatch):
    landed = Counter()
    for seed in range(KILLS):
        (folder := tmp_path / str(seed)).mkdir()
        said, writing = kill_during(phase, folder, seed)
        steps = [games for _, games in said if games is not None]
        acknowledged = sum(name == "acknowledged" for name, _ in said)
        saved = steps_saved(phase, folder, steps, monkeypatch)
        assert acknowledged <= saved <= len(steps), f"seed {seed}"
        names = [name for name, _ in said]
        if phase == "worker_alone":
            hit = names[names.index("broke off") - 1] if "broke off" in names else "acknowledged"
        else:
            hit = names[-1]
        landed["before the answer"] += hit != "acknowledged"
        landed["while staging"] += hit == "stage"
        landed["holding the write lock"] += writing
        landed["saved but unanswered"] += acknowledged < saved
        shutil.rmtree(folder)
    print(f"\n{phase}: {KILLS} kills, {dict(landed)}")
    if KILLS >= 20:  # A few kills may all miss by chance.
        assert landed["before the answer"] > KILLS / 3 and landed["holding the write lock"] > KILLS / 10
