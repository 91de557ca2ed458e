"""Taking everything out: tables, PGN, the whole club, and a web page."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from bot.club.core import finals, heavy, league_lists, lookup
from bot.club.core.actor import Actor
from bot.club.transfer import moving, web_page
from bot.club.transfer.rosters import import_groups
from bot.club.views.lists import printing
from bot.formats.parcel import Parcel
from bot.formats.pgn import to_pgn
from bot.formats.tables import csv_pieces, games_sheet, to_xlsx
from bot.formats.values import Cell, Export, FileGame, Sheet, file_stem
from bot.locales import Joined, Layout, Plural, Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Status
from bot.model.league import League
from bot.model.mapped import Mapped
from bot.model.packed import CHUNK, Packed
from bot.model.portions import portions
from bot.ratings.resets import ranks_of
from bot.store import Store, effort
from bot.store.threads import aside


class FileType(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    PGN = "pgn"
    JSON = "json"
    HTML = "html"
    PDF = "pdf"


_WRITTEN = {FileType.CSV: 1, FileType.PGN: 2, FileType.XLSX: 5}
"""Writing a row takes as long as reading this many."""


class Content(StrEnum):
    GAMES = "games"
    STANDINGS = "standings"
    HISTORY = "history"
    RANKINGS = "rankings"
    PLAYERS = "players"


class ListOptions(NamedTuple):
    """Which official list a PDF shows, as typed."""

    date: str | None = None
    group: str | None = None
    since: str | None = None

    def refuse_any(self) -> None:
        if any(self):
            raise UserError(
                "`date`, `group` and `since` are for the PDF. Choose that format, or leave them out."
            )


@heavy.when_large
async def export(
    actor: Actor,
    kind: FileType,
    what: Content | None = None,
    league: str | None = None,
    listed: ListOptions | None = None,
) -> Export:
    actor.require_organiser()
    listed = listed or ListOptions()
    if kind is FileType.PDF:
        return await printing.export(actor, league, *listed)
    listed.refuse_any()
    async with actor.read() as store:
        if kind is FileType.JSON:
            holds = Text("It holds every league, player, game and season. `/data import` reads it back.")
            private = Text("This holds Discord ids and birth years. Keep it private.")
            out = _parcel(actor, f"club-{actor.today}.json")
            await moving.write_club(actor, store, out.write)
            return Export(*out.finish(), Joined("\n", holds, private), Text("Export of the whole club"))
        if kind is FileType.HTML:
            leagues = [await lookup.league(actor, store, league)] if league else await store.leagues.all()
            shown = [one for one in leagues if league or not one.archived]
            holds = Text("It shows the ratings in: {leagues}", leagues=[one.name for one in shown])
            page = await packed(actor, "ratings.html", [await web_page.page(actor, store, shown)])
            return Export(*page, holds if shown else None, Text("Web page"))
        chosen = await lookup.league(actor, store, league, ask=True)
        stem, title = file_stem(chosen.name), Text("Export of {league}", league=chosen.name)
        other = await league_lists.other(store, chosen)
        apart = Text("{league} has an export of its own.", league=other.name) if other else None
        if kind is FileType.PGN:
            games = await _games(store, chosen)
            effort.spend(_WRITTEN[kind] * len(games))
            out = _parcel(actor, f"{stem}.pgn")
            left = await aside(_write_pgn, games, out)
            note = Plural(
                "{n} game is left out, as PGN holds only one against one.",
                "{n} games are left out, as PGN holds only one against one.",
                left,
            )
            holds = _holds(Content.GAMES, len(games) - left)
            return Export(*out.finish(), Joined("\n", holds, note if left else None, apart), title)
        has = {Content.RANKINGS: bool(chosen.resets), Content.PLAYERS: bool(await store.groups.memberships())}
        everything = [part for part in Content if has.get(part, True)]
        parts = [what] if what else [Content.GAMES] if kind is FileType.CSV else everything
        sheets = [await _sheet(store, chosen, part) for part in parts]
    name = f"{stem}-{parts[0]}.{kind}" if len(parts) == 1 else f"{stem}.{kind}"
    effort.spend(_WRITTEN[kind] * sum(len(sheet.rows) for sheet in sheets))
    pieces = csv_pieces(sheets[0]) if kind is FileType.CSV else [await aside(to_xlsx, sheets)]
    contents = (_holds(part, len(sheet.rows)) for part, sheet in zip(parts, sheets, strict=True))
    return Export(*await packed(actor, name, pieces), Joined("\n", *contents, apart), title)


def _parcel(actor: Actor, name: str) -> Parcel:
    """Only a file for a member goes through Discord."""
    return Parcel(name, actor.upload_limit if actor.person else None)


async def packed(actor: Actor, name: str, pieces: Iterable[bytes]) -> tuple[str, bytes]:
    """The file's name and its bytes, zipped if Discord wouldn't take it otherwise."""

    def pack() -> tuple[str, bytes]:
        out = _parcel(actor, name)
        for piece in pieces:
            out.write(piece)
        return out.finish()

    return await aside(pack)


def _write_pgn(games: Iterable[FileGame], out: Parcel) -> int:
    """Returns how many games are left out."""
    left = 0
    for some in portions(games, CHUNK):
        data, skipped = to_pgn(some)
        out.write(data)
        left += skipped
    return left


def _holds(what: Content, rows: int) -> Text:
    words = {
        Content.GAMES: Plural("{n} rated game", "{n} rated games", rows),
        Content.STANDINGS: Plural("The rating of {n} player", "The ratings of {n} players", rows),
        Content.PLAYERS: Plural("{n} player with their groups", "{n} players with their groups", rows),
        Content.HISTORY: Plural("The rating history, in {n} row", "The rating history, in {n} rows", rows),
        Content.RANKINGS: Plural("The final boards, in {n} row", "The final boards, in {n} rows", rows),
    }
    return Layout("• {words}", words=words[what])


async def _names(store: Store) -> dict[int, str]:
    return {number: player.name for number, player in (await store.players.all()).items()}


async def _games(store: Store, league: League) -> Packed[FileGame]:
    names, events = await _names(store), await store.leagues.events(league.id)
    found, day = Packed(FileGame), cache(date.fromordinal)

    @cache
    def named(side: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(names[player] for player in side)

    async for games in store.games.windows(league.id):
        sites = await store.imports.sites(game.number for game in games)
        found.extend(
            FileGame(
                game.number,
                day(position.ordinal(game.position)),
                tuple(map(named, game.sides)),
                game.result,
                game.first_moves,
                events[game.event].name if game.event in events else None,
                game.round,
                game.weight,
                game.played_at,
                sites.get(game.number),
            )
            for game in games
            if game.status is Status.COUNTED and not game.unrated and not game.capped
        )
    return found


async def _sheet(store: Store, league: League, what: Content) -> Sheet:
    if what is Content.GAMES:
        return await aside(games_sheet, await _games(store, league))
    names = await _names(store)
    if what is Content.PLAYERS:
        return await import_groups.players_sheet(store)
    if what is Content.RANKINGS:
        return await _rankings_sheet(store, league, names)
    if what is Content.STANDINGS:
        entries = sorted(await store.ratings.standings(league.id), key=lambda entry: -entry.state.rating)
        ranks = ranks_of(entries)
        rows: list[list[Cell]] = [
            [
                ranks[p],
                names[p],
                round(s.rating, 2),
                *s[4:8],
                date.fromordinal(s.last_day) if s.last_day else None,
            ]
            for p, _, _, s in entries
        ]
        return Sheet(
            "Standings", ["rank", "player", "rating", "games", "wins", "draws", "losses", "last_game"], rows
        )
    return await _history_sheet(store, league, names)


async def _rankings_sheet(store: Store, league: League, names: dict[int, str]) -> Sheet:
    rows: list[list[Cell]] = []
    for reset in league.resets:
        entries = await finals.board(store, league, reset)
        ranks = ranks_of(entries)
        rows += [
            [reset.name, reset.last_day, ranks[p], names[p], round(s.rating, 2), *s[5:8]]
            for p, _, _, s in entries
        ]
    return Sheet(
        "Rankings", ["ranking", "ended", "rank", "player", "rating", "wins", "draws", "losses"], rows
    )


async def _history_sheet(store: Store, league: League, names: dict[int, str]) -> Sheet:
    """The history comes by player and goes out by time, so all of it is held, as bare numbers."""
    at, players, games = array("q"), array("q"), array("q")
    before, after = array("d"), array("d")
    async for entries in store.ratings.windows(league.id):
        for entry in entries:
            at.append(entry.position)
            players.append(entry.player)
            games.append(entry.state.games)
            before.append(entry.before)
            after.append(entry.state.rating)

    def row(n: int) -> list[Cell]:
        day = position.day_of(at[n]) if at[n] else None
        return [day, names[players[n]], round(before[n], 2), round(after[n], 2), games[n]]

    days: dict[int, array[int]] = defaultdict(lambda: array("q"))
    for n, one in enumerate(at):
        days[position.ordinal(one)].append(n)
    order = array("q", (n for day in sorted(days) for n in sorted(days[day], key=at.__getitem__)))
    return Sheet("History", ["date", "player", "before", "after", "games"], Mapped(row, order))
