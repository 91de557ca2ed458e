"""Elo written out plainly from the rules, sharing no code with the bot."""

from collections import Counter
from itertools import groupby


def elo(games, period=None, fixed_k=None, starts=()):
    """`games` are (day, first, second, first's score) in order. `period` maps a day to its period."""
    ratings, played, masters = dict(starts), Counter(), set()
    batches = (
        [list(group) for _, group in groupby(games, lambda game: period(game[0]))]
        if period
        else [[g] for g in games]
    )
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
    return ratings
