import pytest

from tests.fake_sites import FakeSites


@pytest.fixture
async def fake():
    async with FakeSites() as server:
        yield server


@pytest.fixture
def config_file(config_file, fake):
    config_file.write_text(fake.config)
    return config_file
