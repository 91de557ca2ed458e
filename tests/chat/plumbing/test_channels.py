"""Channels that the bot can't post in: nothing is lost, and nobody is left in the dark."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.enums import OverwriteType

from tests.season import Season
from tests.world import DAY, HOUR, Server, buttons, private, text


def deny(club, channel, *names):
    lost = discord.Permissions(**dict.fromkeys(names or ["view_channel"], True))
    backend = club.env.backend
    backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, 0, lost.value))


async def mend(club, channel):
    club.env.backend.delete_overwrite(channel.id, club.env.backend.bot_user.id)
    await club.env.settle()


def requests_to(club, channel):
    return [one for one in club.env.http_requests if one.path.startswith(f"/channels/{channel.id}")]


def direct_messages(member):
    return [text(message) for message in member.user.dm_channel.history()]


def thread_of(club):
    thread = club.env.backend.create_thread(club.channel.id, "Round 1", club.olga.id)
    return ChannelHandle(club.env, club.guild, thread)


@pytest.mark.parametrize(
    ("permission", "label"),
    [("view_channel", "View Channel"), ("send_messages", "Send Messages"), ("embed_links", "Embed Links")],
)
async def test_no_channel_becomes_a_home_unless_the_bot_can_post_there(club, permission, label):
    await Season.open(club, [club.anna, club.ben])
    hidden = club.guild.create_text_channel("hidden")
    deny(club, hidden, permission)
    for shown in (
        await club.olga.slash(hidden, "league board"),
        await club.olga.slash(hidden, "season board"),
        await club.olga.slash(hidden, "season create", name="Season 2"),
        await club.organise("league setup", results_channel=hidden),
        await club.organise("league setup", organiser_channel=hidden),
    ):
        assert private(shown) and f"{hidden.mention}, where I lack {label}" in text(shown)
    assert club.sql("SELECT results_channel, organiser_channel FROM clubs") == [(None, None)]
    assert club.sql("SELECT name FROM seasons") == [("Season 1",)]
    assert club.sql("SELECT 1 FROM followers WHERE channel = ?", hidden.id) == []
    await mend(club, hidden)
    await club.olga.slash(hidden, "league board")
    assert len(club.posts("Live", hidden)) == 1


async def test_thread_needs_its_own_permission(club):
    await club.organise("league create", name="Blitz")
    deny(club, club.channel, "send_messages_in_threads")
    assert "I lack Send Messages in Threads" in text(await club.olga.slash(thread_of(club), "league board"))
    await club.organise("league board")
    assert len(club.posts("Live")) == 1


async def test_league_is_made_in_a_hidden_channel_with_a_private_warning(club):
    deny(club, club.channel)
    shown = await club.organise("league create", name="Blitz")
    assert "New league" in text(shown.response) and not private(shown.response)
    assert private(shown) and "I lack View Channel" in text(shown)


async def test_report_in_a_hidden_channel_stands_and_its_posts_wait_without_requests(club, world):
    await club.organise("league list")
    deny(club, club.channel)
    card = await club.report(club.anna, club.ben)
    assert "Confirm" in buttons(card) and club.statuses() == ["pending"]
    await world.wait(DAY + HOUR)
    (alert,) = direct_messages(club.olga)
    assert club.channel.mention in alert and "View Channel" in alert
    assert requests_to(club, club.channel) == [] and not club.posts("A reminder")
    await mend(club, club.channel)
    assert len(club.posts("A reminder")) == 1
    await club.press(club.ben, card, "Confirm")
    assert club.statuses() == ["counted"]


async def test_posts_of_a_hidden_channel_go_where_the_league_is_at_home(club, world):
    await club.play(club.cem, club.dora)
    hidden = club.guild.create_text_channel("hidden")
    deny(club, hidden)
    await club.anna.slash(hidden, "report", opponent=club.ben, result="won")
    await world.wait(DAY + HOUR)
    assert len(club.posts("A reminder")) == 1 and requests_to(club, hidden) == []
    (alert,) = club.posts("I can't post in")
    assert hidden.mention in text(alert)


async def test_permission_that_is_taken_later_is_told_once_and_the_board_catches_up(club, world):
    staff = club.guild.create_text_channel("staff")
    await club.organise("league setup", organiser_channel=staff)
    await club.organise("league create", name="Blitz")
    await club.organise("league board")
    deny(club, club.channel)
    before = len(requests_to(club, club.channel))
    await club.play(club.anna, club.ben)
    await world.wait(4 * DAY)
    assert len(club.posts("I lack View Channel", staff)) == 1
    assert len(requests_to(club, club.channel)) == before
    await mend(club, club.channel)
    assert "Anna" in text(club.posts("Live")[0])
    deny(club, club.channel)
    await club.play(club.cem, club.dora)
    await world.wait(HOUR)
    assert len(club.posts("I lack View Channel", staff)) == 2


async def test_permission_that_returns_while_the_bot_is_off_is_noticed(club, world):
    deny(club, club.channel)
    await club.report(club.anna, club.ben)
    await world.wait(DAY + HOUR)
    club.env.backend.get_channel(club.channel.id).overwrites.clear()
    await world.restart()
    assert len(club.posts("A reminder")) == 1


async def test_refusal_that_no_permission_explains_is_not_repeated_for_every_post(club, world):
    staff = club.guild.create_text_channel("staff")
    await club.organise("league setup", organiser_channel=staff)
    for opponent in (club.ben, club.cem, club.dora):
        await club.report(club.anna, opponent)
    club.env.inject_error("*", f"/channels/{club.channel.id}/*", status=403, code=50001, times=None)
    await world.wait(2 * DAY)
    assert 0 < len(requests_to(club, club.channel)) <= 8
    assert len(club.posts("Discord refuses my posts", staff)) == 1


async def test_deleted_results_channel_is_told_and_its_posts_go_elsewhere(club, world):
    results = club.guild.create_text_channel("results")
    await club.organise("league setup", results_channel=results)
    await club.play(club.anna, club.ben)
    await club.organise("league settings", digest=True)
    club.env.backend.delete_channel(results.id)
    await world.wait(7 * DAY)
    assert len(club.posts("Last week in")) == 1 and len(club.posts("deleted or locked")) == 1


async def test_live_board_whose_channel_is_deleted_is_told_once(club, world):
    await club.play(club.anna, club.ben)
    ranking = club.guild.create_text_channel("ranking")
    await club.olga.slash(ranking, "league board")
    club.env.backend.delete_channel(ranking.id)
    await world.wait(3 * DAY)
    assert len(club.posts("Run `/league board`")) == 1


async def test_season_of_a_moved_club_asks_for_a_channel_and_then_posts(club, world):
    await Season.open(club, [club.anna, club.ben])
    new = Server(world, "New")
    await world.env.settle()
    await new.load(await club.export("json"), "club.json")
    assert "/league setup results_channel" in direct_messages(new.olga)[0]
    assert "I have no channel" in text(await new.organise("league list"))
    assert "I have no channel" not in text(await new.organise("league list"))
    await new.correct("season start")
    await world.wait(HOUR)
    assert not new.posts("Round 1 of Season 1")
    await new.organise("league setup", results_channel=new.channel)
    assert len(new.posts("Round 1 of Season 1")) == 1


async def test_open_season_of_a_moved_club_gets_its_sign_up_card(club, world):
    await Season.open(club, [club.anna, club.ben])
    new = Server(world, "New")
    await world.env.settle()
    await new.organise("league setup", results_channel=new.channel)
    await new.load(await club.export("json"), "club.json")
    assert len(new.posts("Open for entries")) == 1


async def test_archived_thread_is_reopened_for_an_edit(club, world):
    await club.organise("league create", name="Blitz")
    thread = thread_of(club)
    await club.olga.slash(thread, "league board")
    (board,) = club.posts("Live", thread)
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    club.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083)
    await club.play(club.anna, club.ben)
    await world.wait(31)
    (now,) = club.posts("Live", thread)
    assert now.id == board.id and "Anna" in text(now)
    assert not club.env.backend.get_channel(thread.id).thread_metadata.archived


async def test_card_and_board_are_posted_anew_in_a_thread_that_takes_no_edit(club, world):
    await club.organise("league create", name="Blitz")
    thread = thread_of(club)
    await club.olga.slash(thread, "league board")
    await club.press(
        club.ben, await club.anna.slash(thread, "report", opponent=club.ben, result="won"), "Confirm"
    )
    await world.wait(HOUR)
    club.env.inject_error("PATCH", f"/channels/{thread.id}*", status=400, code=50083, times=None)
    await club.correct("game amend", game=1, result="Ben beat Anna")
    await world.wait(60)
    (card,), (board,) = club.posts("Game #1", thread), club.posts("Live", thread)
    assert "Ben beat Anna" in text(card) and text(board).index("Ben") < text(board).index("Anna")
    before = len(requests_to(club, thread))
    await world.wait(8 * HOUR)
    assert len(requests_to(club, thread)) == before


async def test_locked_thread_is_given_up_and_a_waiting_card_goes_elsewhere(club, world):
    await club.organise("league setup", results_channel=club.channel)
    await club.organise("league create", name="Blitz")
    thread = thread_of(club)
    await club.olga.slash(thread, "league board")
    await club.anna.slash(thread, "report", opponent=club.ben, result="won")
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True, "locked": True})
    club.env.inject_error("PATCH", f"/channels/{thread.id}/*", status=400, code=50083, times=None)
    club.env.inject_error("POST", f"/channels/{thread.id}/*", status=403, code=160005, times=None)
    await world.wait(DAY + HOUR)
    assert len(club.posts("Run `/league board`")) == 1
    await club.press(club.ben, club.posts("A reminder")[0], "Confirm")
    await world.wait(HOUR)
    before = len(requests_to(club, thread))
    await world.wait(3 * DAY)
    assert club.statuses() == ["counted"] and len(requests_to(club, thread)) == before
