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
from bot.store import Database, backups, layout
from bot.store.backups import Backups
from bot.store.gathering import Contents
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
    """Copy all clubs into one file and verify it. The bot may be running."""
    db = existing_database(load(config))
    if file is not None and file.exists():
        raise UserError("{file} exists already. Name a new file.", file=str(file))
    if file is not None:
        files.require_folder(file)
    now = datetime.now(UTC)
    target = file or db.backups.new_name("manual", now)
    contents = backups.copy(db.path, target, now)
    note(Text("Copied and verified: {contents}.", contents=summary(contents)))
    print(target)
    for club, cause in contents.left_out.items():
        advice = db.backups.way_back(club)
        note(Text("Club {club} is left out. {cause} {advice}", club=club, cause=cause, advice=advice))
    if contents.left_out:
        raise typer.Exit(1)


async def _forget_again(db: Database) -> None:
    async with db:
        back = await db.to_forget()
        await forget_again(db, datetime.now(UTC))
    for club, player in back:
        print(Text("Club {club}: player {number} is forgotten again.", club=club, number=player))


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or a folder of clubs' files.")],
    club: Annotated[
        int | None,
        typer.Option(min=1, max=(1 << 63) - 1, metavar="SERVER_ID", help="Restore this club and no other."),
    ] = None,
    config: ConfigFile = None,
) -> None:
    """Verify a backup and make it the database. The one it replaces is kept."""
    folder = Backups(load(config).database)
    if not file.is_file() and not file.is_dir():
        raise UserError(
            "There is no file {file}. The bot's backups are in {folder}.",
            file=str(file),
            folder=str(folder.folder),
        )
    contents, kept = folder.restore(file, datetime.now(UTC), club)
    print(Text("Restored: {contents}.", contents=summary(contents)))
    for lacking in contents.left_out:
        if layout.club_file(folder.database, lacking).exists():
            print(Text("Club {club} isn't in this backup, and stays as it is.", club=lacking))
        else:
            advice = folder.way_back(lacking)
            print(
                Text(
                    "Club {club} isn't in this backup, and has no file. {advice}", club=lacking, advice=advice
                )
            )
    if contents.version == len(scripts()):
        asyncio.run(_forget_again(Database(folder.database)))
    else:
        # Opening it now would upgrade it, and it may be meant for the older release.
        print(Text("This release's next start upgrades it, and forgets again whoever was forgotten since."))
    if kept and club:
        print(Text("To take this back: elobot restore {file} --club {club}", file=str(kept), club=club))
    elif kept:
        print(Text("The database it replaced is kept as {file}", file=str(kept)))
