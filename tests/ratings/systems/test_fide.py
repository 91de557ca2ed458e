"""Real figures are from ratings.fide.com, by way of zugzwang-foundation/Chess-ELO-Rating and Moritz72/elochess."""

from datetime import date

import pytest
from pytest import approx

from bot.model import position
from bot.model.game import Adjustment
from bot.model.result import from_scores
from bot.model.rules import Period
from bot.ratings.system import State
from bot.ratings.systems.fide_tables import dp, expected
from tests.ratings.building import DAY, game, made, period, replayed, said

# fmt: off
TABLE_8_1_1 = [
    (1.00, 800), (0.99, 677), (0.98, 589), (0.97, 538), (0.96, 501), (0.95, 470), (0.94, 444),
    (0.93, 422), (0.92, 401), (0.91, 383), (0.90, 366), (0.89, 351), (0.88, 336), (0.87, 322),
    (0.86, 309), (0.85, 296), (0.84, 284), (0.83, 273), (0.82, 262), (0.81, 251), (0.80, 240),
    (0.79, 230), (0.78, 220), (0.77, 211), (0.76, 202), (0.75, 193), (0.74, 184), (0.73, 175),
    (0.72, 166), (0.71, 158), (0.70, 149), (0.69, 141), (0.68, 133), (0.67, 125), (0.66, 117),
    (0.65, 110), (0.64, 102), (0.63, 95), (0.62, 87), (0.61, 80), (0.60, 72), (0.59, 65), (0.58, 57),
    (0.57, 50), (0.56, 43), (0.55, 36), (0.54, 29), (0.53, 21), (0.52, 14), (0.51, 7), (0.50, 0),
    (0.49, -7), (0.48, -14), (0.47, -21), (0.46, -29), (0.45, -36), (0.44, -43), (0.43, -50), (0.42, -57),
    (0.41, -65), (0.40, -72), (0.39, -80), (0.38, -87), (0.37, -95), (0.36, -102), (0.35, -110),
    (0.34, -117), (0.33, -125), (0.32, -133), (0.31, -141), (0.30, -149), (0.29, -158), (0.28, -166),
    (0.27, -175), (0.26, -184), (0.25, -193), (0.24, -202), (0.23, -211), (0.22, -220), (0.21, -230),
    (0.20, -240), (0.19, -251), (0.18, -262), (0.17, -273), (0.16, -284), (0.15, -296), (0.14, -309),
    (0.13, -322), (0.12, -336), (0.11, -351), (0.10, -366), (0.09, -383), (0.08, -401), (0.07, -422),
    (0.06, -444), (0.05, -470), (0.04, -501), (0.03, -538), (0.02, -589), (0.01, -677), (0.00, -800),
]
TABLE_8_1_2 = [
    (0, 3, 0.50, 0.50), (4, 10, 0.51, 0.49), (11, 17, 0.52, 0.48), (18, 25, 0.53, 0.47),
    (26, 32, 0.54, 0.46), (33, 39, 0.55, 0.45), (40, 46, 0.56, 0.44), (47, 53, 0.57, 0.43),
    (54, 61, 0.58, 0.42), (62, 68, 0.59, 0.41), (69, 76, 0.60, 0.40), (77, 83, 0.61, 0.39),
    (84, 91, 0.62, 0.38), (92, 98, 0.63, 0.37), (99, 106, 0.64, 0.36), (107, 113, 0.65, 0.35),
    (114, 121, 0.66, 0.34), (122, 129, 0.67, 0.33), (130, 137, 0.68, 0.32), (138, 145, 0.69, 0.31),
    (146, 153, 0.70, 0.30), (154, 162, 0.71, 0.29), (163, 170, 0.72, 0.28), (171, 179, 0.73, 0.27),
    (180, 188, 0.74, 0.26), (189, 197, 0.75, 0.25), (198, 206, 0.76, 0.24), (207, 215, 0.77, 0.23),
    (216, 225, 0.78, 0.22), (226, 235, 0.79, 0.21), (236, 245, 0.80, 0.20), (246, 256, 0.81, 0.19),
    (257, 267, 0.82, 0.18), (268, 278, 0.83, 0.17), (279, 290, 0.84, 0.16), (291, 302, 0.85, 0.15),
    (303, 315, 0.86, 0.14), (316, 328, 0.87, 0.13), (329, 344, 0.88, 0.12), (345, 357, 0.89, 0.11),
    (358, 374, 0.90, 0.10), (375, 391, 0.91, 0.09), (392, 411, 0.92, 0.08), (412, 432, 0.93, 0.07),
    (433, 456, 0.94, 0.06), (457, 484, 0.95, 0.05), (485, 517, 0.96, 0.04), (518, 559, 0.97, 0.03),
    (560, 619, 0.98, 0.02), (620, 735, 0.99, 0.01), (736, 3000, 1.00, 0.00),
]
# Own rating, opponent, score and the published score − PD.
PUBLISHED = {
  "F-P01": [
    (2813, 1787, 1, 0.00), (2813, 2025, 1, 0.00), (2813, 2310, 1, 0.04), (2813, 2400, 1, 0.07),
    (2813, 2505, 0.5, -0.36),
  ],
  "F-P02": [
    (2395, 1995, 1, 0.08), (2395, 2205, 0.5, -0.25), (2395, 2325, 0, -0.60), (2395, 1995, 1, 0.08),
    (2395, 1995, 1, 0.08), (2400, 2000, 1, 0.08), (2400, 2000, 1, 0.08), (2400, 2121, 1, 0.16),
    (2400, 2800, 0, -0.08), (2400, 2084, 1, 0.13), (2400, 2000, 1, 0.08), (2400, 2000, 1, 0.08),
    (2400, 2230, 1, 0.28), (2400, 2505, 1, 0.64), (2400, 2155, 0.5, -0.30),
  ],
  "F-P03": [
    (2499, 2099, 1, 0.08), (2499, 2322, 1, 0.27), (2499, 2422, 1, 0.39), (2499, 2325, 0.5, -0.23),
    (2499, 2255, 0.5, -0.30), (2505, 2105, 1, 0.08), (2505, 2105, 1, 0.08), (2505, 2237, 0.5, -0.33),
    (2505, 2134, 1, 0.10), (2505, 2813, 0.5, 0.36), (2505, 2105, 1, 0.08), (2505, 2105, 1, 0.08),
    (2505, 2105, 1, 0.08), (2505, 2400, 0, -0.64), (2505, 2118, 1, 0.09),
  ],
  "F-P04": [
    (2053, 1675, 1, 0.09), (2053, 2310, 0, -0.18), (2053, 1653, 1, 0.08), (2053, 1884, 1, 0.28),
    (2053, 2218, 0, -0.28),
  ],
  "F-P05": [
    (2054, 2406, 0, -0.11), (2054, 1908, 1, 0.30), (2054, 2220, 1, 0.72), (2054, 2216, 0, -0.29),
    (2054, 2204, 0.5, 0.20), (2054, 2189, 1, 0.68), (2054, 2223, 0, -0.28), (2054, 2221, 0.5, 0.22),
    (2054, 2350, 0, -0.15), (2054, 1928, 0, -0.67), (2054, 2085, 1, 0.54), (2054, 1993, 1, 0.42),
    (2054, 1931, 1, 0.33), (2054, 2055, 0.5, 0.00), (2054, 2454, 0.5, 0.42), (2054, 1861, 1, 0.25),
    (2054, 2217, 1, 0.72), (2054, 1743, 1, 0.14), (2054, 1947, 1, 0.35), (2054, 2266, 0.5, 0.27),
    (2054, 2189, 0.5, 0.18), (2054, 2186, 1, 0.68), (2054, 1654, 1, 0.08), (2054, 2283, 0, -0.21),
    (2054, 1822, 1, 0.21), (2054, 2251, 0, -0.25), (2054, 1884, 1, 0.28), (2054, 2215, 0.5, 0.21),
    (2054, 2210, 0.5, 0.21), (2054, 1872, 1, 0.26), (2054, 1654, 1, 0.08), (2054, 2247, 1, 0.75),
    (2054, 2308, 0, -0.19), (2054, 2168, 0, -0.34), (2054, 1810, 0, -0.80), (2054, 1747, 1, 0.14),
    (2054, 1852, 1, 0.24), (2054, 1875, 0.5, -0.23), (2054, 1654, 1, 0.08),
  ],
}
# fmt: on


