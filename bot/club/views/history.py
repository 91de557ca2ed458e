"""A player's games, and the log of who changed what."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.club.core import heavy, lookup, periods, shares
from bot.club.core.actor import Actor
from bot.club.views.boards import paged
from bot.club.words import figures
from bot.locales import Strong, Text
from bot.model.game import Game, Sides
from bot.model.league import League
from bot.model.log import LogEntry
from bot.model.player import Player, stand_in
from bot.model.result import Kind, Result
from bot.model.rules import Period, rules_at
from bot.seasons.formats.registry import format_of
from bot.store import Store

PAGE = 10
LOG_PAGE = 6


class Change(NamedTuple):
    """What one game did to the player's rating."""

    before: float
    after: float
    alone: bool = True
    """Otherwise the game was rated with others, and the two figures were never the player's rating."""
    pending: bool = False


@dataclass(frozen=True, slots=True)
class History:
    player: Player
    league: int | None
    games: list[Game]
    changes: dict[int, Change]
    """By game number."""
    disputed: set[int]
    names: dict[int, str]
    leagues: dict[int, League]
    page: int
    pages: int
    size: int


@heavy.when_large
async def history(actor: Actor, player: str | None, league: str | None) -> History:
    async with actor.read() as store:
        chosen = (await lookup.league(actor, store, league)).id if league else None
        return await _page(store, await lookup.player(actor, store, player, former=True), chosen, 0)


@heavy.when_large
async def turn(actor: Actor, player: int, league: int | None, page: int, length: int = PAGE) -> History:
    async with actor.read() as store:
        return await _page(store, await lookup.player_by_id(store, player), league, page, length)


async def _page(store: Store, player: Player, league: int | None, page: int, length: int = PAGE) -> History:
    size = await store.games.count(player.id, league)
    page, pages = paged(size, page, length)
    games = await store.games.page(player.id, league, length, page * length)
    leagues = {league.id: league for league in await store.leagues.all()}
    changes = await _changes(store, player.id, games, leagues)
    reports = await store.reports.some(game.number for game in games)
    disputed = {number for number, report in reports.items() if report.dispute is not None}
    names = await store.players.names({other for game in games for other in game.players})
    return History(player, league, games, changes, disputed, names, leagues, page, pages, size)


async def _changes(
    store: Store, player: int, games: list[Game], leagues: dict[int, League]
) -> dict[int, Change]:
    changes: dict[int, Change] = {}
    worked_out: set[int] = set()
    entries = {}
    for number in {game.league for game in games}:
        span = [game.position for game in games if game.league == number]
        own = await store.ratings.history_of(number, player, min(span), max(span))
        entries[number] = {entry.position: entry for entry in own}
    for game in games:
        if not game.rated or game.number in worked_out:
            continue
        league = leagues[game.league]
        period = rules_at(league.rulebook, game.position).period
        if period is Period.GAME or (period is Period.EVENT and game.event is None):
            if entry := entries[league.id].get(game.position):
                changes[game.number] = Change(entry.before, entry.state.rating)
        else:
            located = await periods.locate(store, league, game)
            worked_out |= {one.number for one in located.step.games}
            outcome = await shares.outcome(store, league, located.step, [player])
            for (_, number), share in outcome.shares.items():
                changes[number] = Change(share.before, share.after, alone=False, pending=located.open)
    return changes


def change_in_words(history: History, game: Game) -> Text:
    rules, change = (
        rules_at(history.leagues[game.league].rulebook, game.position),
        history.changes.get(game.number),
    )
    if not game.rated:
        return Text("not rated")
    if change is None or figures.rating(change.after, rules) == "–":
        return Text("no rating yet")
    after, difference = (
        figures.rating(change.after, rules),
        figures.change(change.before, change.after, rules),
    )
    if figures.rating(change.before, rules) == "–":
        return Text("first rating {rating}", rating=Strong(after))
    if change.alone:
        return Text("rating {rating} ({change})", rating=after, change=Strong(difference))
    if change.pending:
        return Text("rating {change}, pending", change=Strong(difference))
    return Text("rating {change}", change=Strong(difference))


@dataclass(frozen=True, slots=True)
class Log:
    entries: list[LogEntry]
    names: dict[int, str]
    users: dict[int, str]
    leagues: dict[int, str]
    seasons: dict[int, str]
    events: dict[int, str]
    games: dict[int, Game]
    """The games that the entries are about, as they stand now."""
    game: int | None
    page: int
    pages: int
    ladders: set[int]
    """The seasons that number their challenges instead of rounds."""


def logged_game(facts: object) -> tuple[Sides, Result, date] | None:
    if not isinstance(facts, dict) or "sides" not in facts:
        return None
    places, scores, kind, shootout = facts["result"]
    result = Result(tuple(places), scores and tuple(scores), Kind(kind), shootout and tuple(shootout))
    return tuple(map(tuple, facts["sides"])), result, date.fromisoformat(facts["day"])


async def log(actor: Actor, game: int | None, page: int = 0) -> Log:
    actor.require_organiser()
    async with actor.read() as store:
        if game is not None:
            await lookup.game(store, game)
        page, pages = paged(await store.log.count(game), page, LOG_PAGE)
        entries = await store.log.page(game, LOG_PAGE, page * LOG_PAGE)
        players = (await store.players.all()).values()
        leagues = {league.id: league.name for league in await store.leagues.all()}
        stored = await store.seasons.all()
        seasons = {season.id: season.name for season in stored}
        ladders = {season.id for season in stored if format_of(season.rules).by_challenge}
        named = [entry.after.get("event") for entry in entries if isinstance(entry.after, dict)]
        events = {event.id: event.name for number in named if (event := await store.leagues.event(number))}
        games = {one.number: one for one in await store.games.some(e.game for e in entries if e.game)}
        users = await store.club.organisers()
    users |= {player.user: player.name for player in players if player.user is not None}
    users |= {stand_in(player.id): player.name for player in players if player.forgotten}
    names = {player.id: player.name for player in players}
    return Log(entries, names, users, leagues, seasons, events, games, game, page, pages, ladders)
