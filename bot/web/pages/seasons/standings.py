"""A table's columns and rows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.club.seasons import table_words, tables
from bot.club.seasons.tables import DivisionTable
from bot.locales import Joined, Text
from bot.model.points import half_points
from bot.model.seasons.rules import TIE_BREAKS, TieBreak
from bot.model.seasons.season import Standing
from bot.seasons import tie_breaks
from bot.web import links
from bot.web.pages.seasons.field import Field, entrant_links, on_page, page_count
from bot.web.routing import Link


class Column(NamedTuple):
    label: Text
    meaning: Text
    value: Callable[[Standing], object]
    style: str = "number"
    detail: bool = False
    """On a phone, its figure stands under the name."""


class Row(NamedTuple):
    standing: Standing
    who: Sequence[Link]
    zone: str | None = None
    note: Text | None = None


class Table(NamedTuple):
    heading: object
    entrant: Text
    columns: list[Column]
    rows: list[Row]
    pager: list[Link]
    notes: Sequence[object]
    caveats: Sequence[object] = ()
    """They stand above the table."""
    rank: Text = Text("Rank")


def _record(rows: Sequence[Standing]) -> list[Column]:
    columns = [
        Column(Text("W"), Text("Won"), lambda row: row.wins),
        Column(Text("D"), Text("Drawn"), lambda row: row.draws),
        Column(Text("L"), Text("Lost"), lambda row: row.losses),
    ]
    if any(row.byes or row.half_byes for row in rows):
        byes = Text("Byes")
        columns.append(Column(byes, byes, lambda row: row.byes + row.half_byes or None, detail=True))
    return columns


def _points(label: Text, meaning: Text) -> Column:
    return Column(label, meaning, lambda row: half_points(row.points), "number strong")


def _tie_break(found: DivisionTable, at: int) -> Column:
    name = found.tie_breaks[at]
    return Column(
        tie_breaks.SHORT[name],
        TIE_BREAKS[name],
        lambda row: half_points(row.tie_breaks[at]) if at < len(row.tie_breaks) else None,
        detail=True,
    )


def _columns(found: DivisionTable) -> list[Column]:
    state = found.state
    if state.is_ladder:
        return _record(found.rows)
    breaks = [_tie_break(found, at) for at in range(len(found.tie_breaks))]
    if found.stages:
        return [Column(Text("Result"), Text("Result"), found.result, "stage"), *breaks]
    if found.board_points:
        board = TIE_BREAKS[TieBreak.BOARD_POINTS]
        return [
            _points(Text("MP"), Text("Match points")),
            Column(Text("BP"), board, lambda row: half_points(found.board_points[row.entrant])),
            *_record(found.rows),
            *(one for one in breaks if one.meaning is not board),
        ]
    columns = [_points(Text("Pts"), Text("Points")), *_record(found.rows), *breaks]
    if any(table_words.performance(state, row.performance) for row in found.rows):
        columns.append(
            Column(
                Text("Perf."),
                Text("Performance"),
                lambda row: table_words.performance(state, row.performance),
                "number wide",
            )
        )
    return columns


def of_division(found: DivisionTable, page: int, address: Callable[[int], str]) -> Table:
    state = found.state
    listed = found.staying if state.is_ladder else found.rows
    rows = [
        Row(
            row,
            entrant_links(state, row.entrant),
            table_words.zone(found, row),
            Text("(withdrawn)") if state.entrants[row.entrant].withdrawn else None,
        )
        for row in on_page(listed, page)
    ]
    teams = any(one.name or len(one.players) > 1 for one in state.entrants.values())
    return Table(
        Joined(" · ", state.words.division_name(found.division), Text("Table")),
        Text("Team") if teams else Text("Player"),
        _columns(found),
        rows,
        links.pager(page, page_count(len(listed)), address),
        [table_words.legend([found]), table_words.CHANGED if tables.changed_since_closing(state) else None],
    )


def of_event(field: Field, page: int, address: Callable[[int], str], caveats: Sequence[object]) -> Table:
    teams = any(len(one.players) > 1 for one in field.division.entrants)
    return Table(
        Text("Table"),
        Text("Team") if teams else Text("Player"),
        [_points(Text("Pts"), Text("Points")), *_record(field.rows)],
        [Row(row, field.who[row.entrant]) for row in on_page(field.rows, page)],
        links.pager(page, page_count(len(field.rows)), address),
        [],
        caveats,
    )
