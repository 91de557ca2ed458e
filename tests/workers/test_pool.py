"""The pool with real processes."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot.model.choices import Unclear
from bot.workers import pool as pools
from bot.workers.pool import Lane, Pool
from bot.workers.process import BrokeOff, environment
from bot.workers.wire import Task
from tests.processes import is_running, until
from tests.workers import chores


class Errand:
    """A task that holds its worker until the test lets it go."""

    def __init__(self, pool, club, lane=Lane.WORK, chore=chores.wait):
        self.pid, self.waited, self._go = None, False, asyncio.Event()
        self.task = asyncio.create_task(pool.run(club, lane, Task(chore), {"wait": self._wait}, self._waits))

    async def _wait(self, pid):
        self.pid = pid
        await self._go.wait()

    async def _waits(self):
        self.waited = True

    async def begun(self):
        await until(lambda: self.pid)
        return self

    async def finish(self):
        self._go.set()
        return await self.task


@pytest.fixture
async def pool():
    yield (made := Pool())
    await made.close()


async def do(pool, chore, club=1):
    return await Errand(pool, club, chore=chore).finish()


async def test_club_with_many_tasks_takes_turns_with_the_others(pool, monkeypatch):
    monkeypatch.setattr(pools, "PER_LANE", 1)
    errands = [Errand(pool, club) for club in (1, 1, 1, 2, 3)]
    for turn in (0, 3, 4, 1, 2):
        await errands[turn].begun()
        assert [one for one in errands if one.pid and not one.task.done()] == [errands[turn]]
        await errands[turn].finish()
    assert [one.waited for one in errands] == [False, True, True, True, True]
    assert len({one.pid for one in errands}) == 1


async def test_studies_leave_a_worker_for_changes_and_no_club_gets_two_in_a_lane(pool):
    studies = [Errand(pool, club, Lane.STUDY) for club in (1, 1, 2, 3)]
    changes = [Errand(pool, club) for club in (1, 4)]
    for one in (studies[0], studies[2], changes[0]):
        await one.begun()
    assert [one.waited for one in studies + changes] == [False, True, False, True, False, True]
    await asyncio.gather(*(one.finish() for one in studies + changes))
    assert len({one.pid for one in studies + changes}) == pools.SIZE


async def test_study_is_ended_at_its_limit_which_begins_with_its_turn(pool, monkeypatch):
    first = await Errand(pool, 1, Lane.STUDY).begun()
    monkeypatch.setattr(pools, "STUDY_SECONDS", 0.05)
    second = Errand(pool, 1, Lane.STUDY)
    await asyncio.sleep(0.1)
    assert second.waited and not second.task.done()
    await first.finish()
    with pytest.raises(pools.TooLong):
        await second.task
    await until(lambda: not is_running(first.pid))


async def test_cancelled_wait_gives_up_its_place(pool):
    first, second, third = (Errand(pool, 1) for _ in range(3))
    await first.begun()
    second.task.cancel()
    assert await first.finish() == await third.finish()
    assert second.pid is None


async def test_kept_work_is_only_for_its_club_and_gives_way_when_the_pool_is_full(pool):
    pids = [await do(pool, chores.keep, club) for club in range(1, pools.SIZE + 1)]
    assert len(set(pids)) == pools.SIZE
    again = Errand(pool, 2, chore=chores.keep)
    assert await again.finish() == pids[1] and again.pid is None
    assert await do(pool, chores.keep, 99) not in pids
    await until(lambda: not is_running(pids[0]))
    assert all(map(is_running, pids[1:]))


async def test_worker_ends_when_it_is_idle_or_has_grown(pool, monkeypatch):
    swollen = await do(pool, chores.swell)
    await until(lambda: not is_running(swollen))
    monkeypatch.setattr(pools, "IDLE_SECONDS", 0.01)
    idle = await do(pool, chores.wait)
    await until(lambda: not is_running(idle))


async def test_errors_arrive_whole_and_leave_the_worker_usable(pool):
    pid = await do(pool, chores.wait)
    with pytest.raises(Unclear) as raised:
        await do(pool, chores.refuse)
    assert (raised.value.option, str(raised.value.text)) == (
        "league",
        "Which league? The choices are: Blitz, Rapid.",
    )
    with pytest.raises(ZeroDivisionError) as failed:
        await do(pool, chores.fail)
    assert "chores.py" in failed.value.__notes__[0]
    with pytest.raises(AttributeError, match="pickle"):
        await do(pool, chores.give_what_cannot_travel)
    assert await do(pool, chores.wait) == pid


async def test_killed_worker_is_replaced(pool):
    with pytest.raises(BrokeOff, match="-9"):
        await do(pool, chores.die)
    resting = await do(pool, chores.wait)
    os.kill(resting, signal.SIGKILL)
    await until(lambda: not is_running(resting) and len(list(Path(f"/proc/{resting}/task").iterdir())) == 1)
    assert await do(pool, chores.wait) != resting


async def test_cancelled_task_ends_with_what_it_started(pool):
    errand = await Errand(pool, 1, chore=chores.start_an_engine).begun()
    assert is_running(errand.pid)
    errand.task.cancel()
    await until(lambda: not is_running(errand.pid))


async def test_closing_ends_those_who_work_and_refuses_those_who_wait(pool):
    working, waiting = Errand(pool, 1), Errand(pool, 1)
    await working.begun()
    await pool.close()
    for errand in (working, waiting):
        with pytest.raises(BrokeOff):
            await errand.finish()
    assert not is_running(working.pid)


async def test_worker_has_no_token_and_a_lower_priority(pool, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    assert await do(pool, chores.surroundings) == (None, min(19, os.nice(0) + 10))


async def test_worker_and_its_engine_die_with_a_killed_bot():
    script = """
import asyncio, time
from bot.workers.pool import Lane, Pool
from bot.workers.wire import Task
from tests.workers import chores
def wait(pid):
    print(pid, flush=True)
    time.sleep(100)
asyncio.run(Pool().run(1, Lane.WORK, Task(chores.start_an_engine), {"wait": wait}, None))
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, env=environment()) as bot:
        engine = int(bot.stdout.readline())
        worker = os.getpgid(engine)
        bot.kill()
    await until(lambda: not is_running(engine) and not is_running(worker))
