"""The leaderboard as a narrow table, the list that is posted when a period ends, and the weekly digest."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import Button, Card, Menu, Option, Show, page_of, pager
from bot.club.core.actor import Actor
from bot.club.views import past_rankings
from bot.club.views.boards import MOVEMENT_DAYS, Absence, Board, BoardRow
from bot.club.views.digest import Digest
from bot.club.words import figures, rankings
from bot.club.words.one_line import OneLine
from bot.locales import Digits, Joined, Layout, Markup, Plural, Strong, Text, render
from bot.model import position
from bot.model.rules import Period
from bot.model.stored.subjects import FinalBoard
from bot.ratings.resets import played, ranks_of

NOTHING = "–"
MENU_LENGTH = 25
_ABSENCES = {
    Absence.INACTIVE: (Markup("°"), Text("inactive")),
    Absence.RETIRED: (Markup("×"), Text("retired")),
}
"""A sign beside the name, and its meaning. The word itself would leave no room for the name."""


class Column(NamedTuple):
    heading: object
    cells: Sequence[object]
    legend: Text | None = None


class Cells(Layout):
    """One row of some columns in fixed-width type. A heading's width is known only in the reader's language."""

    def __init__(self, columns: Sequence[Column], row: int | None) -> None:
        super().__init__("")
        self.columns, self.row = columns, row

    def render(self, escape: object = str) -> str:
        cells = [
            render(column.heading if self.row is None else column.cells[self.row]).rjust(
                max(len(render(cell)) for cell in (column.heading, *column.cells))
            )
            for column in self.columns
        ]
        return f"`{' '.join(cells)}`"


def _ratings(board: Board) -> Column:
    cells = [figures.rating(row.state.rating, board.rules, row.uncertain) for row in board.rows]
    provisional = any(cell.endswith("?") for cell in cells)
    legend = Text("? = provisional: too few games to be sure") if provisional else None
    # The digits stay under each other, whether or not a question mark follows.
    aligned = [cell if cell.endswith("?") or not provisional else Digits(f"{cell} ") for cell in cells]
    return Column(Text("Rating"), aligned, legend)


def _change(board: Board, before: float, after: float) -> Digits:
    if NOTHING not in (figures.rating(before, board.rules), figures.rating(after, board.rules)):
        return figures.change(before, after, board.rules)
    return Digits(NOTHING if before == after else f"→{figures.rating(after, board.rules)}")


def _changes(board: Board) -> list[Column]:
    """What is pending, or else how the ratings have moved. A phone has room for only one of the two."""
    rows = board.rows
    if any(row.pending for row in rows):
        after = [row.state.rating if row.pending is None else row.pending for row in rows]
        cells = [
            Digits(f"({_change(board, row.state.rating, new)})") for row, new in zip(rows, after, strict=True)
        ]
        legend = (
            Text("(+/−) = pending until the next list")
            if board.next_list
            else Text("(+/−) = pending until the event closes")
        )
        return [Column("(+/−)", cells, legend)]
    if not any(figures.movement(row.earlier, row.state.rating, board.rules) for row in rows):
        return []
    cells = [_change(board, row.earlier, row.state.rating) for row in rows]
    if board.rules.period is Period.GAME:
        week = Text("+/− = change in {days} days", days=MOVEMENT_DAYS)
        return [Column("+/−", cells, Text("+/− = change in this ranking") if board.young else week)]
    return [Column("+/−", cells, Text("+/− = change from the list before"))]


def _records(board: Board) -> list[Column]:
    states = [row.state for row in board.rows]
    return [
        Column(Text("W"), [state.wins for state in states], Text("W = won · D = drawn · L = lost")),
        Column(Text("D"), [state.draws for state in states]),
        Column(Text("L"), [state.losses for state in states]),
    ]


def _name(board: Board, row: BoardRow) -> Text:
    return Joined(
        " ",
        Layout("__**{name}**__ ◀", name=row.name) if row.player == board.me else row.name,
        _ABSENCES[row.absence][0] if row.absence in _ABSENCES else None,
        Markup(f"`{played(row.state)}/{board.least_games}`") if row.absence is Absence.UNRANKED else None,
    )


def _absent(board: Board) -> list[object]:
    """Who has a rating but no rank, and why."""
    inactive, retired, unranked = board.absent
    if board.dormant:
        return [
            Text("Nobody has played in the last {days} days, so everybody is shown.", days=board.idle_days)
            if inactive
            else Text("Everybody has retired.")
        ]
    if board.everybody:
        idle = Text("Inactive means no game in {days} days. The next one ends it.", days=board.idle_days)
        return [idle] if inactive else []
    idle = Plural(
        "Hidden: {n} player with no game in {days} days",
        "Hidden: {n} players with no game in {days} days",
        inactive,
        days=board.idle_days,
    )
    gone = Plural("Hidden: {n} retired player", "Hidden: {n} retired players", retired)
    placing = Plural("Hidden: {n} player in placement", "Hidden: {n} players in placement", unranked)
    return [line for line, count in ((idle, inactive), (gone, retired), (placing, unranked)) if count]


def _ranking(board: Board) -> list[Text | None]:
    """Which ranking this is, and what it takes to be in it."""
    if board.final:
        corrected = Text("This board was corrected after the ranking ended. The titles follow it.")
        return [corrected if board.corrected else None, rankings.OUTCOMES[board.final.ratings]]
    placing = Plural(
        "A player is ranked after {n} placement game. The figures after a name count them.",
        "A player is ranked after {n} placement games. The figures after a name count them.",
        board.least_games,
    )
    due = board.league.ending if board.at is None and not board.league.archived else None
    return [
        placing if any(row.absence is Absence.UNRANKED for row in board.rows) else None,
        Text("The running ranking ends after {day}.", day=due.last_day) if due else None,
    ]


def _archive(board: Board) -> list[Menu]:
    """The newest past rankings. A final board offers those around it, so that every one can be reached."""
    resets = board.league.resets[::-1]
    first = max(0, resets.index(board.final) - MENU_LENGTH // 2) if board.final else 0
    choices = [
        Option(one.name, str(one.id), Text("until {day}", day=one.last_day))
        for one in resets[first : first + MENU_LENGTH]
        if one != board.final
    ]
    return [Menu(Text("Past rankings"), actions.ChooseRanking(board.league.id), choices)] if choices else []


def _other_list(board: Board, records: bool) -> list[Button]:
    policy = board.league.policy
    if policy.other_list is None:
        return []
    label = Text("Singles") if policy.doubles else Text("Doubles")
    if board.final:
        return [Button(label, actions.ViewFinal(policy.other_list, board.final.id, 0, records))]
    return [Button(label, actions.ViewBoard(policy.other_list, 0, board.at, False, records))]


def _buttons(board: Board, records: bool) -> list[Button]:
    running = actions.ViewBoard(board.league.id, board.page, board.at, board.everybody, records)
    here = actions.ViewFinal(board.league.id, board.final.id, board.page, records) if board.final else running
    buttons = [
        *pager(board.page, board.pages, lambda page: replace(here, page=page)),
        Button(Text("Find me"), replace(here, page=None)),
        Button(
            Text("Show ratings") if records else Text("Wins and losses"), replace(here, records=not records)
        ),
    ]
    if any(board.absent) and not board.dormant:
        label = Text("Only active players") if board.everybody else Text("Show everybody")
        buttons.append(Button(label, replace(running, page=0, everybody=not board.everybody)))
    return [*buttons, *_other_list(board, records)]


def board_card(board: Board, show: Show, records: bool = False) -> Card:
    """With `records`, the table has wins, draws and losses in place of the ratings."""
    league = board.league
    title: Text = Layout("{league}", league=league.name)
    if board.at is not None:
        title = Text("{league} on {day}", league=league.name, day=position.day_of(board.at))
    if board.final:
        title = Text("{league}: the final board of {name}", league=league.name, name=board.final.name)
    menus = _archive(board)
    if not board.rows and board.final:
        nobody = Text("Nobody played enough games to be on it.")
        return Card(title, [nobody, *_ranking(board)], None, _other_list(board, records), menus, show=show)
    if not board.rows:
        empty = (
            Text("Nobody had a rating then.")
            if board.at
            else Text("Nobody is listed yet, because no rated game counts. Report a game with `/report`.")
        )
        return Card(title, [board.note, empty], buttons=_other_list(board, records), menus=menus, show=show)
    columns = [
        Column("#", [row.rank or NOTHING for row in board.rows]),
        *(_records(board) if records else [_ratings(board), *_changes(board)]),
    ]
    next_list = Text("Next list: {day}", day=board.next_list) if board.next_list else None
    below = [
        line for line in (next_list, *_ranking(board), *_absent(board), figures.scale(board.rules)) if line
    ]
    names = [row.name for row in board.rows]
    lines = [
        board.note,
        Cells(columns, None),
        *(
            OneLine(Joined(" ", Cells(columns, index), _name(board, row)), names)
            for index, row in enumerate(board.rows)
        ),
        *(["", *below] if below else []),
    ]
    footer = Joined(
        " · ",
        page_of(board.page, board.pages),
        Plural("{n} player", "{n} players", board.size),
        Text("until {day}", day=board.final.last_day) if board.final else None,
        *(column.legend for column in columns),
        *(
            Joined(" = ", *legend)
            for why, legend in _ABSENCES.items()
            if any(row.absence is why for row in board.rows)
        ),
        Text("– = none")
        if any(str(cell).strip() == NOTHING for one in columns for cell in one.cells)
        else None,
    )
    return Card(title, lines, footer, _buttons(board, records), menus, show=show)


@draws(FinalBoard)
async def _final_board(actor: Actor, subject: FinalBoard) -> Card:
    board = await past_rankings.final_board(actor, subject.league, subject.reset)
    return replace(board_card(board, Show.PUBLIC), menus=())


def new_list_card(board: Board, event: str | None) -> Card:
    assert board.at is not None
    if event is not None:
        title = Text("{league}: the list after {event}", league=board.league.name, event=event)
    else:
        day = position.day_of(board.at) + timedelta(days=1)
        title = Text("{league}: the new list of {day}", league=board.league.name, day=day)
    return replace(board_card(board, Show.PUBLIC), title=title)


def digest_card(week: Digest) -> Card:
    rules, names, ranks = week.league.rules, week.names, ranks_of(week.leaders)
    sections: dict[Text, list[Text]] = {
        Text("Highest ratings"): [
            Layout(
                "{rank} {name} {rating}",
                rank=Markup(f"`{ranks[entry.player]}`"),
                name=names[entry.player],
                rating=figures.rating(entry.state.rating, rules),
            )
            for entry in week.leaders
        ],
        Text("Biggest gains"): [
            figures.shift(names[player], before, after, rules) for player, before, after in week.climbers
        ],
        Text("Most games"): [
            Joined(" · ", names[player], Plural("{n} game", "{n} games", games))
            for player, games in week.busiest
        ],
    }
    lines = [
        Plural("{n} rated game was played.", "{n} rated games were played.", week.games),
        *(
            line
            for heading, rows in sections.items()
            if rows
            for line in ("", Strong(heading), *(OneLine(row, names.values()) for row in rows))
        ),
    ]
    days = Layout("{first} – {last}", first=week.days[0], last=week.days[1])
    return Card(Text("Last week in {league}", league=week.league.name), lines, days)
