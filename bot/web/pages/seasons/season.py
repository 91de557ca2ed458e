"""A season's pages: its tables, its rounds, each division's crosstable or bracket, and its teams."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial

from bot.club.core.visitors import Visitor
from bot.club.seasons import entry, table_words, tables
from bot.club.seasons.teams import board_results
from bot.club.views.season_state import SeasonState
from bot.locales import Digits, Joined, Text
from bot.model.points import half_points
from bot.model.seasons.season import Fixture, Phase
from bot.seasons import tie_breaks
from bot.seasons.formats.protocol import Diagram
from bot.seasons.formats.registry import format_of
from bot.web import addresses, links
from bot.web.addresses import Address
from bot.web.pages.seasons import bracket, crosstable, field, pairings, standings
from bot.web.pages.seasons.field import ROUND, SQUADS, entrant_links, page_count, round_page
from bot.web.routing import Every, Link, NotFound, Page, page

TABLE = Address("season-{}-table-{}-{}.html")
DIAGRAM = Address("season-{}-results-{}-{}.html")
"""Both take the season, the division and the page. A division's first page of the table is the season's own."""
LATEST = 12
"""How many fixtures stand beside the tables."""


def _each(numbers: Callable[[SeasonState], Iterable[tuple[int, ...]]]) -> Every:
    """Lists the pages of one kind in every season that has started."""

    async def every(visitor: Visitor) -> list[tuple[int, ...]]:
        states = [await entry.show(visitor, season) for (season,) in await _seasons(visitor)]
        return [(one.season.id, *rest) for one in states if one.season.round for rest in numbers(one)]

    return every


async def _seasons(visitor: Visitor) -> list[tuple[int, ...]]:
    async with visitor.read() as store:
        return [(season.id,) for season in await store.seasons.all()]


def _diagram_of(state: SeasonState, division: int) -> Diagram:
    return format_of(state.rules_of(division)).diagram


def _table_pages(state: SeasonState) -> list[tuple[int, ...]]:
    return [(n, at) for n in state.all_divisions for at in range(2, page_count(len(state.field(n))) + 1)]


def _diagram_pages(state: SeasonState) -> list[tuple[int, ...]]:
    long = [one for one in _table_pages(state) if _diagram_of(state, one[0]) is Diagram.CROSSTABLE]
    return [*((number, 1) for number in state.all_divisions), *long]


def _round_pages(state: SeasonState) -> list[tuple[int, ...]]:
    return [(one,) for one in sorted({round_page(state, fixture.round) for fixture in state.fixtures})]


def _squad_pages(state: SeasonState) -> list[tuple[int, ...]]:
    named = any(one.name for one in state.entrants.values())
    return [(number,) for number in state.divisions if named]


async def _having(
    visitor: Visitor, season: int, pages: Callable[[SeasonState], list[tuple[int, ...]]], *numbers: int
) -> SeasonState:
    """The season, if these numbers are among its pages."""
    state = await entry.show(visitor, season)
    if not state.season.round or numbers not in pages(state):
        raise NotFound
    return state


def _current_round(state: SeasonState) -> int | None:
    """A cup opens its ties one by one, so the latest that has any may be before the season's round."""
    rounds = [one for (one,) in _round_pages(state)]
    begun = [one for one in rounds if state.is_ladder or one <= state.season.round]
    return max(begun or rounds, default=None)


def _tabs(state: SeasonState, current: object) -> list[Link]:
    season = state.season.id
    tabs = [Link(Text("Table"), addresses.SEASON(season), current == TABLE)]
    if round := _current_round(state):
        label = Text("Challenges") if state.is_ladder else Text("Rounds")
        tabs.append(Link(label, ROUND(season, round), current == ROUND))
    for diagram, label in table_words.DIAGRAMS.items():
        if theirs := [one for one in state.all_divisions if _diagram_of(state, one) is diagram]:
            tabs.append(Link(label, DIAGRAM(season, theirs[0], 1), current is diagram))
    if _squad_pages(state):
        tabs.append(Link(Text("Teams"), SQUADS(season, 1), current == SQUADS))
    return tabs


def _page(state: SeasonState, template: str, tab: object, **values: object) -> Page:
    season = state.season
    if not season.round:
        closed = season.phase is Phase.CLOSED
        progress: Text | None = Text("It was closed before round 1.") if closed else Text("Open for entries")
    else:
        progress = None if state.is_ladder and season.phase is Phase.RUNNING else table_words.progress(state)
    return Page(
        f"seasons/{template}.html",
        season.name,
        values,
        Joined(" · ", state.format.label, progress),
        [links.to_league(state.league)],
        _tabs(state, tab) if season.round else [],
    )


def _divisions(
    state: SeasonState, numbers: list[int], shown: int, address: Callable[[int], str]
) -> list[Link]:
    """The links between divisions, if there is a choice."""
    found = [
        Link(state.words.division_name(one) or state.format.label, address(one), one == shown)
        for one in numbers
    ]
    return found if len(found) > 1 else []


def _fixtures_on(state: SeasonState, round: int) -> list[Fixture]:
    found = [one for one in state.pairings if round_page(state, one.round) == round]
    return found[::-1] if state.is_ladder else found


