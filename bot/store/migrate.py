"""Brings a database to the newest schema."""

from importlib import resources

import aiosqlite

from bot.model.errors import UserError


def scripts() -> list[str]:
    folder = resources.files("bot.store").joinpath("migrations")
    files = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=lambda f: f.name)
    return [file.read_text("utf-8") for file in files]


async def version_of(connection: aiosqlite.Connection) -> int:
    """The schema version, which must be one that this release knows."""
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(scripts()):
        raise UserError(
            "The database is from a newer elobot (format {found}; this one reads up to {known}). Upgrade elobot.",
            found=version,
            known=len(scripts()),
        )
    return int(version)


async def migrate(connection: aiosqlite.Connection) -> None:
    """Each script holds its own BEGIN, version and COMMIT, as `executescript` ends a transaction."""
    for script in scripts()[await version_of(connection) :]:
        await connection.executescript(script)
