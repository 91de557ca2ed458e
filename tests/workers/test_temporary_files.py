"""A worker's temporary files may name players, so they lie in the data folder and outlast no kill."""

import os
import signal
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.club.core import heavy
from bot.club.core.actor import operator
from bot.model.league import Club
from bot.store import Database, layout
from bot.workers.pool import Pool
from bot.workers.process import BrokeOff


@heavy.always
async def die_while_writing(actor, told):
    file = Path(tempfile.mkdtemp(), "sheet")
    file.write_text("Zebulon")
    told.write_text(str(file))
    os.kill(os.getpid(), signal.SIGKILL)


async def test_killed_worker_leaves_no_temporary_file(tmp_path):
    async with Database(tmp_path / "data" / "elobot.sqlite3") as db:
        async with db.write(1) as store:
            await store.club.save(Club(1))
        db.workers = Pool()
        with pytest.raises(BrokeOff):
            await die_while_writing(await operator(db, 1, datetime.now(UTC)), tmp_path / "told")
        await db.workers.close()
    file = Path((tmp_path / "told").read_text())
    assert file.is_relative_to(tmp_path / "data") and not file.exists()


async def test_what_a_killed_bot_left_goes_and_work_under_way_stays(tmp_path):
    host = tmp_path / "elobot.sqlite3"
    left, in_use = layout.temporary_folder(host), layout.temporary_folder(host)
    for folder in (left, in_use):
        folder.mkdir()
        (folder / "sheet").write_text("Zebulon")
    os.utime(left, (time.time() - 7200,) * 2)
    async with Database(host):
        assert not left.exists() and (in_use / "sheet").exists()
