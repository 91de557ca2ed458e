"""Knockouts of every size, with withdrawals, forfeits and corrected results."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from bot.model.errors import UserError
from bot.model.result import DOUBLE_FORFEIT, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN
from bot.model.seasons.season import Tie
from bot.seasons.chances import chances
from bot.seasons.formats.registry import format_of
from bot.seasons.pairing import next_round, round_count
from bot.seasons.table import table
from tests.seasons.playing import changed, field, pairs, played

SIZES = range(2, 65)
DOUBLE = "double_knockout"
REFERENCE = {
    int(size): [list(map(int, part.split())) for part in parts]
    for line in Path(__file__).with_name("brackets_manager.txt").read_text().splitlines()
    if not line.startswith("#")
    for size, *parts in [line.split("|")]
}


def favourite_wins(tie):
    return WIN if tie.first < tie.second else LOSS


def finished(division, result):
    """Every tie is played as soon as it is ready."""
    while ties := format_of(division.rules).ready(division):
        ties = (tie._replace(result=tie.result or result(tie)) for tie in ties)
        division = division._replace(ties=(*division.ties, *ties))
    return division


def games(division):
    """Each tie between two with its name, its winner and its loser."""
    format = format_of(division.rules)
    return [
        (str(format.tie_name(division, tie.round, tie.board)), *sides)
        for tie in sorted(division.ties, key=lambda tie: tie[:2])
        if tie.second and tie.result != DOUBLE_FORFEIT
        for sides in [(tie.first, tie.second)[:: 1 if tie.result.places[0] == 1 else -1]]
    ]


def places(division):
    stages = format_of(division.rules).stages(division)
    return [(row.rank, row.entrant, str(stages[row.entrant])) for row in table(division)]


@pytest.mark.parametrize("size", REFERENCE)
def test_the_shapes_are_those_of_brackets_manager(size):
    def result(tie):
        return WIN if (tie.first < tie.second) == bool((tie.first + tie.second) % 3) else LOSS

    upper, lower, beaten_by, top = REFERENCE[size]
    double = games(finished(field(DOUBLE, size), result))
    counts = Counter(name for name, _, _ in double)
    for part, expected in (("Winners'", upper), ("Losers'", lower)):
        names = [*(f"{part} round {n}" for n in range(1, len(expected))), f"{part} final"]
        assert [counts[name] for name in names] == expected
    put_out = {loser: winner for name, winner, loser in double if name.startswith("Losers'")}
    assert [put_out.get(seed, 0) for seed in range(1, size + 1)] == beaten_by
    single = finished(field("knockout", size, third_place=True), result)
    assert [row.entrant for row in table(single)][: len(top)] == top


def eventful(division, random, forfeits):
    """Play in any order. A corrected result takes back the ties that no longer fit, as "Play again" does."""
    format, ties, corrections = format_of(division.rules), {}, 4
    results = [WIN, LOSS] * 4 + [FORFEIT_WIN, FORFEIT_LOSS, *[DOUBLE_FORFEIT] * forfeits]
    for _ in range(200):
        division = division._replace(ties=tuple(ties.values()))
        if misfits := format.course(division).misfits:
            for slot in misfits:
                del ties[slot.spot]
            continue
        ready = format.ready(division)
        real = [tie for tie in ties.values() if tie.second]
        if corrections and real and (not ready or random.random() < 0.2):
            corrections -= 1
            tie = random.choice(real[-random.choice((2, 200)) :])
            ties[tie[:2]] = tie._replace(result=LOSS if tie.result == WIN else WIN)
        elif not ready:
            return division
        else:
            for tie in random.sample(ready, (3 * len(ready) + 3) // 4):
                assert tie.first != tie.second
                ties[tie[:2]] = tie._replace(result=tie.result or random.choice(results))
            if forfeits and random.random() < 0.25:
                division = changed(division, random.choice(division.entrants).id, withdrawn=True)
    raise AssertionError("the bracket doesn't end")


@pytest.mark.parametrize("size", SIZES)
def test_everybody_but_the_champion_leaves_after_exactly_two_losses(size):
    division = eventful(field(DOUBLE, size), Random(size), forfeits=False)
    losses = Counter(loser for _, _, loser in games(division))
    (_, champion, words), *others = places(division)
    assert words == "winner" and losses[champion] < 2 and games(division)[-1][1] == champion
    assert [losses[entrant] for _, entrant, _ in others] == [2] * (size - 1)
    shared = [2, 3, 4, *[5] * 2, *[7] * 2, *[9] * 4, *[13] * 4, *[17] * 8, *[25] * 8, *[33] * 16, *[49] * 16]
    assert [rank for rank, _, _ in others] == shared[: size - 1]
    assert round_count(division) == max(tie.round for tie in division.ties)


@pytest.mark.parametrize(("format", "lives"), [(DOUBLE, 2), ("knockout", 1)])
def test_withdrawals_and_double_forfeits_stall_no_bracket(format, lives):
    for size in SIZES:
        division = eventful(field(format, size, third_place=size % 2 > lives - 1), Random(size), True)
        losses = Counter(loser for name, _, loser in games(division) if name != "Match for third place")
        gone = {one.id for one in division.entrants if one.withdrawn}
        gone |= {side for tie in division.ties if tie.result == DOUBLE_FORFEIT for side in tie[2:4]}
        assert max(losses.values(), default=0) <= lives, size
        left = [one for one in range(1, size + 1) if one not in gone and losses[one] < lives]
        assert left == [one for _, one, words in places(division) if words == "winner" and one not in gone]
        assert len(left) <= 1, size
        assert (
            max(Counter((tie.round, side) for tie in division.ties for side in tie[2:4] if side).values())
            == 1
        )


@pytest.mark.parametrize("size", [8, 16, 32, 64, 128, 256])
def test_nobody_meets_again_in_the_first_rounds_of_the_losers(size):
    random = Random(size)
    for _ in range(1024 // size // 4):
        met = games(finished(field(DOUBLE, size), lambda tie: random.choice([WIN, LOSS])))
        early = ["Losers' round 1", "Losers' round 2", *["Losers' round 3"] * (size > 16)]
        meetings = Counter(frozenset(sides) for name, *sides in met if name in early or "Winners'" in name)
        assert max(meetings.values()) == 1


def test_five_entrants_round_by_round():
    division = played(field(DOUBLE, 5), range(1, 7), favourite_wins)
    assert games(division) == [
        ("Winners' round 1", 4, 5),
        ("Winners' round 2", 1, 4),
        ("Winners' round 2", 2, 3),
        ("Losers' round 2", 3, 5),
        ("Winners' final", 1, 2),
        ("Losers' round 3", 3, 4),
        ("Losers' final", 2, 3),
        ("Grand final", 1, 2),
    ]
    assert round_count(division) == 6 and places(division) == [
        (1, 1, "winner"),
        (2, 2, "lost the grand final"),
        (3, 3, "out in the losers' final"),
        (4, 4, "out in losers' round 3"),
        (5, 5, "out in losers' round 2"),
    ]


def test_the_unbeaten_rank_above_those_who_have_lost_once():
    assert places(played(field(DOUBLE, 4), [1], favourite_wins)) == [
        (1, 1, "in the winners' final"),
        (1, 2, "in the winners' final"),
        (3, 3, "in losers' round 1"),
        (3, 4, "in losers' round 1"),
    ]


def test_a_reset_is_needed_only_if_the_unbeaten_finalist_loses_and_stays():
    division = field(DOUBLE, 2, [Tie(1, 1, 1, 2, WIN), Tie(2, 1, 2, 1, WIN)])
    assert pairs(next_round(division, 3)) == [(1, 2)]
    assert places(division) == [(1, 1, "in the grand final"), (1, 2, "in the grand final")]
    left = changed(division, 1, withdrawn=True)
    assert round_count(left) == 2 and places(left)[0] == (1, 2, "winner")


def test_nothing_is_paired_on_top_of_a_tie_with_the_wrong_entrants():
    division = played(field("knockout", 8), [1, 2])
    division = division._replace(ties=(division.ties[0]._replace(result=LOSS), *division.ties[1:]))
    with pytest.raises(UserError, match="doesn't fit the bracket"):
        next_round(division, 3)


def test_the_losers_of_the_semi_finals_play_for_third_place():
    division = played(field("knockout", 4, third_place=True), [1], favourite_wins)
    assert pairs(next_round(division, 2)) == [(1, 2), (4, 3)]
    assert places(played(division, [2]))[2:] == [(3, 4, "third place"), (4, 3, "fourth place")]
    three = played(field("knockout", 3, third_place=True), [1])
    assert pairs(next_round(three, 2)) == [(1, 2)]


def test_chances_match_a_calculation():
    def expected(first, second):
        return 0.6 if first < second else 0.4

    # Two entrants play until one has lost twice.
    assert chances(field(DOUBLE, 2), expected, 0, 0)[1].win == pytest.approx(0.6**2 * (1 + 2 * 0.4), abs=0.03)
    behind = field(DOUBLE, 2, [Tie(1, 1, 1, 2, LOSS)])
    assert chances(behind, expected, 0, 0)[1].win == pytest.approx(0.6**2, abs=0.03)
    semi_finals = played(field("knockout", 4, third_place=True), [1], favourite_wins)
    assert chances(semi_finals, expected, 3, 0)[3].up == pytest.approx(0.6, abs=0.03)
    sure = chances(field(DOUBLE, 11), lambda first, second: float(first < second), 3, 0)
    assert [one for one in sure if sure[one].up] == [1, 2, 3] and sure[1].win == 1
