"""What the two sides of a fixture are called: colours, or home and away."""

from typing import NamedTuple

from bot.locales import Text
from bot.model.league import League
from bot.ratings.classes import is_chess
from bot.ratings.registry import kind_of


class Seats(NamedTuple):
    """What it means to be named first or second in a fixture, in a game where that matters."""

    first: Text
    second: Text
    both: Text
    legend: Text


COLOURS = Seats(Text("White"), Text("Black"), Text("Colours"), Text("The first name has White."))
GROUNDS = Seats(Text("At home"), Text("Away"), Text("Home and away"), Text("The first name plays at home."))


def seats_in(league: League) -> Seats | None:
    if is_chess(league):
        return COLOURS
    return GROUNDS if league.rules.advantage or kind_of(league.rules.system).home_advantage else None
