"""Taking everything out: tables, PGN, the whole club, and a web page."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.club.core import finals, league_lists, lookup
from bot.club.core.actor import Actor
from bot.club.transfer import moving, web_page
from bot.club.transfer.rosters import import_groups
from bot.club.views.lists import printing
from bot.formats.parcel import Parcel
from bot.formats.pgn import to_pgn
from bot.formats.tables import games_sheet, to_csv, to_xlsx
from bot.formats.values import Cell, Export, FileGame, Sheet, file_stem
from bot.locales import Joined, Layout, Plural, Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Status
from bot.model.league import League
from bot.ratings.resets import ranks_of
from bot.ratings.system import Entry
from bot.store import Store
from bot.store.threads import aside


class FileType(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    PGN = "pgn"
    JSON = "json"
    HTML = "html"
    PDF = "pdf"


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
            out = Parcel(f"club-{actor.today}.json", actor.upload_limit if actor.person else None)
            await moving.write_club(actor, store, out.write)
            return Export(*out.finish(), Joined("\n", holds, private), Text("Export of the whole club"))
        if kind is FileType.HTML:
            leagues = [await lookup.league(actor, store, league)] if league else await store.leagues.all()
            shown = [one for one in leagues if league or not one.archived]
            holds = Text("It shows the ratings in: {leagues}", leagues=[one.name for one in shown])
            page = await web_page.page(actor, store, shown)
            return Export("ratings.html", page, holds if shown else None, Text("Web page"))
        chosen = await lookup.league(actor, store, league, ask=True)
        stem, title = file_stem(chosen.name), Text("Export of {league}", league=chosen.name)
        other = await league_lists.other(store, chosen)
        apart = Text("{league} has an export of its own.", league=other.name) if other else None
        if kind is FileType.PGN:
            games = await _games(store, chosen)
            data, left = await aside(to_pgn, games)
            note = Plural(
                "{n} game is left out, as PGN holds only one against one.",
                "{n} games are left out, as PGN holds only one against one.",
                left,
            )
            holds = _holds(Content.GAMES, len(games) - left)
            return Export(f"{stem}.pgn", data, Joined("\n", holds, note if left else None, apart), title)
        has = {Content.RANKINGS: bool(chosen.resets), Content.PLAYERS: bool(await store.groups.memberships())}
        everything = [part for part in Content if has.get(part, True)]
        parts = [what] if what else [Content.GAMES] if kind is FileType.CSV else everything
        sheets = [await _sheet(store, chosen, part) for part in parts]
    name = f"{stem}-{parts[0]}.{kind}" if len(parts) == 1 else f"{stem}.{kind}"
    data = await aside(lambda: to_csv(sheets[0]) if kind is FileType.CSV else to_xlsx(sheets))
    contents = (_holds(part, len(sheet.rows)) for part, sheet in zip(parts, sheets, strict=True))
    return Export(name, data, Joined("\n", *contents, apart), title)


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


async def _games(store: Store, league: League) -> list[FileGame]:
    games, names, events = (
        await store.games.between(league.id),
        await _names(store),
        await store.leagues.events(league.id),
    )
    sites = await store.imports.sites(game.number for game in games)
    return await aside(
        lambda: [
            FileGame(
                game.number,
                game.day,
                tuple(tuple(names[player] for player in side) for side in game.sides),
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
        ]
    )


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
    history = await store.ratings.history(league.id)
    return await aside(history_sheet, history, names)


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


def history_sheet(history: list[Entry], names: dict[int, str]) -> Sheet:
    rows: list[list[Cell]] = [
        [
            position.day_of(at) if at else None,
            names[player],
            round(before, 2),
            round(state.rating, 2),
            state.games,
        ]
        for player, at, before, state in sorted(history, key=lambda entry: entry.position)
    ]
    return Sheet("History", ["date", "player", "before", "after", "games"], rows)
