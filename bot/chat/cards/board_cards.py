"""The leaderboard as text."""

from dataclasses import replace
from datetime import timedelta

from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Show, page_of, pager
from bot.club.views.boards import MOVEMENT_DAYS, Board, BoardRow
from bot.club.words import figures
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text
from bot.model import position
from bot.model.rules import Period


def _row(board: Board, row: BoardRow) -> Text:
    rules, state = board.league.rules, row.state
    pending = None
    if row.pending is not None:
        pending = Text("({change} pending)", change=figures.change(state.rating, row.pending, rules))
    width = len(str(board.rows[-1].rank or board.size))
    return Joined(
        " ",
        Markup(f"`{row.rank or '–':>{width}}`"),
        Strong(figures.rating(state.rating, rules, row.uncertain)),
        Layout("__**{name}**__ ◀", name=row.name) if row.player == board.me else row.name,
        figures.movement(row.earlier, state.rating, rules),
        pending,
        Markup(f"· {state.wins}/{state.draws}/{state.losses}"),
    )


def board_card(board: Board, show: Show) -> Card:
    league = board.league
    title: Text = Layout("{league}", league=league.name)
    if board.at is not None:
        title = Text("{league} on {day}", league=league.name, day=position.day_of(board.at))
    if not board.rows:
        empty = (
            Text("Nobody had a rating then.")
            if board.at
            else Text("Nobody is listed yet. Report a game with `/report`.")
        )
        return Card(title, [empty], show=show)
    lines: list[object] = [board.note, *(_row(board, row) for row in board.rows)]
    if board.next_list is not None:
        lines += ["", Text("Next list: {day}", day=board.next_list)]
    since = (
        Text("▲▼ last {days} days", days=MOVEMENT_DAYS)
        if board.period is Period.GAME
        else Text("▲▼ last list")
    )
    footer = Joined(
        " · ",
        page_of(board.page, board.pages),
        Plural("{n} player", "{n} players", board.size),
        Text("won/drawn/lost"),
        None if board.note else since,
        Text("? provisional") if any(row.uncertain for row in board.rows) else None,
    )
    buttons = pager(board.page, board.pages, lambda page: actions.TurnBoard(league.id, page, board.at))
    buttons.append(Button(Text("Find me"), actions.FindMe(league.id, board.at)))
    return Card(title, lines, footer, buttons, show=show)


def new_list_card(board: Board, event: str | None) -> Card:
    assert board.at is not None
    if event is not None:
        title = Text("{league}: the list after {event}", league=board.league.name, event=event)
    else:
        day = position.day_of(board.at) + timedelta(days=1)
        title = Text("{league}: the new list of {day}", league=board.league.name, day=day)
    return replace(board_card(board, Show.PUBLIC), title=title)
