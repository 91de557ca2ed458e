import math
import pickle
import random
from datetime import date, timedelta

import numpy as np
import pytest

from bot.formats.record import editions
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Adjustment, Carry, Event, Game, Reset
from bot.model.league import PRESETS, Policy
from bot.model.result import DRAW, FORFEIT_WIN, LOSS, WIN, Scoring, from_scores
from bot.model.rules import DatedRules, Period, Rules, rules_at
from bot.ratings import universal
from bot.ratings.compare import Row, compare, tuning
from bot.ratings.compare.contest import Contest
from bot.ratings.compare.scales import translated
from bot.ratings.compare.scoring import real_leads
from bot.ratings.compare.verdict import verdict
from bot.ratings.registry import SYSTEMS, checked, system_for
from bot.ratings.replay import final_states
from bot.ratings.timeline import Record

CHESS = Policy(scoring=Scoring.CHESS)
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


def loss_by_replay(rulebook, games, start, adjustments=(), known=lambda other, game: True, resets=()):
    """The slow way: a whole replay before each game."""
    total = 0
    for index, game in enumerate(games[start:], start):
        earlier = [other for other in games[:index] if known(other, game)]
        made = [one for one in adjustments if one.position < game.position]
        passed = [one for one in resets if one.position < game.position]
        states = final_states(Record(rulebook, earlier, date.max, made, resets=passed))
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
    contest = Contest(games, STARTS, current=weekly)
    before = contest.contenders()
    assert {"current", "elo-tuned", "football-tuned", "margin-tuned", "universal"} < {
        row.name for row in before
    }
    for cut in (40, 41, 57, 70):
        changed = games[:cut] + [game._replace(result=game.result.flipped()) for game in games[cut:]]
        # The forecast of the first changed game must hold too.
        kept = sum(pair.order <= cut for pair in contest.asked)
        for old, new in zip(before, Contest(changed, STARTS, current=weekly).contenders(), strict=True):
            assert (old.name, old.rulebook) == (new.name, new.rulebook)
            assert old.forecasts[:kept] == new.forecasts[:kept], old.name
            assert cut > 41 or old.name == "coin" or old.forecasts != new.forecasts, old.name


def test_every_rulebook_is_valid_and_reproduces_its_row():
    games = season(60, home=100)
    found = compare(games, STARTS)
    assert set(named(found)) == {*SYSTEMS, "elo-tuned", "football-tuned", "margin-tuned", "universal", "coin"}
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
@pytest.mark.parametrize("carry", Carry)
def test_the_search_rates_as_the_system_does(name, carry):
    games = season(120, shapes=[(1, 1), (2, 2)])
    games = [game._replace(weight=50.0) if game.number % 3 else game for game in games]
    resets = [Reset(1, position.after(games[at].position), "Spring", carry) for at in (4, 70)]
    candidate, since = tuning.Candidate(16, 48, 75, 200), position.after(games[9].position)
    base = Rules(name, start=1400)
    wanted = loss_by_replay(tuning.rulebook_of(base, candidate, since), games, 0, STARTS, resets=resets)
    found = tuning.summed_losses(base, [candidate], since, games, STARTS, resets)
    assert found[0] / 120 == pytest.approx(wanted, 1e-5)


def test_a_large_home_advantage_is_found_and_then_nothing_more():
    games = season(800, home=200)
    found = pickle.loads(pickle.dumps(compare(games)))
    assert found.current is named(found)["elo"] and found.scored == 400
    assert found.best.name.endswith("-tuned") and found.best.rulebook[0].rules.advantage >= 125
    assert str(found.verdict).startswith(f"Switch to {found.best.label}: ")
    switched = compare(games, current=tuple(dated._replace(made_at=5) for dated in found.best.rulebook))
    assert switched.current.name == found.best.name and "current" not in named(switched)
    assert switched.best is None and str(switched.verdict).startswith("Keep the current rules")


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
    monthly = named(compare(season(60), policy=CHESS))["dwz"]
    events = named(compare([game._replace(event=game.day.month) for game in season(60)], policy=CHESS))["dwz"]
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


def book(system="elo", **settings):
    return (DatedRules(0, Rules(system, SYSTEMS[system].periods[0], **settings)),)


def starts(ratings, games=None):
    return [Adjustment(p, 1, p, 0, rating=rating, games=games) for p, rating in enumerate(ratings, 1)]


@pytest.mark.parametrize(
    ("own", "newcomer", "others"),
    [("elo", 1500, ["openskill", "trueskill"]), ("openskill", 0, ["elo", "glicko2", "elo-tuned"])],
)
def test_a_newcomers_rating_as_a_start_rating_changes_no_row(own, newcomer, others):
    games = season(60)
    plain, given = (named(compare(games, made, current=book(own))) for made in ([], starts([newcomer] * 3)))
    for name in others:
        assert given[name].log_loss == pytest.approx(plain[name].log_loss), name
        # A league with start ratings is refused a switch to another scale.
        assert plain[name].rulebook and not given[name].rulebook and "translated" in str(given[name].settings)


@pytest.mark.parametrize("name", ["openskill", "trueskill"])
def test_translated_ratings_keep_their_odds(name):
    elo, skill = system_for(Rules()), system_for(Rules(name))
    made = starts([1700, 1500], games=1000)
    there = translated(made, elo, skill, [])
    states = final_states(Record(book(name), [], date.max, there))
    game = Game(1, 1, 1, ((1,), (2,)), DRAW)
    assert skill.expect(game, states) == pytest.approx(0.76, abs=0.015)
    assert states[2].rating + 3 * states[2].deviation == pytest.approx(25)
    assert [one.rating for one in translated(there, skill, elo, [])] == pytest.approx([1700, 1500])


