"""/standings: a season's tables, their details and their pictures."""

import asyncio
from dataclasses import replace

from bot.charts import bracket_layout
from bot.charts.bracket import bracket
from bot.charts.crosstable import crosstable
from bot.chat import actions
from bot.chat.cards.forms import Values
from bot.chat.cards.layout import Button, Card, Show, pager, picture
from bot.chat.cards.seasons.ladder_cards import ladder_card, with_own_ladder
from bot.chat.cards.seasons.season_tables import details_card, late_change, table_card, tie_break_card
from bot.chat.cards.seasons.sign_up_cards import sign_up_card
from bot.chat.cards.seasons.team_cards import ranking_card
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_entry, on_press, suggests
from bot.club.core import heavy
from bot.club.core.actor import Actor
from bot.club.seasons import entry, tables
from bot.club.seasons.teams import board_results
from bot.club.views.season_state import SeasonState
from bot.club.words.seats import COLOURS
from bot.locales import Joined, Text, mark
from bot.seasons.formats.playoffs import on_its_own
from bot.seasons.formats.registry import format_of


async def _standings(
    actor: Actor, season: str | int | None, division: int | None, page: int, show: Show
) -> Card:
    found = await tables.standings(actor, season, division)
    if isinstance(found, SeasonState):
        return sign_up_card(actor, found, Show.PRIVATE)
    if found.state.is_ladder:
        card = ladder_card(found.state, page, show)
        return card if show is Show.PUBLIC else with_own_ladder(card, actor, found.state)
    return table_card(found, page, show)


@suggests(season=options.seasons)
@command(
    mark("Show a season's table, with everybody's chances"),
    season=options.SEASON,
    division=mark("Your own, if left out"),
)
async def standings(
    actor: Actor, season: options.Name | None = None, division: options.Number | None = None
) -> Card:
    return await _standings(actor, season, division, 0, Show.PUBLIC)


@on_press(actions.TurnTable)
async def turn_table(actor: Actor, pressed: actions.TurnTable) -> Card:
    return await _standings(actor, pressed.season, pressed.division, pressed.page, Show.PRIVATE)


@on_press(actions.TurnTableDetails)
async def turn_details(actor: Actor, pressed: actions.TurnTableDetails) -> Card:
    table = await asyncio.to_thread(
        tables.table_of, await entry.show(actor, pressed.season), pressed.division
    )
    return details_card(await tables.with_chances(actor, table), pressed.page)


@on_press(actions.TurnBoardRanking)
async def turn_board_ranking(actor: Actor, pressed: actions.TurnBoardRanking) -> Card:
    return ranking_card(await board_results.rankings(actor, pressed.season, pressed.division), pressed.page)


@on_entry(actions.ChooseDivision)
async def other_division(actor: Actor, sent: actions.ChooseDivision, values: Values) -> Card:
    return await _standings(actor, sent.season, values.id(), 0, Show.PRIVATE)


@on_press(actions.ShowPicture)
async def show_picture(actor: Actor, pressed: actions.ShowPicture) -> Card:
    return replace(await _picture(actor, pressed.season, pressed.division), show=Show.ASIDE)


@on_press(actions.TurnBracket)
async def turn_bracket(actor: Actor, pressed: actions.TurnBracket) -> Card:
    return await _picture(actor, pressed.season, pressed.division, pressed.page)


@heavy.when_large
async def _picture(actor: Actor, season: int, number: int, page: int | None = None) -> Card:
    """A bracket of several pages opens where it is being played."""
    stored = await entry.show(actor, season)
    state = tables.for_picture(stored)
    title, division = (
        Joined(" · ", state.season.name, state.words.division_name(number)),
        on_its_own(state.division(number)),
    )
    format = format_of(division.rules)
    turning: list[Button] = []
    if course := format.course(division):
        count = len(bracket_layout.pages(course))
        page = bracket_layout.current_page(course) if page is None else min(max(page, 0), count - 1)
        drawn = await asyncio.to_thread(bracket, title, course, state.names, page)
        turning = pager(page, count, lambda page: actions.TurnBracket(season, number, page))
    else:
        drawn = await asyncio.to_thread(
            lambda: crosstable(
                title,
                division,
                tables.table_of(state, number).rows,
                state.names,
                state.seats is COLOURS,
            )
        )
    note = late_change(stored)
    if note and state is not stored:
        note = [Text("This shows today's results. One has changed since the final table was made.")]
    return Card(title, note, buttons=turning, files=[picture(drawn)])


@on_press(actions.ShowTieBreaks)
async def show_tie_breaks(actor: Actor, pressed: actions.ShowTieBreaks) -> Card:
    return tie_break_card(await entry.show(actor, pressed.season))
