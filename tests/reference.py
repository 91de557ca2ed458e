"""Elo written out plainly from the rules, sharing no code with the bot."""

from collections import Counter
from itertools import groupby


def elo(games, period=None, fixed_k=None, starts=(), resets=()):
    """`games` are (day, first, second, first's score) in order. `period` maps a day to its period.

    `resets` are (how many games come before it, "keep" or "pull" or "reset") in order.
    """
    ratings, played, masters = dict(starts), Counter(), set()
    batches = (
        [list(group) for _, group in groupby(games, lambda game: period(game[0]))]
        if period
        else [[g] for g in games]
    )
    rated = 0
    for batch in batches:
        sums, counts = Counter(), Counter()
        for _, first, second, score in batch:
            for me, other, points in ((first, second, score), (second, first, 1 - score)):
                sums[me] += points - 1 / (
                    1 + 10 ** ((ratings.get(other, 1500) - ratings.get(me, 1500)) / 400)
                )
                counts[me] += 1
        for me, count in counts.items():
            k = fixed_k or (10 if me in masters else 40 if played[me] < 30 else 20)
            if k * count > 700:
                k = 700 // count
            ratings[me] = ratings.get(me, 1500) + k * sums[me]
            played[me] += count
            if ratings[me] >= 2400:
                masters.add(me)
        rated += len(batch)
        for how in (how for before, how in resets if before == rated):
            if how == "reset":
                ratings, played, masters = dict.fromkeys(ratings, 1500), Counter(), set()
            elif how == "pull":
                mean = sum(ratings.values()) / len(ratings)
                ratings = {player: (2 * rating + mean) / 3 for player, rating in ratings.items()}
    return ratings
