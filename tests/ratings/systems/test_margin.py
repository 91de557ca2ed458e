"""The system `margin`. The expected figures come from the formulas in docs/members/ratings.md."""

import random
from datetime import timedelta
from itertools import pairwise, product

import pytest
from pytest import approx

from bot.model.result import DRAW, LOSS, WIN, Result, from_scores
from bot.ratings.replay import rate_step
from bot.ratings.system import State
from bot.ratings.timeline import Step
from tests.chat.views.pocket_calculator import false_equations
from tests.ratings.building import DAY, game, made, period, replayed, said

ANNA, BEN = State(1600, 80), State(1500, 60)


def gain(result, anna=ANNA, **more):
    return period("margin", [anna, BEN], [game(1, (0, 1), result, **more)])[0][0].rating - anna.rating


@pytest.mark.parametrize(
    ("result", "anna", "ben"),
    [
        (from_scores([10, 5]), 20.6, -11.6),
        (from_scores([10, 9]), 6.8, -3.8),
        (from_scores([10, 0]), 34.1, -19.2),
        (WIN, 22.9, -12.9),
        (DRAW, -8.8, 5.0),
        (from_scores([9, 10]), -22.5, 12.6),
    ],
)
def test_the_documented_example(result, anna, ben):
    states, _ = period("margin", [ANNA, BEN], [game(1, (0, 1), result)])
    assert (states[0].rating - 1600, states[1].rating - 1500) == approx((anna, ben), abs=0.05)
    assert (states[0].deviation, states[1].deviation) == approx((76.6, 58.7), abs=0.05)


def test_the_documented_forecast():
    assert made("margin").expect(game(1, (0, 1), DRAW), {0: ANNA, 1: BEN}) == approx(0.613, abs=0.0005)


def test_a_win_always_gains_and_a_loss_always_costs_and_the_sum_holds():
    dice = random.Random(0)
    for _ in range(300):
        sides = dice.choice([(0, 1), ((0, 1), (2, 3)), (0, (1, 2), 3), (0, 1, 2, 3)])
        scores = dice.sample([-40, -1, 0, 1, 1.5, 2, 9, 10, 11, 5000], len(sides))
        played = game(1, sides, from_scores(scores, dice.random() < 0.5), first_moves=dice.random() < 0.5)
        old = [State(dice.uniform(0, 3000), dice.uniform(30, 400), last_day=739_000) for _ in range(4)]
        new, terms = period("margin", old, [played], advantage=400)
        for side, place in zip(played.sides, played.result.places, strict=True):
            assert place != 1 or all(new[one].rating > old[one].rating for one in side)
            assert place != len(sides) or all(new[one].rating < old[one].rating for one in side)
        assert false_equations(said(terms[0])) == []


@pytest.mark.parametrize("rating", [700, 1500, 2300])
def test_a_clearer_win_gains_more_however_strong_the_winner(rating):
    gains = [gain(from_scores([21, other]), State(rating, 80)) for other in range(20, -1, -1)]
    assert all(less < more for less, more in pairwise([0, *gains]))


def test_a_freak_score_counts_less_than_two_clear_wins():
    even = State(1500, 80)
    assert gain(from_scores([31, 0]), even) < gain(from_scores([1e9, 0]), even)
    assert gain(from_scores([1e9, 0]), even) < 2 * gain(from_scores([3, 0]), even)


def test_only_the_places_say_who_won():
    assert gain(from_scores([5, 10], high_wins=False)) == gain(from_scores([10, 5]))
    assert gain(from_scores([-5, -10])) == gain(from_scores([10, 5]))


def test_a_shoot_out_or_a_tie_break_is_the_narrowest_win():
    # Anna is 100 ahead, so there is no surprise, and the bonus is 50.
    narrowest = approx(50 * 80**2 / (80**2 + 60**2 + 250**2))
    assert gain(from_scores([2, 2])._replace(shootout=(1, 2))) == narrowest
    assert gain(DRAW._replace(shootout=(1, 2))) == narrowest
    assert gain(Result((1, 2), (7, 7))) == narrowest
    assert gain(DRAW._replace(shootout=(2, 1)), State(700, 80)) < 0


def test_the_less_known_partner_moves_more():
    states, _ = period(
        "margin", [State(1500, 200), *[State(1500, 100)] * 3], [game(1, ((0, 1), (2, 3)), WIN)]
    )
    # The variances of the means are 12500 and 5000, and 350 with the bonus is 357.0.
    assert [states[n].rating - 1500 for n in range(4)] == approx([89.25, 22.31, -22.31, -22.31], abs=0.01)


def test_in_a_free_for_all_each_pair_is_a_share_of_a_game():
    states = replayed("margin", [None] * 3, [game(1, (0, 1, 2), Result((1, 2, 3)))])
    assert [states[n].rating for n in range(3)] == approx([1642.2, 1500, 1357.8], abs=0.05)


def test_idle_time_widens_the_deviation_up_to_a_newcomers():
    state, day = State(1500, 30, last_day=DAY.toordinal()), DAY.toordinal()
    assert made("margin").idle(state, day + 365).deviation == approx(50)
    assert made("margin", drift=0).idle(state, day + 365).deviation == 30
    assert made("margin", drift=400, newcomer_deviation=200).idle(state, day + 365).deviation == 200


def test_the_advantage_counts_only_where_somebody_had_it():
    at_home, neutral = (
        period("margin", [BEN, BEN], [game(1, (0, 1), DRAW, first_moves=home)], advantage=100)[0][0].rating
        for home in (True, False)
    )
    assert (at_home, neutral) == approx((1500 - 100 * 60**2 / (2 * 60**2 + 250**2), 1500))


@pytest.mark.parametrize(("target", "step"), [(3, 0.1), (10, 0.05), (21, 0.035)])
def test_the_defaults_forecast_sets_and_points_better_than_elo(target, step):
    """Eight players meet in races to `target`, and each is `step` likelier to take a point than the next."""
    dice, errors = random.Random(target), {"margin": 0.0, "elo": 0.0}
    systems = {name: made(name) for name in errors}
    for _ in range(5):
        states = {name: dict.fromkeys(range(8), system.start()) for name, system in systems.items()}
        for number in range(80):
            (one, two), scores = dice.sample(range(8), 2), [0, 0]
            while max(scores) < target:
                scores[dice.random() > 0.5 + step * (one - two) / 2] += 1
            played = game(number, (one, two), from_scores(scores), DAY + timedelta(number))
            for name, system in systems.items():
                errors[name] += (system.expect(played, states[name]) - played.result.points(0, 1)) ** 2
                rate_step(system, Step(played.position, system.rules, [played]), states[name])
    assert errors["margin"] < errors["elo"]


def test_the_order_of_the_sides_does_not_matter():
    for result, rating in product([WIN, LOSS, DRAW, from_scores([3, 1])], [1200, 1900]):
        states = [State(rating, 90), BEN]
        flipped = period("margin", states, [game(1, (1, 0), result.flipped())])[0]
        assert flipped == period("margin", states, [game(1, (0, 1), result)])[0]
