"""Glickman's worked example, and the vectors from the tests of lichess-org/scalachess (MIT)."""

import math
import re
from datetime import date, timedelta

import pytest
from pytest import approx

from bot.model.result import from_scores
from bot.model.rules import Period
from bot.ratings.system import State
from tests.ratings.building import DAY, game, made, period, replayed, said

EXAMPLE = [State(1500, 200, 0.06), State(1400, 30, 0.06), State(1550, 100, 0.06), State(1700, 300, 0.06)]
GAMES = [game(1, (0, 1), 1), game(2, (0, 2), 0), game(3, (0, 3), 0)]
TODAY = DAY.toordinal()

NEW = (1500, 350, 0.06), (1500, 350, 0.06)
NEAR = (1400, 79, 0.06), (1550, 110, 0.065)
FAR = (1200, 60, 0.053), (1850, 200, 0.062)
# The pair, White's score and advantage, both players afterwards, and the volatility's tolerance.
LICHESS = [
    (NEW, 1, 0, (1662.21, 290.2305, 0.0599993), (1337.79, 290.2305, 0.0599993), 1e-07),
    (NEW, 1, 11.782457, (1658.56, 290.2538, 0.0599992), (1341.44, 290.2538, 0.0599992), 1e-07),
    (NEW, 1, 20.30966, (1655.95, 290.2998, 0.0599992), (1344.05, 290.2998, 0.0599992), 1e-07),
    (NEW, 0, 0, (1337.79, 290.2305, 0.0599993), (1662.21, 290.2305, 0.0599993), 1e-07),
    (NEW, 0, 11.782457, (1334.08, 290.2538, 0.0599993), (1665.92, 290.2538, 0.0599993), 1e-07),
    (NEW, 0, 20.30966, (1331.37, 290.2998, 0.0599994), (1668.63, 290.2998, 0.0599994), 1e-07),
    (NEW, 0.5, 0, (1500.0, 290.2305, 0.0599977), (1500.0, 290.2305, 0.0599977), 1e-07),
    (NEW, 0.5, 11.782457, (1496.32, 290.2538, 0.0599977), (1503.68, 290.2538, 0.0599977), 1e-07),
    (NEW, 0.5, 20.30966, (1493.66, 290.2998, 0.0599977), (1506.34, 290.2998, 0.0599977), 1e-07),
    (NEAR, 1, 0, (1422.63, 77.4956, 0.06), (1506.32, 105.8706, 0.065), 1e-05),
    (NEAR, 1, 11.782457, (1422.16, 77.4603, 0.06), (1507.28, 105.7716, 0.065), 1e-05),
    (NEAR, 1, 20.30966, (1421.81, 77.4359, 0.06), (1507.98, 105.7032, 0.065), 1e-05),
    (NEAR, 0, 0, (1389.99, 77.4956, 0.06), (1568.9, 105.8706, 0.065), 1e-05),
    (NEAR, 0, 11.782457, (1389.55, 77.4603, 0.06), (1569.75, 105.7716, 0.065), 1e-05),
    (NEAR, 0, 20.30966, (1389.22, 77.4359, 0.06), (1570.37, 105.7032, 0.065), 1e-05),
    (NEAR, 0.5, 0, (1406.31, 77.4956, 0.06), (1537.61, 105.8706, 0.065), 1e-05),
    (NEAR, 0.5, 11.782457, (1405.85, 77.4603, 0.06), (1538.51, 105.7716, 0.065), 1e-05),
    (NEAR, 0.5, 20.30966, (1405.52, 77.4359, 0.06), (1539.17, 105.7032, 0.065), 1e-05),
    (FAR, 1, 0, (1216.73, 59.9006, 0.053013), (1635.99, 196.9873, 0.062028), 1e-06),
    (FAR, 1, 11.782457, (1216.68, 59.8952, 0.053013), (1636.77, 196.7954, 0.062028), 1e-06),
    (FAR, 1, 20.30966, (1216.65, 59.8912, 0.053013), (1637.36, 196.6495, 0.062028), 1e-06),
    (FAR, 0, 0, (1199.29, 59.9006, 0.052999), (1855.42, 196.9873, 0.061999), 1e-06),
    (FAR, 0, 11.782457, (1199.25, 59.8952, 0.052999), (1855.77, 196.7954, 0.061999), 1e-06),
    (FAR, 0, 20.30966, (1199.22, 59.8912, 0.052999), (1856.04, 196.6495, 0.061999), 1e-06),
    (FAR, 0.5, 0, (1208.01, 59.90056, 0.053002), (1745.71, 196.98729, 0.062006), 1e-06),
    (FAR, 0.5, 11.782457, (1207.97, 59.8952, 0.053002), (1746.27, 196.7954, 0.062006), 1e-06),
    (FAR, 0.5, 20.30966, (1207.94, 59.8912, 0.053002), (1746.7, 196.6495, 0.062006), 1e-06),
]


def figures(pattern, terms):
    return [float(found) for found in re.findall(pattern + r": .* = ([\d.]+)", said(terms))]


def test_glicko_example():
    states, terms = period("glicko", EXAMPLE, GAMES, period=Period.MONTH)
    assert states[0][:2] == approx((1464.1064627569112, 151.39890244796933), abs=1e-9)
    assert 1 / (states[0].deviation ** -2 - 200**-2) == approx(53685.74290197874)
    assert figures("Weight", terms[0]) == [0.9955, 0.9531, 0.7242]
    assert figures("Expected score", terms[0]) == approx([0.639, 0.432, 0.303], abs=0.00051)


