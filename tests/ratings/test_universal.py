import math
import random
import time
from datetime import date, timedelta
from itertools import combinations

import pytest

from bot.model import position
from bot.model.game import Game, Status
from bot.model.result import DRAW, FORFEIT_WIN, LOSS, WIN, Result
from bot.ratings.universal import fit

TODAY = date(2026, 6, 15)


def game(sides, result=WIN, day=TODAY, **more):
    sides = tuple(side if isinstance(side, tuple) else (side,) for side in sides)
    return Game(1, 1, position.of_game(day, 0, 1), sides, result, **more)


def by_hand(pools):
    """The documented objective, maximised one player at a time by bisection on its slope."""
    pairs = [
        (g.sides[a], g.sides[b], g.result.points(a, b), weight * decay / (len(g.sides) - 1))
        for weight, games in pools
        for g in games
        for decay in [0.5 ** ((TODAY - g.day).days / 1095)]
        for a, b in combinations(range(len(g.sides)), 2)
    ]
    ratings = {player: 1500.0 for one, two, _, _ in pairs for player in one + two}

    def slope(player):
        total = -(ratings[player] - 1500) / 250**2
        for one, two, score, weight in pairs:
            if share := (player in one) / len(one) - (player in two) / len(two):
                gap = sum(map(ratings.get, one)) / len(one) - sum(map(ratings.get, two)) / len(two)
                total += weight * share * (score - 1 / (1 + 10 ** (-gap / 400))) * math.log(10) / 400
        return total

    for _ in range(60):
        for player in ratings:
            low, high = 0, 3000
            while high - low > 1e-4:
                ratings[player] = middle = (low + high) / 2
                low, high = (middle, high) if slope(player) > 0 else (low, middle)
    return ratings


def test_fit_agrees_with_a_plain_calculation():
    chance = random.Random(1)

    def any_game():
        a, b, c, d = chance.sample(range(1, 7), 4)
        day = TODAY - timedelta(chance.randrange(2000))
        sides = chance.choice([(a, b), ((a, b), (c, d)), ((a, b), c), (a, b, c, d)])
        return game(sides, Result(tuple(chance.randint(1, 3) for _ in sides)), day)

    pools = [(weight, [any_game() for _ in range(10)]) for weight in (1.0, 0.4)]
    fitted = {player: strength.rating for player, strength in fit(pools, TODAY).items()}
    assert fitted == pytest.approx(by_hand(pools), abs=0.01)


@pytest.mark.parametrize("wins", [1, 10, 5000])
def test_unbeaten_players_and_groups_that_never_meet(wins):
    fitted = fit([(1.0, [game((1, 2))] * wins + [game((3, 4), DRAW)])], TODAY)
    lead = fitted[1].rating - 1500
    surplus = wins / (1 + 10 ** (2 * lead / 400))
    assert surplus * math.log(10) / 400 == pytest.approx(lead / 250**2, rel=1e-4)
    assert [fitted[player].rating for player in (2, 3, 4)] == pytest.approx([1500 - lead, 1500, 1500])


def test_deviation_and_tallies():
    games = [game((1, 2), result) for result in (WIN, DRAW, DRAW, LOSS)]
    deviation = (1 / 250**2 + 4 * 0.25 * (math.log(10) / 400) ** 2) ** -0.5
    assert fit([(1.0, games)], TODAY)[1] == pytest.approx((1500, deviation, 4, 1, 2, 1, TODAY.toordinal()))


def test_only_rated_games_of_the_last_72_months_count():
    games = [
        game((1, 2), day=date(2020, 6, 16)),
        game((3, 4), day=date(2020, 6, 15)),
        game((3, 4), day=date(2026, 6, 16)),
        game((3, 4), FORFEIT_WIN),
        game((3, 4), status=Status.VOID),
    ]
    assert set(fit([(1.0, games), (0.0, [game((5, 6))])], TODAY)) == {1, 2}
    assert fit([], date(2024, 2, 29)) == fit([(1.0, games)], date(3, 1, 1)) == {}


def test_a_hundred_thousand_games_are_fitted_quickly():
    chance = random.Random(2)
    true = [chance.gauss(1500, 250) for _ in range(2000)]
    games = []
    for _ in range(100_000):
        a, b = chance.sample(range(2000), 2)
        games.append(
            game((a, b), WIN if chance.random() < 1 / (1 + 10 ** ((true[b] - true[a]) / 400)) else LOSS)
        )
    began = time.thread_time()
    fitted = fit([(1.0, games)], TODAY)
    assert time.thread_time() - began < 3
    within = sum(abs(s.rating - true[player]) < 1.96 * s.deviation for player, s in fitted.items())
    assert 0.92 < within / 2000 < 0.98
