"""/strength when the engine is missing, dies or hangs, and when many ask at once."""

import asyncio
import os
from contextlib import suppress

import pytest

from bot.club.core.analysis_queue import AnalysisQueue
from bot.model.errors import UserError
from tests.chat.strength.games import RETI, file, pgn
from tests.cli.running import elobot
from tests.world import HOUR, text


@pytest.fixture
def program(tmp_path):
    return tmp_path / "engine"


@pytest.fixture
def config_file(config_file, program):
    config_file.write_text(config_file.read_text() + f'stockfish = "{program}"\n')
    return config_file


def install(program, script):
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.02)


async def test_a_missing_or_dead_engine_is_explained_and_the_rest_works(club, program):
    assert "config key `stockfish`" in text(await club.run(club.anna, "strength"))
    install(program, "exit 1")
    assert "engine stopped working" in text(await club.run(club.anna, "strength", file=file(pgn())))
    await club.play(club.anna, club.ben)
    assert club.ratings() == {"Anna": 1520, "Ben": 1480}
