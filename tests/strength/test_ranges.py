"""Ranges hold 80% of simulated players, however many games they have."""

import random
from statistics import fmean

import pytest

from bot.strength.ranges import estimate, joined

NOISE, BIAS = 300, 150


@pytest.mark.parametrize("games", [1, 3, 20])
def test_four_in_five_players_are_inside_their_range(games):
    dice, inside = random.Random(games), []
    for _ in range(1500):
        rating, style = dice.gauss(1600, 380), dice.gauss(0, BIAS)
        found = joined([estimate(dice.gauss(rating + style, NOISE), NOISE**2, BIAS) for _ in range(games)])
        inside.append(found.low <= rating <= found.high)
    assert fmean(inside) == pytest.approx(0.8, abs=0.03)


def test_more_games_undo_the_pull_to_the_mean_but_never_the_players_own_bias():
    one, ten, many = (joined([estimate(2300, NOISE**2, BIAS)] * games) for games in (1, 10, 1000))
    assert one.rating < 2000 < 2150 < ten.rating < many.rating < 2300
    assert one.high - one.low > ten.high - ten.low > many.high - many.low > 2 * BIAS
    assert many.games == 1000


def test_a_short_game_weighs_less():
    assert joined([estimate(1000, 400**2, BIAS), estimate(2000, 200**2, BIAS)]).reading == pytest.approx(1800)


def test_a_range_stays_on_the_scale():
    assert estimate(-5000, NOISE**2, BIAS).low == 400
    assert estimate(9000, NOISE**2, BIAS).high == 3200
