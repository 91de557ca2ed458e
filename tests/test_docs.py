"""The docs name every command and config key, and none that is gone. Their links all lead somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import typer
from markdown_it import MarkdownIt

from bot.cli import app_with
from bot.config import Config
from tests.chat.walk import commands

ROOT = Path(__file__).parent.parent
COMMAND_PAGES = ["members/commands.md", "organisers/commands.md", "hosts/command-line.md"]
COMMANDS = "\n".join((ROOT / "docs" / name).read_text("utf-8") for name in COMMAND_PAGES)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
SLASH = {name: command for name, command in commands().items() if name.startswith("/")}
CLI = typer.main.get_command(app_with()).commands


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


def rendered(page):
    return MarkdownIt().enable("table").render(page.read_text("utf-8"))


def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", rendered(page))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link and picture."""
    addresses = map(urlsplit, re.findall(r'(?:href|src)="(.*?)"', rendered(page)))
    return [
        ((page.parent / unquote(one.path)).resolve() if one.path else page, unquote(one.fragment))
        for one in addresses
        if not one.scheme
    ]


def broken_links(page):
    return [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: str(page.relative_to(ROOT))
)
def test_every_relative_link_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_a_missing_page_picture_or_anchor_is_found(tmp_path):
    (page := tmp_path / "page.md").write_text(
        '## 1. Use `it`\n\n[a](#1-use-it) [b](page.md#gone) [c](gone.md) <img src="gone.png">'
    )
    assert broken_links(page) == [("page.md", "gone"), ("gone.md", ""), ("gone.png", "")]


def test_readme_links_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {file for file, _ in links(ROOT / "README.md")}


def test_every_source_file_that_the_docs_name_exists():
    named = set(re.findall(r"`(\w+/[\w/]+\.(?:py|po|txt))`", MANUAL))
    assert {name for name in named if not ((ROOT / name).exists() or (ROOT / "bot" / name).exists())} == set()


def test_every_page_that_the_code_and_config_name_exists():
    code = [file for folder in ("bot", "benchmarks", "tests") for file in (ROOT / folder).rglob("*.py")]
    files = [*code, ROOT / "README.md", ROOT / "config.example.toml"]
    named = {name for file in files for name in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert {name for name in named if not (ROOT / name).exists()} == set()
