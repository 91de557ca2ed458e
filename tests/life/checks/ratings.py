"""Ratings, resets and the daily cap, worked out from the documented rules.

Players, results and days come from the test's list. The order within a day, the place of a reset or of new rules
in that order, and whether a game belongs to a round or a series are the bot's.
"""

import json
from collections import Counter
from datetime import timedelta
from itertools import combinations

import pytest

from bot.model import position
from tests import reference
from tests.life.games import LIVE
from tests.life.stored import players_of, sides_of
from tests.life.wording import in_order

LAST_DAY = {
    "game": None,
    "day": lambda day: day,
    "week": lambda day: day + timedelta(days=6 - day.weekday()),
    "month": lambda day: (day.replace(day=1) + timedelta(days=31)).replace(day=1) - timedelta(days=1),
}
"""By the period, the day at whose end a game of some day is rated."""


def _played(club, league):
    """The league's games that count or wait, each with its row, in their order."""
    rows = sorted(club.stored.games.values(), key=lambda row: row["position"])
    games = ((row, club.games.entries[row["number"]].game) for row in rows if not row["unrated"])
    return [(row, game) for row, game in games if game.league == league and game.status in LIVE]


def _meetings(played):
    """The friendlies, with the games of one series on one day together."""
    meetings, series = [], {}
    for row, game in played:
        if row["round"] is not None:
            continue
        key, best_of = (game.day, sides_of(game.ranking)), row["series"]
        earlier = series.get(key, [])
        if best_of > 0 and earlier and earlier[0][0]["series"] == best_of and _goes_on(earlier, best_of):
            earlier.append((row, game))
        else:
            meetings.append([(row, game)])
            if best_of:
                series[key] = meetings[-1]
    return meetings


def _goes_on(games, best_of):
    points = Counter()
    for _, game in games:
        winners = [side for side, place in game.ranking if place == 1]
        points.update(dict.fromkeys(winners, 1 / len(winners)))
    return len(games) < best_of and max(points.values()) <= best_of / 2


def _capped(club, league):
    """The numbers of the games that are past the cap, by docs/organisers/fair-play.md."""
    rulebook, met, capped = json.loads(club.stored.leagues[league]["rulebook"]), Counter(), set()
    for meeting in _meetings(_played(club, league)):
        row, game = meeting[0]
        cap = [dated[1].get("pair_cap") for dated in rulebook if dated[0] <= row["position"]][-1]
        sides = combinations(sides_of(game.ranking), 2)
        pairs = [(game.day, frozenset((a, b))) for one, other in sides for a in one for b in other]
        if cap and min(met[pair] for pair in pairs) >= cap:
            capped |= {row["number"] for row, _ in meeting}
        if any(game.status == "counted" for _, game in meeting):
            met.update(pairs)
    return capped


def the_cap_follows_the_record(club, step):
    for league in step.after.leagues if step.touched("games", "leagues") else ():
        found = {row["number"] for row, _ in _played(club, league) if row["capped"]}
        expected = _capped(club, league)
        assert found == expected, f"League {league} has capped games {found}, not {expected}."
        club.tally["capped games against the rules", "done"] += bool(found)


def plain_elo_equals_the_reference(club, step):
    stored = step.after
    if step.who and not step.touched("games", "standings", "leagues"):
        return
    for league in filter(lambda league: _is_plain_elo(stored, league), stored.leagues):
        rules, capped = stored.rules(league)[0], _capped(club, league)
        period = LAST_DAY[rules["period"]]
        rated = [
            (position.day_end(period(game.day)) if period else row["position"], game)
            for row, game in _played(club, league)
            if game.status == "counted" and row["number"] not in capped
            if not period or period(game.day) < club.today
        ]
        if all(len(players_of(game.ranking)) == 2 for _, game in rated):
            resets = [
                (sum(at < reset["position"] for at, _ in rated), reset["ratings"])
                for reset in json.loads(stored.leagues[league]["resets"])
            ]
            duels = [_duel(game) for _, game in rated]
            found, expected = stored.ratings(league), reference.elo(duels, period, rules["k"], resets=resets)
            assert found == pytest.approx(expected, abs=1e-6), f"League {league} has {found}, not {expected}."
            club.tally["ratings against the reference", "done"] += 1
            club.tally["ratings against the reference", "after a pull or reset"] += any(
                games and how != "keep" for games, how in resets
            )


def _is_plain_elo(stored, league):
    rules, *later = (rules | {"pair_cap": None} for rules in stored.rules(league))
    special = {name for name, value in rules.items() if value} - {"system", "period", "k", "decay_days"}
    adjusted = any(row["league"] == league for row in stored.adjustments.values())
    changed = any(one != rules for one in later)
    # New rules, even a cap, may part a period's games.
    parted = later and rules["period"] != "game"
    return (
        rules["system"] == "elo"
        and rules["period"] in LAST_DAY
        and not (changed or parted or special or adjusted)
    )


def _duel(game):
    ((first,), best), ((second,), other) = in_order(game.ranking)
    return game.day, first, second, 0.5 if best == other else 1
