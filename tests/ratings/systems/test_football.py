import pytest
from pytest import approx

from bot.model.result import Result, from_scores
from bot.ratings.system import State
from tests.ratings.building import game, made, period

EVEN = [State(1500), State(1500)]
SHOOTOUT = Result((1, 1), (2, 2), shootout=(2, 1))


def changes(system, result, states=EVEN, rules=(), **more):
    after, _ = period(system, states, [game(1, (0, 1), result, **more)], **dict(rules))
    return [after[n].rating - state.rating for n, state in enumerate(states)]


@pytest.mark.parametrize(("goals", "margin"), [(1, 1), (2, 1.5), (3, 1.75), (4, 1.875), (7, 2.25)])
def test_goal_margin(goals, margin):
    assert changes("football", from_scores([1, 1 + goals])) == [-15 * margin, 15 * margin]


def test_home_side_counts_100_points_stronger():
    assert changes("football", 0.5, [State(1400), State(1500)], first_moves=True) == [0, 0]
    assert changes("football", 1, first_moves=True, weight=60) == approx([21.596, -21.596], abs=0.001)
    assert changes("football", 1, rules={"advantage": 0}, first_moves=True) == [15, -15]
    assert made("football").expect(game(1, (0, 1), 0, first_moves=True), EVEN) == approx(0.640, abs=0.0005)


def test_which_k_wins():
    states, rules = [State(1500, games=29), State(1500, games=30)], {"k": 10, "newcomer_k": 80}
    assert changes("football", 1, states, rules) == [40, -5]
    assert changes("football", 1, states, rules, weight=50) == [40, -25]
    assert changes("football", 1, [State(1500, k=2), states[1]], rules, weight=50) == [1, -25]
    assert changes("elo", 1, states, rules) == [40, -5]


def test_teams_and_free_for_alls_go_as_in_elo():
    states = [State(rating) for rating in (1400, 1700, 1500, 1620)]
    for sides, places in [(((0, 1), (2, 3)), (2, 1)), (((0, 1), 2, 3), (2, 1, 2))]:
        games = [game(1, sides, Result(places), first_moves=True)]
        elo, _ = period("elo", states, games, k=30, advantage=100)
        football, _ = period("football", states, games)
        assert [s.rating for s in football.values()] == approx([s.rating for s in elo.values()])


def test_fifa_divides_by_600_and_ignores_home_and_margin():
    # A gap of 600 makes E = 1 / 11.
    states = [State(1200), State(1800)]
    assert changes("fifa", from_scores([5, 0]), states, first_moves=True, weight=55) == approx([50, -50])
    assert made("fifa").expect(game(1, (0, 1), 0), states) == approx(1 / 11)


def test_shootout_counts_only_for_fifa():
    assert changes("fifa", SHOOTOUT, weight=40) == [0, 10]
    assert changes("football", SHOOTOUT) == [0, 0]


@pytest.mark.parametrize(
    "name", ["Final", "semi-finals", "Round of 16", "Achtelfinale", "QF 2", "K.-o.-Runde"]
)
def test_fifa_takes_nothing_in_a_knockout_round(name):
    assert changes("fifa", 1, round=name, weight=50) == [25, 0]
    assert changes("fifa", 1, round=name) == [12.5, 0]
    assert changes("fifa", 1, round=name, weight=10) == [5, -5]


@pytest.mark.parametrize("name", ["3", "Group F", "Final round", "Finals group A", None])
def test_other_rounds_cost_points(name):
    assert changes("fifa", 1, round=name, weight=50) == [25, -25]
