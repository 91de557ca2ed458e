"""The docs name every command and config key, and none that is gone."""

import re
from pathlib import Path

import pytest
import typer

from bot.cli import app
from bot.config import Config
from tests.chat.walk import commands

ROOT = Path(__file__).parent.parent
COMMANDS = (ROOT / "docs/commands.md").read_text("utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
SLASH = {name: command for name, command in commands().items() if name.startswith("/")}
CLI = typer.main.get_command(app).commands


def first_cells(page):
    """The code in the first column of the page's tables."""
    cells = re.findall(r"^\|((?:\\\||[^|\n])*)\|", page, re.M)
    return [code for cell in cells for code in re.findall(r"`([^`]+)`", cell)]


def test_slash_commands_and_their_rows_match():
    groups = {name.split()[0] for name in SLASH if " " in name}
    usages = [code.split() for code in first_cells(COMMANDS) if code.startswith("/")]
    assert {" ".join(words[: 1 + (words[0] in groups)]) for words in usages} == set(SLASH)


@pytest.mark.parametrize("name", sorted(set(commands()) - set(SLASH)))
def test_menu_entry_is_documented(name):
    assert f"**{name}**" in COMMANDS


def test_every_option_of_a_slash_command_is_named():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL))))
    options = [(name, option.display_name) for name, one in SLASH.items() for option in one.parameters]
    assert [(name, option) for name, option in options if option not in words] == []


def test_command_line_and_its_rows_match():
    assert {code.split()[1] for code in first_cells(COMMANDS) if code.startswith("elobot ")} == set(CLI)


def test_every_flag_of_the_command_line_is_named():
    named = set(re.findall(r"--[a-z-]+", MANUAL))
    options = [
        (name, [*one.opts, *one.secondary_opts])
        for name in CLI
        for one in CLI[name].params
        if not getattr(one, "hidden", False)
    ]
    assert [(name, flags) for name, flags in options if flags[0][0] == "-" and not named & {*flags}] == []


def test_config_keys_and_their_rows_match():
    (section,) = re.findall(r"^## Config\n(.*?)(?=^#|\Z)", MANUAL, re.M | re.S)
    assert set(first_cells(section)) == set(Config.model_fields)


def test_example_config_has_every_key():
    example = (ROOT / "config.example.toml").read_text("utf-8")
    assert set(re.findall(r"^(?:# )?(\w+) = ", example, re.M)) == set(Config.model_fields)