def player(rating, games=100, **more):
    return State(rating, games=games, **{"peak": rating} | more)


def against(own, games, age=None, **rules):
    """Player 0 meets a new opponent in each (rating, score)."""
    played = [game(n, (0, n), score) for n, (_, score) in enumerate(games, 1)]
    states, terms = period("fide", [own, *(player(r) for r, _ in games)], played, lambda *_: age, **rules)
    return states[0], terms[0]


def of_games(terms):
    return [term.change for term in terms if str(term.text).startswith("Change")]


def test_tables():
    assert [(p, dp(p)) for p, _ in TABLE_8_1_1] == TABLE_8_1_1
    for low, high, higher, lower in TABLE_8_1_2:
        assert {(expected(gap), expected(-gap)) for gap in range(low, high + 1)} == {(higher, lower)}
    assert [dp(0.565), dp(0.625), expected(3.5), expected(-3.5)] == [50, 95, 0.51, 0.49]


@pytest.mark.parametrize("case", PUBLISHED)
def test_published_games(case):
    for own, other, score, delta in PUBLISHED[case]:
        assert of_games(against(player(own, k=1), [(other, score)])[1]) == approx([delta])


@pytest.mark.parametrize(
    ("case", "k", "change", "after"),
    [("F-P01", 10, -2.5, 2810), ("F-P04", 20, -0.2, 2053), ("F-P05", 17, 92.48, 2146)],
)
def test_published_periods(case, k, change, after):
    games = PUBLISHED[case]
    state, terms = against(player(games[0][0]), [row[1:3] for row in games])
    assert of_games(terms) == approx([k * row[3] for row in games])
    assert (sum(of_games(terms)), state.rating) == (approx(change), after)


