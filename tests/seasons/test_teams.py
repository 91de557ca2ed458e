"""Teams on boards: their pairing, their tie-breaks and their TRF file."""

from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import product
from math import prod
from random import Random

import pytest
from gacrux.pairingfideteam import pairing_fideteam
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from bot.formats.trf import read_trf
from bot.formats.values import ReadOptions
from bot.model.errors import UserError
from bot.model.result import DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN, Kind
from bot.model.seasons.rules import SeasonRules, TieBreak
from bot.model.seasons.season import Tie
from bot.seasons import matches, tie_breaks
from bot.seasons.board_ranking import board_rankings
from bot.seasons.formats.knockout import Knockout
from bot.seasons.formats.protocol import NoLegalPairing
from bot.seasons.matches import Rule
from bot.seasons.pairing import next_round, round_count
from bot.seasons.table import table
from bot.seasons.team_trf import Person, to_trf
from tests.seasons.playing import changed, field, pairs

SUBSTITUTE = 9999
RESULTS = {"1": WIN, "=": DRAW, "0": LOSS, "+": FORFEIT_WIN, "-": FORFEIT_LOSS, "x": DOUBLE_FORFEIT}


def teams(format, size, boards, **rules):
    """Team 3 has the players 301, 302 and so on, with one reserve."""
    division = field(format, size, boards=boards, **{"points": (2, 1, 0)} | rules)
    squads = (
        replace(e, players=tuple(100 * e.id + n for n in range(1, boards + 2))) for e in division.entrants
    )
    rules = replace(division.rules, tie_breaks=tie_breaks.for_new_season(division.rules, goals=False))
    return division._replace(rules=rules, entrants=tuple(squads))


def match(tie, results, line_ups=None):
    """`results` has a sign for each board, as the match's first team sees it."""
    line_ups = line_ups or [[100 * team + n for n in range(1, 13)] for team in (tie.first, tie.second)]
    boards = []
    for number, (sign, one, two) in enumerate(zip(results, *line_ups, strict=False), 1):
        board = Tie(tie.round, number, tie.first, tie.second, RESULTS[sign], players=(one, two))
        turned = Tie(tie.round, number, tie.second, tie.first, RESULTS[sign].flipped(), players=(two, one))
        boards.append(board if number % 2 else turned)
    return matches.with_boards(tie, boards)


def random_match(division, tie, random):
    """Some matches are forfeited whole. Others have forfeits, an empty seat, a reserve or the substitute."""
    boards = division.rules.boards
    line_ups = [
        sorted(random.sample(division.entrants[t - 1].players, boards)) for t in (tie.first, tie.second)
    ]
    results = random.choices("1=0+-x", [8, 8, 8, 1, 1, 0.5], k=boards)
    if random.random() < 0.12:
        results = [random.choice("++--x")] * boards
    if tie.board == 1:
        line_ups[1][random.randrange(boards)] = SUBSTITUTE
    for board, sign in enumerate(results):
        if sign in "+-" and random.random() < 0.5:
            line_ups[sign == "+"][board] = None
    return match(tie, results, line_ups)


def random_season(format, random):
    """Yields the division after each round. A Swiss also has requested byes and withdrawals."""
    swiss = format == "swiss"
    points = random.choice([(2, 1, 0), (2, 1, 0), (3, 1, 0)])
    division = teams(
        format, random.randint(5, 12) if swiss else random.randint(3, 6), random.randint(2, 5), points=points
    )
    for round in range(1, round_count(division) + 1):
        if swiss and round > 1 and random.random() < 0.4:
            team = random.choice(division.entrants)
            change = {"withdrawn": True} if random.random() < 0.3 else {"byes": (*team.byes, round)}
            division = changed(division, team.id, **change)
        try:
            ties = next_round(division, round, relaxed=True)
        except NoLegalPairing:
            return
        ties = [tie if tie.second is None else random_match(division, tie, random) for tie in ties]
        yield (division := division._replace(ties=(*division.ties, *ties)))


def exported(division):
    players = {p: Person(f"Player {p}", 1500) for e in division.entrants for p in (*e.players, SUBSTITUTE)}
    names = {e.id: f"Team {e.id}" for e in division.entrants}
    return to_trf("League", division, names, players, [date(2026, 5, day) for day in range(1, 20)])


def read_by_gacrux(division):
    reader = trf2json()
    reader.parse_file(exported(division), 0)
    return reader.get_tournament(1)


@pytest.mark.parametrize(
    ("format", "seasons"), [("swiss", 60), ("round_robin", 40), ("double_round_robin", 50)]
)
def test_the_table_equals_what_gacrux_makes_of_the_exported_file(format, seasons):
    random, swiss, seen = Random(format), format == "swiss", Counter()
    for _ in range(seasons):
        *_, division = random_season(format, random)
        event, names = (
            read_by_gacrux(division),
            ["MPTS", "GPTS", "EDE", "EMGSB", *(["BH:MP"] if swiss else [])],
        )
        params = {"tiebreak": names, "check": False, "swiss": swiss, "pre_determined": not swiss}
        theirs = tiebreak(event, division.ties[-1].round, params).compute_tiebreaks(event, params)[
            "competitors"
        ]
        ours = {row.entrant: row for row in table(division)}
        for team in theirs:
            row, (match_points, board_points, place, *rest) = ours[team["cid"]], team["tiebreakScore"]
            # gacrux gives the place among those who are level, and we give how many of them are behind.
            level = [
                one["tiebreakScore"][2]
                for one in theirs
                if one["tiebreakScore"][:2] == [match_points, board_points]
            ]
            behind = sum(other > place for other in level)
            assert (row.points, *row.tie_breaks) == (match_points, board_points, behind, *rest)
            assert row.rank == team["rank"]
            seen["parted"] += behind
        seen.update(tie.result.kind for tie in division.ties)
    assert seen["parted"] and seen[Kind.FORFEIT] and (seen[Kind.BYE] or not swiss)


