"""/strength when the engine is missing, dies or hangs, and when many ask at once."""

import asyncio
import os
import sys
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from simcord import interactions
from simcord.results import InteractionResult

from bot.chat.plumbing import rate_limits
from bot.club.core.analysis_queue import AnalysisQueue
from bot.club.strength import analysing, work
from bot.club.strength.sources import File
from bot.model.errors import UserError
from bot.model.player import Person
from bot.model.site import Site
from bot.strength.engine import find_engine
from tests.chat.strength.games import RETI, file, pgn
from tests.cli.running import elobot
from tests.processes import is_running, until
from tests.strength.samples import needs_stockfish
from tests.world import download, text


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


async def test_a_missing_or_dead_engine_is_explained_and_the_rest_works(club, program):
    assert "config key `stockfish`" in text(await club.run(club.anna, "strength"))
    install(program, "exit 1")
    assert "engine stopped working" in text(await club.run(club.anna, "strength", file=file(pgn())))
    await club.play(club.anna, club.ben)
    assert club.ratings() == {"Anna": 1520, "Ben": 1480}


def ask(club, member, address):
    """Send the command without waiting for the bot, which simcord's own `slash` always does."""
    data = {
        "id": "1",
        "name": "strength",
        "type": 1,
        "options": [{"name": "game", "type": 3, "value": address}],
    }
    record, payload = interactions.base_payload(
        club.env.backend,
        type=2,
        channel_id=club.channel.id,
        guild_id=club.guild.id,
        user_id=member.id,
        data=data,
    )
    club.env.backend.emit("INTERACTION_CREATE", payload)
    return InteractionResult(club.env, record)


async def says(asked, words):
    await until(lambda: asked.response is not None and words in text(asked))


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="it looks for the engine in /proc")
async def test_members_wait_in_line_and_a_shutdown_leaves_no_engine(club, fake, program, tmp_path):
    started = tmp_path / "started"
    install(program, f"echo $$ >> {started}; exec sleep 50")
    address = fake.add_game(Site.LICHESS, "a1", "b1", moves=RETI)
    first = ask(club, club.anna, address)
    await until(lambda: started.exists() and started.read_text())
    await says(second := ask(club, club.ben, address), "Other large work is ahead")
    await says(ask(club, club.anna, address), "still working on your last")
    (engine,) = started.read_text().split()
    assert is_running(engine)
    assert os.getpriority(os.PRIO_PROCESS, int(engine)) == min(19, os.nice(0) + 10)
    await club.env.bot.analyses.close()
    assert all("shutting down" in text(one) for one in (first, second))
    await until(lambda: not is_running(engine))
    assert started.read_text().split() == [engine]


@needs_stockfish
async def test_an_answer_after_fifteen_minutes_still_arrives(club, fake, program):
    program.symlink_to(find_engine())
    fake.on_request = lambda: club.env.backend.advance_clock(16 * 60)
    await club.run(club.anna, "strength", game=fake.add_game(Site.LICHESS, "a1", "b1", moves=RETI))
    (message,) = club.anna.user.dm_channel.history()
    assert "a1 played like" in text(message) and await download(message)


@needs_stockfish
async def test_the_progress_rises_over_all_the_games(club, world):
    heard = []

    async def progress(words):
        heard.append(words.values["percent"])

    await club.run(club.anna, "leaderboard")
    actor = replace(await world.actor(club.guild.id), progress=progress)
    (read,) = await work.read_texts(actor, [pgn()])
    await work.analyse_all(actor, find_engine(), [read.play] * 2)
    assert heard == sorted(heard) and heard[0] < 50 and 50 in heard and heard[-1] == 100


async def test_a_club_that_fills_its_places_takes_none_of_another():
    queue = AnalysisQueue()
    async with AsyncExitStack() as held:
        for user in range(10):
            await held.enter_async_context(queue.request(1, user))
        with pytest.raises(UserError, match="10 analyses are in line"):
            await held.enter_async_context(queue.request(1, 10))
        await held.enter_async_context(queue.request(2, 10))
    async with queue.request(1, 10):
        pass


async def test_an_analysis_that_waits_for_its_own_club_holds_up_no_other(club, world, program, tmp_path):
    started = tmp_path / "started"
    install(program, f"echo $$ >> {started}; exec sleep 50")
    await club.run(club.anna, "leaderboard")
    ours = replace(await world.actor(club.guild.id), analyses=club.env.bot.analyses)
    theirs = replace(ours, club=replace(ours.club, id=ours.club.id + 1), person=Person(2, "Zoe"))
    heard, data = [], pgn().encode()

    async def progress(words):
        heard.append(str(words))

    async def read():
        return data

    def analyse(actor):
        return asyncio.create_task(analysing.analyse(actor, None, File(len(data), read), None, lambda: None))

    (game,) = await work.read_texts(ours, [pgn()])
    tasks = [asyncio.create_task(work.analyse_all(ours, program, [game.play]))]
    try:
        await until(started.exists)
        tasks.append(analyse(replace(ours, person=Person(1, "Anna"), progress=progress)))
        await until(lambda: any("Other large work" in words for words in heard))
        tasks.append(analyse(theirs))
        await until(lambda: len(started.read_text().split()) == 2)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


@needs_stockfish
async def test_the_chart_is_drawn_outside_of_the_bots_process(club, program, monkeypatch):
    program.symlink_to(find_engine())
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    answer = await club.run(club.anna, "strength", file=file(pgn()))
    assert (await download(answer)).startswith(b"\x89PNG")


async def test_a_member_has_a_limit_that_refused_games_leave_alone(club, fake, program, monkeypatch):
    monkeypatch.setattr(rate_limits, "ANALYSES", replace(rate_limits.ANALYSES, most=1))
    install(program, "exit 1")
    running = fake.add_game(Site.LICHESS, "a1", "b1", status="started")
    assert "still being played" in text(await club.run(club.anna, "strength", game=running))
    for words in ("engine stopped", "limit of 1 in 60 minutes"):
        assert words in text(await club.run(club.anna, "strength", file=file(pgn())))


@pytest.mark.parametrize(
    ("script", "line"),
    [
        (None, "PROBLEM  stockfish: The config key"),
        ("exit 1", "PROBLEM  stockfish: The chess engine stopped"),
    ],
)
def test_doctor_tries_the_engine(tmp_path, program, script, line):
    config = tmp_path / "doctor.toml"
    config.write_text(f'stockfish = "{program}"')
    if script:
        install(program, script)
    assert line in elobot("doctor", "--config", config).stdout
