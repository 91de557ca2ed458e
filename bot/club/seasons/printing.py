"""A season as TRF, as a PDF to print, and on the web page."""

import asyncio
from dataclasses import replace
from itertools import groupby

from bot.charts import bracket_layout, sheet
from bot.charts.bracket import bracket
from bot.club.core import heavy
from bot.club.core.actor import Actor
from bot.club.seasons import tables
from bot.club.seasons.tables import DivisionTable
from bot.club.seasons.teams import board_results, match_words
from bot.club.views import season_lookup, season_state
from bot.club.views.season_state import SeasonState
from bot.club.views.season_words import score_of
from bot.club.words.seats import COLOURS
from bot.formats.page import PageTable, Section
from bot.formats.values import Cell, Export, file_stem
from bot.locales import Joined, Text, speaking
from bot.model.errors import UserError
from bot.model.seasons.rules import TIE_BREAKS, TieBreak
from bot.model.seasons.season import Fixture, Phase, Standing, Tie
from bot.seasons import team_trf
from bot.seasons.formats.playoffs import on_its_own
from bot.seasons.formats.registry import format_of
from bot.seasons.tie_breaks import SHORT, legend
from bot.seasons.trf import to_trf
from bot.store import effort

MOST_IN_PRINTED_BRACKET = 64

PRINTED_ENTRANT = 75
"""An entrant's lines in the PDF take as long as reading this many rows."""


def _table(found: DivisionTable, short: bool) -> tuple[Text, list[Text], list[list[Cell]]]:
    """The table's heading, columns and rows, for the PDF and the web page alike.

    With `short`, the tie-breaks' names are abbreviated, and need a legend.
    """
    state = found.state
    byes = any(row.byes or row.half_byes for row in found.rows)

    tie_breaks = found.tie_breaks
    # Board points are shown whether they break ties or not.
    board_points = bool(found.board_points) and TieBreak.BOARD_POINTS not in tie_breaks

    def result(row: Standing) -> list[Cell]:
        if found.stages:
            return [str(found.stages[row.entrant])]
        return [
            f"{row.points:g}",
            row.wins,
            row.draws,
            row.losses,
            *([row.byes + row.half_byes] if byes else []),
            *([f"{found.board_points[row.entrant]:g}"] if board_points else []),
        ]

    def name(row: Standing) -> str:
        gone = state.entrants[row.entrant].withdrawn
        return str(Joined(" ", state.name(row.entrant), Text("(withdrawn)") if gone else None))

    who, points = (
        (Text("Team"), Text("Match points")) if found.board_points else (Text("Player"), Text("Points"))
    )
    record = [points, Text("Won"), Text("Drawn"), Text("Lost"), *([Text("Byes")] if byes else [])]
    record += [TIE_BREAKS[TieBreak.BOARD_POINTS]] if board_points else []
    columns = [Text("Rank"), who, *([Text("Result")] if found.stages else record)]
    columns += [(SHORT if short else TIE_BREAKS)[one] for one in tie_breaks]
    rows: list[list[Cell]] = [
        [row.rank, name(row), *result(row), *(f"{value:g}" for value in row.tie_breaks)] for row in found.rows
    ]
    return Joined(" · ", state.words.division_name(found.division), Text("Table")), columns, rows


def section(state: SeasonState) -> Section:
    """The season's part of the club's web page."""
    parts = []
    for found in tables.all_tables(state):
        parts.append(PageTable(*_table(found, short=False), sortable=True))
        ties: list[list[Cell]] = [
            [str(state.words.tie_name(fixture)) if found.stages else tie.round, str(state.words.tie(tie))]
            for fixture in reversed(state.pairings)
            if fixture.division == found.division
            for pairing in [state.tie(fixture)]
            for tie in (pairing, *pairing.boards)
        ]
        caption = Joined(" · ", state.words.division_name(found.division), Text("Fixtures"))
        parts.append(
            PageTable(
                caption,
                [Text("Challenge") if state.is_ladder else Text("Round"), Text("Game")],
                ties,
                sortable=False,
            )
        )
    return Section(state.season.name, parts)


def _pairings(state: SeasonState, heading: Text, fixtures: list[Fixture]) -> list[sheet.Block]:
    sides = state.seats[:2] if state.seats else (Text("Player"), Text("Opponent"))
    pairs = [
        [
            tie.board,
            state.name(tie.first),
            Text("bye") if tie.second is None else state.name(tie.second),
            score_of(tie),
        ]
        for tie in map(state.tie, fixtures)
    ]
    return [sheet.Table(heading, ["#", *sides, Text("Result")], pairs, "><<^")]


