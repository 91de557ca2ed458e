"""Matching in a queue, over seeded random evenings in every rating system."""

import random
from datetime import date

import pytest

from bot.club.games.meetups.matching import Matcher, turning_points
from bot.model import position
from bot.model.rules import Rules
from bot.ratings.registry import SYSTEMS, system_for
from bot.store.tables.meetups import Waiter

AT = position.day_end(date(2026, 3, 1))
MINUTE, HOUR = 60, 3600
CASES = [(name, size) for name, kind in SYSTEMS.items() for size in ((2, 3, 4, 6) if kind.teams else (2,))]


def matcher_of(ratings, size=2, name="elo", **rules):
    """The ratings are on Elo's scale, and are moved to that of a system with small numbers."""
    system = system_for(Rules(name, next(iter(SYSTEMS[name].periods)), **rules))
    scale = 60 if system.decimals else 1
    states = {n: system.seeded(system.start(), rating / scale, 50) for n, rating in enumerate(ratings)}
    return Matcher(system, states, AT, size)


def joined(player, time=0, plays_now=False):
    return Waiter(player, time + HOUR, time, plays_now)


def groups(matcher, waiting, now):
    return [{one.player for one in match.waiting} for match in matcher.matches(waiting, now)]


@pytest.mark.parametrize(("name", "size"), CASES)
def test_an_evening_seats_everybody_once_as_forecast_and_starves_nobody(name, size):
    dice = random.Random(f"{name} {size}")
    matcher = matcher_of([dice.uniform(800, 2400) for _ in range(60)], size, name)
    arrivals = {time: player for player, time in enumerate(sorted(dice.sample(range(2 * HOUR), 60)))}
    waiting, now, promised, seated = [], -1, None, []
    while times := [time for time in (*arrivals, *turning_points(waiting, now)) if time > now]:
        now = min(times)
        waiting = [one for one in waiting if one.until > now]
        if now in arrivals:
            waiting.append(joined(arrivals[now], now, dice.random() < 0.1))
        matches = matcher.matches(dice.sample(waiting, len(waiting)), now)
        assert now in arrivals or bool(matches) == (promised == now)
        if len(waiting) >= size and now - waiting[0].since >= 20 * MINUTE:
            assert waiting[0] in matches[0].waiting
        for first, second in (match.sides for match in matches):
            assert (len(first), len(second)) == (size - size // 2, size // 2)
            seated += [*first, *second]
        waiting = [one for one in waiting if one.player not in seated]
        assert not matcher.matches(waiting, now)
        promised = matcher.forecast(waiting, now)
    assert len(seated) == len(set(seated)) > 50


@pytest.mark.parametrize("size", [2, 4])
def test_no_elo_game_is_more_uneven_than_the_documented_window(size):
    dice, formed = random.Random(size), 0
    for _ in range(200):
        ratings = [dice.uniform(800, 2400) for _ in range(7)]
        waiting = [joined(player, -dice.randrange(dice.choice([2, 6, 19]) * MINUTE)) for player in range(7)]
        for match in matcher_of(ratings, size).matches(waiting, 0):
            first, second = (sum(ratings[one] for one in side) / len(side) for side in match.sides)
            minutes = max(-one.since for one in match.waiting) / MINUTE
            most = 0.65 if minutes < 2 else 0.75 if minutes < 5 else 0.85 if minutes < 10 else 0.95
            assert 1 / (1 + 10 ** (-abs(first - second) / 400)) <= most
            formed += 1
    assert formed > 100


@pytest.mark.parametrize("name", SYSTEMS)
def test_2400_and_800_wait_unless_both_would_play_now(name):
    matcher = matcher_of([2400, 800, 2390], name=name)
    assert groups(matcher, [joined(0), joined(1, plays_now=True)], 9 * MINUTE) == []
    assert groups(matcher, [joined(0, plays_now=True), joined(1, plays_now=True)], 0) == [{0, 1}]
    assert groups(matcher, [joined(0), joined(1), joined(2)], 30 * MINUTE) == [{0, 2}]


def test_neither_home_advantage_nor_a_player_more_keeps_equals_waiting():
    assert groups(matcher_of([1500] * 2, advantage=200), [joined(0), joined(1)], 0) == [{0, 1}]
    assert groups(matcher_of([1500] * 3, 3, "openskill"), [*map(joined, range(3))], 0) == [{0, 1, 2}]


def test_entry_of_the_first_release_has_waited_since_its_hour_began():
    assert matcher_of([1750, 1500]).forecast([Waiter(0, HOUR), joined(1, MINUTE)], MINUTE) == 5 * MINUTE
