"""What holds for every system, over seeded random clubs."""

import math
import random
from datetime import timedelta

import pytest
from pytest import approx

from bot.model import position
from bot.model.game import Adjustment
from bot.model.result import Result, from_scores
from bot.ratings.registry import SYSTEMS, system_for
from bot.ratings.replay import final_states, rate_step
from bot.ratings.system import Terms
from bot.ratings.timeline import timeline
from tests.ratings.building import DAY, game, period, record

SETTINGS = {
    "start": 1450,
    "cap_400": True,
    "floor": 1400,
    "advantage": 35,
    "split_matches": True,
    "newcomer_k": 55,
    "first_rating": True,
}
AGES = [11, 18, 19, 21, 25, 26, 71, None, None, None]
SAME_BANDS = [18, 7, 20, 25, 21, 90, 26, None, None, None]
CASES = [(name, span, on) for name, kind in SYSTEMS.items() for span in kind.periods for on in (False, True)]


def club(name, span, on):
    kind, dice = SYSTEMS[name], random.Random(f"{name} {span} {on}")
    games, adjustments, day = [], [], DAY
    for number in range(1, 200):
        day += timedelta(dice.choice([0, 0, 0, 1, 1, 2, 15]))
        a, b, c, d = dice.sample(range(10), 4)
        sides = dice.choice([(a, b), ((a, b), (c, d)), (a, (b, c), d)]) if kind.teams else (a, b)
        result = from_scores([dice.choice([0, 0, 1, 1, 1.5, 2.5, 20]) for _ in sides])
        if result.places == (1, 1) and dice.random() < 0.5:
            result = result._replace(shootout=(2, 1))
        more = {
            "first_moves": dice.random() < 0.5,
            "event": dice.choice([None, number // 25, number // 25, 50 + number // 70]),
            "weight": dice.choice([None, 10, 50]),
            "round": dice.choice([None, "1", "Final"]),
        }
        games.append(game(number, sides, result, day, **more))
        if dice.random() < 0.05:
            change = dice.choice(
                [{"points": -7.5}, {"k": 12.5}, {"rating": 1402, "games": 40}, {"rating": 0}]
            )
            adjustments.append(Adjustment(10 + number, 1, a, position.after(games[-1].position), **change))
    ratings = [2700, 1900, 1650, 1410, 1105, 405] if not kind.decimals else [30, 10]
    rules = {option: value for option, value in SETTINGS.items() if on and option in kind.options}
    return record(name, ratings, games, played=35, adjustments=adjustments, period=span, **rules)


@pytest.mark.parametrize(("name", "span", "on"), CASES)
def test_terms_add_up_and_change_nothing(name, span, on):
    made, states = club(name, span, on), {}
    system = system_for(made.rulebook[0].rules, lambda player, year: AGES[player])
    for step in timeline(made).closed:
        terms = Terms()
        entries = rate_step(system, step, states, terms)
        if step.adjustments:
            continue
        assert {entry.player for entry in entries} == {p for one in step.games for p in one.players}
        for player, _, before, state in entries:
            assert sum(term.change for term in terms[player]) == approx(state.rating - before, abs=1e-9)
            assert {term.game for term in terms[player]} - {None} == {
                one.number for one in step.games if player in one.players
            }
            assert all(len(str(term.text)) <= 80 for term in terms[player] if "=" not in str(term.text))
            assert not system.whole or state.rating % 1 == 0
        for one in step.games:
            assert 0 <= system.expect(one, states) == system.expect(one._replace(result=None), states) <= 1
    assert states == final_states(made, lambda player, year: SAME_BANDS[player])


@pytest.mark.parametrize("name", SYSTEMS)
@pytest.mark.parametrize("scores", [(100, 0), (0, 100), (50, 50), (1e9, 0)])
def test_absurd_gaps_and_scores_stay_finite(name, scores):
    rules = {"split_matches": True} if "split_matches" in SYSTEMS[name].options else {}
    system = system_for(record(name, [], [], **rules).rulebook[0].rules)
    states = {n: system.start()._replace(rating=rating) for n, rating in enumerate([1, 10_000])}
    for number in range(30):
        played = game(number, (number % 2, 1 - number % 2), from_scores(scores))
        states, _ = period(name, states, [played], **rules)
        assert all(math.isfinite(x) for state in states.values() for x in state[:3])
        assert 0 <= system.expect(played, states) <= 1


@pytest.mark.parametrize("name", SYSTEMS)
def test_added_points_count_like_a_typed_rating(name):
    games = [game(1, (0, 1), Result((1, 2)))]
    added = record(name, [1500, 1500], games, adjustments=[Adjustment(9, 1, 0, 0, points=20)])
    assert final_states(added)[0][:3] == approx(final_states(record(name, [1520, 1500], games))[0][:3])