def test_a_league_that_starts_lower_gets_the_same_rows():
    games = season(60)
    usual = named(compare(games, starts([1700, 1400])))
    lower = named(compare(games, starts([1600, 1300]), current=book(start=1400)))
    assert usual.keys() == lower.keys()
    # The DWZ's K depends on the rating itself.
    for name in usual.keys() - {"dwz"}:
        assert lower[name].log_loss == pytest.approx(usual[name].log_loss, abs=1e-6), name


def test_a_low_start_never_puts_dwz_under_its_floor_or_a_tuned_start_under_zero():
    games = season(60)
    usual, low = named(compare(games)), named(compare(games, current=book(start=100)))
    assert low["dwz"].log_loss == usual["dwz"].log_loss
    assert all(checked(dated.rules) for row in low.values() for dated in row.rulebook or ())


def test_a_player_who_was_entered_as_unrated_is_a_newcomer_elsewhere():
    games = season(60)
    plain, given = (named(compare(games, made, current=book("fide"))) for made in ([], starts([0])))
    assert given["elo"].log_loss == plain["elo"].log_loss and given["dwz"].log_loss == plain["dwz"].log_loss
    assert given["elo"].rulebook == book()
    assert named(compare(games, current=book("fide", start=0)))["elo"].rulebook == book()


def test_a_switch_keeps_the_cap_and_the_decay_from_their_dates():
    games = season(60)
    since = position.after(games[40].position)
    current = (*book(k=10), DatedRules(since, Rules(k=10, pair_cap=3, decay=5), 77))
    rows = named(compare(games, current=current))
    assert rows["football"].rulebook == (
        *book("football"),
        DatedRules(since, Rules("football", pair_cap=3, decay=5), 77),
    )
    assert rows["openskill"].rulebook[-1].rules == Rules("openskill", pair_cap=3)


def test_a_league_for_teams_is_offered_no_system_that_would_refuse_them():
    assert "glicko" not in named(compare(season(40), policy=Policy(teams=True)))


def test_a_name_that_goes_on_for_years_is_a_new_event_each_year():
    places = [position.day_start(date(2020, 1, 1) + timedelta(100 * number)) for number in range(9)]
    assert [run for _, run in editions(["Friendly"] * 9, places)] == [[0, 1, 2, 3], [4, 5, 6, 7], [8]]


def test_dwz_takes_months_for_a_stored_event_of_years():
    endless = named(compare(season(60, days=10, event=lambda number: 1), policy=CHESS))["dwz"]
    assert endless.log_loss == named(compare(season(60, days=10)))["dwz"].log_loss
    assert endless.rulebook is None and "over a year" in str(endless.settings)


@pytest.mark.parametrize(
    ("loss", "proven", "games", "words"),
    [
        (
            0.45,
            True,
            100,
            "Switch to Glicko: it forecasts your games much better than the current rules, with 25%",
        ),
        (0.57, True, 900, "clearly better than the current rules, with 5% less error."),
        (0.594, True, 9000, "a little better than the current rules, with 1% less error."),
        (0.57, False, 900, "900 games are too few to tell"),
        (0.65, False, 40, "40 games are too few to tell"),
        (0.599, False, 900, "Keep the current rules: no system"),
    ],
)
def test_the_verdict_says_what_to_do(loss, proven, games, words):
    own, rival = Row("elo", 0.6, 0.2, book(), None, ()), Row("glicko", loss, 0.2, book("glicko"), None, ())
    assert words in str(verdict(own, rival if proven else None, rival, games))


def winner_first(games):
    return [
        g._replace(sides=g.sides[::-1], result=g.result.flipped()) if g.result.points(0, 1) == 0 else g
        for g in games
    ]


@pytest.mark.parametrize(
    ("turned", "policy"),
    [
        (slice(None), None),
        (slice(40, None), Policy()),
        (slice(None, None, 2), PRESETS["foosball"].policy),
        (slice(None, None, 2), PRESETS["table-tennis"].policy),
    ],
)
def test_naming_the_winner_first_helps_no_row(turned, policy):
    games = season(80)
    neutral = named(compare([game._replace(first_moves=False) for game in games], policy=policy))
    games[turned] = winner_first(games[turned])
    found = compare(games, policy=policy)
    for row in found.rows:
        assert row.log_loss == pytest.approx(neutral[row.name].log_loss, abs=1e-5), row.name
        assert not any(dated.rules.advantage for dated in row.rulebook or ()), row.name
    tuned = named(found)["football-tuned"]
    assert tuned.log_loss == pytest.approx(loss_by_replay(tuned.rulebook, games, 40))
    assert any("winner first" in str(line) for line in found.left_out) == (turned.step is None)


def test_only_chess_is_offered_a_system_for_chess():
    scored = season(60, event=lambda number: 1 + number // 10)
    plain = [g._replace(result={0: LOSS, 0.5: DRAW, 1: WIN}[g.result.points(0, 1)]) for g in scored]
    for games, policy, offered in [
        (scored, None, False),
        (plain, None, True),
        (plain, Policy(), False),
        (plain, CHESS, True),
    ]:
        rows = named(compare(games, policy=policy))
        assert [bool(rows[name].rulebook) for name in ("fide", "dwz", "lichess")] == [offered] * 3
        assert rows["glicko2"].rulebook
