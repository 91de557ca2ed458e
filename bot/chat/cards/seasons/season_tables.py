"""A season's table: one line an entrant, with the details behind a button."""

from collections.abc import Sequence

from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Menu, Option, Show, page_of, pager
from bot.club.seasons import ending, table_words
from bot.club.seasons.tables import DivisionTable, changed_since_closing
from bot.club.views.boards import paged
from bot.club.views.season_state import SeasonState
from bot.club.words.one_line import OneLine
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text
from bot.model.points import half_points
from bot.model.seasons.season import Phase, Standing
from bot.seasons import tie_breaks
from bot.seasons.formats.registry import format_of
from bot.web import addresses

PAGE = 20
DETAILS_PAGE = 5


def _row(table: DivisionTable, row: Standing) -> Text:
    state = table.state
    return Joined(
        " ",
        Markup(f"`{row.rank:>{len(str(len(table.rows)))}}`"),
        Strong(state.name(row.entrant)),
        Text("(withdrawn)") if state.entrants[row.entrant].withdrawn else None,
        Markup("·"),
        table.result(row),
        table_words.zone(table, row),
    )


def _lines(table: DivisionTable, rows: Sequence[Standing]) -> list[Text]:
    names = list(table.state.names.values())
    return [OneLine(_row(table, row), names) for row in rows]


def podium_lines(state: SeasonState) -> list[object]:
    return [*ending.podium(state), *late_change(state)]


def late_change(state: SeasonState) -> list[object]:
    """The note under a final table that a later result is missing from."""
    return ["", table_words.CHANGED] if changed_since_closing(state) else []


def _title(table: DivisionTable) -> Text:
    return Joined(" · ", table.state.season.name, table.state.words.division_name(table.division))


def _footer(table: DivisionTable, page: int, pages: int) -> Text:
    return Joined(
        " · ",
        page_of(page, pages),
        table_words.progress(table.state, table.division),
        table_words.legend([table]),
    )


def _picture_button(table: DivisionTable) -> Button:
    season = table.state.season
    label = table_words.DIAGRAMS[format_of(table.state.rules_of(table.division)).diagram]
    return Button(label, actions.ShowPicture(season.id, table.division))


