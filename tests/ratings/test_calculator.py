import pytest

from bot.model.rules import Rules
from bot.ratings import calculator
from bot.ratings.calculator import Played
from bot.ratings.system import State

ELO, CAPPED, FIDE = Rules(), Rules(cap_400=True), Rules("fide")


def established(rating):
    return State(rating, games=30, peak=rating)


@pytest.mark.parametrize(
    ("rules", "win", "loss"), [(ELO, 1.1, -18.9), (CAPPED, 1.8, -18.2), (FIDE, 1.6, -18.4)]
)
def test_1500_against_1000(rules, win, loss):
    for points, change in ((1, win), (0, loss)):
        rated = calculator.as_period(rules, established(1500), [Played(1000, points)])
        assert rated.changes == [pytest.approx(change, abs=0.05)]
        assert rated.changes == [pytest.approx(20 * (points - calculator.expected(rules, 1500, 1000)))]


def test_a_period_has_the_700_rule_and_single_games_carry_the_count():
    games = [Played(1500, 1)] * 20
    assert calculator.as_period(ELO, State(1500), games).after.rating == 1500 + 20 * 35 / 2
    rating = 1500
    for count, step in enumerate(calculator.game_by_game(ELO, State(1500, games=20), games), 20):
        rating += (40 if count < 30 else 20) * (1 - 1 / (1 + 10 ** ((1500 - rating) / 400)))
        assert step.after.rating == pytest.approx(rating)


def test_fides_400_rule_ends_at_2650():
    assert calculator.is_capped(FIDE, 2649, 2000) and not calculator.is_capped(FIDE, 2650, 2000)


def test_each_system_has_its_own_performance():
    games = [Played(1400, 1), Played(1600, 0.5)]
    assert calculator.performance(ELO, games) == 1700
    assert calculator.performance(FIDE, games) == 1500 + 193