def test_glicko2_example():
    states, terms = period("glicko2", EXAMPLE, GAMES, period=Period.MONTH)
    rating, deviation, volatility = states[0][:3]
    assert (rating, deviation) == approx((1464.0506705390892, 151.5165241243043), abs=1e-6)
    assert volatility == approx(0.059995984400677826, abs=1e-9)
    assert figures("Weight", terms[0]) == [0.9955, 0.9531, 0.7242]
    # Steps 7 and 4, read backwards.
    phi = deviation / 173.7178
    v = 1 / (phi**-2 - 1 / ((200 / 173.7178) ** 2 + volatility**2))
    assert (v, v * (rating - 1500) / 173.7178 / phi**2) == approx((1.7789770897239976, -0.4839332609836549))


def test_forecast_uses_both_deviations_as_they_stand_on_the_day():
    system, states = made("glicko"), {0: State(1400, 80, last_day=TODAY), 1: State(1500, 150)}
    assert system.expect(GAMES[0], states) == approx(0.376, abs=0.0005)
    later = game(1, (0, 1), 1, DAY + timedelta(9000))
    assert system.expect(later, states) == system.expect(GAMES[0], states | {0: State(1400, 350)})


@pytest.mark.parametrize(
    ("system", "deviation", "days", "after"),
    [
        ("glicko", 50, 3000, approx(350, abs=0.5)),
        ("glicko", 50, 9000, 350),
        ("glicko", 50, -5, 50),
        ("glicko2", 200, 30, approx(200.27141669877062)),
        ("lichess", 60, 100, approx(math.sqrt(60**2 + 100 * 0.21436 * (0.06 * 173.7178) ** 2))),
        ("lichess", 60, 20000, 500),
    ],
)
def test_deviation_grows_by_the_calendar(system, deviation, days, after):
    assert made(system).idle(State(1500, deviation, 0.06, last_day=TODAY), TODAY + days).deviation == after


@pytest.mark.parametrize("system", ["glicko", "glicko2", "lichess"])
def test_other_peoples_games_change_nothing(system):
    own = [game(1, (0, 1), 1), game(99, (0, 1), 0, DAY + timedelta(90))]
    others = [game(n, (2, 3), 1, DAY + timedelta(n)) for n in range(2, 60)]
    assert replayed(system, [], own)[0] == replayed(system, [], own + others)[0]
    assert (
        replayed(system, [], own)[0].deviation
        > replayed(system, [], [own[0], game(2, (0, 1), 0)])[0].deviation
    )


@pytest.mark.parametrize(("system", "before"), [("glicko", math.sqrt(200**2 - 34.6**2)), ("glicko2", 200)])
def test_consecutive_months_count_as_one_period(system, before):
    states = [State(1500, before, 0.06, last_day=date(2026, 3, 2).toordinal()), *EXAMPLE[1:]]
    april = [game(one.number, one.sides, one.result, date(2026, 4, 30)) for one in GAMES]
    after = period(system, states, april, period=Period.MONTH)[0][0]
    assert after.deviation == approx(151.3989 if system == "glicko" else 151.5165, abs=1e-4)


@pytest.mark.parametrize(("pair", "score", "advantage", "white", "black", "tolerance"), LICHESS)
def test_lichess_vectors(pair, score, advantage, white, black, tolerance):
    rules = {} if advantage == 11.782457 else {"advantage": advantage}
    states, _ = period(
        "lichess", [State(*one) for one in pair], [game(1, (0, 1), score, first_moves=True)], **rules
    )
    for state, wanted in ((states[0], white), (states[1], black)):
        assert state.rating == approx(wanted[0], abs=0.005)
        assert state.deviation == approx(wanted[1], abs=5e-5)
        assert state.volatility == approx(wanted[2], abs=tolerance)


def test_lichess_limits():
    system = made("lichess")
    assert system.start()[:3] == (1500, 500, 0.09)
    assert [system.uncertain(State(1500, deviation)) for deviation in (109.9, 110)] == [False, True]
    states, _ = period("lichess", [State(401, 45, 0.1), State(401, 45, 0.1)], [game(1, (0, 1), 0)])
    assert states[0][:2] == (400, 45)
    states, _ = period("lichess", [State(1000, 45, 0.1), State(2000, 45, 0.1)], [game(1, (0, 1), 1)])
    assert states[0].volatility == 0.1


def test_match_equals_its_games_in_one_period():
    match, _ = period("glicko2", EXAMPLE, [game(1, (0, 1), from_scores([2.5, 0.5]))], split_matches=True)
    games = [game(n, (0, 1), score) for n, score in enumerate([1, 1, 0.5])]
    assert match[0][:3] == approx(period("glicko2", EXAMPLE, games, period=Period.DAY)[0][0][:3])


def test_typed_games_narrow_the_deviation():
    system = made("glicko")
    deviations = [system.seeded(system.start(), 1800, games).deviation for games in (None, 0, 10, 500)]
    assert deviations == approx([350, 350, 104.8, 60], abs=0.05)
    assert system.band(State(1800, 100)) == (1604, 1996)
