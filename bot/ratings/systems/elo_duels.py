"""The replay's fast lane: Elo, one against one, one game at a time.

It gives exactly what `rate_step` gives, in a fifth of the time. Hence the one long loop and the plain
tuples, which are made and unpacked much faster than named ones.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from bot.model.position import DAY_SHIFT
from bot.ratings.history import History
from bot.ratings.system import State
from bot.ratings.systems.elo import Elo, capped_k, expected
from bot.ratings.timeline import Step

Ahead = dict[int, tuple[Any, ...]]
"""The history's `FIELDS` of each player whose state doesn't show their last games yet."""


def catch_up(states: dict[int, State], ahead: Ahead) -> None:
    for player, entry in ahead.items():
        states[player] = tuple.__new__(State, entry[3:])
    ahead.clear()


def rate_duels(
    system: Elo, steps: Iterable[Step], states: dict[int, State], ahead: Ahead, history: History | None
) -> Iterator[Step]:
    """Rate the games of one against one into `ahead`.

    Any other step is yielded, and the caller must catch up and rate it before this goes on.
    """
    rules, start, k_of = system.rules, system.start(), system.k_of
    floor, advantage, capped, split = rules.floor, rules.advantage, rules.cap_400, rules.split_matches
    by_player = None if history is None else history.by_player

    for step in steps:
        try:
            (game,) = step.games
            (one,), (two,) = game.sides
        except ValueError:
            yield step
            continue
        at, result = step.position, game.result
        if (split and result.scores) or at != game.position:
            yield step
            continue
        mine, theirs = result.places
        first = ahead.get(one) or (one, 0, 0.0, *states.get(one, start))
        second = ahead.get(two) or (two, 0, 0.0, *states.get(two, start))
        gap = (first[3] + advantage if advantage and game.first_moves else first[3]) - second[3]
        points = 1.0 if mine < theirs else 0.5 if mine == theirs else 0.0
        gain, day = points - expected(max(-400.0, min(400.0, gap)) if capped else gap), at >> DAY_SHIFT
        for player, _, _, old, _, _, _, games, wins, draws, losses, peak, last_day, own_k in (first, second):
            k = k_of(own_k, games, peak)
            new = old + (k if k <= 700 else capped_k(k, 1)) * gain
            if floor is not None:
                new = max(new, min(floor, old))
            if points == 1.0:
                wins += 1
            elif points == 0.5:
                draws += 1
            else:
                losses += 1
            if new > peak:
                peak = new
            if day > last_day:
                last_day = day
            games += 1
            entry = (player, at, old, new, 0.0, 0.0, None, games, wins, draws, losses, peak, last_day, own_k)
            ahead[player] = entry
            if by_player is not None:
                by_player[player].extend(entry)
            # The second player sees the game from the other side.
            gain, points = -gain, 1.0 - points
