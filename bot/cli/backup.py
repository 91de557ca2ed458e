"""elobot backup and elobot restore"""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import files
from bot.cli.common import ConfigFile, existing_database, note
from bot.config import load
from bot.locales import Joined, Plural, Text
from bot.model.errors import UserError
from bot.store import backups
from bot.store.backups import Backups, Contents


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
    target = file or db.backups.new_name("manual", datetime.now(UTC))
    note(Text("Copied and verified: {contents}.", contents=summary(backups.copy(db.path, target))))
    print(target)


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
    if kept:
        print(Text("The database it replaced is kept as {file}", file=str(kept)))
