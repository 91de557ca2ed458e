"""The real bot in simcord's simulated Discord, with a page to use it from."""

import asyncio
import contextlib
import signal
import tempfile
import webbrowser
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.app import create_bot
from bot.cli.common import note
from bot.cli.sample_club import sample_games
from bot.club import ledger, lookup
from bot.club.actor import operator
from bot.club.entrants import Enrolment, Stranger
from bot.config import Config
from bot.formats.games import FileGame
from bot.model import position
from bot.model.game import Game
from bot.model.player import Person
from bot.store import Database

MEMBERS = 10


async def _seed(db: Database, club: int, games: list[FileGame], members: dict[str, int]) -> None:
    actor = await operator(db, club, datetime.now(UTC), create=True)
    assert actor is not None
    async with actor.write() as store:
        await lookup.found_league(actor, store, league := lookup.first_league(actor))
        enrolment = Enrolment(store)
        for name, user in members.items():
            await enrolment.player(Person(user, name))
        new = []
        for number, game in enumerate(games, 1):
            sides = await enrolment.sides(tuple(tuple(map(Stranger, side)) for side in game.sides))
            new.append(Game(number, league.id, position.of_game(game.day, 0, number), sides, game.result))
        await enrolment.save(store)
        await store.next_id("games", len(new))
        await ledger.change(actor, store, ledger.Edit(league, new=new))


async def serve(games: list[FileGame] | None, port: int, browser: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    task = asyncio.current_task()
    assert task is not None
    with contextlib.suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    now = datetime.now(UTC)
    games = games or sample_games(now.date())
    with tempfile.TemporaryDirectory(prefix="elobot-demo-") as folder:
        bot = create_bot(Config(data_dir=Path(folder)))
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=25) as env:
                env.backend.advance_clock(max(0.0, (now - env.now()).total_seconds()))
                await _show(env, bot.db, games, port, browser)
        finally:
            await bot.release()


async def _show(env: simcord.Env, db: Database, games: list[FileGame], port: int, browser: bool) -> None:
    env.backend.bot_user.name = "elobot"
    guild = env.create_guild("Demo Club")
    channel = guild.create_text_channel("ladder")
    busiest = Counter(name for game in games for side in game.sides for name in side).most_common(MEMBERS)
    members = [guild.add_member(env.create_user(name)) for name in sorted(name for name, _ in busiest)]
    staff = guild.create_role("Organisers", permissions=discord.Permissions(manage_guild=True))
    organiser = guild.add_member(env.create_user("Organiser"), roles=[staff])
    await _seed(db, guild.id, games, {member.name: member.id for member in members})
    await organiser.slash(channel, "league settings", inactive_days=0)
    await members[0].slash(channel, "leaderboard")
    await members[1].slash(channel, "report", opponent=members[0], result="won")
    async with env.preview(
        channel, viewers=[*members, organiser], layout="channel", port=port or None
    ) as preview:
        print(preview.url, flush=True)
        note(
            f"You are {members[0].name}. Press Confirm, or type /report. The viewer menu switches member.\n"
            "This is a simulated Discord, and nothing is kept. Ctrl+C stops it."
        )
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
