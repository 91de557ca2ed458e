"""The command `elobot doctor`, which looks for what would keep the bot from working."""

import asyncio
import os
import shutil
import socket
import sqlite3
import tempfile
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import process
from bot.cli.backup import summary
from bot.cli.common import ConfigFile
from bot.cli.run import reaching_discord, token_of
from bot.config import Config, load
from bot.locales import Joined, Text
from bot.model.errors import UserError
from bot.store import Database, backups, layout
from bot.store.migrate import require_sqlite, scripts
from bot.strength.engine import Engine, find_engine

if TYPE_CHECKING:
    import discord

SPARE_BYTES = 50 << 20


class _Report:
    def __init__(self) -> None:
        self.failed = False

    def ok(self, topic: str, text: object) -> None:
        print(f"ok       {topic}: {text}", flush=True)

    def note(self, topic: str, text: object) -> None:
        print(f"note     {topic}: {text}", flush=True)

    def problem(self, topic: str, text: object) -> None:
        self.failed = True
        print(f"PROBLEM  {topic}: {text}", flush=True)


def _folder(config: Config) -> Text:
    folder, database = config.data_dir, config.database
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise UserError(
            "Can't write in {folder}: {cause}. Check `data_dir` and its owner.",
            folder=str(nearest),
            cause=error.strerror,
        ) from None
    free = shutil.disk_usage(nearest).free
    files = [file for file in (database, *layout.club_files(database).values()) if file.exists()]
    # A backup needs room for one more copy, and rewriting a file for up to two.
    if free < SPARE_BYTES + 2 * sum(file.stat().st_size for file in files):
        raise UserError(
            "Only {size} MB are free in {folder}. Make room.", size=free >> 20, folder=str(nearest)
        )
    if os.name == "posix" and folder.exists() and folder.stat().st_mode & 0o011:
        for file in (*folder.glob(f"{database.name}*"), *files, *backups.Backups(database).files()):
            if file.stat().st_mode & 0o066 and file.parent.stat().st_mode & 0o011:
                raise UserError(
                    "Other users can open {file}. Run: chmod 700 {folder}", file=str(file), folder=str(folder)
                )
    return Text("{folder}, {size} MB free", folder=str(folder), size=free >> 20)


def _database(config: Config, report: _Report) -> set[int] | None:
    """Check every file, and return the clubs that can't be read. None if opening would upgrade or create it."""
    require_sqlite()
    backups.Backups(config.database).refuse_if_database_lost()
    if not config.database.exists():
        report.note("database", Text("There is none yet. The first start creates it."))
        return None
    for file in (config.database, *layout.club_files(config.database).values()):
        if not os.access(file, os.R_OK | os.W_OK):
            raise UserError("Can't write {file}. Check its owner and mode.", file=str(file))
    contents = backups.verify(config.database)
    report.ok("database", summary(contents))
    for club, cause in contents.left_out.items():
        report.problem(f"club {club}", Joined(" ", cause, backups.Backups(config.database).way_back(club)))
    if contents.version < len(scripts()):
        report.note("database", Text("The next start backs it up and upgrades its format."))
        return None
    return set(contents.left_out)


def _backups(config: Config, report: _Report) -> None:
    newest = max(backups.Backups(config.database).dailies(), default=None)
    if newest is None:
        report.note("backups", Text("There is no daily backup yet."))
    elif datetime.now(UTC) - newest < timedelta(days=2):
        report.ok("backups", Text("The newest daily one is from {day}.", day=f"{newest:%Y-%m-%d}"))
    else:
        # A bot that is off makes none, and catches up when it starts.
        (report.problem if process.is_healthy(config) else report.note)(
            "backups",
            Text(
                "There has been none since {day}. If the bot ran, its log says why.", day=f"{newest:%Y-%m-%d}"
            ),
        )


def _website(config: Config, report: _Report) -> None:
    if config.web_port is None:
        return
    if not config.serves_websites:
        report.note("website", Text("The process with shard 0 serves it, not this one."))
        return
    if config.web_url is None or config.web_url.startswith("http:"):
        advice = Text(
            "Cards link to {url}. For visitors from elsewhere, set `web_url` to an https address.",
            url=config.site_url,
        )
        report.note("website", advice)
    port = str(config.web_port)
    try:
        with socket.create_connection((config.local_web_host, config.web_port), timeout=10) as connection:
            connection.sendall(b"HEAD /robots.txt HTTP/1.0\r\n\r\n")
            ours = b"\r\nServer: elobot\r\n" in connection.recv(4096)
    except OSError as error:
        (report.problem if process.is_healthy(config) else report.note)(
            "website",
            Text(
                "Nothing answers on port {port}: {cause}. It is served while the bot runs.",
                port=port,
                cause=error.strerror or str(error),
            ),
        )
        return
    if ours:
        report.ok("website", Text("It answers on port {port}.", port=port))
    else:
        report.problem("website", Text("Another program uses port {port}. Change `web_port`.", port=port))


