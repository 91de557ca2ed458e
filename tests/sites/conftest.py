from types import SimpleNamespace

import pytest

from bot.model.site import Site
from bot.sites import Sites
from tests.fake_sites import FakeSites


@pytest.fixture
async def fake(logged_errors):
    async with FakeSites() as running:
        yield running


@pytest.fixture
def clock():
    """Starts at 2026-03-15 12:00 UTC."""
    return SimpleNamespace(now=1773576000.0)


@pytest.fixture
async def sites(fake, clock):
    client = Sites(fake.lichess_url, fake.chesscom_url, "lip_secret", "club@example.org", lambda: clock.now)
    yield client
    await client.close()


@pytest.fixture(params=list(Site))
def site(request):
    return request.param
