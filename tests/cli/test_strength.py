"""`elobot strength`, with the real Stockfish."""

import csv
import json

from tests.cli.running import elobot
from tests.strength.samples import BLUNDER, OPERA, needs_stockfish, tagged


def written(folder, text):
    (folder / "games.pgn").write_text(text)
    return folder / "games.pgn"


@needs_stockfish
def test_each_side_gets_a_row_and_a_bad_game_keeps_its_number(tmp_path):
    text = tagged("1. e4 e4 *", White="Cem") + tagged(BLUNDER, White="=Anna", Black="Ben")
    done = elobot("strength", written(tmp_path, text), "--format", "csv")
    header, white, black = csv.reader(done.stdout.splitlines())
    assert header[:6] == ["game", "side", "player", "estimate", "low", "high"]
    assert (white[:3], black[:3]) == (["2", "white", "'=Anna"], ["2", "black", "Ben"])
    assert int(white[4]) < int(white[3]) < int(white[5])
    assert "10.Nf3" in white[7]
    assert "Game 1 is left out: “1…e4” isn't a legal move" in done.stderr
    assert "rough estimates" in done.stderr
    assert done.returncode == 0


@needs_stockfish
def test_a_players_games_are_joined_into_a_narrower_range(tmp_path):
    text = tagged(BLUNDER, White="Anna", Black="Ben") * 2 + tagged(OPERA, White="anna")
    done = elobot("strength", written(tmp_path, text), "--by-player", "--format", "json")
    rows = {row["player"]: row for row in json.loads(done.stdout)}
    assert {name: row["games"] for name, row in rows.items()} == {"Anna": 2, "Ben": 1, "Game 3, black": 1}
    assert "Game 2 is left out: It has the same moves as game 1." in done.stderr
    assert rows["Anna"]["high"] - rows["Anna"]["low"] < rows["Ben"]["high"] - rows["Ben"]["low"]


@needs_stockfish
def test_a_file_with_nothing_to_judge_fails(tmp_path):
    for text, cause in (("Anna,Ben,1-0", "no chess game"), ("1. e4 e5 *", "at least 10 moves")):
        done = elobot("strength", written(tmp_path, text))
        assert (done.returncode, done.stdout) == (1, "")
        assert cause in done.stderr


def test_the_config_names_the_engine_from_its_own_folder(tmp_path):
    config, engine = tmp_path / "config.toml", tmp_path / "engine"
    config.write_text('stockfish = "engine"')
    assert "names no program" in elobot("strength", written(tmp_path, OPERA), "--config", config).stderr
    engine.write_text("#!/bin/sh\n")
    engine.chmod(0o755)
    done = elobot("strength", written(tmp_path, OPERA), "--config", config)
    assert done.returncode == 1
    assert "stopped working" in done.stderr
