"""Which games are past a league's daily cap for their players."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, groupby
from operator import attrgetter

from bot.model import position
from bot.model.game import Game, Status
from bot.model.result import Kind
from bot.model.rules import Rulebook, rules_at


def is_friendly(game: Game) -> bool:
    """Whether it was played by the players' own choice, and not because a round paired them."""
    return game.round is None and game.result.kind is Kind.PLAYED and not game.unrated


def _opponents(game: Game) -> list[frozenset[int]]:
    return [frozenset((a, b)) for one, other in combinations(game.sides, 2) for a in one for b in other]


def capped_among(games: Iterable[Game], rulebook: Rulebook) -> set[int]:
    """The numbers of the capped games. `games` must hold all games of each of their days.

    A game is capped if every two of its opponents have met that often earlier that day. A game that waits is
    judged as if it counted, but takes no place from a later one until it does.
    """
    standing = (Status.COUNTED, Status.PENDING)
    friendlies = [game for game in games if game.status in standing and is_friendly(game)]
    friendlies.sort(key=attrgetter("position"))
    capped = set()
    for _, of_day in groupby(friendlies, lambda game: position.ordinal(game.position)):
        met: Counter[frozenset[int]] = Counter()
        for game in of_day:
            cap, pairs = rules_at(rulebook, game.position).pair_cap, _opponents(game)
            if cap and all(met[pair] >= cap for pair in pairs):
                capped.add(game.number)
            if game.status is Status.COUNTED:
                met.update(pairs)
    return capped
