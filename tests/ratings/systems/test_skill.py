"""The vectors are the output of the trueskill package 0.4.5 with its mpmath backend."""

import math
import random
import sys

import pytest
import trueskill
from openskill.models import PlackettLuce
from pytest import approx

from bot.model.errors import UserError
from bot.model.result import Result
from bot.model.rules import Rules
from bot.ratings.registry import checked
from bot.ratings.system import State
from tests.ratings.building import game, made, period

NEW = (25, 25 / 3)
# fmt: off
VECTORS = [
    ([[NEW], [NEW]], [1, 2],
        [[(29.395832, 7.171476)], [(20.604168, 7.171476)]]),
    ([[NEW], [NEW]], [1, 1],
        [[(25.0, 6.457516)], [(25.0, 6.457516)]]),
    ([[NEW, NEW], [NEW, NEW]], [1, 2],
        [[(28.108322, 7.774363), (28.108322, 7.774363)], [(21.891678, 7.774363), (21.891678, 7.774363)]]),
    ([[NEW, NEW], [NEW, NEW]], [1, 1],
        [[(25.0, 7.454894), (25.0, 7.454894)], [(25.0, 7.454894), (25.0, 7.454894)]]),
    ([[NEW], [NEW, NEW]], [1, 2],
        [[(33.730671, 7.317365)], [(16.269329, 7.317365), (16.269329, 7.317365)]]),
    ([[NEW], [NEW, NEW]], [1, 1],
        [[(31.659789, 7.137934)], [(18.340211, 7.137934), (18.340211, 7.137934)]]),
    ([[NEW], [NEW], [NEW]], [1, 2, 3],
        [[(31.675352, 6.655986)], [(25.0, 6.207897)], [(18.324648, 6.655986)]]),
    ([[NEW], [NEW], [NEW]], [1, 1, 1],
        [[(25.0, 5.698668)], [(25.0, 5.695253)], [(25.0, 5.698668)]]),
    ([[NEW], [NEW], [NEW], [NEW]], [1, 2, 3, 4],
        [[(33.206681, 6.348109)], [(27.401455, 5.787163)], [(22.598545, 5.787163)], [(16.793319, 6.348109)]]),
    ([[NEW], [(50, 12.5)]], [1, 1],
        [[(31.662302, 7.137446)], [(35.010653, 7.910077)]]),
    ([[(20, 2)], [(35, 3)]], [1, 2],
        [[(21.520508, 1.924569)], [(31.582151, 2.73424)]]),
    ([[(20, 8), (25, 6)], [(35, 7), (40, 5)]], [1, 2],
        [[(29.697834, 7.008085), (30.455492, 5.594077)], [(27.574849, 6.346334), (36.211142, 4.767974)]]),
]
# fmt: on


def arranged(teams, places):
    states = {(t, n): State(mu - 3 * s, s) for t, team in enumerate(teams) for n, (mu, s) in enumerate(team)}
    sides = [tuple((t, n) for n in range(len(team))) for t, team in enumerate(teams)]
    return states, game(1, sides, Result(tuple(places)))


def rate(system, teams, places):
    """Everybody's μ and σ afterwards, in one flat list."""
    states, played = arranged(teams, places)
    after, _ = period(system, states, [played])
    return [x for state in after.values() for x in (state.rating + 3 * state.deviation, state.deviation)]


@pytest.mark.parametrize(("teams", "places", "after"), VECTORS)
def test_trueskill_vectors(teams, places, after):
    assert rate("trueskill", teams, places) == approx(
        [x for team in after for one in team for x in one], abs=0.001
    )


def test_fresh_openskill_win():
    assert rate("openskill", [[NEW], [NEW]], [1, 2]) == approx([27.635, 8.066, 22.365, 8.066], abs=0.0005)


@pytest.mark.parametrize("system", ["openskill", "trueskill"])
def test_equals_the_package(system):
    dice = random.Random(system)
    model = PlackettLuce() if system == "openskill" else trueskill.TrueSkill()
    rating = model.rating if system == "openskill" else model.create_rating
    for _ in range(200):
        teams = [
            [(dice.uniform(15, 35), dice.uniform(0.8, 8.4)) for _ in range(dice.randint(1, 3))]
            for _ in range(dice.choice([2, 2, 2, 4]))
        ]
        places = [dice.randint(1, len(teams)) for _ in teams]
        wanted = model.rate([[rating(*one) for one in team] for team in teams], ranks=places)
        flat = [x for team in wanted for one in team for x in (one.mu, one.sigma)]
        assert rate(system, teams, places) == approx(flat, abs=0.001)


@pytest.mark.parametrize("system", ["openskill", "trueskill"])
def test_ratings_typed_on_the_elo_scale_break_nothing(system):
    dice = random.Random(system)
    for _ in range(150):
        sides = dice.choice([2, 3, 4, 8, 24])
        teams = [
            [
                (dice.choice([25, 1500, 5000]), dice.choice([0.7, 8.3]))
                for _ in range(dice.randint(1, 24 // sides))
            ]
            for _ in range(sides)
        ]
        after = rate(system, teams, [dice.randint(1, sides) for _ in teams])
        assert all(map(math.isfinite, after)) and all(0 < sigma < 8.4 for sigma in after[1::2])


@pytest.mark.parametrize("system", ["openskill", "trueskill"])
def test_typed_rating_is_the_listed_figure(system):
    rater = made(system)
    assert rater.start()[:2] == (0, 25 / 3)
    assert rater.seeded(rater.start(), 12, None)[:2] == (12, 25 / 3)
    assert rater.seeded(rater.start(), 12, 1)[:2] == approx(
        (12, 8.066 if system == "openskill" else 7.171), abs=0.001
    )
    assert rater.band(State(10, 5)) == (10, 40)


def test_trueskill_forecast_is_a_win_and_half_a_draw():
    states, played = arranged([[(30, 4)], [(25, 3)]], [2, 1])
    spread, margin = math.sqrt(16 + 9 + 2 * (25 / 6) ** 2), trueskill.calc_draw_margin(0.1, 2)
    cdf = trueskill.TrueSkill().cdf
    wanted = (cdf((5 - margin) / spread) + cdf((5 + margin) / spread)) / 2
    assert made("trueskill").expect(played, states) == approx(wanted, abs=1e-4)


def test_missing_extra_is_refused_with_advice(monkeypatch):
    monkeypatch.setitem(sys.modules, "trueskill", None)
    with pytest.raises(UserError) as refusal:
        checked(Rules("trueskill"))
    assert "pip install trueskill" in str(refusal.value.text)
