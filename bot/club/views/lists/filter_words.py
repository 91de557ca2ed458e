"""A filtered leaderboard in words: its heading, its rules, and why it is empty."""

from bot.club.views.boards import Board
from bot.club.views.lists import groups
from bot.club.views.lists.filters import Order, Selection
from bot.locales import Joined, Layout, Plural, Strong, Text
from bot.ratings import classes
from bot.store.tables.groups import Basis, Group

ALL_TIME = Text("All time")
ORDERS = {
    Order.RATING: Text("By rating"),
    Order.GAIN: Text("By rating gained"),
    Order.GAMES: Text("By games played"),
    Order.SCORE: Text("By points scored"),
}


def class_rule(level: int) -> Text:
    return groups.rule_of(Group(0, "", Basis.RATING, *classes.bounds(level)))


def heading(board: Board) -> list[object]:
    """Who is on the list, which days it covers, and its order."""
    if not board.filtered:
        return []
    found, wanted = board.selection, board.selection.wanted
    span = found.span
    days = span and Layout("{first} – {last}", first=span.first, last=span.last)
    parts = Joined(
        " · ",
        found.group.name if found.group else None,
        None if wanted.level is None else classes.name_of(wanted.level),
        (span.name or days) if span else None if wanted.order is Order.RATING else ALL_TIME,
        ORDERS[wanted.order],
    )
    in_season = wanted.span is not None and wanted.span < 0
    return [Strong(parts), Text("All rated games of {days}", days=days) if in_season else None]


def _goes_by_rating(found: Selection) -> bool:
    return found.wanted.level is not None or (found.group is not None and found.group.basis is Basis.RATING)


def notes(found: Selection) -> list[Text | None]:
    group, level = found.group, found.wanted.level
    rules = [groups.rule_of(group)] if group and group.basis is not Basis.CHOICE else []
    rules += [] if level is None else [class_rule(level)]
    at_start = (
        Text("by the rating at the start of this time") if _goes_by_rating(found) and found.span else None
    )
    return [Joined(", ", *rules, at_start) if rules else None, missing_years(found.without_birth_year)]


def missing_years(count: int) -> Text | None:
    words = Plural(
        "{n} player has no birth year, and so is in no age group. `/player born` sets it.",
        "{n} players have no birth year, and so are in no age group. `/player born` sets it.",
        count,
    )
    return words if count else None


def why_empty(board: Board) -> Text:
    found = board.selection
    if (found.span or found.wanted.order is not Order.RATING) and not found.figures:
        return Text("No rated game was played in this time. Choose another in the menu.")
    if found.players:
        return Text("Nobody who fits this list is on the leaderboard. Choose another in the menu.")
    if _goes_by_rating(found):
        return Text("Nobody's rating fits this list. Choose other players in the menu.")
    if found.figures:
        return Text("None of these players played a rated game in this time. Choose others in the menu.")
    return Text("None of these players has a rating in this league. Choose others in the menu.")
