"""Undoing a merge gives back site accounts, deadlines and disputes."""

import pytest

from bot.model.site import Site
from tests.fake_sites import FakeSites
from tests.world import DAY, HOUR, buttons, text


@pytest.fixture
async def fake():
    async with FakeSites() as server:
        for name in ("anna", "benny", "third"):
            server.add_account(Site.LICHESS, name)
        yield server


@pytest.fixture
def config_file(config_file, fake):
    config_file.write_text(fake.config)
    return config_file


@pytest.fixture
async def players(club):
    for member in (club.anna, club.ben, club.cem):
        await club.organise("player add", member=member)


async def link(club, player, username):
    await club.organise("player account", player=player, site="lichess", username=username)


async def merge(club):
    return await club.correct("player merge", player="Ben", into="Anna")


async def unmerge(club):
    return await club.correct("player merge", player="Ben", undo=True)


def accounts(club):
    return dict(club.sql("SELECT a.name, p.name FROM accounts a JOIN players p ON p.id = a.player"))


@pytest.mark.parametrize("proved", [True, False])
async def test_account_that_the_merge_dropped_comes_back(club, players, proved):
    await link(club, "Ben", "benny")
    await (
        link(club, "Anna", "anna")
        if proved
        else club.run(club.anna, "me link", site="lichess", username="anna")
    )
    before = club.sql("SELECT * FROM accounts ORDER BY player")
    merged = await merge(club)
    assert accounts(club) == ({"anna": "Anna"} if proved else {"benny": "Anna"})
    parted = await unmerge(club)
    assert club.sql("SELECT * FROM accounts ORDER BY player") == before
    assert "is dropped" in text(merged) and "comes back" in text(parted)


async def test_dropped_account_stays_with_whoever_has_linked_it_since(club, players):
    await link(club, "Anna", "anna")
    await link(club, "Ben", "benny")
    await merge(club)
    await link(club, "Cem", "benny")
    assert "stays with its present owner" in text(await unmerge(club))
    assert accounts(club) == {"anna": "Anna", "benny": "Cem"}


async def test_account_linked_since_the_merge_stays(club, players):
    await link(club, "Ben", "benny")
    await merge(club)
    await link(club, "Anna", "third")
    await unmerge(club)
    assert accounts(club) == {"third": "Anna"}


async def test_merge_without_a_record_of_accounts_still_comes_apart(club, players):
    await link(club, "Ben", "benny")
    await merge(club)
    club.sql("UPDATE merges SET accounts_before = '[]'")
    await unmerge(club)
    assert accounts(club) == {"benny": "Ben"}


@pytest.mark.parametrize(("merged_for", "left"), [(HOUR, 47 * HOUR), (3 * DAY, DAY)])
async def test_pending_game_keeps_its_deadline(club, world, merged_for, left):
    await club.organise("league create", name="Blitz")
    await club.organise("league settings", confirm_hours=48)
    await club.report(club.anna, club.ben)
    await merge(club)
    await world.wait(merged_for)
    await unmerge(club)
    await world.wait(left - 60)
    assert club.statuses() == ["pending"]
    await world.wait(120)
    assert club.statuses() == ["counted"]


@pytest.mark.parametrize("confirmed", [True, False])
async def test_dispute_that_the_merge_ended_is_open_again(club, confirmed):
    card = await (club.play if confirmed else club.report)(club.anna, club.ben)
    await club.dispute(club.ben, card, "It was a draw")
    before = text(await club.organise("game pending"))
    merged = await merge(club)
    parted = await unmerge(club)
    assert text(await club.organise("game pending")) == before
    assert "Result stands" in buttons(club.posts("It was a draw")[0])
    assert "ends the dispute" in text(merged) and "open again" in text(parted)


async def test_dispute_that_was_ruled_on_stays_closed(club):
    card = await club.report(club.anna, club.ben)
    await club.dispute(club.ben, card)
    await club.let_stand(club.olga, card)
    await merge(club)
    await unmerge(club)
    assert club.sql("SELECT dispute FROM reports") == [(None,)] and club.statuses() == ["counted"]
