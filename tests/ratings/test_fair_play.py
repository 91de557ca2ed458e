"""The rule that finds boosting, and the daily cap of a pair."""

import csv
from datetime import date, timedelta

import pytest

from bot.model import position
from bot.model.game import Game, Status
from bot.model.result import DRAW, LOSS, WIN
from bot.model.rules import DatedRules, Rules
from bot.ratings.fair_play import boosting
from bot.ratings.fair_play.pair_cap import capped_among

START = date(2025, 3, 1)


def games_of(written, a_day=100):
    """“ab>cd” is a win of a and b over c and d."""
    games = []
    for number, one in enumerate(written.split(), 1):
        sign = next(sign for sign in "<=>" if sign in one)
        sides = tuple(tuple(map(ord, side)) for side in one.split(sign))
        at = position.of_game(START + timedelta(days=(number - 1) // a_day), 0, number)
        games.append(Game(number, 1, at, sides, {">": WIN, "=": DRAW, "<": LOSS}[sign]))
    return games


def flagged(games):
    """For each winner who is flagged, the number of the game that first does it."""
    found, own = {}, {}
    for game in games:
        for player in game.players:
            own.setdefault(player, []).append(game)
        for winner in game.winners:
            beaten = boosting.suspects(winner, own[winner][-boosting.WINNERS_GAMES :])
            if boosting.pattern(winner, beaten, own):
                found.setdefault(winner, game.number)
    return found


@pytest.mark.parametrize(
    ("written", "a_day", "by"),
    [
        pytest.param("f<w " * 25, 100, 8, id="25 losses at once"),
        pytest.param("w>f " * 25, 1, 8, id="one a day"),
        pytest.param("w>f w>f w>f f>w " * 6, 100, 10, id="token wins"),
        pytest.param("w>f w>f w>f w=f " * 6, 2, 10, id="token draws"),
        pytest.param("w>a w>b w>c w>d " * 3, 2, 8, id="four fresh accounts"),
        pytest.param("w>a w>b w>c w>d w>e w>f w>g w>h", 100, 8, id="an account for each game"),
        pytest.param("f>w w>f f>a b>f " * 5 + "w>f " * 10, 2, 25, id="after an honest past"),
        pytest.param("w>f f>a a>f " * 8, 100, 22, id="a burst among other games"),
        pytest.param("w>f w>a a>w " * 8, 3, 22, id="the winner plays others too"),
        pytest.param("w>a w>b x>w " * 8, 2, 14, id="two feeders among honest games"),
        pytest.param("w>a w>b x>w w>c w>d x>w " * 2, 100, 11, id="fresh accounts in one evening"),
        pytest.param("wa>fx wb>fy wc>fz wd>fx " * 3, 2, 8, id="doubles with changing partners"),
    ],
)
def test_boosting_is_flagged(written, a_day, by):
    assert flagged(games_of(written, a_day)) == {ord("w"): by}


@pytest.mark.parametrize(
    ("written", "a_day"),
    [
        pytest.param("w>a w>a x>w w>b w>b y>w w>c w>c x>w w>d w>d y>w w>e", 2, id="a host plays every guest"),
        pytest.param("w>f " * 7, 100, id="a short streak"),
        pytest.param("w>f f>w w>f f>w w>f " * 8, 100, id="close rivals"),
        pytest.param("a>b b>c c>d d>a a>c b>d w>a w>b w>c w>d " * 6, 10, id="the club's best beats all"),
    ],
)
def test_honest_play_is_not_flagged(written, a_day):
    assert flagged(games_of(written, a_day)) == {}


def test_games_that_a_round_paired_are_never_flagged():
    assert flagged([game._replace(round="1", event=1) for game in games_of("w>f " * 12)]) == {}


def test_the_office_ladder_flags_at_most_one_player(samples):
    ids, games = {}, []
    for number, (day, *names, score) in enumerate(csv.reader((samples / "office_ladder.csv").open()), 1):
        sides = tuple((ids.setdefault(name, len(ids)),) for name in names)
        at = position.of_game(date.fromisoformat(day), 0, number)
        games.append(Game(number, 1, at, sides, {"1": WIN, ".5": DRAW, "0": LOSS}[score]))
    assert len(flagged(games)) <= 1


def capped(games, cap=2):
    return sorted(capped_among(([game] for game in games), (DatedRules(0, Rules(pair_cap=cap)),)))


@pytest.mark.parametrize(
    ("written", "a_day", "expected"),
    [
        ("a>b b>a a=b a>c a>b", 100, [3, 5]),
        ("a>b " * 6, 3, [3, 6]),
        ("ab>cd cd>ab ba>dc ac>bd ab>ce", 100, [3]),
    ],
)
def test_games_past_the_cap(written, a_day, expected):
    assert capped(games_of(written, a_day)) == expected


@pytest.mark.parametrize(
    "change",
    [{"status": Status.VOID}, {"status": Status.PENDING}, {"round": "1", "event": 1}, {"unrated": True}],
)
def test_a_game_that_takes_no_place(change):
    first, *others = games_of("a>b " * 4)
    assert capped([first._replace(**change), *others]) == [4]


def test_a_series_takes_one_place_and_is_never_cut():
    games = games_of("a>b " * 7)
    meetings = [games[:3], games[3:5], games[5:]]
    assert capped_among(meetings, (DatedRules(0, Rules(pair_cap=2)),)) == {6, 7}
