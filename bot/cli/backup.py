"""The commands `elobot backup` and `elobot restore`."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import files
from bot.cli.common import ConfigFile, existing_database, note
from bot.club.players.restoring import forget_again
from bot.config import load
from bot.locales import Joined, Plural, Text
from bot.model.errors import UserError
from bot.store import Database, backups
from bot.store.backups import Backups, Contents
from bot.store.migrate import scripts


def summary(contents: Contents) -> Text:
    return Joined(
        ", ", Plural("{n} club", "{n} clubs", contents.clubs), Plural("{n} game", "{n} games", contents.games)
    )


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file. Default: one in the data folder's backups.")
    ] = None,
    config: ConfigFile = None,
) -> None:
    """Copy the database and verify the copy. The bot may be running."""
    db = existing_database(load(config))
    if file is not None and file.exists():
        raise UserError("{file} exists already. Name a new file.", file=str(file))
    if file is not None:
        files.require_folder(file)
    now = datetime.now(UTC)
    target = file or db.backups.new_name("manual", now)
    note(Text("Copied and verified: {contents}.", contents=summary(backups.copy(db.path, target, now))))
    print(target)


async def _forget_again(db: Database) -> None:
    async with db:
        back = await db.to_forget()
        await forget_again(db, datetime.now(UTC))
    for club, player in back:
        print(Text("Club {club}: player {number} is forgotten again.", club=club, number=player))


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.")],
    config: ConfigFile = None,
) -> None:
    """Verify a backup and make it the database. The one it replaces is kept."""
    folder = Backups(load(config).database)
    if not file.is_file():
        raise UserError(
            "There is no file {file}. The bot's backups are in {folder}.",
            file=str(file),
            folder=str(folder.folder),
        )
    contents, kept = folder.restore(file, datetime.now(UTC))
    print(Text("Restored: {contents}.", contents=summary(contents)))
    if contents.version == len(scripts()):
        asyncio.run(_forget_again(Database(folder.database)))
    else:
        # Opening it now would upgrade it, and it may be meant for the older release.
        print(Text("This release's next start upgrades it, and forgets again whoever was forgotten since."))
    if kept:
        print(Text("The database it replaced is kept as {file}", file=str(kept)))
