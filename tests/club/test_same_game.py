"""Pairing very many games between the same sides on one day."""

import random
import sys
from datetime import date

import pytest

from bot.club.games import same_game
from bot.club.games.same_game import StoredForm, StoredGames, Telling
from bot.model import position
from bot.model.game import Game, Status
from bot.model.result import Result


def telling(number, day=10, scores=None, round=None, places=(1, 2), sides=((1,), (2,)), **said):
    at = position.of_game(date(2026, 3, day), 0, number)
    return Telling(Game(number, 1, at, sides, Result(places, scores), Status.COUNTED, round=round), **said)


def lines_run(count, stored, new):
    forms = [StoredForm(told.game, told, False, False) for told in map(stored, range(count))]
    tellings, lines, tracer = dict(enumerate(map(new, range(count)))), 0, sys.gettrace()

    def line(*_):
        nonlocal lines
        lines += 1
        return line

    sys.settrace(line)
    try:
        StoredGames(forms, {}).pair_up(tellings)
    finally:
        sys.settrace(tracer)
    return lines


@pytest.mark.parametrize(
    ("stored", "new"),
    [
        (telling, telling),
        (telling, lambda n: telling(n, day=11)),
        (lambda n: telling(n, scores=(11, 3)), lambda n: telling(n, scores=(11, 4))),
        (lambda n: telling(n, round=str(n)), lambda n: telling(n, round=str(n + 1000))),
        (lambda n: telling(n, event=f"Cup {n}"), lambda n: telling(n, event=f"Open {n}")),
        (lambda n: telling(n, from_site=True), lambda n: telling(n, from_site=True)),
    ],
    ids=["alike", "next day", "scores", "rounds", "events", "sites"],
)
def test_the_work_grows_linearly(stored, new):
    assert lines_run(120, stored, new) < 4.4 * lines_run(30, stored, new)


@pytest.mark.parametrize("seed", range(12))
def test_sorted_games_give_the_twins_that_trying_each_gives(seed, monkeypatch):
    pick = random.Random(seed).choice

    def any_telling(number):
        places, scores = pick([((1, 2), None), ((1, 2), (2, 0)), ((1, 2), (2, 1)), ((2, 1), (0, 2))])
        return telling(
            number,
            pick([10, 10, 11]),
            scores,
            pick([None, "1", "1.2", "2", "3"]),
            places,
            pick([((1,), (2,)), ((2,), (1,))]),
            event=pick([None, "Cup", "CUP", "Open"]),
            **{flag: pick([False, True]) for flag in ("dated", "from_site", "for_fixture", "in_file")},
        )

    stored = [any_telling(pick(range(70))) for _ in range(80)]
    forms = [StoredForm(told.game, told, *(pick([False, False, True]) for _ in range(2))) for told in stored]
    tellings, found = {line: any_telling(0) for line in range(60)}, []
    for few in (0, len(forms)):
        monkeypatch.setattr(same_game, "FEW", few)
        found.append(
            StoredGames(forms, dict.fromkeys(range(20), (date(2026, 3, 10).toordinal(),))).pair_up(tellings)
        )
    assert found[0] == found[1] and len(found[0]) > 20
