"""The example is annex 3.1 of the Wertungsordnung 2026, by way of sebastian-hanisch/dwz-demo."""

import json
from datetime import timedelta

import pytest
from pytest import approx

from bot.ratings.system import State
from bot.ratings.systems.dwz import factor
from bot.ratings.systems.dwz_performance import (
    Newcomer,
    Scored,
    first_dwz,
    joint_performances,
    performance,
    start_values,
)
from tests.ratings.building import DAY, game, made, period, replayed, said

# fmt: off
# DWZ, index and age, then the published Rh, We, K and change.
ESTABLISHED = {
    "A": (2220, 31, 40, 2331, 5.99, 25, 25),
    "B": (2100, 55, 22, 1857, 3.088, 32, -19),
    "C": (2000, 25, 55, None, 1.873, 25, -22),
    "D": (1950, 15, 16, 2007, 3.818, 33.7, 23),
    "E": (1800, 6, 20, 1580, 4.16, 42, -49),
    "F": (1700, 8, 43, 1574, 3.241, 34, -8),
    "G": (1640, 3, 24, 1961, 1.63, 48, 90),
    "H": (1300, 77, 66, 1227, 1.308, 24.5, -8),
}
# Stored games, then the published Rp, Ri and first DWZ.
NEWCOMERS = {
    "J": ([(1500, 0)], 1544, 1430, 1476),
    "K": ([(1300, 0.5), (1250, 0), (1400, 0), (1300, 0)], 1255, 1108, 1179),
    "L": ([(1400, 1)], 2554, 2329, 2329),
    "M": ([(1300, 1), (1500, 0), (1600, 0), (1300, 0.5)], 1417, 1387, 1436),
    "N": ([], 1646, 1450, 1494),
}
GAMES = [
    ("A", "B", 1), ("A", "C", 1), ("A", "D", 1), ("A", "E", 1), ("A", "F", 1), ("A", "G", 1),
    ("A", "J", 1), ("B", "E", 0.5), ("B", "G", 1), ("B", "K", 1), ("B", "L", 0), ("C", "D", 0),
    ("C", "L", 0), ("C", "N", 1), ("D", "E", 1), ("D", "G", 0.5), ("D", "H", 1), ("D", "J", 1),
    ("D", "L", 0), ("E", "F", 0), ("E", "G", 0), ("E", "H", 1), ("E", "J", 0.5), ("E", "L", 0),
    ("E", "N", 1), ("F", "G", 0), ("F", "H", 1), ("F", "K", 0.5), ("F", "L", 0), ("F", "N", 0.5),
    ("G", "J", 1), ("H", "J", 0), ("H", "K", 0.5), ("H", "N", 0.5), ("J", "M", 0.5), ("K", "M", 0),
    ("K", "N", 0), ("L", "N", 1), ("M", "N", 0.5),
]
K0 = {
    "young": [60, 60, 48, 46, 44, 42, 40, 38, 36, 34, 32],
    "adult": [60, 60, 44, 42, 40, 38, 36, 34, 32, 30, 28],
    "strong": [60, 60, 41, 39, 37, 35, 33, 31, 29, 27, 25],
}
# fmt: on


def player(rating, index=20, **more):
    return State(rating, extra=json.dumps({"index": index}), **more)


def games_of(name):
    return [(b, s) if a == name else (a, 1 - s) for a, b, s in GAMES if name in (a, b)]


@pytest.fixture(scope="module")
def example():
    """An earlier event against outsiders leaves the newcomers their stored games."""
    stored = [(name, *one) for name, row in NEWCOMERS.items() for one in row[0]]
    states = {name: player(*row[:2]) for name, row in ESTABLISHED.items()}
    states |= {n: player(rating) for n, (_, rating, _) in enumerate(stored)}
    earlier = [game(n, (name, n), score) for n, (name, _, score) in enumerate(stored)]
    states, _ = period("dwz", states, earlier, first_rating=True)
    games = [game(n, (a, b), score) for n, (a, b, score) in enumerate(GAMES, 20)]
    return period("dwz", states, games, lambda name, year: ESTABLISHED[name][2], first_rating=True)


