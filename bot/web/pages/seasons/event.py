"""The pages of an event that is no season, such as an imported tournament, and a league's list of them."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from bot.club.core import lookup
from bot.club.core.visitors import Visitor
from bot.club.views import events
from bot.club.views.events import EventState
from bot.club.words.seats import seats_in
from bot.locales import Joined, Plural, Text
from bot.model.game import Event
from bot.web import addresses, links
from bot.web.addresses import Address
from bot.web.pages.seasons import crosstable, field, pairings, standings
from bot.web.pages.seasons.field import on_page, page_count
from bot.web.routing import Every, Link, NotFound, Page, page

TABLE = Address("event-{}-table-{}.html")
GAMES = Address("event-{}-games-{}.html")
"""The second number is a round's place among the rounds, or else a page."""
CROSSTABLE = Address("event-{}-results-{}.html")
GAMES_ON_PAGE = 100
LATEST = 12
MOST_IN_ROW = 60
"""An event in which somebody has more games, such as decades of friendlies, has no crosstable."""


async def _leagues(visitor: Visitor) -> dict[int, list[Event]]:
    async with visitor.read() as store:
        leagues = await store.leagues.all()
    return {league.id: await events.listed(visitor, league.id) for league in leagues}


async def _events(visitor: Visitor) -> list[tuple[int, ...]]:
    return [(event.id,) for listed in (await _leagues(visitor)).values() for event in listed]


async def _lists(visitor: Visitor) -> list[tuple[int, ...]]:
    found = await _leagues(visitor)
    return [(league, at + 1) for league, listed in found.items() for at in range(page_count(len(listed)))]


def _each(pages: Callable[[EventState], Iterable[int]]) -> Every:
    async def every(visitor: Visitor) -> list[tuple[int, ...]]:
        return [
            (event, at)
            for (event,) in await _events(visitor)
            for at in pages(await events.show(visitor, event))
        ]

    return every


def _table_pages(state: EventState) -> range:
    return range(2, page_count(len(state.division.entrants)) + 1)


def _game_pages(state: EventState) -> range:
    count = len(state.rounds) or page_count(len(state.games), GAMES_ON_PAGE)
    return range(1, count + 1 if state.games else 1)


def _crosstable_pages(state: EventState) -> range:
    games = Counter(side for tie in state.division.ties for side in (tie.first, tie.second) if side)
    fits = bool(games) and max(games.values()) <= MOST_IN_ROW
    return range(1, page_count(len(games)) + 1 if fits else 1)


async def _drawn(
    visitor: Visitor,
    event: int,
    at: int,
    pages: Callable[[EventState], range],
    draw: Callable[[EventState, int], Page],
) -> Page:
    def drawn(state: EventState) -> Page:
        if at not in pages(state):
            raise NotFound
        return draw(state, at)

    return await asyncio.to_thread(drawn, await events.show(visitor, event))


def _days(event: Event) -> Text:
    if event.last_day is None:
        return Text("since {day}", day=event.first_day)
    return Joined(" – ", *dict.fromkeys((event.first_day, event.last_day)))


def _page(state: EventState, template: str, tab: Address, **values: object) -> Page:
    event, league = state.event, state.league
    tabs = [Link(Text("Table"), addresses.EVENT(event.id), tab == TABLE)]
    if state.games:
        tabs.append(Link(Text("Rounds") if state.rounds else Text("Games"), GAMES(event.id, 1), tab == GAMES))
    if _crosstable_pages(state):
        tabs.append(Link(Text("Crosstable"), CROSSTABLE(event.id, 1), tab == CROSSTABLE))
    return Page(
        f"seasons/{template}.html",
        event.name,
        values,
        Joined(" · ", _days(event), Plural("{n} game", "{n} games", len(state.games))),
        [links.to_league(league), Link(Text("Events"), addresses.EVENTS(league.id, 1))],
        tabs,
    )


