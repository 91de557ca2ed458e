import logging

import pytest
import simcord
from hypothesis import HealthCheck, settings

from tests import discord_rules
from tests.simulated import simulated
from tests.world import Server

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

SAMPLES = discord_rules.SHARED / "samples"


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
