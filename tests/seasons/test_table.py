import re
from dataclasses import replace
from random import Random

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from bot.formats.trf import parse_trf
from bot.model.result import DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN, Kind, from_scores
from bot.model.seasons.rules import TIE_BREAKS, TieBreak
from bot.model.seasons.season import Tie
from bot.seasons.scoring import HALF_BYE
from bot.seasons.table import table
from bot.seasons.tie_breaks import SHORT
from bot.seasons.trf import from_trf, to_trf
from tests.seasons.playing import eventful, field, played

GACRUX = {
    "BH": TieBreak.BUCHHOLZ,
    "BH/C1": TieBreak.BUCHHOLZ_CUT,
    "SB": TieBreak.SONNEBORN,
    "WIN": TieBreak.WINS,
}


def row(division, entrant):
    return next(standing for standing in table(division) if standing.entrant == entrant)


def differences_from_gacrux(division):
    """Which tie-breaks differ for whom, under FIDE's rules of 2026."""
    division = division._replace(rules=replace(division.rules, tie_breaks=tuple(GACRUX.values())))
    reader = trf2json()
    reader.parse_file(to_trf("Open", division, {e.id: f"P{e.id}" for e in division.entrants}, []), 0)
    event, swiss = reader.get_tournament(1), division.rules.format == "swiss"
    params = {"tiebreak": ["PTS", *GACRUX], "check": False, "swiss": swiss, "pre_determined": not swiss}
    theirs = tiebreak(event, max(tie.round for tie in division.ties), params).compute_tiebreaks(event, params)
    ours = {standing.entrant: (standing.points, *standing.tie_breaks) for standing in table(division)}
    return {
        (competitor["cid"], name)
        for competitor in theirs["competitors"]
        for name, a, b in zip(
            ["PTS", *GACRUX], competitor["tiebreakScore"], ours[competitor["cid"]], strict=True
        )
        if float(a) != b
    }


@pytest.mark.parametrize("name", ["lichess_swiss.trf", "open_284_players.trf"])
def test_real_tournaments_agree_with_gacrux(samples, name):
    text = (samples / name).read_text()
    division, _ = from_trf(parse_trf(text))
    printed = [float(points) for points in re.findall(r"^001.{77}(.{4})", text, re.MULTILINE)]
    assert [row.points for row in sorted(table(division), key=lambda row: row.entrant)] == printed
    assert differences_from_gacrux(division) == set()


@pytest.mark.parametrize("format", ["swiss", "round_robin", "double_round_robin"])
def test_byes_and_a_forfeit_agree_with_gacrux(format):
    random = Random(1)

    def result(tie):
        return FORFEIT_WIN if (tie.round, tie.board) == (2, 1) else random.choice([WIN, DRAW, LOSS])

    assert differences_from_gacrux(played(field(format, 11), range(1, 23), result)) == set()


@pytest.mark.parametrize("points", [(1, 0.5, 0), (3, 1, 0), (3, 2, 1)])
@pytest.mark.parametrize("format", ["swiss", "round_robin", "double_round_robin"])
def test_a_forfeit_never_improves_a_tie_break(format, points):
    random = Random(f"{format}{points}")
    for size in range(3, 11 if format == "swiss" else 7):
        *_, (division, _) = eventful(
            format, size, random, rounds=6, points=points, tie_breaks=tuple(TieBreak)
        )
        for index, tie in enumerate(division.ties):
            if tie.second is None or tie.annulled:
                continue

            def first_with(result, division=division, index=index, tie=tie):
                ties = (*division.ties[:index], tie._replace(result=result), *division.ties[index + 1 :])
                return row(division._replace(ties=ties), tie.first)

            lost = first_with(from_scores([0, random.randint(1, 3)]))
            for forfeit in (FORFEIT_LOSS, DOUBLE_FORFEIT):
                forfeited = first_with(forfeit)
                assert forfeited.points <= lost.points
                # Direct encounters compare only among the same rivals, which other points would change.
                start = 0 if forfeit is FORFEIT_LOSS and forfeited.points == lost.points else 1
                assert all(
                    a <= b for a, b in zip(forfeited.tie_breaks[start:], lost.tie_breaks[start:], strict=True)
                )


def test_forfeit_after_a_requested_bye_does_not_beat_losing_to_a_weak_opponent():
    def cut(result):
        ties = [Tie(1, 1, 1, None, HALF_BYE), Tie(2, 1, 1, 2, WIN), Tie(3, 1, 1, 3, result)]
        return row(field("swiss", 3, ties, tie_breaks=(TieBreak.BUCHHOLZ_CUT,)), 1).tie_breaks

    # The bye counts 1½, number 2 has ½ for leaving and number 3 has 1. FIDE would cut the forfeit, leaving 2.
    assert cut(FORFEIT_LOSS) == cut(LOSS) == (1.5,)


def test_direct_encounter_decides_only_when_all_who_are_level_have_met():
    ties = [Tie(1, 1, 2, 1, WIN), Tie(2, 1, 1, 3, WIN)]
    rules = {"tie_breaks": (TieBreak.DIRECT,)}
    assert [(s.entrant, s.rank) for s in table(field("swiss", 3, ties, **rules))] == [
        (2, 1),
        (1, 2),
        (3, 3),
    ]
    ties.append(Tie(2, 2, 4, 5, WIN))
    assert [s.rank for s in table(field("swiss", 5, ties, **rules))] == [1, 1, 1, 4, 4]


def test_difference_follows_the_winner_and_charges_a_forfeit_the_widest_margin():
    ties = [Tie(1, 1, 1, 2, from_scores([70, 75], high_wins=False)), Tie(1, 2, 3, 4, FORFEIT_WIN)]
    standings = table(field("round_robin", 4, ties, tie_breaks=(TieBreak.DIFFERENCE,)))
    assert [(s.entrant, *s.tie_breaks) for s in standings] == [(1, 5), (3, 0), (2, -5), (4, -5)]


def test_performance_counts_played_games_only():
    ties = [Tie(1, 1, 1, 2, WIN), Tie(2, 1, 4, 1, DRAW), Tie(3, 1, 1, 3, FORFEIT_WIN), Tie(4, 1, 1, 5)]
    division = field("round_robin", 5, [*ties, Tie(5, 1, 1, 5, LOSS, annulled=True)])
    assert row(division, 1).performance == (1980 + 1960 + 400) / 2
    assert row(division, 3).performance is None


def test_knockout_ranks_by_how_far_each_got():
    division = played(field("knockout", 6), [1, 2, 3], lambda tie: WIN if tie.first > tie.second else LOSS)
    assert division.ties[-1].result.kind is Kind.PLAYED
    assert [(s.entrant, s.rank) for s in table(division)] == [(6, 1), (5, 2), (1, 3), (2, 3), (3, 5), (4, 5)]


def test_every_tie_break_has_its_names():
    assert set(TIE_BREAKS) == set(SHORT) == set(TieBreak)
