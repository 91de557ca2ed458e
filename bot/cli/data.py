"""elobot import and elobot export"""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import files
from bot.cli.common import ConfigFile, existing_database, note
from bot.cli.refusals import refusal
from bot.club.core import previews
from bot.club.core.actor import Actor, operator
from bot.club.core.previews import Preview
from bot.club.online import history
from bot.club.online.history import Wanted
from bot.club.transfer import exports, imports
from bot.club.transfer.exports import Content, FileType, ListOptions
from bot.club.transfer.import_summary import ImportSummary
from bot.club.transfer.import_words import memory_lines
from bot.club.transfer.imports import Import
from bot.config import Config, load
from bot.formats.values import Export
from bot.locales import Joined, Text
from bot.model.errors import UserError
from bot.model.site import VARIANTS, GameFilter, Speed
from bot.results import parse_day
from bot.sites import Sites
from bot.sites.setup import sites_for
from bot.store import Database
from bot.workers import kept

ClubId = Annotated[
    int, typer.Option(min=1, max=(1 << 63) - 1, metavar="SERVER_ID", help="The Discord server's id.")
]
LeagueName = Annotated[str | None, typer.Option(help="The league, if the club has several.")]


async def _progress(text: Text) -> None:
    note(text)


async def acting(db: Database, club: int, create: bool = False) -> Actor:
    actor = await operator(db, club, datetime.now(UTC), create)
    if actor is None:
        raise UserError(
            "There is no club {club}. These are known: {clubs}.", club=club, clubs=await db.clubs()
        )
    if create:
        async with actor.write() as store:
            await store.club.gaps.close(actor.now)
    return replace(actor, progress=_progress)


def _show(preview: Preview) -> None:
    for line in (preview.change.wording.question, *preview.change.wording.details, *preview.cap_lines):
        note(line)
    for rank, (name, rating) in enumerate(preview.top, 1):
        note(f"{rank:>2}. {name} {rating}")


@asynccontextmanager
async def _sites(config: Config) -> AsyncIterator[Sites]:
    sites = sites_for(config)
    try:
        yield sites
    finally:
        await sites.close()


async def _import(
    config: Config, club: int, source: str, wanted: Import, day: str | None, online: Wanted, yes: bool
) -> None:
    from_site = history.is_source(source)
    if not from_site and online != Wanted():
        raise UserError("Those filters are for a site. Leave them out for a file.")
    wanted = (
        wanted if from_site else replace(wanted, name=Path(source).name, file=files.read_bytes(Path(source)))
    )
    async with Database(config.database) as db, _sites(config) as sites:
        actor = replace(await acting(db, club, create=True), sites=sites)
        wanted = replace(wanted, day=parse_day(day, actor.today) if day else None)
        if from_site:
            wanted = await history.fetch(actor, source, online, wanted)
        async with actor.read() as store:
            proposal = await imports.for_file(store, wanted)
        preview = await previews.look(actor, proposal)
        facts = preview.change.facts
        if isinstance(facts, ImportSummary) and facts.outline.obstacle is not None:
            for line in memory_lines(facts.memory):
                note(line)
            raise refusal(facts.outline, wanted)
        _show(preview)
        if isinstance(facts, ImportSummary) and facts.nothing_new:
            return
        if preview.change.obstacle is not None:
            raise UserError(
                Joined(
                    " ", preview.change.obstacle, Text("Nothing was imported. See --help for the options.")
                )
            )
        if sys.stdin.isatty() and not yes and not await asyncio.to_thread(typer.confirm, "Import?", err=True):
            raise UserError("Cancelled. Nothing was changed.")
        done = await previews.at_once(actor, proposal, preview.digest)
        print(done.change.wording.done)


def import_(
    file: Annotated[
        str, typer.Argument(help="A file, lichess:NAME,NAME, chesscom:NAME,NAME or a Lichess tournament.")
    ],
    club: ClubId,
    league: Annotated[str | None, typer.Option(help="The league. One that doesn't exist is created.")] = None,
    date: Annotated[str | None, typer.Option(help="The day of the games, for a file without dates.")] = None,
    dates: files.Dates = None,
    column: files.Columns = None,
    sheet: files.SheetName = None,
    skip: files.Skip = False,
    owner: files.Owner = None,
    wins: files.Winning = None,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Drop the columns that the club chose before for this header.")
    ] = False,
    rematches: Annotated[
        bool, typer.Option("--rematches", help="Add rows that only look like stored games.")
    ] = False,
    separate: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that is a new player, whoever it resembles."),
    ] = None,
    since: Annotated[str | None, typer.Option(help="From a site: the first day.")] = None,
    until: Annotated[str | None, typer.Option(help="From a site: the last day.")] = None,
    speed: Annotated[str, typer.Option(help=f"From a site: some of {', '.join(Speed)}.")] = "any",
    variant: Annotated[
        str, typer.Option(help=f"From a site: any, or one of {', '.join(VARIANTS)}.")
    ] = "standard",
    rated: Annotated[
        bool | None, typer.Option("--rated/--casual", help="From a site: only such games.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask, even on a terminal.")] = False,
    config: ConfigFile = None,
) -> None:
    """Bring a file into a club, all or nothing."""
    wanted = replace(
        files.wanted(file, dates, column, sheet, skip, owner, wins),
        league=league,
        afresh=afresh,
        rematches=rematches,
        same=dict.fromkeys(separate or (), False),
    )
    first, last = (parse_day(day, files.today()) if day else None for day in (since, until))
    online = Wanted(GameFilter(history.parse_speeds(speed), variant.casefold(), rated), first, last)
    with kept.keeping():
        asyncio.run(_import(load(config), club, file, wanted, date, online, yes))


async def _export(
    db: Database, club: int, format: FileType, what: Content | None, league: str | None, listed: ListOptions
) -> Export:
    async with db:
        return await exports.export(await acting(db, club), format, what, league, listed)


def export(
    club: ClubId,
    format: Annotated[
        FileType | None, typer.Option(help="Default: the ending of --output, or else csv.")
    ] = None,
    what: Annotated[
        Content | None, typer.Option(help="For csv and xlsx. Default: games; for xlsx all three.")
    ] = None,
    league: LeagueName = None,
    date: Annotated[str | None, typer.Option(help="For pdf: the list's day. Default: today.")] = None,
    group: Annotated[str | None, typer.Option(help="For pdf: only this group of players.")] = None,
    since: Annotated[str | None, typer.Option(help="For pdf: the day of the list to compare with.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, instead of standard output.")
    ] = None,
    config: ConfigFile = None,
) -> None:
    """Take a club's games, standings, rating history, official list, web page or whole record out."""
    ending = output.suffix.lower().removeprefix(".") if output else None
    format = format or next((kind for kind in FileType if kind == ending), FileType.CSV)
    if format is FileType.XLSX and output is None and sys.stdout.isatty():
        raise UserError("A workbook can't be printed. Name a file with --output.")
    if format is FileType.PDF and output is None and sys.stdout.isatty():
        raise UserError("A PDF can't be shown here. Name a file with --output.")
    made = asyncio.run(
        _export(existing_database(load(config)), club, format, what, league, ListOptions(date, group, since))
    )
    if made.note:
        note(made.note)
    if output is None:
        # The byte-order mark is for spreadsheets that open a file, and would only trip a pipe.
        sys.stdout.buffer.write(made.data.removeprefix(b"\xef\xbb\xbf"))
    else:
        files.write(output, made.data, private=format is FileType.JSON)
