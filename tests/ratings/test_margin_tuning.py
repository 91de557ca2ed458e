"""The search for the settings of `margin`."""

import math
import random
from datetime import date, timedelta

import pytest
from pytest import approx

from bot.model import position
from bot.model.game import Adjustment, Carry, Reset
from bot.model.result import from_scores
from bot.model.rules import DatedRules, Rules
from bot.ratings.compare import forecasts
from bot.ratings.compare.margin_tuning import Candidate, rulebook_of, summed_losses, tune
from bot.ratings.registry import checked
from bot.ratings.system import no_ages
from bot.ratings.timeline import Record, timeline
from tests.ratings.building import DAY, game

BASE = Rules("margin", start=1200)


@pytest.mark.parametrize("carry", Carry)
def test_the_search_scores_each_candidate_as_a_replay_does(carry):
    dice, games = random.Random(carry), []
    for number in range(60):
        a, b, c, d = dice.sample(range(5 + number // 10), 4)
        sides = dice.choice([(a, b), ((a, b), (c, d)), (a, (b, c), d)])
        result = from_scores([dice.randrange(5) for _ in sides])
        games.append(game(number, sides, result, DAY + timedelta(9 * number), first_moves=number % 3 > 0))
    adjustments = [
        Adjustment(1, 1, 0, 0, 1700, games=8),
        Adjustment(2, 1, 1, position.after(games[20].position), points=-60),
    ]
    resets = [Reset(1, position.day_start(games[40].day), "Spring", carry)]
    candidates = [Candidate(200, 350, 40, 0, 0), Candidate(280, 210, 160, 70, 350)]
    since, asked = position.after(games[9].position), forecasts.SidePairs(games, 0)
    losses = summed_losses(BASE, candidates, since, games, adjustments, resets)
    for candidate, loss in zip(candidates, losses, strict=True):
        rulebook = rulebook_of(BASE, candidate, since)
        steps = timeline(Record(rulebook, games, date.max, adjustments, {}, resets)).closed
        assert loss == approx(
            sum(
                -(pair.points * math.log(chance) + (1 - pair.points) * math.log(1 - chance))
                / math.comb(len(games[pair.order].sides), 2)
                for pair, chance in zip(
                    asked, forecasts.by_rules(rulebook, steps, no_ages, asked), strict=True
                )
            )
        )


def club(seed, count, home):
    """Ten players who play ten points a game. The first side is likelier by `home` to take each."""
    dice, games = random.Random(seed), []
    for number in range(count):
        one, two = dice.sample(range(10), 2)
        won = sum(dice.random() < 0.5 + home + (one - two) / 30 for _ in range(10))
        games.append(game(number, (one, two), from_scores([won, 10 - won]), first_moves=True))
    return games


def test_a_few_games_seldom_move_a_default():
    kept = [tune(BASE, club(seed, 50, 0), [], [])[0] == (DatedRules(0, BASE),) for seed in range(10)]
    assert sum(kept) >= 9


def test_a_real_advantage_is_found_and_named():
    rulebook, words = tune(BASE, club(0, 400, 0.1), [], [])
    assert checked(rulebook[0].rules).advantage >= 70
    assert f"advantage {rulebook[0].rules.advantage:.0f}" in str(words)
