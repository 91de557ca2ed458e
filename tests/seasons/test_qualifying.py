from itertools import combinations, permutations, product

import pytest

from bot.model.result import FORFEIT_WIN
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Division, Entrant, Tie
from bot.seasons.chances import to_qualify
from bot.seasons.qualifying import kept_apart, ranked

# The seeds of published brackets, from top to bottom.
BRACKETS = {
    4: [1, 4, 2, 3],
    8: [1, 8, 4, 5, 2, 7, 3, 6],
    16: [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11],
}


def group(ids, *wins, gone=()):
    entrants = tuple(Entrant(1, n, (n,), rating=2000 - n, withdrawn=n in gone) for n in ids)
    ties = tuple(Tie(round, 1, *pair, FORFEIT_WIN) for round, pair in enumerate(wins, 1))
    return Division(SeasonRules("round_robin"), entrants, ties)


def test_places_come_first_then_points_per_game_then_ratings():
    # Entrant 2 has one point from two games, and 5 has two from three.
    small = group([1, 2, 3], (1, 2), (1, 3), (2, 3))
    large = group([4, 5, 6, 7], (4, 5), (4, 6), (4, 7), (5, 6), (5, 7), (6, 7))
    assert ranked([small, large], 3) == [1, 4, 5]
    assert to_qualify([small, large], lambda a, b: 0.5, 3, {}) == {1: 1, 2: 0, 3: 0, 4: 1, 5: 1, 6: 0, 7: 0}


def test_a_withdrawal_counts_only_before_the_draw():
    left = group([1, 2, 3], (1, 2), (1, 3), (2, 3), gone=[1])
    assert (ranked([left], 2), ranked([left], 2, drawn=[1, 2])) == ([2, 3], [1, 2])


def test_groups_compete_for_the_places_that_are_left_over():
    found = to_qualify([group([1, 2, 3]), group([4, 5, 6])], lambda a, b: 0.5, 3, {})
    assert sum(found.values()) == pytest.approx(3) and all(0.3 < one < 0.7 for one in found.values())


def meetings(seeds, group_of):
    """How many pairs of group mates could meet in each round."""
    order = next(one for size, one in BRACKETS.items() if size >= len(seeds))
    rounds = [
        (order.index(a + 1) ^ order.index(b + 1)).bit_length()
        for a, b in combinations(range(len(seeds)), 2)
        if group_of[seeds[a]] == group_of[seeds[b]]
    ]
    return [rounds.count(round) for round in range(1, 5)]


@pytest.mark.parametrize(
    ("groups", "count"), [(2, 4), (2, 6), (2, 8), (3, 4), (3, 6), (3, 8), (3, 9), (4, 8)]
)
def test_no_other_order_of_equal_places_keeps_group_mates_apart_longer(groups, count):
    best, byes = list(range(count)), min(size for size in BRACKETS if size >= count) - count
    places = [best[at : at + groups] for at in range(0, count, groups)]
    tiers = [tier for one in places for tier in ([n for n in one if n < byes], [n for n in one if n >= byes])]
    orders = [sum(one, ()) for one in product(*map(permutations, tiers))]
    for lower in product(permutations(range(groups)), repeat=len(places) - 1):
        group_of = dict(zip(best, sum(lower, tuple(range(groups))), strict=False))
        seeds = tuple(kept_apart(best, group_of))
        assert seeds in orders
        assert meetings(seeds, group_of) == min(meetings(order, group_of) for order in orders)


def test_four_from_each_of_four_groups_get_a_quarter_each():
    for lower in list(product(permutations(range(4)), repeat=3))[::97]:
        group_of = dict(enumerate(sum(lower, (0, 1, 2, 3))))
        assert meetings(kept_apart(range(16), group_of), group_of)[:2] == [0, 0]
