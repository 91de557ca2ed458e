"""The rules of a series, against all the ways in which one can be played."""

from datetime import date

import pytest

from bot.club.games.series.scores import Doubt, read
from bot.model import position
from bot.model.game import Game
from bot.model.result import DRAW, FORFEIT_LOSS, LOSS, WIN, Scoring, from_scores
from bot.seasons import series
from bot.seasons.series import Series, is_whole_score, whole_scores

RESULTS = {"w": WIN, "d": DRAW, "l": LOSS, "p": DRAW._replace(shootout=(2, 1))}


def game(number, result, day=1, hour=12, whole=False):
    at = position.of_game(date(2026, 3, day), hour * 3600, number)
    return Game(number, 1, at, ((1,), (2,)), result).in_series(3, whole)


def games(letters):
    return [game(number, RESULTS[letter]) for number, letter in enumerate(letters, 1)]


def endings(left, first=0.0, second=0.0):
    """Play on until the side behind can no longer draw level."""
    if not left or abs(first - second) > left:
        return {(first, second)}
    return {end for won in (0, 0.5, 1) for end in endings(left - 1, first + won, second + 1 - won)}


@pytest.mark.parametrize("best_of", range(2, 9))
def test_the_possible_scores_are_those_that_play_can_reach(best_of):
    halves = [half / 2 for half in range(-1, 22)]
    taken = {(a, b) for a in halves for b in halves if is_whole_score(from_scores((a, b)), best_of)}
    assert taken == endings(best_of) == {one.scores for one in whole_scores(best_of, draws=True)}


@pytest.mark.parametrize(
    ("letters", "needs_winner", "points", "over"),
    [
        ("w", False, (1, 0), False),
        ("wl", False, (1, 1), False),
        ("wlw", False, (2, 1), True),
        ("wwl", False, (2, 0), True),
        ("wd", False, (1.5, 0.5), False),
        ("wdd", False, (2, 1), True),
        ("pp", False, (0, 2), True),
        ("wdlw", False, (1.5, 1.5), True),
        ("wdl", True, (1.5, 1.5), False),
        ("wdld", True, (2, 2), False),
        ("wdldl", True, (2, 3), True),
    ],
)
def test_where_a_best_of_three_stands(letters, needs_winner, points, over):
    found = Series(3, needs_winner).after(games(letters))
    assert (found.points, found.is_over) == (points, over)


def test_a_game_with_the_sides_the_other_way_round_counts_for_its_winner():
    second = game(2, WIN)._replace(sides=((2,), (1,)))
    assert Series(3).after([game(1, WIN), second]).points == (1, 1)


def test_a_forfeit_ends_a_half_played_series():
    assert Series(3).after([game(1, WIN), game(2, FORFEIT_LOSS, whole=True)]).result == FORFEIT_LOSS


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [((1, 9), (1, 23), True), ((1, 23), (2, 1), True), ((1, 20), (2, 9), False), ((1, 12), (3, 12), False)],
)
def test_outside_a_season_a_series_is_played_in_one_sitting(first, second, joined):
    assert series.before(game(2, WIN, *second), [game(1, WIN, *first)]).goes_on == joined


def test_outside_a_season_one_series_follows_another():
    assert series.before(game(9, WIN), games("wwlwll")).points == (0, 1)


@pytest.mark.parametrize(
    ("scoring", "meanings"),
    [
        (Scoring.PLAIN, "one whole ask ask one"),
        (Scoring.SETS, "one whole ask ask one"),
        (Scoring.CHESS, "one whole ask ask ask"),
        (Scoring.GOALS, "one ask one one one"),
    ],
)
def test_what_a_score_means(scoring, meanings):
    scores = [(1, 0), (2, 1), (3, 0), (1, 1), (13, 7)]
    found = [
        read(game(1, from_scores(one)), Series(3), scoring, {1: "Anna", 2: "Ben"}, None, False)
        for one in scores
    ]
    words = ["ask" if isinstance(one, Doubt) else "whole" if one.whole else "one" for one in found]
    assert words == meanings.split()
