"""The awards' rules against a naive calculation, which walks through the record one step at a time."""

import csv
import math
import random
from collections import defaultdict
from datetime import date, timedelta

import pytest

from bot.model import position
from bot.model.game import Adjustment, Carry, Game, Reset, Status
from bot.model.result import DRAW, FORFEIT_WIN, LOSS, WIN, Result
from bot.model.rules import DatedRules, Rules
from bot.ratings.awards.tally import tally
from bot.ratings.history import History
from bot.ratings.registry import SYSTEMS, system_for
from bot.ratings.replay import rate_step, replay
from bot.ratings.timeline import Record, timeline

ESTIMATES = {"glicko", "glicko2", "lichess", "openskill", "trueskill", "margin"}


def naive(system, record, first, last, least, barred):
    def printed(rating):
        """In units of the last digit."""
        return math.floor(rating * 10**system.decimals + 0.5)

    def counts(game):
        played = game.status == "counted" and game.result.kind == "played"
        return played and not game.unrated and not game.capped and first <= game.position <= last

    states, gains, snapshots = {}, defaultdict(int), [(-1, {})]
    for step in timeline(record).closed:
        if step.position > last:
            break
        old = dict(states)
        rate_step(system, step, states)
        snapshots.append((step.position, dict(states)))
        for player in {p for game in step.games for p in game.players if step.position >= first}:
            before, after = old.get(player, system.start()), states[player]
            if system.unrated and 0 in (before.rating, after.rating):
                continue
            if not (system.rules.system in ESTIMATES and system.uncertain(before)):
                gains[player] += printed(after.rating) - printed(before.rating)
    letters, upsets = defaultdict(str), {}
    for game in sorted(filter(counts, record.games), key=lambda game: game.position):
        then = next(found for at, found in reversed(snapshots) if at < game.position)
        top = [side for side, place in zip(game.sides, game.result.places, strict=True) if place == 1]
        for player in game.players:
            letters[player] += "W" if len(top) == 1 and player in top[0] else " "
        means = {
            side: printed(sum(then[p].rating for p in side) / len(side))
            for side in game.sides
            if all(p in then and not system.uncertain(then[p]) for p in side)
        }
        if len(top) == 1 and top[0] in means and not barred & set(top[0]):
            upsets[game.number] = max(means.values()) - means[top[0]]

    def highest(figures, least=-math.inf):
        most = max([least, *figures.values()])
        return {key: figure for key, figure in figures.items() if figure == most}

    allowed = letters.keys() - barred
    regulars = {player for player in allowed if len(letters[player]) >= least}
    rated = [p for p in regulars if p in states and (states[p].rating or not system.unrated)]
    return {
        "champion": highest({p: printed(states[p].rating) for p in rated}),
        "even": highest({p: printed(states[p].rating) for p in rated if p % 2 == 0}),
        "improved": highest({p: gains[p] for p in regulars}, 1),
        "active": highest({p: len(letters[p]) for p in allowed}),
        "streak": highest({p: max(map(len, letters[p].split(" "))) for p in allowed}, 3),
        "upset": highest(upsets, 1),
    }


def real(system, record, first, last, least, barred):
    histories = defaultdict(list)
    replay(timeline(record).closed, {}, history=(history := History()))
    for entry in history:
        if entry.position < first:
            histories[entry.player] = [entry]
        elif entry.position <= last:
            histories[entry.player].append(entry)
    games = sorted((g for g in record.games if first <= g.position <= last), key=lambda game: game.position)
    found, scale = tally(system, games, histories, first, least, barred), 10**system.decimals
    return {
        "champion": {p: round(rating * scale) for p, rating in found.highest()},
        "even": {p: round(rating * scale) for p, rating in found.highest(range(0, 1000, 2))},
        "improved": {p: round(gain * scale) for p, gain in found.improved},
        "active": dict(found.active),
        "streak": dict(found.streaks),
        "upset": {one.game.number: round((one.high - one.low) * scale) for one in found.upsets},
    }


def year(number):
    return position.day_start(date(number, 1, 1)), position.day_end(date(number, 12, 31))


def random_club(rng, rules, teams):
    games, size = [], rng.randint(6, 9)
    for number in range(1, rng.choice([25, 160, 160])):
        at = position.of_game(date(2024, 6, 1) + timedelta(rng.randrange(640)), 60, number)
        a, b, c, d = rng.sample(range(1, size + 1), 4)
        shapes = [(((a,), (b,)), rng.choice([WIN, WIN, LOSS, LOSS, DRAW, FORFEIT_WIN]))]
        if teams:
            ranking = Result(rng.choice([(2, 1, 3), (1, 1, 3), (3, 2, 1)]))
            shapes += [(((a, b), (c, d)), rng.choice([WIN, LOSS])), (((a,), (b,), (c,)), ranking)]
        status = rng.choice([Status.COUNTED] * 12 + list(Status))
        odd = {"unrated": rng.random() < 0.04, "capped": rng.random() < 0.04}
        games.append(Game(number, 1, at, *rng.choice(shapes), status, **odd))
    adjustments = [Adjustment(p, 1, p, 0, rng.randint(1400, 2000), games=30) for p in range(1, 5)]
    adjustments += [
        Adjustment(10 + p, 1, p, position.after(game.position), points=rng.choice([150, -80]))
        for p, game in enumerate(rng.sample(games, 3), 1)
    ]
    resets = [Reset(1, position.day_start(date(2025, rng.choice([1, 4]), 1)), "Old", rng.choice(list(Carry)))]
    return Record(
        (DatedRules(0, rules),), games, date(2026, 6, 1), adjustments, resets=resets[: rng.randrange(2)]
    )


@pytest.mark.parametrize("name", [name for name, kind in SYSTEMS.items() if kind.available()])
def test_awards_equal_the_naive_calculation_in_random_clubs(name):
    kind, given = SYSTEMS[name], set()
    for seed in range(8):
        rng = random.Random(f"{name} {seed}")
        rules = Rules(name, rng.choice(kind.periods))
        case = system_for(rules), random_club(rng, rules, kind.teams), *year(2025), 10, {rng.randint(1, 20)}
        expected = naive(*case)
        assert real(*case) == expected, seed
        given |= {award for award, winners in expected.items() if winners}
    assert given >= {"champion", "improved", "active", "streak"}


def test_awards_equal_the_naive_calculation_in_real_football(samples):
    with (samples / "international_football.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if "1950" < row["date"] < "1967"]
    ids, games = {}, []
    for number, row in enumerate(rows, 1):
        sides = tuple((ids.setdefault(row[f"{side}_team"], len(ids) + 1),) for side in ("home", "away"))
        lead = int(row["home_score"]) - int(row["away_score"])
        at = position.of_game(date.fromisoformat(row["date"]), 0, number)
        games.append(Game(number, 1, at, sides, WIN if lead > 0 else LOSS if lead else DRAW))
    case = (
        system_for(Rules()),
        Record((DatedRules(0, Rules()),), games, date(2026, 1, 1)),
        *year(1966),
        10,
        set(),
    )
    expected = naive(*case)
    assert real(*case) == expected and all(expected.values())
