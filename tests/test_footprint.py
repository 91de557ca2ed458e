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


THREADS = """
import threading
from bot.model import allocator
allocator.share_one_heap()
threading.stack_size(1 << 20)
size = lambda: int(open("/proc/self/status").read().split("VmSize:")[1].split()[0]) >> 10
before, together = size(), threading.Barrier(5)
for _ in range(4):
    threading.Thread(target=lambda: (bytearray(10_000), together.wait())).start()
together.wait()
print(size() - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc gives threads heaps of their own")
def test_threads_reserve_no_heaps_of_their_own():
    assert int(*printed_by(THREADS)) < 32
