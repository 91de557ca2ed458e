import math
import pickle
import random
from datetime import date, timedelta

import numpy as np
import pytest

from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Adjustment, Carry, Event, Game, Reset
from bot.model.result import DRAW, FORFEIT_WIN, from_scores
from bot.model.rules import DatedRules, Period, Rules, rules_at
from bot.ratings import universal
from bot.ratings.compare import compare, tuning
from bot.ratings.compare.contest import Contest
from bot.ratings.compare.scoring import real_leads
from bot.ratings.registry import SYSTEMS, checked, system_for
from bot.ratings.replay import final_states
from bot.ratings.timeline import Record

STARTS = [
    Adjustment(1, 1, 1, 0, rating=1700, games=50),
    Adjustment(2, 1, 2, position.day_start(date(2024, 1, 20)) + 1, points=-60, k=15),
]


def season(count, seed=0, home=0, shapes=((1, 1),), days=2, event=lambda number: None):
    """Players keep joining, and the later ones are weaker."""
    chance = random.Random(seed)
    true = {player: chance.gauss(-20 * player, 150) for player in range(1, 19)}
    games = []
    for number in range(1, count + 1):
        shape = chance.choice(shapes)
        drawn = chance.sample(range(1, 7 + 12 * number // count), sum(shape))
        sides = tuple(tuple(drawn.pop() for _ in range(size)) for size in shape)
        form = [true[side[0]] + chance.gauss(0, 200) + home * (side is sides[0]) for side in sides]
        result = from_scores([max(0, (value + 600) // 120) for value in form])
        at = position.of_game(date(2024, 1, 1) + timedelta(number * days), 0, number)
        games.append(Game(number, 1, at, sides, result, first_moves=True, event=event(number)))
    return games


def loss(expected, score):
    expected = min(0.9999, max(0.0001, expected))
    return -score * math.log(expected) - (1 - score) * math.log(1 - expected)


def loss_by_replay(rulebook, games, start, adjustments=(), known=lambda other, game: True):
    """The slow way: a whole replay before each game."""
    total = 0
    for index, game in enumerate(games[start:], start):
        earlier = [other for other in games[:index] if known(other, game)]
        made = [one for one in adjustments if one.position < game.position]
        states = final_states(Record(rulebook, earlier, date.max, made))
        system = system_for(rules_at(rulebook, game.position))
        expected = system.expect(game, {p: states.get(p) or system.start() for p in game.players})
        total += loss(expected, game.result.points(0, 1))
    return total / (len(games) - start)


def named(comparison):
    return {row.name: row for row in comparison.rows}


@pytest.mark.parametrize("shapes", [[(1, 1)], [(1, 1), (2, 2), (1, 1, 1)]])
@pytest.mark.parametrize("event", [lambda number: None, lambda number: number // 16 * 2 + number % 2])
def test_a_later_result_never_changes_an_earlier_forecast(shapes, event):
    games = season(80, shapes=shapes, event=event)
    weekly = (DatedRules(0, Rules(period=Period.WEEK)),)
    contest = Contest(games, STARTS)
    before = contest.contenders(weekly)
    assert {"current", "elo-tuned", "football-tuned", "universal", "blend"} < {row.name for row in before}
    for cut in (40, 41, 57, 70):
        changed = games[:cut] + [game._replace(result=game.result.flipped()) for game in games[cut:]]
        # The forecast of the first changed game must hold too.
        kept = sum(pair.order <= cut for pair in contest.asked)
        for old, new in zip(before, Contest(changed, STARTS).contenders(weekly), strict=True):
            assert (old.name, old.rulebook) == (new.name, new.rulebook)
            assert old.forecasts[:kept] == new.forecasts[:kept], old.name
            assert cut > 41 or old.name == "coin" or old.forecasts != new.forecasts, old.name


def test_every_rulebook_is_valid_and_reproduces_its_row():
    games = season(60, home=100)
    found = compare(games, STARTS)
    assert set(named(found)) == {*SYSTEMS, "elo-tuned", "football-tuned", "universal", "blend", "coin"}
    for row in found.rows:
        if row.rulebook and all(checked(dated.rules).period is Period.GAME for dated in row.rulebook):
            assert row.log_loss == pytest.approx(loss_by_replay(row.rulebook, games, 30, STARTS)), row.name
    assert [row.log_loss for row in found.rows] == sorted(row.log_loss for row in found.rows)
    assert named(found)["coin"].log_loss == pytest.approx(math.log(2))
    assert named(found)["coin"].brier == pytest.approx(
        sum(g.result.places != (1, 1) for g in games[30:]) / 120
    )


def test_periods_forecast_from_the_last_closed_list():
    games, monthly = season(60), (DatedRules(0, Rules(period=Period.MONTH)),)
    found = compare(games, current=monthly)
    wanted = loss_by_replay(monthly, games, 30, known=lambda other, game: other.day.month < game.day.month)
    assert (found.current.name, found.current.log_loss) == ("current", pytest.approx(wanted))


def test_forecasts_after_a_reset_of_the_ratings_know_no_earlier_game():
    games, elo = season(60), (DatedRules(0, Rules()),)
    reset = Reset(1, position.after(games[24].position), "Spring", Carry.RESET)
    wanted = loss_by_replay(elo, games, 30, known=lambda other, game: other.position > reset.position)
    assert compare(games, resets=[reset]).current.log_loss == pytest.approx(wanted)


def test_an_open_event_gives_no_list():
    games, by_event = (
        season(60, event=lambda number: 1 + number // 20),
        (DatedRules(0, Rules(period=Period.EVENT)),),
    )
    events = {number: Event(number, 1, "Cup", date(2024, 1, 1)) for number in range(1, 5)}
    assert compare(games, current=by_event, events=events).current.log_loss == pytest.approx(math.log(2))


def test_universal_row_is_the_public_fit():
    games, total = season(40, days=90), 0
    for index, game in enumerate(games[20:], 20):
        fitted = universal.fit([(1.0, games[:index])], game.day)
        own, other = (fitted[player].rating if player in fitted else 1500 for player in game.players)
        total += loss(1 / (1 + 10 ** ((other - own) / 400)), game.result.points(0, 1))
    assert named(compare(games))["universal"].log_loss == pytest.approx(total / 20, abs=1e-6)


@pytest.mark.parametrize("name", ["elo", "football"])
def test_the_search_rates_as_the_system_does(name):
    games = season(120, shapes=[(1, 1), (2, 2)])
    games = [game._replace(weight=50.0) if game.number % 3 else game for game in games]
    candidate, since = tuning.Candidate(16, 48, 75, 200), position.after(games[9].position)
    wanted = loss_by_replay(tuning.rulebook_of(name, candidate, since), games, 0, STARTS)
    assert tuning.summed_losses(name, [candidate], since, games, STARTS)[0] / 120 == pytest.approx(
        wanted, 1e-5
    )


def test_a_large_home_advantage_is_found_and_then_nothing_more():
    games = season(800, home=200)
    found = pickle.loads(pickle.dumps(compare(games)))
    assert found.current is named(found)["elo"] and found.scored == 400
    assert found.best.name.endswith("-tuned") and found.best.rulebook[0].rules.advantage >= 125
    assert str(found.verdict).startswith("Tuned ")
    switched = compare(games, current=tuple(dated._replace(made_at=5) for dated in found.best.rulebook))
    assert switched.current.name == found.best.name and "current" not in named(switched)
    assert switched.best is None and "can't tell" in str(switched.verdict)


def test_the_best_of_many_equal_rivals_is_seldom_taken_for_a_lead():
    chance = np.random.default_rng(3)
    alarms = sum(any(real_leads(chance.random(60), list(chance.random((12, 60))))) for _ in range(200))
    assert alarms <= 18
    losses = chance.random(60)
    assert real_leads(losses, [losses - 1e-15, losses - chance.random(60), losses + 0.1]) == [
        False,
        True,
        False,
    ]


def test_rules_that_change_no_forecast_are_kept():
    found = compare(
        [game._replace(result=DRAW, first_moves=False) for game in season(40)],
        current=(DatedRules(0, Rules(start=1000)),),
    )
    assert found.rows[0] is found.current and found.best is None


def test_what_cannot_take_part_is_named():
    teams = compare(season(40, shapes=[(2, 2), (1, 1, 1)]))
    assert "openskill" in named(teams) and "glicko" not in named(teams)
    assert "Glicko is left out: it rates only one against one." in map(str, teams.left_out)
    one_day = compare(season(40, days=0))
    assert "FIDE is left out: none of its periods ends before the last game." in map(str, one_day.left_out)


def test_dwz_takes_months_where_there_are_no_events():
    monthly = named(compare(season(60)))["dwz"]
    events = named(compare([game._replace(event=game.day.month) for game in season(60)]))["dwz"]
    assert monthly.log_loss == events.log_loss
    assert "month" in str(monthly.settings) and monthly.rulebook is None and events.rulebook


def test_calibration_sees_games_from_the_favourite():
    games = season(200)
    turned = [
        g._replace(sides=g.sides[::-1], result=g.result.flipped()) if g.number % 2 else g for g in games
    ]
    bins, others = (compare(some).current.calibration for some in (games, turned))
    assert np.allclose(bins, others) and [point.games for point in bins] == [20] * 5


def test_too_few_rated_games():
    games = season(30)
    with pytest.raises(UserError, match="at least 30 rated games, not 29"):
        compare([games[0]._replace(result=FORFEIT_WIN), *games[1:]])