def table_card(table: DivisionTable, page: int, show: Show) -> Card:
    state, season = table.state, table.state.season
    page, pages = paged(len(table.rows), page, PAGE)
    others = [
        Option(state.words.division_name(number) or format_of(season.rules).label, str(number))
        for number in state.all_divisions
        if number != table.division
    ]
    boards = Button(Text("Board rankings"), actions.TurnBoardRanking(season.id, table.division, 0))
    return Card(
        _title(table),
        [*_lines(table, table.rows[page * PAGE : (page + 1) * PAGE]), *late_change(state)],
        _footer(table, page, pages),
        [
            *pager(page, pages, lambda page: actions.TurnTable(season.id, table.division, page)),
            Button(
                Text("Details"),
                actions.TurnTableDetails(season.id, table.division, page * PAGE // DETAILS_PAGE),
            ),
            _picture_button(table),
            *([boards] if table.board_points else []),
        ],
        [Menu(Text("Another table"), actions.ChooseDivision(season.id), others)] if others else [],
        show=show,
        page=addresses.SEASON(season.id),
    )


def _percent(chance: float) -> str:
    """A chance is shown as 0% or 100% only if the simulation never or always saw it happen."""
    return f"{round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))}%"


def _record(row: Standing) -> Text:
    counts = [
        (row.wins, Plural("{n} win", "{n} wins", row.wins)),
        (row.draws, Plural("{n} draw", "{n} draws", row.draws)),
        (row.losses, Plural("{n} loss", "{n} losses", row.losses)),
        (row.byes, Plural("{n} bye", "{n} byes", row.byes)),
        (row.half_byes, Plural("{n} half-point bye", "{n} half-point byes", row.half_byes)),
    ]
    parts = [words for count, words in counts if count]
    return Joined(" · ", *parts) if parts else Text("No result yet")


def _has_played(row: Standing) -> bool:
    return bool(row.wins or row.draws or row.losses or row.byes or row.half_byes)


def _performance(table: DivisionTable, row: Standing) -> Text | None:
    rating = table_words.performance(table.state, row.performance)
    return Text("Performance {rating}", rating=rating) if rating else None


def _chances(table: DivisionTable, row: Standing) -> Text | None:
    if (chances := table.chances.get(row.entrant)) is None:
        return None
    odds = [
        Text("first place {chance}", chance=_percent(chances.win)),
        Text("playoffs {chance}", chance=_percent(table.playoff_chances[row.entrant]))
        if table.playoff_chances
        else None,
        Text("promotion {chance}", chance=_percent(chances.up)) if table.up else None,
        Text("relegation {chance}", chance=_percent(chances.down)) if table.down else None,
    ]
    return Text("Chances: {chances}", chances=Joined(" · ", *odds))


def _details(table: DivisionTable, row: Standing) -> list[object]:
    values = [
        Joined("\N{NO-BREAK SPACE}", tie_breaks.SHORT[name], half_points(value))
        for name, value in zip(table.tie_breaks, row.tie_breaks, strict=False)
    ]
    return [
        _row(table, row),
        _record(row),
        Joined(" · ", *values) if values and _has_played(row) else None,
        _performance(table, row),
        _chances(table, row),
        "",
    ]


def _tie_break_lines(state: SeasonState) -> list[Text]:
    return [
        Text("Tie-breaks, in the order in which they count:"),
        *tie_breaks.legend(state.season.rules.tie_breaks),
    ]


def tie_break_card(state: SeasonState) -> Card:
    title = Layout("{name}", name=state.season.name)
    return Card(title, [tie_breaks.PURPOSE, "", *_tie_break_lines(state)], show=Show.ASIDE)


def details_card(table: DivisionTable, page: int) -> Card:
    season = table.state.season
    page, pages = paged(len(table.rows), page, DETAILS_PAGE)
    shown = table.rows[page * DETAILS_PAGE : (page + 1) * DETAILS_PAGE]
    lines = [line for row in shown for line in _details(table, row)]
    if table.tie_breaks and any(map(_has_played, shown)):
        lines += _tie_break_lines(table.state)
    if any(_performance(table, row) for row in shown):
        meaning = Text("the rating that would fit these results against these opponents")
        lines.append(Layout("{name}: {meaning}", name=Strong(Text("Performance")), meaning=meaning))
    if table.chances:
        meaning = Text("the rest of the season, simulated from today's ratings")
        lines.append(Layout("{name}: {meaning}", name=Strong(Text("Chances")), meaning=meaning))
    return Card(
        _title(table),
        lines,
        _footer(table, page, pages),
        [
            *pager(page, pages, lambda page: actions.TurnTableDetails(season.id, table.division, page)),
            Button(
                Text("Back to the table"),
                actions.TurnTable(season.id, table.division, page * DETAILS_PAGE // PAGE),
            ),
        ],
    )


def live_card(state: SeasonState, tables: Sequence[DivisionTable]) -> Card:
    title = Layout("{name}", name=state.season.name)
    if not tables and state.is_ladder:
        return Card(title, [Text("The ladder hasn't been opened.")])
    if not tables:
        closed = state.season.phase is Phase.CLOSED
        return Card(
            title,
            [Text("It was closed before round 1.") if closed else Text("The table comes with round 1.")],
        )
    lines: list[object] = []
    most = max(3, 48 // len(tables))
    for table in sorted(tables, key=lambda table: table.division != state.playoff_division):
        plain = format_of(state.season.rules).label if state.season.playoffs else None
        if name := state.words.division_name(table.division) or plain:
            lines += ["", Strong(name)]
        lines += _lines(table, table.rows[:most])
        if len(table.rows) > most:
            lines.append(Text("and {count} more", count=len(table.rows) - most))
    button = Button(Text("My table"), actions.TurnTable(state.season.id, None, 0))
    return Card(
        title,
        [*lines, *late_change(state)],
        Joined(" · ", table_words.progress(state), table_words.legend(tables)),
        [button],
        page=addresses.SEASON(state.season.id),
    )
