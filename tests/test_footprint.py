"""What a process loads decides the bot's idle memory, and how soon a worker can begin."""

import platform
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ON_DEMAND = {"numpy", "matplotlib", "PIL", "reportlab", "lxml", "python_calamine", "xlsxwriter", "ftfy"}
ON_DEMAND |= {"rapidfuzz", "openskill", "jinja2", "markdown_it", "rich", "bot.web.site"}


def printed_by(code):
    return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()


def loaded_by(code):
    return set(printed_by(f"{code}\nimport sys\nprint(*sys.modules)"))


def test_an_idle_bot_loads_no_heavy_library_and_no_other_command():
    loaded = loaded_by("import bot.app, bot.cli; bot.cli.app_with(['run'])")
    assert {"discord", "bot.cli.run"} <= loaded
    assert loaded & {*ON_DEMAND, "bot.cli.data", "bot.cli.files", "bot.cli.doctor"} == set()


def test_a_worker_voids_a_game_without_discord_the_sites_or_the_grammar():
    loaded = loaded_by("import bot.workers.child, bot.club.core.heavy, bot.club.games.corrections")
    needless = {"discord", "aiohttp", "typer", "bot.sites", "bot.results.everyday", "bot.results.names"}
    assert loaded & (ON_DEMAND | needless) == set()


COMMAND = """
import gc, sys, bot.cli
sys.argv[1:] = [{name!r}, "--config", "no such file"]
before = gc.get_threshold()
try:
    bot.cli.main()
except SystemExit:
    print(gc.get_threshold() > before)
"""


@pytest.mark.parametrize(("name", "seldom"), [("run", False), ("check", True)])
def test_only_a_command_that_answers_nobody_else_collects_seldom(name, seldom):
    assert printed_by(COMMAND.format(name=name)) == [str(seldom)]


OPEN_FILES = """
import asyncio, contextlib, pathlib
from bot.model import allocator
from bot.store.files.file import File

def reserved():
    return int(open("/proc/self/status").read().split("VmSize:")[1].split()[0]) >> 10

async def main(path):
    async with File(path), contextlib.AsyncExitStack() as stack:
        before = reserved()
        for _ in range(10):
            stack.push_async_callback((file := File(path)).close)
            await file.rows("SELECT 1")
        print(reserved() - before)

allocator.share_one_heap()
asyncio.run(main(pathlib.Path({path!r})))
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it reads /proc, and sets glibc's allocator")
def test_a_connection_reserves_little_address_space(tmp_path):
    """By default, its thread takes 8 MB for a stack and 64 MB for a heap."""
    assert int(*printed_by(OPEN_FILES.format(path=str(tmp_path / "club.sqlite3")))) < 10 * 3
