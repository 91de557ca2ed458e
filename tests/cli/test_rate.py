import json

import pytest

from tests.cli.running import elobot, refusal, rows


@pytest.mark.parametrize(
    ("options", "top"),
    [
        ([], ["1793.81", "1725.78", "1615.16"]),
        (["--period", "month"], ["1803.13", "1737.51", "1617.06"]),
        (["--k", "32"], ["1753.96", "1729.12", "1604.98"]),
    ],
)
def test_office_ladder(samples, options, top):
    table = rows(elobot("rate", samples / "office_ladder.csv", "--format", "csv", *options))
    assert [(row["player"], row["rating"]) for row in table[:3]] == list(
        zip(["quinn", "cem2", "wim2"], top, strict=True)
    )
    assert len(table) == 17 and sum(int(row["games"]) for row in table) == 2 * 176


@pytest.mark.parametrize("header", ["", "date,white,black,result\n"])
def test_formats(tmp_path, header):
    (file := tmp_path / "games.csv").write_text(header + "2026-01-05,[b]Anna,Ben,1-0\n")
    assert elobot("rate", file, "--format", "csv").stdout == (
        "rank,player,rating,games,wins,draws,losses\n1,[b]Anna,1520.00,1,1,0,0\n2,Ben,1480.00,1,0,0,1\n"
    )
    assert json.loads(elobot("rate", file, "--format", "json", "--start", "1000").stdout)[1]["rating"] == 980
    assert "[b]Anna" in elobot("rate", file).stdout


def test_bad_input_names_the_line_and_the_cause(tmp_path):
    (file := tmp_path / "games.csv").write_text("2026-01-05,Anna,Ben,1-0\n2026-01-06,Anna,Ben,banana\n")
    message = refusal(elobot("rate", file))
    assert "Line 2" in message and "banana" in message
    assert "No such file" in refusal(elobot("rate", tmp_path / "missing.csv"))
    assert "rating system “chance”" in refusal(elobot("rate", file, "--system", "chance"))
