"""The real bot in simcord's simulated Discord, with a page to use it from."""

import asyncio
import tempfile
import webbrowser
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.app import create_bot
from bot.cli.common import cancel_on_sigterm, note
from bot.cli.data import acting
from bot.club.core import previews
from bot.club.leagues import website
from bot.club.players.identities import Link
from bot.club.transfer.imports import Import
from bot.config import Config
from bot.formats.record import names_in
from bot.formats.spellings import spellings
from bot.formats.values import Reading
from bot.model.errors import UserError
from bot.model.player import Person
from bot.store import Database
from bot.web.serving.supervisor import serving

MEMBERS = 10


async def _seed(db: Database, club: int, wanted: Import, members: list[Person]) -> None:
    actor = await acting(db, club, create=True)
    await previews.at_once(actor, replace(wanted, day=actor.today))
    async with actor.read() as store:
        players = [await store.players.named(member.name) for member in members]
    for player, member in zip(players, members, strict=True):
        if player is not None and player.user is None:
            await previews.at_once(actor, Link(player.id, member))


async def serve(wanted: Import, reading: Reading, port: int, browser: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    cancel_on_sigterm()
    now = datetime.now(UTC)
    with tempfile.TemporaryDirectory(prefix="elobot-demo-") as folder:
        bot = create_bot(Config(data_dir=Path(folder)))
        try:
            async with (
                serving(bot.db.path, "127.0.0.1", 0) as server,
                simcord.run(bot, check_errors=False, settle_timeout=25) as env,
            ):
                await bot.db.set_web_host(f"http://127.0.0.1:{server.port}")
                env.backend.advance_clock(max(0.0, (now - env.now()).total_seconds()))
                await _show(env, bot.db, wanted, reading, port, browser)
        except simcord.SetupError as error:
            if "could not bind" not in str(error):
                raise
            raise UserError(
                "Port {port} is in use. Choose another, or leave out --port.", port=port
            ) from None
        finally:
            await bot.release()


async def _show(
    env: simcord.Env, db: Database, wanted: Import, reading: Reading, port: int, browser: bool
) -> None:
    env.backend.bot_user.name = "elobot"
    guild = env.create_guild("Demo Club")
    channel = guild.create_text_channel("ladder")
    names = list(names_in(reading.games, reading.players))
    busiest = Counter(map(spellings(names).__getitem__, names)).most_common(MEMBERS)
    members = [guild.add_member(env.create_user(name)) for name in sorted(name for name, _ in busiest)]
    staff = guild.create_role("Organisers", permissions=discord.Permissions(manage_guild=True))
    organiser = guild.add_member(env.create_user("Organiser"), roles=[staff])
    await _seed(db, guild.id, wanted, [Person(member.id, member.name) for member in members])
    actor = await acting(db, guild.id)
    await previews.at_once(actor, website.PublishWebsite(guild.name))
    await members[0].slash(channel, "leaderboard")
    await members[1 % len(members)].slash(channel, "report", opponent=members[0], result="won")
    async with env.preview(
        channel, viewers=[*members, organiser], layout="channel", port=port or None
    ) as preview:
        print(preview.url, flush=True)
        print(f"The club's website: {await website.address_of(actor)}", flush=True)
        note(
            f"You are {members[0].name}. Press Confirm, or type /report. The viewer menu switches member.\n"
            "This is a simulated Discord, and nothing is kept. Ctrl+C stops it."
        )
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