@pytest.mark.parametrize("name", ESTABLISHED)
def test_established_players_of_the_example(example, name):
    states, terms = example
    rating, index, _, rh, we, k, change = ESTABLISHED[name]
    assert states[name].rating == rating + change
    assert json.loads(states[name].extra) == {"index": index + 1}
    assert str(terms[name][0].text) == f"K {k}: by the DWZ rule, at index {index}"
    assert "base" in str(terms[name][0].private)
    lines = said(terms[name]).splitlines()
    assert sum(float(line.split()[-1]) for line in lines if line.startswith("Expected")) == approx(we)
    assert ("at their performance" in said(terms[name])) == ("G" in dict(games_of(name)))
    ratings = {n: row[0] for n, row in ESTABLISHED.items()} | {n: row[3] for n, row in NEWCOMERS.items()}
    assert performance([Scored(ratings[other], s) for other, s in games_of(name)]) == approx(rh, abs=2)


def test_newcomers_of_the_example(example):
    field = {
        name: Newcomer(
            [Scored(*one) for one in row[0]]
            + [Scored(ESTABLISHED[other][0], s) for other, s in games_of(name) if other in ESTABLISHED],
            [(other, s, 1) for other, s in games_of(name) if other in NEWCOMERS],
        )
        for name, row in NEWCOMERS.items()
    }
    starts, found = start_values(field), joint_performances(field)
    for name, (_, rp, ri, first) in NEWCOMERS.items():
        assert (starts[name], found[name], example[0][name].rating) == (rp, ri, first)
        assert json.loads(example[0][name].extra) == {"index": 1}


@pytest.mark.parametrize(
    ("rating", "age", "row"),
    [
        (2199, 25, "young"),
        (2200, 25, "strong"),
        (1999, 26, "adult"),
        (2000, 26, "strong"),
        (1999, None, "adult"),
    ],
)
def test_k0(rating, age, row):
    assert [factor(rating, index, age, False).k for index in range(1, 13)] == [*K0[row], K0[row][-1]]


@pytest.mark.parametrize(
    ("rating", "index", "age", "succeeded", "k"),
    [
        (1700, 20, 20, True, 42),
        (1700, 20, 21, True, 32),
        (1599, 20, 21, True, 36),
        (1600, 20, 40, True, 28),
        (1200, 1, 10, True, 80),
        (1200, 1, 10, False, 50),
        (2100, 20, 18, True, 32),
    ],
)
def test_bonus_brake_and_limit(rating, index, age, succeeded, k):
    assert factor(rating, index, age, succeeded).k == k


def test_first_dwz_is_lifted():
    assert [first_dwz(ri) for ri in (2100, 2000, 1500, 1100, 550, -40)] == [
        2100,
        2000,
        1540,
        1172,
        1136,
        1100,
    ]


def test_floor_and_own_k():
    states, _ = period("dwz", [player(1105), player(1105, k=10)], [game(1, (0, 1), 0)])
    assert [states[0].rating, states[1].rating] == [1100, 1110]


@pytest.mark.parametrize(("games", "k"), [(None, 38), (0, 60), (15, 44), (55, 28)])
def test_typed_rating_has_index_6_or_one_for_five_games(games, k):
    assert replayed("dwz", [1800, 1800], [game(1, (0, 1), 1)], played=games)[0].rating == 1800 + k / 2


@pytest.mark.parametrize(("score", "days", "first"), [(0.5, 730, 1540), (0.5, 731, 0), (0, 1, 0)])
def test_first_dwz_needs_half_a_point_from_five_games_in_two_years(score, days, first):
    games = [game(n, (0, n), score, DAY + timedelta(days * (n == 5))) for n in range(1, 6)]
    states = replayed("dwz", [None] + [1500] * 5, games, first_rating=True)
    assert states[0].rating == first
    assert json.loads(states[1].extra) == {"index": 6}


def test_newcomers_start_at_1500_with_the_highest_k0():
    states = replayed("dwz", [], [game(1, (0, 1), 1)])
    # 64 × 0.5, and 60 × 2300 / 2400 × 0.5 = 28.75
    assert [states[0].rating, states[1].rating] == [1532, 1471]


def test_forecast():
    assert made("dwz").expect(game(1, (0, 1), 1), {0: player(1500), 1: player(1600)}) == 0.362
