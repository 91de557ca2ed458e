"""Starts the real bot in a simulated Discord, for the tests and for the gallery."""

import asyncio
import atexit
import json
import shutil
import tempfile
from contextlib import asynccontextmanager
from functools import cache, partial
from pathlib import Path

import aiosqlite
import simcord

from bot.app import create_bot
from bot.chat.plumbing import routing
from bot.config import load
from bot.store import Database
from bot.store.files import open_files
from bot.workers import pool
from tests.world import START, World

# simcord waits in real time for a timer that is due within its limit for settling.
open_files.IDLE_SECONDS = 60
pool.IDLE_SECONDS = 300


def _translate_once(command):
    """Every bot has the same commands, and discord.py takes most of a start to go through its locales."""
    translated, kept = command.get_translated_payload, []

    async def payload(tree, translator):
        if not kept:
            kept.append(json.dumps(await translated(tree, translator)))
        return json.loads(kept[0])

    command.get_translated_payload = payload


for _command in routing.TOP_LEVEL:
    _translate_once(_command)


def query_without_threads(monkeypatch):
    """Handing a statement to its thread takes longer than running it. Other tasks still get a turn after each."""

    async def execute(connection, function, *arguments, **options):
        try:
            return function(*arguments, **options)
        finally:
            await asyncio.sleep(0)

    monkeypatch.setattr(aiosqlite, "connect", partial(aiosqlite.connect, check_same_thread=False))
    monkeypatch.setattr(aiosqlite.Connection, "_execute", execute)


@cache
def _templates():
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return folder


async def _copy_new_database(path):
    """The real code makes the first one, so the copies have its schema and its modes."""
    template = Path(_templates().name, "data", path.name)
    if not template.exists():
        async with Database(template):
            pass
    shutil.copytree(template.parent, path.parent)


@asynccontextmanager
async def simulated(config_file):
    config = load(config_file)
    if not config.data_dir.exists():
        await _copy_new_database(config.database)
    env = simcord.Env(create_bot(config), settle_timeout=25)
    env.backend.advance_clock((START - env.now()).total_seconds())
    await env.start()
    try:
        yield World(env, config)
    finally:
        await env.bot.release()
        await env.shutdown()
