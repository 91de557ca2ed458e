from itertools import groupby

import pytest

from bot.model.errors import UserError
from bot.model.result import DOUBLE_FORFEIT, DRAW, FORFEIT_WIN, LOSS, WIN
from bot.model.seasons.season import Tie
from bot.seasons.formats.knockout import Knockout
from bot.seasons.formats.protocol import NoLegalPairing
from bot.seasons.formats.registry import FORMATS
from bot.seasons.pairing import next_round, round_count, swap
from bot.seasons.scoring import FULL_BYE
from tests.seasons.playing import changed, field, joined, pairs, played

# FIDE Handbook C.05, Annex 1.
BERGER = {
    4: "1-4 2-3, 4-3 1-2, 2-4 3-1",
    6: "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1",
    8: "1-8 2-7 3-6 4-5, 8-5 6-4 7-3 1-2, 2-8 3-1 4-7 5-6, 8-6 7-5 1-4 2-3, 3-8 4-2 5-1 6-7, 8-7 1-6 2-5 3-4, "
    "4-8 5-3 6-2 7-1",
    10: "1-10 2-9 3-8 4-7 5-6, 10-6 7-5 8-4 9-3 1-2, 2-10 3-1 4-9 5-8 6-7, 10-7 8-6 9-5 1-4 2-3, "
    "3-10 4-2 5-1 6-9 7-8, 10-8 9-7 1-6 2-5 3-4, 4-10 5-3 6-2 7-1 8-9, 10-9 1-8 2-7 3-6 4-5, 5-10 6-4 7-3 8-2 9-1",
}


@pytest.mark.parametrize("size", range(3, 11))
def test_round_robin_is_fides_berger_table(size):
    division, rounds = field("round_robin", size), BERGER[size + size % 2].split(", ")
    assert round_count(division) == len(rounds)
    for round, written in enumerate(rounds, 1):
        boards = [tuple(map(int, board.split("-"))) for board in written.split()]
        assert pairs(next_round(division, round)) == [board for board in boards if max(board) <= size]
    assert next_round(division, len(rounds) + 1) == []


@pytest.mark.parametrize("size", [6, 8, 10])
def test_double_round_robin_gives_nobody_one_colour_three_times_running(size):
    ties = played(field("double_round_robin", size), range(1, 2 * size)).ties
    for entrant in range(1, size + 1):
        whites = [tie.first == entrant for tie in ties if entrant in (tie.first, tie.second)]
        assert max(len(list(run)) for _, run in groupby(whites)) == 2


def test_return_game_reverses_colours_that_were_swapped():
    assert pairs(next_round(field("double_round_robin", 2, [Tie(1, 1, 2, 1, WIN)]), 2)) == [(1, 2)]


def test_late_entrant_meets_whoever_rests_and_catches_up():
    division = played(joined(played(field("round_robin", 5), [1]), 2), range(2, 6))
    own = [(tie.round, tie.first + tie.second - 6) for tie in division.ties if 6 in (tie.first, tie.second)]
    assert own == [(2, 4), (2, 1), (3, 2), (4, 5), (5, 3)]


@pytest.mark.parametrize(
    ("size", "asked", "rounds"), [(1, 3, 0), (2, None, 1), (8, None, 4), (40, None, 7), (4, 9, 3), (5, 9, 5)]
)
def test_swiss_has_no_more_rounds_than_its_field_allows(size, asked, rounds):
    assert round_count(field("swiss", size, rounds=asked)) == rounds


def test_swiss_opens_with_top_half_against_bottom_half():
    ties = next_round(changed(field("swiss", 8), 8, byes=(1,)), 1)
    assert pairs(ties) == [(1, 4), (5, 2), (3, 6), (7, None), (8, None)]
    assert [tie.result and tie.result.scores for tie in ties] == [None, None, None, (1.0,), (0.5,)]


def test_swiss_pairs_an_open_tie_as_a_draw():
    division = played(field("swiss", 10), [1])
    open_, drawn = (
        division._replace(ties=(division.ties[0]._replace(result=result), *division.ties[1:]))
        for result in (None, DRAW)
    )
    assert next_round(open_, 2) == next_round(drawn, 2) != next_round(division, 2)


def test_annulled_tie_may_be_paired_again_and_a_forfeit_may_not():
    def after(tie):
        return changed(field("swiss", 3, [tie, Tie(1, 2, 3, None, FULL_BYE)]), 3, withdrawn=True)

    assert pairs(next_round(after(Tie(1, 1, 1, 2, WIN, annulled=True)), 2)) == [(1, 2)]
    with pytest.raises(NoLegalPairing, match="meet again"):
        next_round(after(Tie(1, 1, 1, 2, FORFEIT_WIN)), 2, relaxed=True)


def test_swiss_pairs_with_negative_points():
    usual, negative = (played(field("swiss", 9, points=p), [1, 2, 3]) for p in ((2, 1, 0), (1, 0, -1)))
    assert negative.ties == usual.ties


