"""Large changes through Discord, where a worker makes them."""

import asyncio
import errno
import io
import os
import resource
import signal
import tempfile

import pytest

from bot.club.core import heavy
from bot.store import staged_history
from bot.workers import pool
from bot.workers.wire import Task
from tests.chat.leagues.test_live import live
from tests.processes import until, workers_of
from tests.reference import elo
from tests.workers import chores
from tests.world import controls, text

NAMES = ["Xia", "Yuri", "Zoe"]
GAMES = [(0, NAMES[n % 3], NAMES[(n + 1) % 3], int(n % 5 < 3)) for n in range(60)]
FILE = "date,white,black,result\n" + "".join(
    f"2026-01-05,{a},{b},{won}-{1 - won}\n" for _, a, b, won in GAMES
)


@pytest.fixture(autouse=True)
def _small_is_large(monkeypatch):
    monkeypatch.setattr(heavy, "LIGHT", 50)


class FullDisk(io.BytesIO):
    def write(self, data):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def workers():
    return workers_of(os.getpid())


async def test_import_and_void_in_a_worker_give_the_exact_ratings(club):
    assert "60 games imported" in text(await club.load(FILE))
    assert len(workers()) == 1
    assert club.ratings() == pytest.approx(elo(GAMES))
    preview = await club.organise("game void", game=1)
    assert "Xia" in text(preview) and club.statuses()[0] == "counted"
    await club.press(club.olga, preview, "Apply")
    assert club.ratings() == pytest.approx(elo(GAMES[1:]))
    await club.world.wait(pool.IDLE_SECONDS + 1)
    assert workers() == []


async def test_apply_works_after_the_previews_worker_is_gone(club):
    await club.load(FILE)
    preview = await club.organise("game void", game=1)
    await club.world.wait(pool.KEEPING_SECONDS + 1)
    assert workers() == []
    await club.press(club.olga, preview, "Apply")
    assert club.ratings() == pytest.approx(elo(GAMES[1:]))


async def test_apply_pressed_twice_imports_once(club):
    preview = await club.upload(FILE)
    (apply,) = (c["custom_id"] for c in controls(preview) if c.get("label") == "Apply")
    presses = [club.send_press(club.olga, preview, apply) for _ in range(2)]
    await club.env.settle()
    assert len(club.statuses()) == len(GAMES)
    assert sum("answered already" in text(one) for one in presses) == 1


async def test_jobs_that_a_worker_schedules_are_done(club):
    await club.load(FILE)
    await club.organise("league board")
    await club.world.wait(60)
    await club.correct("game void", game=60)
    await club.world.wait(60)
    assert all(f"{rating:.0f}" in text(live(club)[0]) for rating in elo(GAMES[:-1]).values())


async def test_worker_refuses_a_member_without_the_right(club):
    preview = await club.upload(FILE)
    refused = await club.run(club.anna, "data import", file=("games.csv", FILE.encode()))
    assert "Only organisers" in text(refused)
    await club.press(club.olga, preview, "Cancel")
    assert club.statuses() == []


async def test_full_disk_in_a_worker_is_told_and_apply_can_be_pressed_again(club, logged_errors):
    preview = await club.upload(FILE)
    (worker,) = workers()
    assert club.sql("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    usual = resource.prlimit(worker, resource.RLIMIT_FSIZE)
    resource.prlimit(worker, resource.RLIMIT_FSIZE, (0, usual[1]))
    assert "wasn't saved" in text(await club.press(club.olga, preview, "Apply"))
    assert "the database failed" in logged_errors.pop() and club.statuses() == []
    resource.prlimit(worker, resource.RLIMIT_FSIZE, usual)
    await club.press(club.olga, preview, "Apply")
    assert club.ratings() == pytest.approx(elo(GAMES))


async def test_full_disk_is_told_while_a_change_is_worked_out(club, monkeypatch, logged_errors):
    await club.load(FILE)
    monkeypatch.setattr(club.env.bot.db, "workers", None)
    monkeypatch.setattr(staged_history, "MOST_BYTES", 1000)
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "TemporaryFile", lambda dir: FullDisk())
        refused = text(await club.organise("game void", game=1))
    assert "No space left" in refused and "wasn't saved" in refused
    assert "the database failed" in logged_errors.pop()


async def test_cancel_wins_over_an_apply_that_waits_in_line(club):
    preview, go = await club.upload(FILE), asyncio.Event()
    ids = {one.get("label"): one["custom_id"] for one in controls(preview)}
    answers = {"wait": lambda pid: go.wait()}
    ahead = asyncio.create_task(
        club.env.bot.pool.run(club.guild.id, pool.Lane.WORK, Task(chores.wait), answers, go.wait)
    )
    applying = club.send_press(club.olga, preview, ids["Apply"])
    await until(lambda: "Other large work is ahead" in text(preview))
    club.send_press(club.olga, preview, ids["Cancel"])
    await until(lambda: club.sql("SELECT id FROM drafts") == [])
    go.set()
    await ahead
    await club.env.settle()
    assert "answered already" in text(applying) and club.statuses() == []
    assert "Other large work" not in text(preview)


async def test_killed_worker_changes_nothing_and_apply_can_be_pressed_again(club, monkeypatch, logged_errors):
    await club.load(FILE)
    preview, db = await club.organise("game void", game=1), club.env.bot.db
    lend = db.lend

    def killing(number):
        os.kill(*workers(), signal.SIGKILL)
        return lend(number)

    with monkeypatch.context() as patch:
        patch.setattr(db, "lend", killing)
        assert "That broke off" in text(await club.press(club.olga, preview, "Apply"))
    assert "status -9" in logged_errors.pop()
    assert club.ratings() == pytest.approx(elo(GAMES))
    await club.press(club.olga, preview, "Apply")
    assert club.ratings() == pytest.approx(elo(GAMES[1:]))
