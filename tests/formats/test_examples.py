"""Small files in the shapes that clubs use, through `elobot rate`. Their names and results are invented."""

import csv
import io
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app_with
from tests.cli.running import elobot, refusal

EXAMPLES = {file.name[:2]: file for file in sorted((Path(__file__).parent / "examples").iterdir())}
RECORDS = {
    "01": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "02": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "03": "Ida 2/0/3, Jon 2/0/3, Kai 1/0/4, Lea 0/0/5",
    "04": "Ida 4/0/2, Jon 4/0/2, Kai 2/0/4, Lea 2/0/4",
    "05": "Ida 2/0/1, Jon 2/0/1, Kai 0/0/3, Lea 2/0/1",
    "06": "Ida 1/0/1, Jon 1/0/1, Kai 0/0/2",
    "07": "Ida 1/0/1, Jon 1/0/1, Kai 0/0/2",
    "08": "Ida 1/0/1, Jon 2/0/0, Kai 0/0/2, Lea 1/0/1",
    "09": "Ida 4/0/2, Jon 4/0/2, Kai 2/0/4, Lea 2/0/4",
    "10": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "11": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "12": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "13": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "14": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "15": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "16": "Ida 4/0/2, Jon 4/0/2, Kai 2/0/4, Lea 2/0/4",
    "17": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "18": "Ida 2/1/0, Jon 1/1/1, Kai 1/2/0, Lea 0/0/3",
    "19": "Ida 2/1/0, Jon 1/1/1, Kai 1/2/0, Lea 0/0/3",
    "20": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "21": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "22": "Ida 2/0/3, Jon 2/0/3, Kai 1/0/4, Lea 0/0/5",
    "23": "Ida 3/0/2, Jon 1/0/2, Kai 1/0/1",
    "24": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "25": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
    "26": "Ida 2/0/2, Jon 1/0/3, Kai 3/0/1",
}
"""Each player's wins, draws and losses. With three or more sides, first place wins and the others lose."""
ANSWERS = {"23": ["--owner", "Ida"]}
"""The one file that doesn't say enough by itself: it is somebody's own log."""


def rate(file, *options):
    """It runs in this process, as a process for each example would take a minute."""
    return CliRunner().invoke(app_with(["rate"]), ["rate", str(file), "--format", "csv", *options])


def records(output):
    rows = sorted(csv.DictReader(io.StringIO(output.lstrip("\N{BOM}"))), key=lambda row: row["player"])
    return ", ".join("{player} {wins}/{draws}/{losses}".format(**row) for row in rows)


@pytest.mark.parametrize("skipping", [[], ["--skip-bad-rows"]], ids=["plain", "skipping"])
@pytest.mark.parametrize("number", RECORDS)
def test_example_gives_its_right_answer(number, skipping):
    result = rate(EXAMPLES[number], *ANSWERS.get(number, []), *skipping)
    assert result.exit_code == 0, result.output
    assert records(result.stdout) == RECORDS[number]


def test_a_log_without_its_owner_asks_whose_it_is():
    assert "--owner" in refusal(elobot("rate", EXAMPLES["23"], "--skip-bad-rows"))
