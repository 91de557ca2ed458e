"""Which games are past a league's daily cap for their players."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, groupby

from bot.model import position
from bot.model.game import Game, Status
from bot.model.rules import Rulebook, rules_at


def _opponents(game: Game) -> list[int]:
    """Each pair as one number, which takes a fifth of a set's memory."""
    pairs = ((a, b) for one, other in combinations(game.sides, 2) for a in one for b in other)
    return [min(pair) << 64 | max(pair) for pair in pairs]


def capped_among(
    meetings: Iterable[Sequence[Game]], rulebook: Rulebook, unpaired: Collection[int] = ()
) -> set[int]:
    """The numbers of the capped games. A meeting is a game or a series within one day, and they come in order.

    A meeting is capped if every two of its opponents have met that often earlier that day. One that waits is
    judged as if it counted, but takes no place from a later one until it does.
    """
    capped: set[int] = set()
    chosen = (games for games in meetings if games[0].is_chosen(unpaired))
    for _, of_day in groupby(chosen, lambda games: position.ordinal(games[0].position)):
        met: Counter[int] = Counter()
        for games in of_day:
            cap, pairs = rules_at(rulebook, games[0].position).pair_cap, _opponents(games[0])
            if cap and all(met[pair] >= cap for pair in pairs):
                capped.update(game.number for game in games)
            if any(game.status is Status.COUNTED for game in games):
                met.update(pairs)
    return capped
