"""The disk, the database or Discord fails. The member hears the truth, and what is owed follows."""

import resource
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, contextmanager
from itertools import count

import pytest
from simcord.http import router

from tests.world import DAY, HOUR, Server, message_of, private, text

STATUSES = [403, 404, 429, 500, 503]


@contextmanager
def room_for(club, pages):
    """The system refuses to let the write-ahead log grow past so many pages."""
    assert club.sql("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    limits, bytecode = resource.getrlimit(resource.RLIMIT_FSIZE), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # It would be cut short too.
    resource.setrlimit(resource.RLIMIT_FSIZE, (32 + pages * (24 + 4096), limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        sys.dont_write_bytecode = bytecode


async def pragma(club, setting):
    async with club.env.bot.db.in_passing(club.guild.id) as file:
        await file._writer.execute_fetchall(f"PRAGMA {setting}")


@asynccontextmanager
async def full(club):
    with room_for(club, 0):
        yield


@asynccontextmanager
async def locked(club):
    await pragma(club, "busy_timeout = 20")
    with closing(sqlite3.connect(club.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def read_only(club):
    """File modes wouldn't stop root, nor a file that is open already."""
    await pragma(club, "query_only = ON")
    try:
        yield
    finally:
        await pragma(club, "query_only = OFF")


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return {member.name for member in (club.anna, club.ben) if role.id in members[member.id].role_ids}


async def champion_role(club):
    await club.organise("league create", name="Blitz")
    role = club.guild.create_role("Champion")
    await club.run(club.guild.add_member(club.owner), "league roles", role=role, rank=1)
    return role


def said(shown):
    """Everything that answered an interaction, and is still there."""
    return "\n".join(text(message) for message in [shown.response, *shown.followups] if message)


@pytest.mark.parametrize("outage", [full, locked, read_only])
async def test_database_that_takes_no_write_says_so_and_catches_up(club, world, logged_errors, outage):
    role = await champion_role(club)
    await club.organise("league board")
    await club.play(club.anna, club.ben)
    async with outage(club):
        refused = await club.report(club.cem, club.dora, "lost")
        assert private(refused) and "wasn't saved" in text(refused)
        assert "Anna" in await club.board()
        await world.wait(200)
        assert club.statuses() == ["counted"] and holders(club, role) == set()
    assert logged_errors
    logged_errors.clear()
    await world.wait(200)
    assert holders(club, role) == {"Anna"} and "Anna" in text(club.posts("Live")[0])
    await club.report(club.cem, club.dora, "lost")
    assert club.statuses() == ["counted"] * 2


async def test_import_that_outgrows_the_disk_can_be_applied_later(club, logged_errors, monkeypatch):
    # The limit below holds only for this process's connection.
    monkeypatch.setattr(club.env.bot.db, "workers", None)
    preview = await club.upload("date,white,black,result\n" + "2026-01-05,Xia,Yuri,1-0\n" * 500)
    await pragma(club, "max_page_count = 1")
    refused = text(await club.press(club.olga, preview, "Apply"))
    assert "disk is full" in refused and "wasn't saved" in refused and club.statuses() == []
    logged_errors.clear()
    await pragma(club, "max_page_count = 1000000")
    await club.press(club.olga, preview, "Apply")
    assert len(club.statuses()) == 500


async def a_report(club, one, two):
    return lambda: club.report(one, two, "lost"), "SELECT * FROM games"


async def a_confirmation(club, one, two):
    card = await club.report(one, two)
    return lambda: club.press(two, card, "Confirm"), "SELECT * FROM games"


async def a_correction(club, one, two):
    await club.report(one, two, "lost")
    preview = await club.organise("game void", game=len(club.statuses()))
    return lambda: club.press(club.olga, preview, "Apply"), "SELECT * FROM games"


async def a_challenge(club, one, two):
    return lambda: club.run(one, "challenge"), "SELECT id FROM meetups"


async def a_board(club, one, two):
    return lambda: club.organise("league board"), "SELECT kind, channel FROM followers"


@pytest.mark.parametrize("prepare", [a_report, a_confirmation, a_correction, a_challenge, a_board])
async def test_answer_is_true_wherever_the_disk_fills_up(club, logged_errors, prepare):
    """Room grows by a page a try, so the first try that is saved has none left for what follows."""
    await club.play(club.anna, club.ben)
    await club.organise("league list")
    act, query = await prepare(club, club.cem, club.dora)
    before = club.sql(query)
    for pages in count():
        with room_for(club, pages):
            shown = await act()
        saved = club.sql(query) != before
        assert saved != ("wasn't saved" in said(shown)), said(shown)
        if saved:
            break
        assert pages < 60
    assert pages > 0
    logged_errors.clear()


async def test_role_that_was_given_as_the_disk_filled_is_still_taken_back(
    club, world, logged_errors, monkeypatch
):
    role = await champion_role(club)
    await club.play(club.anna, club.ben)
    await pragma(club, "busy_timeout = 20")
    dispatch = router.dispatch
    with closing(sqlite3.connect(club.file)) as other, monkeypatch.context() as patch:

        def locking(backend, method, path, **options):
            if method == "PUT" and "/roles/" in path:
                other.execute("BEGIN IMMEDIATE")
            return dispatch(backend, method, path, **options)

        patch.setattr(router, "dispatch", locking)
        await world.wait(30)
        assert other.in_transaction and holders(club, role) == {"Anna"}
    logged_errors.clear()
    await club.correct("game amend", game=1, result="Ben beat Anna")
    await world.wait(HOUR)
    assert holders(club, role) == {"Ben"}


@pytest.mark.parametrize("status", STATUSES)
async def test_card_that_discord_refuses_is_told_in_private_and_posted_later(club, world, status):
    club.env.inject_error("POST", "/interactions/*", status=status)
    shown = await club.report(club.anna, club.ben)
    assert private(shown) and "That worked" in text(shown) and "Anna beat Ben" in text(shown)
    await world.wait(61)
    (card,) = club.posts("Anna beat Ben")
    club.env.inject_error("POST", "/interactions/*", status=status)
    assert "That worked" in text(await club.press(club.ben, card, "Confirm"))
    await world.wait(61)
    assert club.statuses() == ["counted"] and "1520" in text(club.posts("Anna beat Ben")[0])


async def test_expired_interaction_is_answered_in_the_channel_once(club, world):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    await club.report(club.anna, club.ben)
    (card,) = club.posts("Anna beat Ben")
    await club.press(club.ben, card, "Confirm")
    assert "1520" in text(club.posts("Anna beat Ben")[0])
    await world.wait(HOUR)
    assert len(club.posts("Anna beat Ben")) == 1


async def test_correction_is_announced_after_its_interaction_expired_but_no_preview(club):
    await club.play(club.anna, club.ben)
    preview = message_of(await club.organise("game void", game=1))
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    before = len(club.channel.history())
    await club.organise("game void", game=1)
    assert len(club.channel.history()) == before
    await club.press(club.olga, preview, "Apply")
    assert club.statuses() == ["void"] and len(club.posts("Game #1 is void")) == 1


@pytest.mark.parametrize("status", [403, 429, 500, 503])
async def test_club_that_discord_fails_catches_up_and_holds_up_no_other(club, world, status):
    other = Server(world, "Other")
    await world.env.settle()
    roles = {}
    for server in (club, other):
        roles[server] = await champion_role(server)
        await server.organise("league board")
        await server.play(server.anna, server.ben)
        await server.report(server.cem, server.dora)

    def served(server):
        board = "Anna" in text(server.posts("Live")[0])
        return board, holders(server, roles[server]) == {"Anna"}, len(server.posts("A reminder"))

    for path in (f"/channels/{club.channel.id}/*", f"/guilds/{club.guild.id}/*"):
        world.env.inject_error("*", path, status=status, times=None)
    await world.wait(DAY + HOUR)
    assert served(other) == (True, True, 1) and served(club) == (False, False, 0)
    world.env.backend.faults.clear()
    await world.wait(7 * HOUR)
    assert served(club) == served(other) == (True, True, 1)


async def test_club_with_a_damaged_job_holds_up_no_other(club, world, logged_errors):
    other = Server(world, "Other")
    await world.env.settle()
    for server in (club, other):
        await server.report(server.anna, server.ben)
    damage = "UPDATE games SET result = ? WHERE club = ?"
    ((result,),) = club.sql("SELECT result FROM games WHERE club = ?", club.guild.id)
    club.sql(damage, "[]", club.guild.id)
    await world.wait(DAY + HOUR)
    assert len(other.posts("A reminder")) == 1 and not club.posts("A reminder")
    club.sql(damage, result, club.guild.id)
    await world.wait(7 * HOUR)
    assert len(club.posts("A reminder")) == 1


async def test_reconnects_and_a_server_outage_lose_and_repeat_nothing(club, world):
    role = await champion_role(club)
    await club.play(club.anna, club.ben)
    card = await club.report(club.cem, club.dora)
    backend = world.env.backend
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await world.wait(HOUR)
    assert holders(club, role) == set()
    await world.restart()
    with world.env._bot_scope():  # simcord has no reconnect, and its clock holds only in here.
        for event in ("disconnect", "resumed", "disconnect", "connect", "ready"):
            world.env.bot.dispatch(event)
    await world.wait(DAY)
    assert holders(club, role) == {"Anna"} and len(club.posts("A reminder")) == 1
    await club.press(club.dora, card, "Confirm")
    assert club.statuses() == ["counted"] * 2