@pytest.mark.parametrize(
    ("case", "rival", "change", "after"),
    # FIDE's list has 2406 for F-P02, which only rounding each event on its own would give.
    [("F-P03", 2571, 1.9, 2507), ("F-P02", 2395, 5.4, 2405)],
)
def test_event_that_began_last_month_uses_last_months_list(case, rival, change, after):
    """An October win takes the player to their November rating, and one event runs on from 31 October."""
    rows = PUBLISHED[case]
    first = rows[0][0]
    october = [game(50, (0, 50), 1, date(2025, 10, 5)), game(51, (0, 51), 0.5, date(2025, 10, 31), event=1)]
    states = {n: player(row[1]) for n, row in enumerate(rows, 1)}
    states |= {0: player(first, peak=2400), 50: player(rival), 51: player(first)}
    states, _ = period("fide", states, october)
    assert states[0].rating == rows[-1][0]
    november = [
        game(n, (0, n), score, date(2025, 11, 1 if own == first else 21), event=1 if own == first else 2)
        for n, (own, _, score, _) in enumerate(rows, 1)
    ]
    states, terms = period("fide", states, november)
    assert of_games(terms[0]) == approx([10 * row[3] for row in rows])
    assert (sum(of_games(terms[0])), states[0].rating) == (approx(change), after)


@pytest.mark.parametrize(("day", "points", "after"), [(8, 0, 1599), (8, 100, 1686), (9, 0, 1592)])
def test_old_list_holds_for_latecomers_with_adjustments_and_for_30_days(day, points, after):
    """Player 0 gains 50 in January, then joins the event and beats 1495."""
    games = [
        game(1, (1, 2), 0.5, date(2026, 1, 10), event=1),
        game(2, (0, 3), 1, date(2026, 1, 20)),
        game(3, (0, 1), 1, date(2026, 2, day), event=1),
    ]
    bonus = Adjustment(9, 1, 0, position.day_start(date(2026, 2, 1)), points=points)
    # PD is 0.51 at the old 1500, 0.64 with 100 points added, and 0.58 at the new 1550.
    states = replayed("fide", [1500, 1495, 1495, 1500], games, played=50, adjustments=[bonus], k=100)
    assert states[0].rating == after


@pytest.mark.parametrize(
    ("rating", "opponents", "score", "age", "games", "reached_2400", "k", "after"),
    [
        (1794, [2073, 1938, 1847, 1986, 2115, 1902, 1831], 2.5, 20, 11, False, 40, 1811),
        (2717, [2468, 2535, 2369, 2457], 3.5, 32, 500, True, 10, 2719),
        (1611, [1773, 1976, 1818, 1882, 1886, 1968], 4.5, 17, 22, False, 40, 1748),
        (2047, [1780, 1819, 2171, 1858, 1936, 2153, 1878, 1760, 1864], 4.5, 20, 100, False, 20, 2017),
        (2374, [1902, 2090, 2134, 2457, 2061, 2275, 2171, 2348, 2459], 6.5, 31, 300, False, 20, 2381),
        (2813, [1787, 2025, 2310, 2400, 2505], 4.5, 38, 800, True, 10, 2810),
        (1787, [2813, 1626, 1675, 1579, 1742], 2.0, 10, 80, False, 40, 1756),
    ],
)
def test_whole_periods(rating, opponents, score, age, games, reached_2400, k, after):
    scores = [max(0, min(1, score - n)) for n in range(len(opponents))]
    own = player(rating, games, peak=max(rating, 2400 * reached_2400))
    state, terms = against(own, list(zip(opponents, scores, strict=True)), age)
    assert state.rating == after
    assert said(terms).startswith(f"K {k}:")