def _round_name(round: int | str) -> object:
    return Text("Round {round}", round=round) if isinstance(round, int) else round


def _table(state: EventState, at: int) -> Page:
    def address(page: int) -> str:
        return TABLE(state.event.id, page) if page > 1 else addresses.EVENT(state.event.id)

    how = Text(
        "This table counts 1 for a win and ½ for a draw, and equal points share a rank. The event's own may differ."
    )
    apart = Text("Games of more than two sides aren't in it.")
    notes = [how, apart if len(state.division.ties) < len(state.games) else None]
    name, latest = None, state.games[-LATEST:]
    if state.rounds:
        round, games = list(state.rounds.items())[-1]
        name, latest = _round_name(round), games[:LATEST]
    more = Link(Text("All games"), GAMES(state.event.id, max(_game_pages(state), default=1)))
    return _page(
        state,
        "tables",
        TABLE,
        tables=[standings.of_event(field.of_event(state), at, address, notes)],
        groups=pairings.of_games(state, latest, name),
        more=more if len(latest) < len(state.games) else None,
        legend=(None, []),
    )


def _games(state: EventState, at: int) -> Page:
    address = partial(GAMES, state.event.id)
    if state.rounds:
        round, games = list(state.rounds.items())[at - 1]
        choices = [Link(name, address(n), n == at) for n, name in enumerate(state.rounds, 1)]
        groups = pairings.of_games(state, games, _round_name(round))
    else:
        games = list(on_page(state.games, at, GAMES_ON_PAGE))
        choices, groups = links.pager(at, len(_game_pages(state)), address), pairings.of_games(state, games)
    seats = seats_in(state.league)
    known = all(game.first_moves for game in games if len(game.sides) > 1)
    return _page(
        state,
        "round",
        GAMES,
        choices=choices,
        choosing=Text("Rounds") if state.rounds else Text("Games"),
        groups=groups,
        note=seats.legend if seats and known else None,
    )


def _crosstable(state: EventState, at: int) -> Page:
    count = len(state.division.entrants)
    met = {frozenset((tie.first, tie.second)) for tie in state.division.ties if tie.second}
    rounds = [
        Text("R{round}", round=name if isinstance(name, int) else number)
        for number, name in enumerate(state.rounds, 1)
    ]
    address, all_meet = partial(CROSSTABLE, state.event.id), 2 * len(met) == count * (count - 1)
    cross = crosstable.of_field(field.of_event(state), at, address, rounds, all_meet)
    return _page(
        state, "crosstable", CROSSTABLE, cross=cross, heading=Text("Crosstable"), choices=[], note=None
    )


@page(addresses.EVENT, _events)
async def overview(visitor: Visitor, event: int) -> Page:
    return await asyncio.to_thread(_table, await events.show(visitor, event), 1)


@page(TABLE, _each(_table_pages))
async def table(visitor: Visitor, event: int, at: int) -> Page:
    return await _drawn(visitor, event, at, _table_pages, _table)


@page(GAMES, _each(_game_pages))
async def games(visitor: Visitor, event: int, at: int) -> Page:
    return await _drawn(visitor, event, at, _game_pages, _games)


@page(CROSSTABLE, _each(_crosstable_pages))
async def results(visitor: Visitor, event: int, at: int) -> Page:
    return await _drawn(visitor, event, at, _crosstable_pages, _crosstable)


@page(addresses.EVENTS, _lists)
async def listing(visitor: Visitor, league: int, at: int) -> Page:
    async with visitor.read() as store:
        found = await lookup.league_by_id(store, league)
    listed = await events.listed(visitor, league)
    values = {
        "events": [(links.to_occasion(one), _days(one)) for one in on_page(listed, at)],
        "pages": links.pager(at, page_count(len(listed)), partial(addresses.EVENTS, league)),
        "none": Text("Nothing here yet."),
    }
    return Page("seasons/events.html", Text("Events"), values, trail=[links.to_league(found)])
