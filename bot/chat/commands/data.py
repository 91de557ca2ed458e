"""/data: files in, files out."""

import discord
from discord import app_commands

from bot.chat.cards.layout import Card, Upload
from bot.chat.cards.preview_cards import preview_card
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, group, suggests
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.online import history
from bot.club.online.history import Wanted
from bot.club.transfer import exports, import_undo, imports
from bot.club.transfer.exports import Content, FileType, ListOptions
from bot.club.transfer.import_undo import UndoImport
from bot.club.transfer.imports import Import
from bot.formats.values import Export
from bot.locales import Text, mark
from bot.model.errors import UserError
from bot.model.site import GameFilter
from bot.results import parse_day
from bot.web.serving import archive

data_group = group("data", mark("Organisers: import and export"))


@suggests(league=options.leagues, date=options.days)
@app_commands.choices(variant=options.VARIANTS, rated=options.RATED)
@command(
    mark("Bring in games or a roster from a file or a site, with a preview"),
    data_group,
    "import",
    True,
    file=mark("CSV, Excel, ODS, JSON, HTML, Markdown, text, PGN or TRF"),
    site=mark("Or lichess:NAME,NAME or chesscom:NAME,NAME, or a Lichess tournament's address"),
    since=mark("From a site: the first day"),
    until=mark("From a site: the last day"),
    speed=options.SPEED,
    variant=options.VARIANT,
    rated=options.RATED_THERE,
    league=mark("The league. One that doesn't exist is created"),
    date=mark("The day of the games, for a file without dates"),
    sheet=mark("The sheet of a workbook, or the league of a JSON export"),
)
async def import_file(
    actor: Actor,
    file: discord.Attachment | None = None,
    site: app_commands.Range[str, 1, 1500] | None = None,
    league: options.Name | None = None,
    date: options.Name | None = None,
    sheet: options.Name | None = None,
    since: options.Name | None = None,
    until: options.Name | None = None,
    speed: options.Name = "any",
    variant: str = "standard",
    rated: str = "any",
) -> Card:
    actor.require_organiser()
    if site is not None and file is None:
        first, last = (parse_day(day, actor.today) if day else None for day in (since, until))
        wanted = Wanted(
            GameFilter(history.parse_speeds(speed), variant, options.is_rated(rated)), first, last
        )
        return preview_card(
            await imports.propose(actor, await history.fetch(actor, site, wanted, Import("", league)))
        )
    if file is None or site is not None:
        raise UserError(
            "Give either a `file`, such as a spreadsheet with a game in each row, or a `site`, such as `lichess:anna,ben`."
        )
    if since or until or (speed, variant, rated) != ("any", "standard", "any"):
        raise UserError("Those filters are for a site. Leave them out for a file.")
    imports.check_upload(actor, file.size)
    day = parse_day(date, actor.today) if date else None
    return preview_card(
        await imports.propose(actor, Import(file.filename, league, day, sheet=sheet, file=await file.read()))
    )


async def export_card(actor: Actor, made: Export) -> Card:
    upload = Upload(*await exports.packed(actor, made.name, [made.data]))
    return Card(made.title or Text("Your export"), [made.note], files=[upload])


@suggests(league=options.leagues, date=options.days, since=options.days)
@app_commands.choices(
    format=options.choices(
        {
            "xlsx": Text("Excel workbook"),
            "csv": Text("CSV table"),
            "pgn": Text("PGN games"),
            "pdf": Text("Official list as PDF"),
            "html": Text("Web page"),
            "site": Text("Website as a zip"),
            "json": Text("The whole club as JSON"),
        }
    ),
    what=options.choices(
        {
            "games": Text("Games"),
            "standings": Text("Leaderboard"),
            "history": Text("Rating history"),
            "rankings": Text("Past rankings"),
            "players": Text("Players and groups"),
        }
    ),
)
@command(
    mark("Take games, ratings or the whole club out as a file"),
    data_group,
    "export",
    True,
    format=mark("The kind of file"),
    what=mark("For CSV and Excel: which table"),
    league=options.LEAGUE,
    date=mark("For the PDF: the list's day"),
    group=mark("For the PDF: only this group of players"),
    since=mark("For the PDF: the day of the list to compare with"),
)
async def export(
    actor: Actor,
    format: str = "xlsx",
    what: str | None = None,
    league: options.Name | None = None,
    date: options.Name | None = None,
    group: options.Name | None = None,
    since: options.Name | None = None,
) -> Card:
    actor.require_organiser()
    listed = ListOptions(date, group, since)
    if format == "site":
        listed.refuse_any()
        if what or league:
            raise UserError("The website holds every league. Leave out `what` and `league`.")
        return await export_card(actor, await archive.export(actor))
    return await export_card(
        actor, await exports.export(actor, FileType(format), Content(what) if what else None, league, listed)
    )


async def _imports(actor: Actor, typed: str) -> options.Suggestions:
    return [
        (import_undo.describe_batch(actor, batch), batch.id) for batch in await import_undo.batches(actor)
    ]


@suggests(number=_imports)
@command(mark("Take a whole import back"), data_group, number=mark("Which import. The latest, if left out"))
async def undo(actor: Actor, number: options.Number | None = None) -> Card:
    return preview_card(await previews.propose(actor, UndoImport(number)))