def _engine(config: Config, report: _Report) -> None:
    """A bot without an engine lacks one command. One that is there, or is named in the config, must work."""
    program = None
    try:
        with Engine(program := find_engine(config.stockfish), patience=10):
            report.ok("stockfish", program)
    except UserError as error:
        if program or config.stockfish:
            report.problem("stockfish", error)
        else:
            advice = Text(
                "It isn't installed, so `/strength` is off. Run `apt install stockfish`, or get it from "
                "stockfishchess.org and set `stockfish` to its path."
            )
            report.note("stockfish", advice)


def _clubs_of_other_shards(config: Config, clubs: list[int], report: _Report) -> None:
    """Note the clubs that belong to another process's shards."""
    for club in clubs:
        if not config.shards.serves(club):
            shard = config.shards.of(club)
            report.note(f"club {club}", Text("It belongs to shard {n}, not to this process.", n=shard))


async def _servers(
    client: "discord.Client",
    config: Config,
    db: Database | None,
    broken: set[int],
    only: int | None,
    report: _Report,
) -> None:
    import discord

    from bot.chat.plumbing import permissions
    from bot.chat.plumbing.permissions import invite_link
    from bot.club.leagues import destinations

    assert client.user is not None
    servers = {guild.id: guild.name async for guild in client.fetch_guilds(limit=None, with_counts=False)}
    if not servers:
        link = invite_link(client.application_id or 0)
        report.note("servers", Text("The bot is in no server yet. Invite it: {link}", link=link))
    clubs, deletions = (set(await db.clubs()), await db.deletions(config.shards)) if db else (set(), {})
    for club in filter(config.shards.serves, [only] if only else sorted(servers.keys() | clubs)):
        topic = f"club {club} ({servers[club]})" if club in servers else f"club {club}"
        if club not in servers and club in deletions:
            day = f"{datetime.fromtimestamp(deletions[club], UTC):%Y-%m-%d}"
            report.note(topic, Text("The bot was removed. The data is deleted on {day}.", day=day))
        elif club not in servers:
            report.note(topic, Text("The bot isn't in this server."))
        else:
            needs = destinations.Needs()
            if db and club not in broken:
                async with db.read(club) as store:
                    needs = await destinations.needs_of(store)
            try:
                found = await permissions.problems(await client.fetch_guild(club), client.user.id, needs)
            except discord.HTTPException as error:
                found = [Text("Discord answered {status}. Try again later.", status=error.status)]
            for problem in found:
                report.problem(topic, problem)
            if not found:
                report.ok(topic, Text("The bot has the permissions it needs."))


async def _discord(config: Config, broken: set[int] | None, only: int | None, report: _Report) -> None:
    # Imported here, so that the health check starts without loading discord.py.
    import discord

    async with AsyncExitStack() as stack:
        db = None if broken is None else await stack.enter_async_context(Database(config.database))
        if db:
            _clubs_of_other_shards(config, [only] if only else await db.clubs(), report)
        token = token_of(config)
        stack.enter_context(reaching_discord())
        client = await stack.enter_async_context(discord.Client(intents=discord.Intents(guilds=True)))
        await client.login(token)
        report.ok("token", Text("It belongs to {name}.", name=str(client.user)))
        if client.application and client.application.interactions_endpoint_url:
            report.problem(
                "application",
                Text(
                    "Commands can't reach the bot. Clear Interactions Endpoint URL in the developer portal."
                ),
            )
        if client.application and client.application.bot_public:
            report.note(
                "application",
                Text(
                    "Anybody may invite this bot, and their club's data then lands on this machine. "
                    "If it is for your servers only, turn Public Bot off in the developer portal."
                ),
            )
        await _servers(client, config, db, broken or set(), only, report)


def _examine(config: Config, only: int | None, report: _Report) -> None:
    """Run every check. One that fails doesn't stop the next."""
    broken = None
    if not config.contact.strip():
        report.note(
            "contact",
            Text(
                "It is empty, so Chess.com may refuse requests. Set `contact` to your email address or site."
            ),
        )
    try:
        report.ok("data folder", _folder(config))
    except (UserError, OSError) as error:
        report.problem("data folder", error)
    try:
        broken = _database(config, report)
    except (UserError, OSError, sqlite3.Error) as error:
        report.problem("database", error)
    _backups(config, report)
    _website(config, report)
    _engine(config, report)
    try:
        asyncio.run(_discord(config, broken, only, report))
    except UserError as error:
        report.problem("token", error)


def doctor(
    config: ConfigFile = None,
    club: Annotated[
        int | None,
        typer.Option(min=1, max=(1 << 63) - 1, metavar="SERVER_ID", help="Check this server and no other."),
    ] = None,
    health: Annotated[
        bool, typer.Option("--health", help="Only check that the bot is running and connected.")
    ] = False,
) -> None:
    """Check the config, the data folder, the database, Stockfish, the token and the bot's permissions."""
    report = _Report()
    try:
        settings = load(config)
    except UserError as error:
        report.problem("config", error)
        raise typer.Exit(1) from None
    if not health:
        shards = settings.shards
        report.ok(
            "config", Text("Valid, for shard {ids} of {count}.", ids=list(shards.ids), count=shards.count)
        )
        _examine(settings, club, report)
    elif process.is_healthy(settings):
        report.ok("health", Text("The bot is connected to Discord."))
    else:
        report.problem("health", Text("The bot isn't running, or isn't connected to Discord. See its log."))
    if report.failed:
        raise typer.Exit(1)
