"""The command `elobot check`, which compares the stored ratings with a replay."""

import asyncio
from datetime import UTC, datetime
from typing import Annotated

import typer

from bot.cli.common import ConfigFile, existing_database, note
from bot.club.core import audit
from bot.club.core.actor import operator
from bot.config import load
from bot.model.errors import UserError
from bot.store import Database, backups


async def _check(db: Database, repair: bool) -> bool:
    async with db:
        try:
            broken = (await asyncio.to_thread(backups.verify, db.path)).left_out
        except UserError as error:
            print(error)
            note("Stop the bot, and bring back a backup with `elobot restore`.")
            return False
        for club, cause in broken.items():
            print(f"club {club}: {cause} {db.backups.way_back(club)}")
        clean = True
        for club in sorted(set(await db.clubs()) - broken.keys()):
            actor = await operator(db, club, datetime.now(UTC))
            for league, games, wrong in await audit.check(actor) if actor else ():
                verdict = f"differs from the replay for {', '.join(wrong[:10])}" if wrong else "ok"
                print(f"club {club}, {league.name}: {games} rated games, {verdict}")
                if wrong and repair and actor:
                    await audit.repair(actor, league.id)
                    print("  repaired")
                clean &= repair or not wrong
    if not clean:
        note("Run again with --repair to compute these ratings anew.")
    elif not broken:
        note("Everything matches.")
    return clean and not broken


def check(
    config: ConfigFile = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="Replace ratings that differ with the replay's.")
    ] = False,
) -> None:
    """Replay every league and compare the result with what is stored."""
    if not asyncio.run(_check(existing_database(load(config)), repair)):
        raise typer.Exit(1)
