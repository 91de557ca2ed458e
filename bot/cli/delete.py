"""The command `elobot delete`, which deletes a club."""

import asyncio
import sys
from typing import Annotated

import typer

from bot.cli.common import ConfigFile, existing_database, note
from bot.cli.data import ClubId, acting
from bot.club.leagues import removal
from bot.config import load
from bot.locales import Plural, Text
from bot.model.errors import UserError
from bot.store import Database, Unusable


async def _warning(db: Database, club: int) -> Text:
    try:
        async with (await acting(db, club)).read() as store:
            players, games = await store.players.count(), sum((await store.games.totals()).values())
    except Unusable:
        return Text("This deletes all of club {club}, whose file is missing or can't be read.", club=club)
    return Text(
        "This deletes all of club {club}: {players} and {games}.",
        club=club,
        players=Plural("{n} player", "{n} players", players),
        games=Plural("{n} game", "{n} games", games),
    )


async def _delete(db: Database, club: int, yes: bool) -> None:
    async with db:
        warning = await _warning(db, club)
        if not yes:
            note(warning)
            if not sys.stdin.isatty():
                raise UserError("Nothing was deleted. To confirm, run it again with --yes.")
            if not typer.confirm("Delete?", err=True):
                raise UserError("Cancelled. Nothing was changed.")
        await removal.delete(db, club)
    print(Text("Club {club} is deleted. Earlier backups still hold it.", club=club))


def delete(
    club: ClubId,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask.")] = False,
    config: ConfigFile = None,
) -> None:
    """Delete everything that is stored about a club."""
    asyncio.run(_delete(existing_database(load(config)), club, yes))