def _matches(state: SeasonState, heading: Text, fixtures: list[Fixture]) -> list[sheet.Block]:
    """A table for each match, with a column for each team."""
    blocks: list[sheet.Block] = [sheet.Paragraph(heading, bold=True)]
    for match in fixtures:
        tie = state.tie(match)
        if tie.second is None:
            blocks.append(sheet.Paragraph(state.words.tie(tie)))
            continue
        rows = [_board_row(state, board, tie.first, tie.second) for board in tie.boards]
        columns = [Text("Board"), state.name(tie.first), state.name(tie.second), Text("Result")]
        blocks.append(sheet.Table(match_words.headline(state, match), columns, rows, "><<^"))
        if decision := match_words.decision(state, match):
            blocks.append(sheet.Paragraph(decision))
    return blocks


def _board_row(state: SeasonState, board: Tie, first: int, second: int) -> list[object]:
    def seat(team: int) -> Text:
        colour = Text("(White)") if state.seats is COLOURS and team == board.first else None
        return Joined(" ", match_words.seat_name(state, board, team), colour)

    # Only who won a board counts for the match, and not by how much.
    result = board.result and board.result._replace(scores=None)
    result = result if result is None or board.first == first else result.flipped()
    return [board.board, seat(first), seat(second), score_of(board._replace(result=result))]


def _bracket(state: SeasonState, number: int) -> list[sheet.Block]:
    """The pages of the division's bracket, if it has one."""
    division = on_its_own(state.division(number))
    course = format_of(division.rules).course(division)
    if course is None or len(division.entrants) > MOST_IN_PRINTED_BRACKET:
        return []
    title = Joined(" · ", state.words.division_name(number), Text("Bracket"))
    pages = range(len(bracket_layout.pages(course)))
    return [sheet.Image(bracket(title, course, state.names, page).png) for page in pages]


def _pdf(actor: Actor, state: SeasonState, round: int) -> bytes:
    blocks: list[sheet.Block] = []
    for found in tables.all_tables(state):
        fixtures = [one for one in state.pairings if (one.division, one.round) == (found.division, round)]
        parts = {
            name: list(same) for name, same in groupby(fixtures, lambda one: str(state.words.tie_name(one)))
        }
        if state.is_ladder:
            challenges = [replace(one, board=one.round) for one in state.unsettled()]
            parts = {str(Text("Open challenges")): challenges} if challenges else {}
        for name, same in parts.items():
            heading: Text = Joined(" · ", state.words.division_name(found.division), name)
            blocks += (_matches if found.board_points else _pairings)(state, heading, same)
        blocks += [
            sheet.Paragraph(Text("{name} rests in this round.", name=state.name(one)))
            for one in state.resting(found.division, round)
        ]
        heading, columns, rows = _table(found, short=True)
        blocks.append(sheet.Table(heading, columns, rows, "><" + ">" * (len(columns) - 2)))
        blocks += _bracket(state, found.division)
    blocks += map(sheet.Paragraph, legend(state.season.rules.tie_breaks))
    return sheet.to_pdf(Joined(" · ", state.season.name, actor.today), blocks)


@heavy.when_large
async def export(actor: Actor, season: str | None, pdf: bool, number: int | None) -> Export:
    """`number` is the round of a PDF, or the division of a TRF file."""
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_lookup.named(actor, store, season)
        on_boards = state.season.rules.boards > 1
        ratings = await board_results.first_ratings(store, state) if on_boards and not pdf else {}
    if state.season.round == 0:
        season_state.require(state, Phase.RUNNING)
    if state.is_ladder and not pdf:
        raise UserError(
            "A TRF file is made of rounds, and a ladder has none. Take the PDF, or its games from `/data export`."
        )
    if state.is_ladder and number:
        raise UserError("A ladder has no rounds. Leave out `round`.")
    name, stem = state.season.name, file_stem(state.season.name)
    if pdf:
        effort.spend(PRINTED_ENTRANT * len(state.entrants))
        with speaking(actor.club.language):
            return Export(
                f"{stem}.pdf",
                await asyncio.to_thread(_pdf, actor, state, min(number or 999, state.season.round)),
                title=Text("Pairings and table of {season}", season=name),
            )
    if (number or 1) not in state.all_divisions or (number is None and len(state.all_divisions) > 1):
        raise tables.which_division(state, Text("A TRF file holds one division. Which one?"))
    ends = {fixture.round: fixture.deadline for fixture in reversed(state.fixtures)}
    # A round that nobody was left for has no fixture, and takes the day of the next.
    dated = [min(one for one in ends if one >= n) for n in range(1, max(ends, default=0) + 1)]
    days = [min(actor.today, actor.day_at(ends[n])) for n in dated]
    if number == state.playoff_division:
        days = days[state.last_group_round :]
    if on_boards:
        players = {one: team_trf.Person(state.players[one].name, rating) for one, rating in ratings.items()}
        text = team_trf.to_trf(
            name, on_its_own(board_results.with_todays_ids(state, number or 1)), state.names, players, days
        )
    else:
        text = to_trf(name, on_its_own(state.division(number or 1)), state.names, days)
    return Export(f"{stem}.trf", text.encode(), title=Text("TRF report of {season}", season=name))
