"""Starts the real bot in a simulated Discord, for the tests and for the gallery."""

from contextlib import asynccontextmanager

import simcord

from bot.app import create_bot
from bot.config import load
from tests.world import START, World


@asynccontextmanager
async def simulated(config_file):
    config = load(config_file)
    env = simcord.Env(create_bot(config), settle_timeout=25)
    env.backend.advance_clock((START - env.now()).total_seconds())
    await env.start()
    try:
        yield World(env, config)
    finally:
        await env.bot.release()
        await env.shutdown()
