"""What a host hears of a Python that is too old, a risky setting or a roster that doesn't fit."""

import shutil
import subprocess
import sys

import pytest

from tests.cli.running import ROOT, elobot
from tests.fake_discord import FakeDiscord

OLD_PYTHON = f"""#!{sys.executable}
import pathlib, sys
sys.version_info = (3, 10, 12)
if sys.argv[1] == "-c":
    exec(sys.argv[2])
elif sys.argv[1] == "-m":
    pathlib.Path(sys.argv[-1]).mkdir()
else:
    print("Python 3.10.12")
"""


def script(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    path.chmod(0o755)
    return path


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    # With `true` as the installer, nothing is downloaded.
    return lambda python: subprocess.run(
        ["make", ".venv/.run", f"PYTHON={python}", "INSTALL=true"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )


def test_make_names_a_python_that_is_too_old_and_leaves_nothing(make, tmp_path):
    done = make(script(tmp_path / "python3", OLD_PYTHON))
    assert done.returncode and "needs Python 3.11 or newer, but found: Python 3.10.12" in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_make_replaces_what_an_old_python_left(make, tmp_path):
    python = script(tmp_path / ".venv/bin/python", OLD_PYTHON)
    script(tmp_path / ".venv/bin/pip", "")
    assert make(sys.executable).returncode == 0 and python.is_symlink()
    assert "true" not in make(sys.executable).stdout


@pytest.mark.parametrize("contact", ["", "me@example.org"])
async def test_doctor_names_an_empty_contact_and_a_public_bot(config_file, contact):
    config_file.write_text(f'token = "s3cret"\ncontact = "{contact}"')
    async with FakeDiscord(config_file) as discord:
        status, lines, _ = await discord.finish("doctor")
    assert status == 0 and "Anybody may invite this bot" in lines
    assert ("Set `contact`" in lines) == (not contact)


@pytest.mark.parametrize("command", ["rate", "compare"])
def test_roster_names_that_match_nobody_are_named(tmp_path, command):
    games, roster = tmp_path / "games.csv", tmp_path / "roster.csv"
    lines = (
        f"2026-{1 + n // 20:02}-{1 + n % 20:02},Jörg Geißler,Anna Müller,{n % 2}-{1 - n % 2}\n"
        for n in range(120)
    )
    games.write_text("".join(lines), "utf-8")
    roster.write_text('player,rating\n"Mueller, Anna",1700\nJorg Geisler,1900\nZoe,1400\n', "utf-8")
    said = elobot(command, games, "--players", roster).stderr
    assert "2 names of the roster are in no game: Jorg Geisler, Zoe." in said
    assert "Is the roster's “Jorg Geisler” the games' “Jörg Geißler”?" in said