def _tables(state: SeasonState, divisions: Iterable[int], at: int) -> Page:
    season = state.season.id

    def address(division: int, page: int) -> str:
        return TABLE(season, division, page) if page > 1 else addresses.SEASON(season)

    found = [tables.table_of(state, number) for number in divisions]
    round = _current_round(state)
    latest = _fixtures_on(state, round) if round else []
    most = max(2, LATEST // state.season.rules.boards)
    breaks = dict.fromkeys(name for one in found for name in one.tie_breaks)
    return _page(
        state,
        "tables",
        TABLE,
        tables=[standings.of_division(one, at, partial(address, one.division)) for one in found],
        groups=pairings.of_fixtures(state, latest[:most]),
        more=Link(Text("and {count} more", count=len(latest) - most), ROUND(season, round))
        if round and len(latest) > most
        else None,
        legend=(Text("Tie-breaks, in the order in which they count:"), tie_breaks.legend(breaks)),
    )


@page(addresses.SEASON, _seasons)
async def overview(visitor: Visitor, season: int) -> Page:
    state = await entry.show(visitor, season)
    if not state.season.round:
        entrants = [entrant_links(state, one.id) for one in state.entrants.values() if not one.withdrawn]
        return _page(state, "entrants", None, heading=Text("Entrants"), entrants=entrants)
    playoffs_first = sorted(state.all_divisions, key=lambda one: one != state.playoff_division)
    return await asyncio.to_thread(_tables, state, playoffs_first, 1)


@page(TABLE, _each(_table_pages))
async def table(visitor: Visitor, season: int, division: int, at: int) -> Page:
    state = await _having(visitor, season, _table_pages, division, at)
    return await asyncio.to_thread(_tables, state, [division], at)


@page(ROUND, _each(_round_pages))
async def fixtures(visitor: Visitor, season: int, round: int) -> Page:
    state = await _having(visitor, season, _round_pages, round)
    seats = state.seats if state.season.rules.boards == state.season.rules.best_of == 1 else None
    return _page(
        state,
        "round",
        ROUND,
        choices=[Link(one, ROUND(season, one), one == round) for (one,) in _round_pages(state)],
        choosing=Text("Challenges") if state.is_ladder else Text("Rounds"),
        groups=await asyncio.to_thread(pairings.of_fixtures, state, _fixtures_on(state, round)),
        note=seats.legend if seats and not state.is_ladder else None,
    )


def _diagram(stored: SeasonState, number: int, at: int) -> Page:
    state, season, kind = tables.for_picture(stored), stored.season.id, _diagram_of(stored, number)
    found = field.of_division(state, number)
    format = format_of(found.division.rules)
    alike = [one for one in state.all_divisions if _diagram_of(state, one) is kind]
    values = {
        "choices": _divisions(state, alike, number, lambda one: DIAGRAM(season, one, 1)),
        "choosing": Text("Divisions"),
        "heading": Joined(" · ", state.words.division_name(number), table_words.DIAGRAMS[kind]),
        "note": table_words.CHANGED if tables.changed_since_closing(stored) else None,
    }
    if course := format.course(found.division):
        rounds = {slot.round for slot in course.plan.slots.values()}
        drawn = bracket.of_course(found, course, {n: state.words.round_name(n, number) for n in rounds})
        return _page(stored, "bracket", kind, bracket=drawn, **values)
    last = 0 if state.is_ladder else max((tie.round for tie in found.division.ties), default=0)
    names = [Text("R{round}", round=one) for one in range(1, last + 1)]
    cross = crosstable.of_field(found, at, partial(DIAGRAM, season, number), names, format.meetings > 0)
    return _page(stored, "crosstable", kind, cross=cross, **values)


@page(DIAGRAM, _each(_diagram_pages))
async def diagram(visitor: Visitor, season: int, division: int, at: int) -> Page:
    state = await _having(visitor, season, _diagram_pages, division, at)
    return await asyncio.to_thread(_diagram, state, division, at)


@page(SQUADS, _each(_squad_pages))
async def squads(visitor: Visitor, season: int, division: int) -> Page:
    state = await _having(visitor, season, _squad_pages, division)
    on_boards = state.season.rules.boards > 1
    ranked = (await board_results.rankings(visitor, season, division)).boards if on_boards else {}
    boards = [
        (
            Text("The best on board {board}", board=board),
            [
                (
                    row.rank,
                    links.to_player(state.players[row.player]),
                    Digits(f"{half_points(row.points)}/{row.games}"),
                    table_words.performance(state, row.performance),
                )
                for row in rows
            ],
        )
        for board, rows in ranked.items()
    ]
    return _page(
        state,
        "teams",
        SQUADS,
        choices=_divisions(state, list(state.divisions), division, partial(SQUADS, season)),
        choosing=Text("Divisions"),
        teams=[
            (one.id, state.name(one.id), [links.to_player(player) for player in state.members([one.id])])
            for one in state.field(division)
        ],
        boards=boards,
        columns=[Text("Rank"), Text("Player"), Text("Points"), Text("Perf.")],
    )
