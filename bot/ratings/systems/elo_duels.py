"""The replay's fast lane: Elo, one against one, one game at a time.

It gives exactly what `rate_step` gives, in a fifth of the time. Hence the unpacking and the bare
`tuple.__new__`, which skip the named tuples' Python code.
"""

from collections.abc import Iterable, Iterator

from bot.model.position import DAY_SHIFT
from bot.ratings.history import History
from bot.ratings.system import State
from bot.ratings.systems.elo import Elo, capped_k, expected
from bot.ratings.timeline import Step


def rate_duels(
    system: Elo, steps: Iterable[Step], states: dict[int, State], history: History | None
) -> Iterator[Step]:
    """Rate the games of one against one.

    Any other step is yielded, and the caller must rate it before this goes on.
    """
    rules, start, new, k_of = system.rules, system.start(), tuple.__new__, system.k_of
    floor, advantage, capped, split = rules.floor, rules.advantage, rules.cap_400, rules.split_matches
    by_player = None if history is None else history.by_player

    def move(player: int, state: State, gain: float, points: float, at: int) -> None:
        before, _, _, _, games, wins, draws, losses, peak, last_day, own_k = state
        k = k_of(own_k, games, peak)
        rating = before + (k if k <= 700 else capped_k(k, 1)) * gain
        if floor is not None:
            rating = max(rating, min(floor, before))
        if points == 1.0:
            wins += 1
        elif points:
            draws += 1
        else:
            losses += 1
        if rating > peak:
            peak = rating
        if (day := at >> DAY_SHIFT) > last_day:
            last_day = day
        states[player] = state = new(
            State, (rating, 0.0, 0.0, None, games + 1, wins, draws, losses, peak, last_day, own_k)
        )
        if by_player is not None:
            values = by_player[player]
            values += (player, at, before)
            values += state

    for step in steps:
        try:
            at, _, (game,), _, _ = step
            (one,), (two,) = game.sides
        except ValueError:
            yield step
            continue
        (mine, theirs), scores, _, _ = game.result
        if (split and scores) or at != game.position:
            yield step
            continue
        first, second = states.get(one, start), states.get(two, start)
        gap = (first[0] + advantage if advantage and game.first_moves else first[0]) - second[0]
        points = 1.0 if mine < theirs else 0.5 if mine == theirs else 0.0
        gain = points - expected(max(-400.0, min(400.0, gap)) if capped else gap)
        move(one, first, gain, points, at)
        move(two, second, -gain, 1.0 - points, at)