def test_swiss_with_one_entrant_left_has_no_round():
    assert next_round(changed(field("swiss", 2), 1, withdrawn=True), 1) == []


def test_relaxed_swiss_drops_the_colour_rules():
    ties = [Tie(1, 1, 1, 3, DRAW), Tie(1, 2, 2, 4, DRAW), Tie(2, 1, 1, 4, DRAW), Tie(2, 2, 2, 3, DRAW)]
    division = field("swiss", 4, ties, rounds=3)
    with pytest.raises(NoLegalPairing, match="Relax"):
        next_round(division, 3)
    assert pairs(next_round(division, 3, relaxed=True)) == [(1, 2), (3, 4)]


def test_relaxed_swiss_gives_a_second_bye_where_nobody_else_can_take_it():
    ties = [Tie(1, 1, 1, 3, WIN), Tie(1, 2, 2, 4, WIN), Tie(1, 3, 5, None, FULL_BYE)]
    ties += [Tie(2, 1, 5, 1, WIN), Tie(3, 1, 2, 5, WIN)]
    division = changed(changed(field("swiss", 5, ties, rounds=5), 3, withdrawn=True), 4, withdrawn=True)
    with pytest.raises(NoLegalPairing):
        next_round(division, 4)
    assert [{*pair} for pair in pairs(next_round(division, 4, relaxed=True))] == [{1, 2}, {5, None}]


def test_bracket_gives_the_top_seeds_byes():
    assert pairs(next_round(field("knockout", 6), 1)) == [(1, None), (4, 5), (2, None), (3, 6)]


@pytest.mark.parametrize(
    ("tie", "seed_wins", "winner", "decided"),
    [
        (Tie(1, 1, 2, 1), True, None, False),
        (Tie(1, 1, 2, 1, LOSS), False, 1, True),
        (Tie(1, 1, 2, 1, LOSS, advances=2), False, 2, True),
        (Tie(1, 1, 2, 1, DRAW), False, None, False),
        (Tie(1, 1, 2, 1, DRAW), True, 1, True),
        (Tie(1, 1, 2, 1, DRAW._replace(shootout=(1, 2))), True, 2, True),
        (Tie(1, 1, 2, 1, DOUBLE_FORFEIT), True, None, True),
        (Tie(1, 1, 2, 1, WIN, annulled=True), True, None, True),
        (Tie(1, 1, 2, None, FULL_BYE), False, 2, True),
    ],
)
def test_who_goes_on(tie, seed_wins, winner, decided):
    division = field("knockout", 2, seed_wins_draws=seed_wins)
    assert (Knockout().winner(division, tie), Knockout().is_decided(division.rules, tie)) == (winner, decided)


def test_double_forfeits_leave_a_bye_and_an_empty_board():
    division = played(field("knockout", 8), [1], lambda tie: WIN if tie.board == 4 else DOUBLE_FORFEIT)
    assert next_round(division, 2) == [Tie(2, 2, 3, None, FULL_BYE)]


def test_knockout_waits_for_a_winner():
    with pytest.raises(UserError, match="An earlier tie has no winner"):
        next_round(played(field("knockout", 4), [1], lambda tie: DRAW), 2)


@pytest.mark.parametrize("format", [name for name, one in FORMATS.items() if not one.by_challenge])
def test_two_who_meet_swap_colours(format):
    division = played(field(format, 4), [1])
    ties = next_round(division, 2)
    a, b = pairs(ties)[0]
    assert pairs(swap(division, ties, a, b)) == [(b, a), *pairs(ties)[1:]]


def test_swap_moves_a_bye():
    division = field("knockout", 3)
    assert swap(division, next_round(division, 1), 1, 3) == [Tie(1, 1, 3, None, FULL_BYE), Tie(1, 2, 2, 1)]
    division = field("swiss", 3)
    assert swap(division, next_round(division, 1), 1, 3) == [Tie(1, 1, 3, 2), Tie(1, 2, 1, None, FULL_BYE)]


@pytest.mark.parametrize(
    ("format", "a", "b", "cause"),
    [
        ("swiss", 1, 1, "same entrant"),
        ("swiss", 1, 9, "isn't in this round"),
        ("swiss", 5, 3, "second time"),
        ("swiss", 5, 4, "second bye"),
        ("swiss", 6, 2, "asked for a bye"),
        ("round_robin", 1, 2, "schedule is fixed"),
        ("knockout", 1, 2, "bracket is fixed"),
    ],
)
def test_swap_says_why_not(format, a, b, cause):
    division = field(format, 6, [Tie(1, 1, 1, 3, WIN), Tie(1, 2, 4, 2, LOSS), Tie(1, 3, 5, None, FULL_BYE)])
    ties = [Tie(2, 1, 5, 1), Tie(2, 2, 2, 3), Tie(2, 3, 4, None, FULL_BYE)]
    ties.append(Tie(2, 4, 6, None, FULL_BYE._replace(scores=(0.5,))))
    with pytest.raises(UserError, match=cause):
        swap(division, ties, a, b)
