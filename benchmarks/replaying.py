"""The replay in memory, against the packages."""

from collections.abc import AsyncIterator
from datetime import date
from functools import partial

from elote import EloCompetitor
from openskill.models import PlackettLuce

from benchmarks.club import PLAYERS, BigClub
from benchmarks.figures import Figure, medians
from bot.model import position
from bot.model.game import Game
from bot.model.result import DRAW, LOSS, WIN
from bot.model.rules import DatedRules, Rules
from bot.ratings.replay import final_states
from bot.ratings.timeline import Record


async def _elote(club: BigClub) -> None:
    players = [EloCompetitor(initial_rating=1500, k_factor=20) for _ in range(PLAYERS)]
    for one, two, points in club.games:
        if points == 0.5:
            players[one].tied(players[two])
        elif points:
            players[one].beat(players[two])
        else:
            players[two].beat(players[one])


async def _openskill(club: BigClub) -> None:
    model = PlackettLuce()
    players = [model.rating() for _ in range(PLAYERS)]
    for one, two, points in club.games:
        rated = model.rate([[players[one]], [players[two]]], ranks=[1 - points, points])
        (players[one],), (players[two],) = rated


async def _ours(record: Record) -> None:
    final_states(record)


async def replay(club: BigClub) -> AsyncIterator[Figure]:
    day, results = date(2020, 1, 1), {1.0: WIN, 0.5: DRAW, 0.0: LOSS}
    games = [
        Game(number, 1, position.of_game(day, 0, number), ((one,), (two,)), results[points])
        for number, (one, two, points) in enumerate(club.games, 1)
    ]
    for rules, package, target in ((Rules("elo"), _elote, 1), (Rules("openskill"), _openskill, 1.2)):
        record = Record((DatedRules(0, rules),), games, date(2021, 1, 1))
        took, theirs = await medians(3, partial(_ours, record), partial(package, club))
        yield Figure(f"replay in memory, {rules.system}", took, "s", theirs, target)
