from itertools import product
from math import prod

import pytest

from bot.model.result import DRAW, LOSS, WIN
from bot.model.seasons.rules import TieBreak
from bot.model.seasons.season import Tie
from bot.seasons.chances import chances
from bot.seasons.formats.registry import FORMATS
from bot.seasons.table import table
from tests.seasons.playing import changed, field, played

# Three standard errors of 2000 runs.
NEAR = 0.035


def favourite(a, b):
    return 0.8 if a < b else 0.2


@pytest.mark.parametrize("format", [name for name, one in FORMATS.items() if not one.by_challenge])
def test_a_finished_season_is_certain(format):
    division = played(field(format, 8, tie_breaks=(TieBreak.DIRECT, TieBreak.SONNEBORN)), range(1, 15))
    found = chances(division, favourite, 2, 3)
    assert [found[row.entrant] for row in table(division)] == [
        (1, 1, 0),
        (0, 1, 0),
        *[(0, 0, 0)] * 3,
        *[(0, 0, 1)] * 3,
    ]


def test_round_robin_matches_an_enumeration():
    games, exact = [(1, 2), (1, 3), (2, 3)], dict.fromkeys([1, 2, 3], 0)
    for winners in product(*games):
        chance = prod(0.8 if winner == game[0] else 0.2 for winner, game in zip(winners, games, strict=True))
        best = [e for e in exact if winners.count(e) == max(map(winners.count, exact))]
        for entrant in best:
            exact[entrant] += chance / len(best)
    found = chances(field("round_robin", 3), favourite, 0, 0)
    assert {entrant: chance.win for entrant, chance in found.items()} == pytest.approx(exact, abs=NEAR)
    assert found == chances(field("round_robin", 3), favourite, 0, 0)


def test_bracket_matches_a_calculation():
    found = chances(field("knockout", 3), favourite, 0, 0)
    assert [found[n].win for n in (1, 2, 3)] == pytest.approx([0.8, 0.16, 0.04], abs=NEAR)
    division = field("knockout", 4, [Tie(1, 1, 1, 4, LOSS), Tie(1, 2, 2, 3)])
    found = chances(division, favourite, 0, 0)
    assert [found[n].win for n in (1, 2, 3, 4)] == pytest.approx([0, 0.64, 0.16, 0.2], abs=NEAR)


def test_swiss_of_four_is_won_by_winning_twice():
    assert chances(field("swiss", 4), favourite, 0, 0)[1].win == pytest.approx(0.64, abs=NEAR)


def test_draws_come_at_the_divisions_rate():
    # Half the games were drawn, so each of the two wins the last one time in four, and a draw is not enough.
    ties = [Tie(1, 1, 1, 2, WIN), Tie(2, 1, 3, 2, DRAW), Tie(3, 1, 3, 1)]
    found = chances(field("round_robin", 3, ties), lambda a, b: 0.5, 0, 0)
    assert found[3].win == pytest.approx(0.25, abs=NEAR)


@pytest.mark.parametrize("format", [name for name, one in FORMATS.items() if not one.by_challenge])
def test_whoever_withdrew_takes_no_place(format):
    found = chances(changed(field(format, 4), 1, withdrawn=True), favourite, 1, 1)
    assert found[1] == (0, 0, 0)
    assert sum(chance.down for chance in found.values()) == pytest.approx(1)
