"""The command `elobot site`, which writes a club's website as static files."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import ConfigFile, existing_database, note
from bot.cli.data import ClubId, acting
from bot.club.core import visitors
from bot.club.leagues import website
from bot.config import load
from bot.locales import Plural, Text
from bot.model.player import checked_name
from bot.store import Database
from bot.web import addresses
from bot.web.serving import folder


async def _write(db: Database, club: int, name: str | None, output: Path) -> folder.Written:
    # Imported here, so that a running bot never loads the pages.
    from bot.web.site import files

    async with db:
        actor = await acting(db, club)
        if not name and not await website.name_of(actor):
            note(Text("The club has no name yet. Give one with --name, or with `/league website name`."))
        visitor = await visitors.visitor(db, club, actor.now, name)
        assert visitor is not None
        return await folder.write(output, files(visitor))


def site(
    club: ClubId,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="DIR", help="The folder. Other files in it are left alone."),
    ],
    name: Annotated[
        str | None, typer.Option(help="The club's name. Default: that of /league website.")
    ] = None,
    config: ConfigFile = None,
) -> None:
    """Write a club's website as static files, for any web space."""
    name = None if name is None else checked_name(name)
    written = asyncio.run(_write(existing_database(load(config)), club, name, output))
    note(Plural("The site has {n} file.", "The site has {n} files.", written.files))
    if written.removed:
        note(Plural("{n} outdated file was deleted.", "{n} outdated files were deleted.", written.removed))
    print(output / addresses.FRONT())
