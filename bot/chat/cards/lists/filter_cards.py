"""The menus with which a member filters a leaderboard."""

from bot.chat import actions
from bot.chat.cards.layout import MENU_LENGTH, Menu, Option
from bot.club.views import universal
from bot.club.views.boards import Board
from bot.club.views.lists import groups, spans
from bot.club.views.lists.filter_words import ALL_TIME, ORDERS, class_rule
from bot.locales import Text
from bot.model.seasons.season import Phase
from bot.ratings import classes
from bot.store.tables.groups import Basis

# These are worked out when they are chosen, since a posted menu outlives its month.
_TIMES = {
    "month:0": Text("This month"),
    "month:1": Text("Last month"),
    "year:0": Text("This year"),
    "year:1": Text("Last year"),
    "always:0": ALL_TIME,
}


def _who(board: Board, first: int) -> list[Option]:
    """A club with more groups than fit in a menu sees them from `first` on."""
    levels = reversed(classes.LEVELS) if classes.apply_to(board.league) else ()
    choices = [
        *(
            Option(one.name, f"group:{one.id}", None if one.basis is Basis.CHOICE else groups.rule_of(one))
            for one in board.groups
        ),
        *(Option(classes.name_of(level), f"class:{level}", class_rule(level)) for level in levels),
    ]
    room = MENU_LENGTH - 3
    first = first if first < len(choices) else 0
    more = [Option(Text("More groups…"), f"more:{first + room}")] if len(choices) > room else []
    return (
        [Option(Text("All players"), "everybody:0"), *choices[first : first + room], *more] if choices else []
    )


def _when(board: Board) -> list[Option]:
    if board.league.id == universal.ID:
        return []
    choices = [
        *(Option(label, value) for value, label in _TIMES.items()),
        *(Option(label, f"order:{order}") for order, label in ORDERS.items()),
    ]
    begun = sorted((one for one in board.seasons if one.phase is not Phase.ENTRY), key=lambda one: -one.id)
    seasons = [Option(one.name, f"span:{spans.season_code(one.id)}", Text("Season")) for one in begun]
    return [*choices, *seasons][: MENU_LENGTH - 1]


def menus(board: Board, first: int = 0) -> list[Menu]:
    at = None if board.selection.span else board.at
    wanted = board.selection.wanted
    state = (board.league.id, at, wanted.group, wanted.level, wanted.span, wanted.order)
    found = [
        Menu(prompt, actions.ChooseFilter(*state, menu=number), options)
        for number, (prompt, options) in enumerate(
            [(Text("Which players?"), _who(board, first)), (Text("Which time and order?"), _when(board))]
        )
        if options
    ]
    manage = Option(Text("Set up groups…"), "manage:0", Text("For organisers: juniors, a department"))
    return [menu._replace(options=[*menu.options, manage]) for menu in found[:1]] + found[1:]