def test_a_swiss_round_is_what_gacrux_pairs_from_the_exported_file():
    random, compared = Random(1), 0
    for _ in range(8):
        division = teams("swiss", random.randint(9, 14), 4)
        for round in range(1, 5):
            ties = next_round(division, round)
            if round > 1:
                engine = pairing_fideteam(read_by_gacrux(division), round, {"experimental": [], "verbose": 0})
                theirs = [
                    (p["w"], p["b"] or None) for one in engine.compute_pairing(False) for p in one["pairs"]
                ]
                assert set(pairs(ties)) == set(theirs)
                compared += 1
            played = (tie if tie.result else match(tie, random.choices("1=0", k=4)) for tie in ties)
            division = division._replace(ties=(*division.ties, *played))
    assert compared == 24


def test_an_open_match_is_paired_as_a_draw_and_nobody_meets_again_after_a_forfeit():
    ties = [
        Tie(1, 1, 1, 3),
        match(Tie(1, 2, 4, 2), "--"),
        match(Tie(2, 1, 2, 1), "11"),
        match(Tie(2, 2, 3, 4), "11"),
    ]
    division = teams("swiss", 4, 2, rounds=3)._replace(ties=tuple(ties))
    assert set(map(frozenset, pairs(next_round(division, 3)))) == {frozenset((1, 4)), frozenset((2, 3))}


def test_our_import_reads_the_games_and_knows_the_substitute_of_two_teams_as_one_player():
    *_, division = random_season("round_robin", Random(3))
    reading = read_trf(exported(division), ReadOptions(today=date(2027, 1, 1)))
    boards = [board for tie in division.ties for board in tie.boards if None not in board.players]
    assert len({tie.second for tie in division.ties if tie.board == 1}) > 1
    assert (reading.problems, reading.notes) == ([], [])
    assert Counter((game.sides, game.result) for game in reading.games if len(game.sides) == 2) == Counter(
        (tuple((f"Player {player}",) for player in board.players), board.result) for board in boards
    )


def test_a_bye_wins_every_board_and_a_requested_one_draws_them():
    division = changed(teams("swiss", 4, 6), 1, byes=(1,))
    rows = table(division._replace(ties=tuple(next_round(division, 1))))
    assert [(row.entrant, row.points, row.tie_breaks[0]) for row in rows[:2]] == [(4, 2, 6), (1, 1, 3)]


@pytest.mark.parametrize(
    ("results", "by_seed", "decision"),
    [
        ("1010", False, (2, Rule.BOARD_COUNT, (4, 6))),
        ("=01=", False, (1, Rule.BOARD_COUNT, (4.5, 5.5))),
        ("1001", False, (2, Rule.TOP_BOARD, (1,))),
        ("=0110", False, (1, Rule.TOP_BOARD, (2,))),
        ("+-", False, (2, Rule.BOARD_COUNT, (1, 2))),
        ("====", False, (1, Rule.SEED, ())),
        ("1010", True, (1, Rule.SEED, ())),
    ],
)
def test_a_drawn_knockout_match_has_a_winner(results, by_seed, decision):
    division, final = (
        teams("knockout", 2, len(results), seed_wins_draws=by_seed),
        match(Tie(1, 1, 2, 1), results),
    )
    assert matches.decide_draw(division, final) == decision
    assert Knockout().is_decided(division.rules, final)
    assert table(division._replace(ties=(final,)))[0].entrant == decision[0]


@pytest.mark.parametrize("lead", [-4, -1, 0, 2])
def test_a_match_is_expected_to_end_as_its_boards_add_up(lead):
    chances, total = [0.7, 0.4, 0.55], 0
    for won in product((True, False), repeat=3):
        margin = lead + 2 * sum(won) - 3
        share = prod(chance if one else 1 - chance for one, chance in zip(won, chances, strict=True))
        total += share * ((margin > 0) + (margin == 0) / 2)
    assert matches.expected_score(chances, lead) == pytest.approx(total)


def test_only_teams_take_the_team_tie_breaks():
    with pytest.raises(UserError, match="is for teams"):
        tie_breaks.for_new_season(SeasonRules("swiss", tie_breaks=(TieBreak.BOARD_POINTS,)), goals=False)


def test_a_board_ranks_whoever_played_on_it_for_any_team_and_counts_no_forfeit():
    ties = (
        match(Tie(1, 1, 1, 2), "1+", [[SUBSTITUTE, 102], [201, 202]]),
        match(Tie(2, 1, 3, 1), "==", [[SUBSTITUTE, 302], [101, 102]]),
    )
    ratings = {SUBSTITUTE: 1500, 101: 1700, 102: 1600, 201: 1400, 202: 1300, 302: 1600}
    assert board_rankings(teams("swiss", 3, 2)._replace(ties=ties), ratings) == {
        1: [(SUBSTITUTE, 1, 1.5, 2, 1750), (101, 2, 0.5, 1, 1500), (201, 3, 0, 1, 1100)],
        2: [(102, 1, 0.5, 1, 1600), (302, 1, 0.5, 1, 1600)],
    }


def test_gacrux_reads_a_round_in_which_a_team_has_two_matches():
    ties = (match(Tie(1, 1, 1, 2), "11"), match(Tie(1, 2, 3, 1), "=1"))
    event = read_by_gacrux(teams("round_robin", 3, 2)._replace(ties=ties))
    met = [
        (one["round"], one["white"]["cid"], one["black"]["cid"]) for one in event["matchList"] if one["black"]
    ]
    assert sorted(met) == [(1, 1, 2), (2, 3, 1)]
