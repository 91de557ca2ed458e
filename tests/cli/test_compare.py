import csv
import json
import math
from collections import Counter, defaultdict

import pytest

from tests.cli.running import elobot, refusal, rows


def plain_log_loss(path, football):
    """Both systems from their published form, with none of the bot's code."""
    with path.open(encoding="utf-8") as file:
        matches = sorted(csv.DictReader(file), key=lambda match: match["date"])
    rating, played, top, losses = defaultdict(lambda: 1500.0), Counter(), set(), []
    for match in matches:
        home, away = match["home_team"], match["away_team"]
        lead = int(match["home_score"]) - int(match["away_score"])
        bonus = 100 if football and match["neutral"] == "FALSE" else 0
        expected = 1 / (1 + 10 ** ((rating[away] - rating[home] - bonus) / 400))
        score = 1 if lead > 0 else 0 if lead < 0 else 0.5
        losses.append(-score * math.log(expected) - (1 - score) * math.log(1 - expected))
        margin = 1 if abs(lead) < 2 else 1.5 if abs(lead) == 2 else (11 + abs(lead)) / 8
        for team, sign in ((home, 1), (away, -1)):
            k = 30 * margin if football else 10 if team in top else 40 if played[team] < 30 else 20
            rating[team] += sign * k * (score - expected)
            played[team] += 1
            if rating[team] >= 2400:
                top.add(team)
    scored = losses[len(losses) // 2 :]
    return f"{sum(scored) / len(scored):.4f}"


@pytest.mark.long
def test_international_football(samples):
    path = samples / "international_football.csv"
    done = elobot("compare", path, "--format", "csv")
    figures = {row["system"]: row["log_loss"] for row in rows(done)}
    assert figures["elo"] == plain_log_loss(path, False) == "0.5811"
    assert figures["football"] == plain_log_loss(path, True) == "0.5599"
    assert (
        "blend" not in figures and float(figures["dwz"]) < 0.59 and float(figures["football-tuned"]) < 0.5599
    )
    assert float(figures["margin-tuned"]) < 0.553
    assert "Switch to Tuned " in done.stderr and "clearly better" in done.stderr


def games_file(folder, count):
    results = ["1-0", "0-1", "1/2-1/2"]
    lines = [f"2024-{1 + n // 10:02}-{10 + n % 10},Anna,Ben,{results[n % 3]}\n" for n in range(count)]
    (file := folder / "games.csv").write_text("".join(lines))
    return file


def test_formats_chart_and_start_ratings(tmp_path):
    file, chart = games_file(tmp_path, 30), tmp_path / "chart.png"
    done = elobot("compare", file, "--format", "csv", "--chart", chart)
    assert done.stdout.startswith("system,log_loss,brier,") and "\ncoin,0.6931,0.1667," in done.stdout
    assert "30 games are too few to tell" in done.stderr and chart.read_bytes().startswith(b"\x89PNG")
    (players := tmp_path / "players.csv").write_text("player,rating\nAnna,2300\nBen,1400\n")
    table = json.loads(elobot("compare", file, "--format", "json", "--players", players).stdout)
    gap, losses = 900, []
    for score in [1, 0, 0.5] * 10:
        expected = 1 / (1 + 10 ** (-gap / 400))
        losses.append(-score * math.log(expected) - (1 - score) * math.log(1 - expected))
        gap += 2 * 40 * (score - expected)
    assert next(row["log_loss"] for row in table if row["system"] == "elo") == round(sum(losses[15:]) / 15, 4)


def test_refusals(tmp_path):
    file = games_file(tmp_path, 5)
    assert "at least 30 rated games" in refusal(elobot("compare", file))
    assert "Name a .png file" in refusal(elobot("compare", file, "--chart", tmp_path / "no" / "chart.png"))
