"""Every format and size, with forfeits, withdrawals, requested byes and late entries."""

from collections import Counter
from datetime import date, timedelta
from itertools import combinations
from random import Random

import pytest
from gacrux.trf2json import trf2json

from bot.formats.trf import read_trf
from bot.formats.values import ReadOptions
from bot.model.result import Kind
from bot.model.seasons.rules import TieBreak
from bot.seasons.chances import chances
from bot.seasons.formats.knockout import Knockout
from bot.seasons.formats.registry import FORMATS
from bot.seasons.table import table
from bot.seasons.trf import to_trf
from tests.seasons.playing import eventful, pairs


def sides(ties):
    return [side for pair in pairs(ties) for side in pair if side is not None]


def can_all_meet(entrants, met):
    if not entrants:
        return True
    first, *rest = entrants
    return any(
        {first, other} not in met and can_all_meet([e for e in rest if e != other], met) for other in rest
    )


def check_swiss(division, ties):
    if not ties:
        assert sum(not entrant.withdrawn for entrant in division.entrants) < 2
        return
    assert sorted(sides(ties)) == sorted(e.id for e in division.entrants if not e.withdrawn)
    met = [{tie.first, tie.second} for tie in division.ties if tie.second and not tie.annulled]
    assert not any({tie.first, tie.second} in met for tie in ties)
    resting = {tie.first for tie in ties if tie.result and tie.result.scores == (0.5,)}
    assert resting == {e.id for e in division.entrants if ties[0].round in e.byes and not e.withdrawn}
    had = {tie.first for tie in division.ties if tie.second is None and tie.result.scores == (1.0,)}
    present = set(sides(ties)) - resting
    byes = {tie.first for tie in ties if tie.second is None} - resting
    assert len(byes) == len(present) % 2
    if byes & had:
        assert not any(can_all_meet(list(present - {other}), met) for other in present - had)


def check_knockout(division, ties):
    due = {entrant.id: None for entrant in division.entrants}
    if ties and ties[0].round > 1:
        before = [tie for tie in division.ties if tie.round == ties[0].round - 1]
        due = {Knockout().winner(division, tie): (tie.board + 1) // 2 for tie in before}
        assert all(due[side] == tie.board for tie in ties for side in sides([tie]))
    if ties:
        assert sorted(sides(ties)) == sorted(
            e.id for e in division.entrants if e.id in due and not e.withdrawn
        )


def check_round_robin(division):
    met, double = Counter(pairs(division.ties)), division.rules.format == "double_round_robin"
    assert set(met.values()) == {1}
    for a, b in combinations(division.entrants, 2):
        count = met[a.id, b.id] + met[b.id, a.id]
        due = a.first_round == b.first_round == 1 or not (a.withdrawn or b.withdrawn)
        assert count == 1 + double if due else count <= 1 + double


def check_trf(division):
    days = [date(2024, 1, 1) + timedelta(weeks=week) for week in range(80)]
    text = to_trf("Season", division, {entrant.id: f"P{entrant.id}" for entrant in division.entrants}, days)
    reading = read_trf(text, ReadOptions(today=date(2030, 1, 1)))
    assert not reading.problems and not reading.obstacle
    games = [tie for tie in division.ties if tie.second and not tie.annulled]
    assert Counter(
        (game.day, game.sides, game.result.places, game.result.kind)
        for game in reading.games
        if len(game.sides) == 2
    ) == Counter(
        (days[tie.round - 1], ((f"P{tie.first}",), (f"P{tie.second}",)), tie.result.places, tie.result.kind)
        for tie in games
    )
    return text, sum(tie.result.kind is Kind.PLAYED for tie in games)


@pytest.mark.parametrize("size", range(2, 41))
@pytest.mark.parametrize("format", [name for name, one in FORMATS.items() if not one.by_challenge])
def test_a_season_keeps_its_promises(format, size):
    rules = {"rounds": 9 if size < 12 else None, "points": (3, 1, 0) if size % 3 else (1, 0.5, 0)}
    *rounds, (final, _) = eventful(format, size, Random(size), tie_breaks=tuple(TieBreak), **rules)
    for division, ties in rounds:
        assert len({tie.board for tie in ties}) == len(ties)
        if format == "swiss":
            check_swiss(division, ties)
        elif format == "knockout":
            check_knockout(division, ties)
    if format in ("round_robin", "double_round_robin"):
        check_round_robin(final)
    standings = table(final)
    assert sorted(row.entrant for row in standings) == sorted(entrant.id for entrant in final.entrants)
    win, draw, _ = rules["points"]
    assert all(
        row.points == win * (row.wins + row.byes) + draw * (row.draws + row.half_byes) for row in standings
    )
    if size <= 12:
        text, games = check_trf(final)
        reader = trf2json()
        reader.parse_file(text, 0)
        assert reader.chessjson["status"]["code"] == 0
        assert sum(game["rated"] for game in reader.get_tournament(1)["gameList"]) == games
        for division, _ in rounds[::3]:
            active = sum(not entrant.withdrawn for entrant in division.entrants)
            found = chances(division, lambda a, b: 0.5, 1, 2).values()
            assert [sum(column) for column in zip(*found, strict=True)] == pytest.approx(
                [min(active, places) for places in (1, 1, 2)]
            )
