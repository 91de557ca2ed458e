"""Answers that take longer than Discord waits."""

import asyncio

import aiosqlite
import pytest

from tests.fake_sites import LICHESS, FakeSites
from tests.world import DAY, buttons, download, message_of, private, text

NAMES = [f"player{number}" for number in range(12)]
SOURCE = "lichess:" + ",".join(NAMES)


@pytest.fixture
async def fake():
    async with FakeSites() as server:
        yield server


@pytest.fixture
def config_file(config_file, fake):
    config_file.write_text(fake.config)
    return config_file


@pytest.fixture
def history(fake, world):
    """Games with strangers make the histories so long that each of the 66 pairs is asked for."""
    now = int(world.env.now().timestamp())
    fake.add_game(LICHESS, NAMES[0], NAMES[1], at=now - DAY)
    for name in NAMES:
        fake.add_account(LICHESS, name)
        for _ in range(200):
            fake.add_game(LICHESS, name, "stranger", at=now - DAY)


def each_request_takes(fake, world, seconds):
    fake.on_request = lambda: world.env.backend.advance_clock(seconds)


def edits_of_the_reply(club):
    return [one for one in club.env.http_requests if one.method == "PATCH" and "@original" in one.path]


def direct_messages(member):
    return member.user.dm_channel.history()


async def test_progress_is_not_edited_at_every_step(club, fake, history):
    preview = await club.organise("data import", site=SOURCE)
    assert "1 new rated game" in text(preview) and len(fake.requests) > 66
    assert len(edits_of_the_reply(club)) == 2


async def test_preview_that_outlives_its_token_waits_behind_a_button(club, world, fake, history):
    each_request_takes(fake, world, 20)
    await club.organise("data import", site=SOURCE)
    (notice,) = [message for message in club.channel.history() if not private(message)]
    assert club.olga.mention in text(notice) and "player" not in text(notice)
    assert len(edits_of_the_reply(club)) < 10
    await world.restart()
    assert "for someone else" in text(await club.press(club.anna, notice, "Show my answer"))
    preview = await club.press(club.olga, notice, "Show my answer")
    assert private(preview) and "1 new rated game" in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert club.statuses() == ["counted"]
    await world.wait(DAY)
    assert not club.posts("Your answer is ready")


async def test_error_that_outlives_its_token_comes_as_a_direct_message(club, world, fake, history):
    each_request_takes(fake, world, 20)
    fake.fail(LICHESS, "ok", times=60)
    fake.fail(LICHESS, "500")
    await club.organise("data import", site=SOURCE)
    assert ["error 500" in text(message) for message in direct_messages(club.olga)] == [True]
    assert not club.posts("")


async def test_file_whose_interaction_expired_reaches_only_its_member(club, world):
    await club.play(club.anna, club.ben)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.run(club.anna, "me export")
    assert b"Anna" in await download(direct_messages(club.anna)[0])
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await club.run(club.ben, "me export")
    (notice,) = club.posts("Your answer is ready")
    shown = await club.press(club.ben, notice, "Show my answer")
    assert not notice.attachments and private(shown) and b"Ben" in await download(shown)


@pytest.fixture
def after_a_second(world, monkeypatch):
    """Finishes an interaction whose first statement takes a second, as it may on a busy disk."""
    execute = aiosqlite.Connection.execute_fetchall

    async def slowly(self, *arguments):
        monkeypatch.setattr(aiosqlite.Connection, "execute_fetchall", execute)
        await world.env.external_wait(asyncio.sleep(1), reason="a slow disk")
        return await execute(self, *arguments)

    async def finish(interaction):
        monkeypatch.setattr(aiosqlite.Connection, "execute_fetchall", slowly)
        shown = await interaction
        await world.wait(1)
        return shown

    return finish


async def test_form_still_opens_after_a_second(club, after_a_second):
    card = await club.report(club.anna, club.ben)
    assert (await after_a_second(club.press(club.ben, card, "Dispute"))).modal
    assert (await after_a_second(club.organise("league setup"))).modal


async def test_public_answer_that_was_deferred_ends_in_public_and_only_there(club, world, after_a_second):
    shown = await after_a_second(club.report(club.anna, club.ben))
    assert any("@original" in one.path for one in club.env.http_requests)
    (card,) = club.channel.history(viewer=club.anna)
    assert not private(card) and card.id == message_of(shown).id and "Confirm" in buttons(card)
    await world.wait(120)
    assert club.sql("SELECT message FROM cards") == [(card.id,)] and len(club.channel.history()) == 1


async def test_refusal_that_was_deferred_stays_private(club, after_a_second):
    shown = await after_a_second(club.run(club.anna, "league board"))
    assert private(shown) and "Only organisers" in text(shown)
    assert club.channel.history(viewer=club.ben) == []
