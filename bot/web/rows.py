"""The tables and lists that several kinds of page show. `parts.html` draws them."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.club.views.boards import Absence, Board, BoardRow
from bot.club.views.lists import board_words
from bot.club.views.overview import Latest
from bot.club.words import rankings
from bot.club.words.wording import describe_game
from bot.locales import Joined, Text, render
from bot.model.game import Event
from bot.model.league import League
from bot.model.seasons.season import Phase, Season
from bot.web import addresses
from bot.web.routing import Link

_PHASES = {
    Phase.ENTRY: Text("Taking entries"),
    Phase.RUNNING: Text("Running"),
    Phase.CLOSED: Text("Finished"),
}


class Item(NamedTuple):
    """A row of a list, all of which is a link."""

    label: object
    href: str
    detail: object = None
    aside: object = None
    outcome: float | None = None
    """A player's points in a game."""


class Cell(NamedTuple):
    value: object
    style: str


class Row(NamedTuple):
    rank: object
    player: Link
    remark: object
    cells: list[Cell]


class Table(NamedTuple):
    headings: list[Cell]
    rows: list[Row]
    legends: list[Text]


def trend(change: object) -> str:
    """The style of a signed figure."""
    return {"+": "up", "−": "down"}.get(render(change).lstrip("(")[:1], "muted")


def _remark(board: Board, row: BoardRow) -> object:
    if row.absence is Absence.UNRANKED:
        return rankings.placement(row.state, board.least_games)
    return board_words.ABSENCES[row.absence][1] if row.absence else None


def table(board: Board, forgotten: Collection[int] = (), records: bool = True) -> Table:
    """The columns of the leaderboard's card. A phone has no room for wins, draws and losses."""
    ratings = board_words.ratings(board)
    # A browser would drop the plain space that stands in for a question mark.
    aligned = [render(cell).replace(" ", "\N{FIGURE SPACE}") for cell in ratings.cells]
    columns = [(ratings._replace(cells=aligned), "strong")]
    columns += [(column, "") for column in board_words.changes(board)]
    columns += [(column, "wide muted") for column in board_words.records(board) if records]
    rows = [
        Row(
            row.rank or board_words.NOTHING,
            Link(
                row.name,
                None if row.player in forgotten else addresses.PLAYER_IN(row.player, board.league.id),
            ),
            _remark(board, row),
            [Cell(one.cells[index], style or trend(one.cells[index])) for one, style in columns],
        )
        for index, row in enumerate(board.rows)
    ]
    legends = [one.legend for one, style in columns if one.legend and "wide" not in style]
    return Table([Cell(one.heading, style) for one, style in columns], rows, legends)


def games(latest: Latest, leagues: Mapping[int, League]) -> list[Item]:
    """A league is named only where there are several."""
    return [
        Item(
            describe_game(game, latest.names),
            addresses.game(game.number),
            Joined(" · ", game.day, leagues[game.league].name if len(leagues) > 1 else None),
        )
        for game in latest.games
    ]


def season(one: Season, league: str | None = None) -> Item:
    return Item(one.name, addresses.SEASON(one.id), Joined(" · ", _PHASES[one.phase], league))


def event(one: Event) -> Item:
    return Item(one.name, addresses.EVENT(one.id), one.last_day)
