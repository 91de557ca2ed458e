"""The command `elobot check`, which compares the stored ratings with a replay."""

import asyncio
from datetime import UTC, datetime
from typing import Annotated

import typer

from bot.cli.common import ConfigFile, existing_database, note
from bot.club.core import audit
from bot.club.core.actor import operator
from bot.config import load
from bot.store import Database


async def _check(db: Database, repair: bool) -> bool:
    async with db:
        if damage := await db.damage():
            print("The database file is damaged:", *damage[:20], sep="\n  ")
            note("Stop the bot, and bring back a backup with `elobot restore`.")
            return False
        clean = True
        for club in await db.clubs():
            actor = await operator(db, club, datetime.now(UTC))
            for league, games, wrong in await audit.check(actor) if actor else ():
                verdict = f"differs from the replay for {', '.join(wrong[:10])}" if wrong else "ok"
                print(f"club {club}, {league.name}: {games} rated games, {verdict}")
                if wrong and repair and actor:
                    await audit.repair(actor, league.id)
                    print("  repaired")
                clean &= repair or not wrong
    note("Everything matches." if clean else "Run again with --repair to compute these ratings anew.")
    return clean


def check(
    config: ConfigFile = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="Replace ratings that differ with the replay's.")
    ] = False,
) -> None:
    """Replay every league and compare the result with what is stored."""
    if not asyncio.run(_check(existing_database(load(config)), repair)):
        raise typer.Exit(1)
