from dataclasses import replace

import pytest

from bot.model.errors import UserError
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Standing
from bot.seasons.divisions import assign, moves, promoted
from tests.seasons.playing import field


def entrants(size):
    return [replace(entrant, division=0, seed=0) for entrant in reversed(field("swiss", size).entrants)]


def groups(entrants, **rules):
    placed = {(e.division, e.seed): e.id for e in assign(entrants, SeasonRules(**rules))}
    return [
        [placed[number, seed] for seed in range(1, 9) if (number, seed) in placed]
        for number in range(1, rules["divisions"] + 1)
    ]


def test_divisions_are_blocks_by_rating():
    assert groups(entrants(7), divisions=3) == [[1, 2, 3], [4, 5], [6, 7]]


def test_equal_groups_snake():
    assert groups(entrants(7), divisions=3, equal_groups=True) == [[1, 6, 7], [2, 5], [3, 4]]


def test_earned_divisions_are_kept_and_newcomers_start_in_the_lowest():
    earned = {2: 2, 3: 5, 4: 1, 5: 1}
    returning = [replace(entrant, division=earned.get(entrant.id, 0)) for entrant in entrants(5)]
    assert groups(returning, divisions=2) == [[4, 5], [1, 2, 3]]
    assert groups(returning, divisions=2, equal_groups=True) == [[3, 4, 5], [1, 2]]


@pytest.mark.parametrize(("size", "cause"), [(1, "at least two"), (5, "Division 3")])
def test_a_division_needs_two(size, cause):
    with pytest.raises(UserError, match=cause):
        assign(entrants(size), SeasonRules(divisions=3))


def test_small_divisions_exchange_fewer():
    assert [moves(SeasonRules(promote=2), [10, 10, 3], n) for n in (1, 2, 3)] == [(0, 2), (2, 1), (1, 0)]
    assert moves(SeasonRules(equal_groups=True), [10, 10], 1) == (0, 0)


def test_promotion_passes_over_those_who_withdrew():
    tables = [[Standing(n, 1, 0, 0, 0, 0) for n in ids] for ids in ([1, 2, 3, 4], [5, 6, 7, 8])]
    assert promoted(SeasonRules(promote=1), tables, {4, 5}) == {1: 1, 2: 1, 3: 2, 6: 1, 7: 2, 8: 2}