def test_400_rule_goes_by_the_players_own_rating():
    assert [of_games(against(player(1500), [(1000, s)])[1])[0] for s in (1, 0)] == approx([1.6, -18.4])
    _, terms = period("fide", [player(2813), player(2400)], [game(1, (0, 1), 1)])
    assert of_games(terms[0]) + of_games(terms[1]) == approx([0.7, -0.8])


@pytest.mark.parametrize(
    ("own", "age", "k"),
    [
        (player(2000, 29), None, 40),
        (player(2000, 30), None, 20),
        (player(2000), 18, 40),
        (player(2000), 19, 20),
        (player(2000, peak=2300), 18, 20),
        (player(2000, 0, peak=2400), 12, 10),
        (player(2000, peak=2400, k=32), 12, 32),
    ],
)
def test_k(own, age, k):
    assert against(own, [(2000, 1)], age)[0].rating == 2000 + k / 2


def test_only_organisers_read_that_k_follows_from_age():
    line = against(player(2000), [(2000, 1)], 13)[1][0]
    assert str(line.text) == "K 40: by FIDE's rule"
    assert "18 or younger" in str(line.private)


def test_match_counts_as_its_games():
    match = [game(1, (0, 1), from_scores([3.5, 0.5]))]
    assert replayed("fide", [1500, 1500], match, split_matches=True)[0].rating == 1560


@pytest.mark.parametrize(
    ("games", "p", "difference", "ru", "published"),
    [
        ([(1902, 0.5), (1877, 0.5), (1884, 1), (2012, 0), (1832, 1)], 0.57, 50, 1922, True),
        ([(2300, 1), (2300, 1), (2300, 1), (2300, 1), (2300, 1)], 0.86, 309, 2200, True),
        ([(1400, 0.5), (1400, 0), (1400, 0), (1400, 0), (1400, 0)], 0.21, -230, 1284, False),
        ([(1600, 1), (1600, 1), (1600, 1), (1600, 1), (1600, 0), (1600, 0)], 0.63, 95, 1745, True),
    ],
)
def test_first_rating(games, p, difference, ru, published):
    state, terms = against(State(0), games, first_rating=True)
    assert state.rating == (ru if published else 0)
    assert f"= {p}\nFIDE's table 8.1.1 turns that share into {difference:+}".replace("-", "−") in said(terms)
    assert published or f"= {ru}\nStill unrated" in said(terms)


def monthly(scores, months, **more):
    games = [
        game(n, (0, n), score, date(2020 + month // 12, month % 12 + 1, 1), **more)
        for n, (score, month) in enumerate(zip(scores, months, strict=True), 1)
    ]
    return replayed("fide", [None] + [1800] * len(games), games, first_rating=True)


def test_first_rating_pools_26_months_and_costs_the_opponents_nothing():
    states = monthly([0.5] * 5, [0, 1, 2, 3, 25])
    assert {state.rating for state in states.values()} == {1800}
    assert monthly([0.5] * 5, [0, 1, 2, 3, 26])[0].rating == 0
    assert monthly([1], [0])[1].rating == 1800


def test_first_event_without_a_point_is_dropped():
    assert monthly([0, 0, 0.5, 0.5, 0.5, 0.5], [0, 0, 1, 1, 1, 1])[0].rating == 0
    assert monthly([0, 0, 0.5, 0.5, 0.5, 0.5, 0.5], [0, 0, 1, 1, 1, 1, 1])[0].rating == 1800
    # One event over two months isn't one without a point: p = 3 / 7 = 0.43.
    assert monthly([0, 0.5, 0.5, 0.5, 0.5], [0, 1, 1, 1, 1], event=1)[0].rating == 1750


def test_under_1400_starts_again_only_under_the_first_rating_rule():
    assert against(player(1405), [(1405, 0)])[0].rating == 1395
    assert against(player(1410), [(1410, 0)], first_rating=True)[0].rating == 1400
    state, _ = against(player(1405), [(1405, 0)], first_rating=True)
    assert state.rating == 0
    state, _ = against(state, [(1800, 0.5)] * 5, first_rating=True)
    state, terms = against(state, [(1800, 1)], first_rating=True)
    assert state.rating == 1820 and "(5 so far)" in said(terms)


def test_unrated_player_gets_the_start_rating_once_the_rule_is_off():
    assert against(State(0), [(1500, 1)], period=Period.GAME)[0].rating == 1520


def test_forecast_is_never_sure():
    system, one = made("fide", first_rating=True), game(1, (0, 1), 0, DAY)
    assert [system.expect(one, {0: player(r), 1: player(1500)}) for r in (0, 1600, 2800)] == [0.5, 0.64, 0.99]
