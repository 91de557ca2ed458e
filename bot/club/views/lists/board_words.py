"""A leaderboard's columns and notes, for its card and for the website."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.club.views.boards import MOVEMENT_DAYS, Absence, Board
from bot.club.views.lists.filters import Order
from bot.club.words import figures, rankings
from bot.locales import Digits, Layout, Markup, Plural, Text
from bot.model import position
from bot.model.points import half_points
from bot.model.rules import Period
from bot.ratings.awards.rules import is_estimate
from bot.ratings.registry import system_for
from bot.ratings.system import System

NOTHING = "–"
ABSENCES = {
    Absence.INACTIVE: (Markup("°"), Text("inactive")),
    Absence.RETIRED: (Markup("×"), Text("retired")),
}
"""A sign beside the name, and its meaning. The word itself would leave no room for the name."""


class Column(NamedTuple):
    heading: object
    cells: Sequence[object]
    legend: Text | None = None


def ratings(board: Board) -> Column:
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


def changes(board: Board) -> list[Column]:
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


def uncounted(system: System) -> Text | None:
    """Which games add nothing to a gain."""
    if is_estimate(system):
        return Text("Counting starts once a rating is no longer provisional.")
    return Text("Counting starts once a player has a rating.") if system.unrated else None


def gain_rule(board: Board) -> Text | None:
    has_gains = board.selection.figures and board.selection.wanted.order in (Order.RATING, Order.GAIN)
    return uncounted(system_for(board.rules)) if has_gains else None


def _figures(board: Board) -> list[Column]:
    """The figure that the list is ordered by, and a second one."""
    order, done = board.selection.wanted.order, [board.selection.figures[row.player] for row in board.rows]
    if order is Order.GAMES:
        return [Column(Text("Games"), [one.games for one in done]), ratings(board)]
    if order is Order.SCORE:
        cells = [f"{half_points(one.points)}/{one.games}" for one in done]
        return [
            Column(Text("Points"), cells, Text("Points = scored/games, with 1 for a win and ½ for a draw")),
            ratings(board),
        ]
    legend = (
        Text("Gain = rating won in games, with what is pending")
        if any(one.pending for one in done)
        else Text("Gain = rating won in games")
    )
    gains = [Digits(NOTHING) if one.gain is None else figures.signed(one.gain, board.rules) for one in done]
    gain = Column(Text("Gain"), gains, legend)
    return [gain, ratings(board)] if order is Order.GAIN else [ratings(board), gain]


def columns(board: Board, with_records: bool = False) -> list[Column]:
    """What stands between the rank and the name."""
    if with_records:
        return records(board)
    return _figures(board) if board.selection.figures else [ratings(board), *changes(board)]


def records(board: Board) -> list[Column]:
    done = board.selection.figures
    states = [done[row.player].score if done else row.state for row in board.rows]
    return [
        Column(Text("W"), [state.wins for state in states], Text("W = won · D = drawn · L = lost")),
        Column(Text("D"), [state.draws for state in states]),
        Column(Text("L"), [state.losses for state in states]),
    ]


def absent(board: Board) -> list[object]:
    """Who has a rating but no rank, and why."""
    inactive, retired, unranked = board.absent
    if board.dormant and board.filtered:
        return [Text("None of these players is active, so all are shown.")]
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


def ranking(board: Board) -> list[Text | None]:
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


def title(board: Board) -> Text:
    league = board.league
    if board.final:
        return Text("{league}: the final board of {name}", league=league.name, name=board.final.name)
    if board.at is not None:
        return Text("{league} on {day}", league=league.name, day=position.day_of(board.at))
    return Layout("{league}", league=league.name)
