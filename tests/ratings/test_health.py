from datetime import date
from itertools import combinations

from bot.model import position
from bot.model.game import Game
from bot.model.result import WIN
from bot.ratings import health
from bot.ratings.system import Entry, State


def games(pairs):
    return [Game(n, 1, n, ((a,), (b,)), WIN) for n, (a, b) in enumerate(pairs)]


def entry(player, day, before, rating, wins):
    return Entry(
        player, position.of_game(day, 0, wins), before, State(rating, wins=wins, last_day=day.toordinal())
    )


def test_groups_are_linked_through_common_opponents():
    assert health.groups(games([(1, 2), (4, 5), (3, 6), (2, 3), (7, 1), (6, 8)])) == [
        [1, 2, 3, 6, 7, 8],
        [4, 5],
    ]


def test_only_a_pair_that_meets_far_too_often_is_named():
    even = list(combinations(range(10), 2)) * 2
    assert health.frequent_pairs(games(even + [(0, 1)] * 3)) == []
    assert [pair[:3] for pair in health.frequent_pairs(games(even + [(0, 1)] * 30 + even))] == [(0, 1, 34)]
    assert health.frequent_pairs(games([(0, 1)] * 100)) == []


def test_mean_leaves_out_those_who_stopped_playing():
    january, march = date(2026, 1, 5), date(2026, 3, 5)
    history = [
        entry(1, january, 1500, 1600, 1),
        entry(2, january, 1500, 1400, 1),
        entry(2, march, 1400, 1420, 2),
    ]
    assert health.means(history, date(2026, 3, 20), 60) == [
        (date(2026, 1, 31), 1500, 2),
        (date(2026, 2, 28), 1500, 2),
        (date(2026, 3, 20), 1420, 1),
    ]
    assert health.points_taken([*history, entry(1, march, 1600, 1900, 1)], {1}) == 100
