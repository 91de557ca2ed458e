"""Which leagues play chess, and chess's customary names for ranges of the Elo scale.

A class means something only among one league's players.
"""

from bisect import bisect_right

from bot.locales import Text
from bot.model.league import League
from bot.model.result import Scoring
from bot.ratings.registry import kind_of
from bot.ratings.system import shown

_FROM = (1200, 1800, 2000, 2200, 2300, 2400, 2500, 2700)
_NAMES = (
    Text("Beginner"),
    Text("Club player"),
    Text("Advanced"),
    Text("Expert"),
    Text("Master"),
    Text("FM level"),
    Text("IM level"),
    Text("GM level"),
    Text("Elite"),
)


LEVELS = range(len(_NAMES))


def name_of(level: int) -> Text:
    return _NAMES[level]


def bounds(level: int) -> tuple[int | None, int | None]:
    """The class's lowest rating, and the lowest of the class above."""
    edges = (None, *_FROM, None)
    return edges[level], edges[level + 1]


def is_chess(league: League) -> bool:
    """Whether the league takes chess results, or is rated by a system that was made for chess alone."""
    return league.policy.scoring is Scoring.CHESS or kind_of(league.rules.system).chess


def apply_to(league: League) -> bool:
    """Whether the league's cards name classes. It must play chess, with ratings on Elo's scale."""
    return is_chess(league) and not kind_of(league.rules.system).decimals


def level(rating: float) -> int:
    """The index of the rating's class.

    It goes by the rounded rating, so that 1799.6 isn't “1800, one point short”.
    """
    return bisect_right(_FROM, shown(rating))


def class_of(rating: float) -> Text:
    return _NAMES[level(rating)]


def next_class(rating: float) -> tuple[Text, int] | None:
    """The class above, and the points still needed for it."""
    above = level(rating)
    return (_NAMES[above + 1], _FROM[above] - int(shown(rating))) if above < len(_FROM) else None
