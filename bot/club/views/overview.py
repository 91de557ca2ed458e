"""What a club has to show: its leagues, their latest games and past lists, and its players."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.club.core import ledger, lookup
from bot.club.core.actor import Actor
from bot.club.views.profiles import rated_in
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Event, Game
from bot.model.league import League
from bot.model.player import Player
from bot.model.rules import Period, rules_at
from bot.model.seasons.season import Season
from bot.store import Store

RECENT_LISTS = 12
YEARLY_LISTS = 20
"""Before the recent lists, one a year is offered."""


async def leagues(actor: Actor) -> list[League]:
    """The archived ones come last."""
    async with actor.read() as store:
        return sorted(await store.leagues.all(), key=lambda league: (league.archived, league.id))


async def open_seasons(actor: Actor) -> list[Season]:
    async with actor.read() as store:
        return await store.seasons.unclosed()


class Latest(NamedTuple):
    games: list[Game]
    names: dict[int, str]


async def latest_games(actor: Actor, among: Iterable[League], limit: int) -> Latest:
    """The newest comes first."""
    async with actor.read() as store:
        games = [game for league in among for game in await store.games.latest(league.id, limit)]
        games = sorted(games, key=lambda game: -game.position)[:limit]
        return Latest(games, await store.players.names({player for game in games for player in game.players}))


async def occasions(actor: Actor, games: Iterable[Game]) -> dict[int, Event | Season]:
    """The events that these games belong to, by their ids. A season stands for its own event."""
    async with actor.read() as store:
        return {
            number: found
            for number in dict.fromkeys(game.event for game in games)
            if number is not None
            and (found := await store.seasons.of_event(number) or await store.leagues.event(number))
        }


async def last_game_number(actor: Actor) -> int:
    async with actor.read() as store:
        return await store.last_id("games")


async def revision(actor: Actor) -> int:
    """It grows with every change to the club."""
    async with actor.read() as store:
        return await store.last_id("revision")


async def league(actor: Actor, number: int) -> League:
    async with actor.read() as store:
        return await lookup.league_by_id(store, number)


@dataclass(frozen=True, slots=True)
class Archive:
    league: League
    days: list[date]
    """The last days of past lists, the newest first."""
    seasons: list[Season]


async def archive(actor: Actor, number: int) -> Archive:
    async with actor.read() as store:
        found = await lookup.league_by_id(store, number)
        seasons = [season for season in await store.seasons.all() if season.league == number]
        return Archive(found, await _list_days(store, found, actor.today), seasons)


async def _list_days(store: Store, league: League, today: date) -> list[date]:
    """The ends of the latest periods with games, or of months where a league has none, and then those of years."""
    events = (await store.leagues.events(league.id)).values() if ledger.uses_events(league) else ()
    days = sorted({one.last_day for one in events if one.last_day and one.last_day < today})[-RECENT_LISTS:]
    recent, until = len(days), position.END
    while len(days) < RECENT_LISTS + YEARLY_LISTS and (
        games := await store.games.latest(league.id, 1, until)
    ):
        day, period = games[0].day, rules_at(league.rulebook, games[0].position).period
        first, last = (period if period.by_calendar else Period.MONTH).span(day)
        if recent >= RECENT_LISTS:
            first, last = date(day.year, 1, 1), date(day.year, 12, 31)
        if last < today and last not in days:
            days.append(last)
            recent += 1
        until = position.day_start(first) - 1
    return sorted(days, reverse=True)


async def players(actor: Actor) -> list[Player]:
    """Everybody who is on record."""
    async with actor.read() as store:
        return list((await store.players.some(await store.players.on_record())).values())


async def require_on_record(actor: Actor, player: int) -> None:
    async with actor.read() as store:
        if not await store.players.on_record(player):
            raise UserError("That player no longer exists. Run the command again.")


async def forgotten(actor: Actor) -> set[int]:
    async with actor.read() as store:
        return set(await store.players.placeholders())


class Extent(NamedTuple):
    """How much there is of one player."""

    games: int
    leagues: set[int]


async def extent(actor: Actor, player: int) -> Extent:
    async with actor.read() as store:
        games = await store.games.of_player(player)
        return Extent(
            len(games), {game.league for game in games if game.rated} | await rated_in(store, player)
        )


async def names(actor: Actor, players: Iterable[int]) -> dict[int, str]:
    async with actor.read() as store:
        return await store.players.names(players)
