"""A short life in which all that may go to a worker does, so that it must survive the trip there and back.

    WORKER_STEPS=1000 LIFE_SEEDS=1-5 pytest tests/life/test_life_in_workers.py

runs longer.
"""

import os

import pytest

from bot.club.core import heavy
from bot.workers import pool
from tests.life import test_life


@pytest.mark.parametrize("seed", test_life.seeds() if "LIFE_SEEDS" in os.environ else [4])
@pytest.mark.long
async def test_a_clubs_life_in_workers(world, logged_errors, seed, monkeypatch):
    monkeypatch.setattr(heavy, "LIGHT", 0)
    # Otherwise each simulated wait would end the worker, and starting one takes longer than a step.
    for name in ("IDLE_SECONDS", "KEEPING_SECONDS"):
        monkeypatch.setattr(pool, name, 10**9)
    monkeypatch.setattr(test_life, "STEPS", int(os.environ.get("WORKER_STEPS", "60")))
    await test_life.test_a_clubs_life(world, logged_errors, seed)
