"""The real Stockfish and the shipped model, and engines that fail."""

import os

import pytest

from bot.model.errors import UserError
from bot.strength import review
from bot.strength.analysis import analyse
from bot.strength.engine import Engine, find_engine
from bot.strength.values import Verdict
from tests.strength.samples import BLUNDER, OPERA, SACRIFICE, annotated, clock, needs_stockfish, play, tagged

GREETING = "while read line; do case $line in uci) echo uciok;; isready) echo readyok;; go*) {};; esac; done"


@pytest.fixture(scope="module")
def engine():
    with Engine(find_engine()) as running:
        yield running


def script(folder, body):
    file = folder / "stockfish"
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)
    return file


@needs_stockfish
def test_a_lost_queen_is_a_turning_point_and_costs_accuracy(engine):
    shares = []
    found = analyse(play(BLUNDER), engine, shares.append)
    point = max(found.turning_points, key=lambda one: one.before - one.after)
    assert (point.move, point.side, point.better[0]) == ("10.Nf3", 0, "Q")
    assert found.chances[18:20] == (point.before, point.after)
    assert point.after < 0.2 < 0.35 < point.before
    assert len(found.chances) == 23
    assert found.sides[0].accuracy < found.sides[1].accuracy
    assert shares == sorted(shares) and shares[-1] == 1


@needs_stockfish
def test_names_ratings_evaluations_and_marks_change_nothing(engine):
    def game(name, rating, mark):
        moves = annotated(BLUNDER, lambda ply: f"{mark} {{ [%eval {rating / 100 - ply}] }}{clock(ply)}")
        return play(
            tagged(moves, White=name, WhiteElo=rating, BlackElo=rating, WhiteTitle=mark, TimeControl="600+0")
        )

    weak, strong = game("Anna", 600, "??"), game("Ben", 2900, "!")
    assert weak == strong
    found = analyse(weak, engine)
    assert found.used_clocks
    assert found == analyse(strong, engine)


@needs_stockfish
def test_a_game_over_the_board_needs_no_clocks_and_ends_in_mate(engine):
    found = analyse(play(OPERA), engine)
    assert not found.used_clocks
    assert found.chances[-1] > 0.99
    # A short search doubts Morphy's sacrifices, until the game shows the mate.
    assert not [point for point in found.turning_points if point.side == 0 and point.ply > 22]
    assert all(400 < side.estimate.high - side.estimate.low < 900 for side in found.sides)
    assert found.sides[0].estimate.rating > found.sides[1].estimate.rating


@needs_stockfish
def test_the_move_that_allowed_a_sacrifice_is_blamed_and_no_earlier_one(engine):
    assert [point.move for point in analyse(play(SACRIFICE), engine).turning_points] == ["8…Nxe4"]


@needs_stockfish
def test_time_controls_beyond_the_training_games_are_not_extrapolated(engine):
    hours, day = (analyse(play(tagged(BLUNDER, TimeControl=tag)), engine) for tag in ("36000+30", "86400+30"))
    assert hours == day


def test_accuracy_and_chances_follow_the_documented_curves():
    assert review.accuracy([0, 0]) == pytest.approx(100)
    assert review.accuracy([0.1]) == pytest.approx(63.6, abs=0.1)
    assert review.accuracy([0, 0.1]) == pytest.approx((81.8 + 77.7) / 2, abs=0.1)
    assert review.white_chances([Verdict(0, ""), Verdict(300, "")]) == pytest.approx((0.5, 0.249), abs=0.001)


@pytest.mark.parametrize("body", ["exit 1", GREETING.format("exit"), GREETING.format("echo bestmove e2e4")])
def test_a_dead_engine_gets_a_clear_answer(tmp_path, body):
    with pytest.raises(UserError, match="stopped working"), Engine(script(tmp_path, body)) as dead:
        analyse(play(OPERA), dead)


def test_a_silent_engine_is_ended(tmp_path):
    program = script(tmp_path, f"echo $$ > {tmp_path}/pid; " + GREETING.format(":"))
    with pytest.raises(UserError, match="took too long"), Engine(program, patience=1) as silent:
        analyse(play(OPERA), silent)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_the_engine_keeps_its_parents_priority_and_runs_without_the_token(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "7")
    body = GREETING.format('echo "info score cp $DISCORD_TOKEN$(nice)"; echo bestmove e2e4')
    with Engine(script(tmp_path, body)) as telling:
        assert list(telling.verdicts([], 1)) == [Verdict(os.nice(0), "e2e4")]


def test_the_config_key_comes_before_the_path_and_that_before_usr_games(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (games := tmp_path / "games").mkdir()
    monkeypatch.setattr("bot.strength.engine.DEBIANS_FOLDER", str(games))
    debians = script(games, "")
    assert find_engine() == debians
    assert script(tmp_path, "") == find_engine()
    assert find_engine(debians) == debians
    with pytest.raises(UserError, match="names no program"):
        find_engine(tmp_path / "missing")


def test_without_an_engine_the_answer_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("bot.strength.engine.DEBIANS_FOLDER", str(tmp_path))
    with pytest.raises(UserError, match="apt install stockfish"):
        find_engine()
