"""The training script, on random games whose ratings follow from their first move."""

import json
import random
import subprocess
import sys

from cozy_chess import Board

from bot.strength import model
from bot.strength.features import NODES, features
from bot.strength.values import Verdict
from tests.cli.running import ROOT
from tests.strength.samples import needs_stockfish, play, tagged


def random_game(dice, strong):
    board, moves = Board(), []
    while len(moves) < 20:
        legal = [move for move in board.generate_moves() if board.piece_on(move.to_square) is None]
        if not moves:
            legal = [move for move in legal if str(move) == ("d2d4" if strong else "h2h4")]
        if not legal:
            return random_game(dice, strong)
        board.play(move := dice.choice(legal))
        moves.append(str(move))
    rating = round(dice.gauss(2000 if strong else 1200, 50))
    return tagged(f"1. {' '.join(moves)} *", WhiteElo=rating, BlackElo=rating), " ".join(moves)


@needs_stockfish
def test_it_learns_from_the_cache_and_the_engine_but_never_from_a_test_game(tmp_path):
    dice, level = random.Random(1), [Verdict(0, "")] * 21
    games = [random_game(dice, strong=at % 3 == 0) for at in range(200)]
    cache, trained, train, test = (
        tmp_path / name for name in ("cache", "model.json", "train.pgn", "test.pgn")
    )
    train.write_text("".join(text for text, _ in games))
    test.write_text("".join(text for text, _ in games[:20]))
    lines = [json.dumps({"nodes": NODES, "moves": moves, "verdicts": level}) for _, moves in games[1:]]
    cache.write_text("\n".join(lines) + '\n{"nodes": 5')
    options = ["--train", train, "--test", test, "--cache", cache, "--model", trained]
    done = subprocess.run(
        [sys.executable, "-m", "bot.strength.training", *options], cwd=ROOT, capture_output=True, text=True
    )
    assert "Training on 180 games" in done.stdout, done.stderr
    count, guessing, error = map(int, done.stdout.partition("test.pgn, moves only")[2].split()[:3])
    assert count == 20 and error < guessing
    assert json.loads(cache.read_text().splitlines()[199])["moves"] == games[0][1]
    weak, strong = (
        sum(
            model.load(trained).estimates(features(play(random_game(dice, kind)[0]), level))[0].rating
            for _ in range(5)
        )
        / 5
        for kind in (False, True)
    )
    assert weak < 1500 < 1700 < strong
