import compileall
import gc
import logging
import os
import shutil
import tempfile
from pathlib import Path

import pytest
import simcord
from hypothesis import HealthCheck, settings

from tests import discord_rules
from tests.simulated import query_without_threads, simulated
from tests.world import Server

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

SAMPLES = discord_rules.SHARED / "samples"
DISK = tempfile.gettempdir()
MEMORY = Path("/dev/shm")


def pytest_configure(config):
    # Waiting for the disk at each commit takes longer than the rest of many tests.
    if "TMPDIR" not in os.environ and os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2**31:
        tempfile.tempdir = str(MEMORY)
    # Where Python is told to keep no bytecode, each process that a test starts would compile the bot again.
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(config.rootpath / "bot", quiet=2)
    # By default, the collector walks all that is imported and collected many times a minute.
    gc.set_threshold(50_000, 10, 100)


def pytest_collection_modifyitems(items):
    """A long test that started last would leave the other processes idle."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


@pytest.fixture(autouse=True)
def _long(request, monkeypatch):
    if request.node.get_closest_marker("long"):
        query_without_threads(monkeypatch)


@pytest.fixture
def tmp_path(request, tmp_path):
    """In memory if there is room, but for the tests that are marked `on_disk`."""
    if request.node.get_closest_marker("on_disk"):
        with tempfile.TemporaryDirectory(dir=DISK) as folder:
            yield Path(folder)
    else:
        yield tmp_path


@pytest.fixture
def samples():
    """Real club files, which aren't ours to ship."""
    if not SAMPLES.is_dir():
        pytest.skip("the real club files aren't here")
    return SAMPLES


@pytest.fixture
def config_file(tmp_path, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    path = tmp_path / "config.toml"
    # No test may reach a real site. Those that need one write their own server's address here.
    path.write_text('lichess_url = "http://127.0.0.1:9"\nchesscom_url = "http://127.0.0.1:9"\n')
    return path


@pytest.fixture
def logged_errors():
    """A test that expects an error in the log empties this list."""
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: errors.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield errors
    logging.getLogger().removeHandler(handler)
    assert not errors, "\n".join(errors)


@pytest.fixture
async def world(config_file, logged_errors):
    """After every test, the stored ratings must equal a fresh replay, and Discord must take each request."""
    async with simulated(config_file) as made:
        yield made
        assert await made.wrong_ratings() == []
        made.env.raise_errors()
        assert discord_rules.faults(made.env.http_requests) == []


@pytest.fixture
async def club(world):
    server = Server(world)
    await world.env.settle()
    return server


@pytest.fixture
def locale(monkeypatch):
    """Sets the language of every member's app, for which simcord has no option."""
    original = simcord.interactions.base_payload

    def set_locale(name):
        def payload(*arguments, **options):
            record, data = original(*arguments, **options)
            return record, data | {"locale": name}

        monkeypatch.setattr(simcord.interactions, "base_payload", payload)

    return set_locale
