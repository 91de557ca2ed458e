"""The leaderboard as a narrow table, the list that is posted when a period ends, and the weekly digest."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from datetime import timedelta

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import MENU_LENGTH, Button, Card, Menu, Option, Show, page_of, pager
from bot.chat.cards.lists import filter_cards
from bot.club.core.actor import Actor
from bot.club.views import past_rankings, universal
from bot.club.views.boards import Absence, Board, BoardRow
from bot.club.views.digest import Digest
from bot.club.views.lists import board_words, filter_words
from bot.club.views.lists.board_words import ABSENCES, NOTHING, Column
from bot.club.views.lists.filters import Filter
from bot.club.words import figures
from bot.club.words.one_line import OneLine
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text, render
from bot.model import position
from bot.model.stored.subjects import FinalBoard
from bot.ratings.resets import played, ranks_of
from bot.web import addresses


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


def _name(board: Board, row: BoardRow) -> Text:
    return Joined(
        " ",
        Layout("__**{name}**__ ◀", name=row.name) if row.player == board.me else row.name,
        ABSENCES[row.absence][0] if row.absence in ABSENCES else None,
        Markup(f"`{played(row.state)}/{board.least_games}`") if row.absence is Absence.UNRANKED else None,
    )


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


def _view(
    board: Board, league: int, page: int, everybody: bool, records: bool
) -> actions.ViewBoard | actions.ViewFiltered:
    wanted = board.selection.wanted
    if not board.filtered:
        return actions.ViewBoard(league, page, board.at, everybody, records)
    if league != board.league.id and (wanted.span or 0) < 0:
        # A season belongs to one of the two lists.
        wanted = replace(wanted, span=None)
    at = None if board.selection.span else board.at
    return actions.ViewFiltered(league, page, at, everybody, records, *astuple(wanted))


def _other_list(board: Board, records: bool) -> list[Button]:
    policy = board.league.policy
    if policy.other_list is None:
        return []
    label = Text("Singles") if policy.doubles else Text("Doubles")
    if board.final:
        return [Button(label, actions.ViewFinal(policy.other_list, board.final.id, 0, records))]
    return [Button(label, _view(board, policy.other_list, 0, False, records))]


def _buttons(board: Board, records: bool) -> list[Button]:
    running = _view(board, board.league.id, board.page, board.everybody, records)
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
    wanted = board.selection.wanted
    if board.league.id != universal.ID and wanted == Filter(wanted.group):
        at = board.final.position - 1 if board.final else board.at
        buttons.append(Button(Text("List as PDF"), actions.PrintList(board.league.id, at, wanted.group)))
    return [*buttons, *_other_list(board, records)]


def board_card(board: Board, show: Show, records: bool = False, first_group: int = 0) -> Card:
    """With `records`, the table has wins, draws and losses in place of the ratings."""
    title = board_words.title(board)
    filters = filter_cards.menus(board, first_group) if board.size or board.filtered else []
    menus = [*([] if board.final else filters), *_archive(board)]
    heading, notes = filter_words.heading(board), filter_words.notes(board.selection)
    if not board.rows and board.filtered:
        why = [*heading, filter_words.why_empty(board), *notes]
        return Card(title, why, None, _other_list(board, records), menus, show=show)
    if not board.rows and board.final:
        nobody = Text("Nobody played enough games to be on it.")
        return Card(
            title, [nobody, *board_words.ranking(board)], None, _other_list(board, records), menus, show=show
        )
    if not board.rows:
        empty = (
            Text("Nobody had a rating then.")
            if board.at
            else Text("Nobody is listed yet, because no rated game counts. Report a game with `/report`.")
        )
        return Card(title, [board.note, empty], buttons=_other_list(board, records), menus=menus, show=show)
    columns = [
        Column("#", [row.rank or NOTHING for row in board.rows]),
        *board_words.columns(board, records),
    ]
    next_list = Text("Next list: {day}", day=board.next_list) if board.next_list else None
    below = [
        line
        for line in (
            *notes,
            None if records else board_words.gain_rule(board),
            next_list,
            *board_words.ranking(board),
            *board_words.absent(board),
            figures.scale(board.rules),
        )
        if line
    ]
    names = [row.name for row in board.rows]
    lines = [
        *heading,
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
            for why, legend in ABSENCES.items()
            if any(row.absence is why for row in board.rows)
        ),
        Text("– = none")
        if any(str(cell).strip() == NOTHING for one in columns for cell in one.cells)
        else None,
    )
    # The universal board has the number 0, and no page.
    page = addresses.league(board.league.id) if board.league.id else None
    return Card(title, lines, footer, _buttons(board, records), menus, show=show, page=page)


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
