"""Lichess lists games by their start, and one by correspondence can run for months."""

import pytest

from tests.fake_sites import LICHESS, FakeSites
from tests.world import DAY, HOUR, text

POLL = 301


@pytest.fixture
async def fake():
    async with FakeSites() as server:
        for name in ("anna", "benny"):
            server.add_account(LICHESS, name)
        yield server


@pytest.fixture
def config_file(config_file, fake):
    config_file.write_text(fake.config)
    return config_file


def now(club):
    return int(club.env.now().timestamp())


async def link(club):
    for member, name in ((club.anna, "anna"), (club.ben, "benny")):
        await club.organise("player add", member=member)
        await club.organise("player account", player=member.name, site="lichess", username=name)


async def turn_on(club):
    await club.organise("league sites", automatic="all")


def begin(club, fake, ago=0):
    return fake.add_game(
        LICHESS, "anna", "benny", at=now(club) - ago, status="started", speed="correspondence"
    )


async def test_running_game_holds_no_cursor_and_counts_when_it_ends(club, world, fake):
    await link(club)
    await turn_on(club)
    address = begin(club, fake)
    await world.wait(POLL)
    for _ in range(50):
        fake.add_game(LICHESS, "anna", "stranger", at=now(club))
    await world.restart(away=3 * HOUR)
    streamed, requests = fake.streamed, len(fake.requests)
    await world.wait(POLL)
    assert (fake.streamed - streamed, len(fake.requests) - requests) == (0, 3)
    fake.finish(address, "black", now(club))
    await world.wait(2 * POLL)
    assert club.ratings() == {"Anna": 1480, "Ben": 1520}
    requests = len(fake.requests)
    await world.wait(POLL)
    assert len(fake.requests) - requests == 2


@pytest.mark.parametrize("steps", [(link, turn_on), (turn_on, link)])
async def test_game_that_began_before_the_set_up_counts(club, world, fake, steps):
    address = begin(club, fake, ago=20 * DAY)
    for step in steps:
        await step(club)
    fake.finish(address, "black", now(club) + 60)
    await world.wait(POLL)
    assert club.ratings() == {"Anna": 1480, "Ben": 1520}


async def test_running_game_that_the_site_fails_to_send_is_kept_and_holds_up_no_other(club, world, fake):
    address = begin(club, fake, ago=20 * DAY)
    await link(club)
    await turn_on(club)
    fake.games[address].fields = {"speed": "unheard of"}
    fake.add_game(LICHESS, "anna", "benny", at=now(club) + 60)
    await world.wait(POLL)
    assert club.statuses() == ["counted"]
    fake.games[address].fields = {}
    fake.finish(address, "black", now(club))
    await world.wait(POLL)
    assert club.statuses() == ["counted"] * 2


async def test_running_game_is_not_remembered_for_a_player_who_is_forgotten(club, world, fake):
    begin(club, fake)
    await link(club)
    await turn_on(club)
    await club.correct("player forget", player="Ben")
    await world.wait(POLL)
    assert b"lichess:Gm" not in await club.export("json")


async def test_import_since_finds_a_correspondence_game_with_no_speed_given(club, fake):
    fake.add_game(
        LICHESS, "anna", "benny", at=now(club), started=now(club) - 20 * DAY, speed="correspondence"
    )
    preview = await club.organise("data import", site="lichess:anna,benny", since="today")
    assert "1 new rated game" in text(preview)
