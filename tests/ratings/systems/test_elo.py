from datetime import date

import pytest
from pytest import approx

from bot.model import position
from bot.model.game import Adjustment, Event, Game
from bot.model.result import DRAW, FORFEIT_WIN, LOSS, WIN, Result, from_scores
from bot.model.rules import DatedRules, Period, Rules
from bot.ratings.replay import final_states
from bot.ratings.system import State, Terms, shown
from bot.ratings.systems.elo import Elo, capped_k, linear_performance
from bot.ratings.timeline import Record, timeline

DAY = date(2026, 3, 10)


def game(number, sides, result, day=DAY, **more):
    sides = tuple(side if isinstance(side, tuple) else (side,) for side in sides)
    return Game(number, 1, position.of_game(day, 0, number), sides, result, **more)


def rate(ratings, games, played=0, **rules):
    starts = [Adjustment(n, 1, n, 0, rating, games=played) for n, rating in enumerate(ratings)]
    states = final_states(Record((DatedRules(0, Rules(**rules)),), games, DAY, starts))
    return [states[n].rating for n in range(len(ratings))]


@pytest.mark.parametrize(("result", "after"), [(WIN, 1615.2), (DRAW, 1605.2), (LOSS, 1595.2)])
def test_1600_against_1800(result, after):
    assert rate([1600, 1800], [game(1, (0, 1), result)], k=20)[0] == approx(after, abs=0.05)


def test_newcomers_move_by_twenty():
    assert rate([1500, 1500], [game(1, (0, 1), WIN)]) == [1520, 1480]
    assert linear_performance([1500], 1) == 1900


def test_upset():
    after = rate([1200, 1800], [game(1, (0, 1), WIN)])[0]
    assert after == approx(1238.8, abs=0.05)
    assert shown(after) == 1239
    assert linear_performance([1800], 1) == 2200


def test_period_uses_the_ratings_of_its_start():
    games = [game(1, (0, 1), WIN), game(2, (0, 2), DRAW), game(3, (0, 3), LOSS)]
    after = rate([1500, 1400, 1600, 1550], games, k=20, period=Period.MONTH)[0]
    assert after == approx(1501.4, abs=0.05)
    assert shown(after) == 1501
    terms = Terms()
    Elo(Rules(k=20)).rate(games, dict(enumerate(map(State, [1500, 1400, 1600, 1550]))), 0, terms)
    assert [term.change for term in terms[0] if term.change] == approx([7.2, 2.8, -8.6], abs=0.05)


@pytest.mark.parametrize(
    ("cap", "result", "change"),
    [(False, WIN, 1.1), (False, LOSS, -18.9), (True, WIN, 1.8), (True, LOSS, -18.2)],
)
def test_400_rule(cap, result, change):
    after = rate([1500, 1000], [game(1, (0, 1), result)], k=20, cap_400=cap)
    assert after == approx([1500 + change, 1000 - change], abs=0.05)


@pytest.mark.parametrize(("k", "games", "used"), [(40, 20, 35), (20, 40, 17), (20, 35, 20), (40, 17, 40)])
def test_700_rule(k, games, used):
    assert capped_k(k, games) == used
    wins = [game(n + 1, (0, 1), WIN) for n in range(games)]
    assert rate([1500, 1500], wins, k=k, period=Period.DAY)[0] == 1500 + used * games / 2


@pytest.mark.parametrize(
    ("rating", "played", "k"), [(1500, 29, 40), (1500, 30, 20), (2400, 0, 10), (2399, 0, 40)]
)
def test_k_follows_games_and_rating(rating, played, k):
    assert rate([rating, rating], [game(1, (0, 1), WIN)], played)[0] == rating + k / 2


def test_k_stays_ten_after_falling_below_2400():
    assert rate([2400, 2400, 2395], [game(1, (0, 1), LOSS), game(2, (0, 2), LOSS)], 50)[0] == 2390


def test_floor_stops_a_fall_and_lifts_nobody():
    assert rate([1010, 1010], [game(1, (0, 1), LOSS)], floor=1000) == [1000, 1030]
    assert rate([900, 900], [game(1, (0, 1), LOSS)], floor=1000) == [900, 920]


def test_advantage_needs_a_known_first_mover():
    assert rate([1400, 1500], [game(1, (0, 1), DRAW, first_moves=True)], advantage=100) == [1400, 1500]
    assert rate([1500, 1500], [game(1, (0, 1), DRAW)], advantage=100) == [1500, 1500]


def test_team_plays_at_its_mean_and_members_use_their_own_k():
    assert rate([2400, 1600, 2000, 2000], [game(1, ((0, 1), (2, 3)), WIN)]) == [2405, 1620, 1980, 1980]


def test_free_for_all_divides_by_the_other_sides():
    after = rate([1500] * 4, [game(1, (0, 1, 2, 3), Result((1, 2, 2, 4)))])
    assert after == approx([1520, 1500, 1500, 1480])


def test_match_is_one_game_or_its_four():
    match = [game(1, (0, 1), from_scores([3.5, 0.5]))]
    assert rate([1500, 1500], match)[0] == 1520
    assert rate([1500, 1500], match, split_matches=True)[0] == 1500 + 40 * (3.5 - 2)


def test_forfeit_changes_nothing():
    assert rate([1500, 1500], [game(1, (0, 1), FORFEIT_WIN)]) == [1500, 1500]


def test_halves_are_shown_rounded_up():
    assert [shown(1500.5), shown(1501.5)] == [1501, 1502]


@pytest.mark.parametrize(
    ("period", "closed", "still_open"),
    [(Period.DAY, [1, 1, 1], [1]), (Period.WEEK, [2], [2]), (Period.MONTH, [1], [3])],
)
def test_calendar_periods(period, closed, still_open):
    days = [date(2026, 2, 28), date(2026, 3, 1), date(2026, 3, 2), date(2026, 3, 3)]  # Saturday to Tuesday
    games = [game(n, (0, 1), WIN, day) for n, day in enumerate(days, 1)]
    steps = timeline(Record((DatedRules(0, Rules(period=period)),), games, days[-1]))
    assert [[len(step.games) for step in part] for part in steps] == [closed, still_open]


def test_events_are_rated_in_the_order_they_end():
    games = [game(n, (0, 1), WIN, event=event) for n, event in enumerate([1, 2, None, 1, 3], 1)]
    events = {n: Event(n, 1, "", DAY, None if n == 3 else DAY) for n in (1, 2, 3)}
    steps = timeline(Record((DatedRules(0, Rules(period=Period.EVENT)),), games, DAY, events=events))
    assert [[[g.number for g in step.games] for step in part] for part in steps] == [
        [[2], [3], [1, 4]],
        [[5]],
    ]
