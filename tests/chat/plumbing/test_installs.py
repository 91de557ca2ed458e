"""The commands belong in servers that the bot is a member of."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.world import DAY, private, text

SCHEMA = Path(__file__).parents[2] / "store" / "schemas" / "001.sql"
WITH_ORGANISERS, WITH_MEMBERS_ONLY = 1480898012774400023, 1480900193812480003
EMPTY, IMPORTED, IMPORTED_AND_USED = 41, 42, 43


async def test_commands_are_offered_only_in_servers_that_installed_them(world):
    (sync,) = [one for one in world.env.http_requests if one.method == "PUT" and "/commands" in one.path]
    assert len(sync.json) > 10
    assert all(command["contexts"] == command["integration_types"] == [0] for command in sync.json)


async def test_server_without_the_bot_is_refused_and_nothing_is_stored(club, world):
    world.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await world.env.settle()
    for shown in (await club.report(club.anna, club.ben), await club.organise("league create", name="Blitz")):
        assert private(shown) and "not a member" in text(shown) and "oauth2/authorize" in text(shown)
    assert await club.olga.autocomplete(club.channel, "leaderboard", "league", "") == []
    assert club.sql("SELECT id FROM clubs") == []


@pytest.fixture
def released_database(config_file):
    """Format 1, with clubs of servers that the bot was never in."""
    (config_file.parent / "data").mkdir()
    with closing(sqlite3.connect(config_file.parent / "data" / "elobot.sqlite3")) as db, db:
        db.executescript("PRAGMA synchronous = OFF;" + SCHEMA.read_text("utf-8"))
        db.executescript("DELETE FROM memberships; DELETE FROM jobs")
        db.execute("DELETE FROM organisers WHERE club = ?", (WITH_MEMBERS_ONLY,))
        for club in (EMPTY, IMPORTED, IMPORTED_AND_USED):
            db.execute("INSERT INTO clubs (id, language, time_zone) VALUES (?, 'en', 'UTC')", (club,))
        # A club file brings its log with it, and the command line's own entry follows.
        log = [(club, 1, 7, "report") for club in (IMPORTED, IMPORTED_AND_USED)]
        log += [(club, 2, None, "import") for club in (IMPORTED, IMPORTED_AND_USED)]
        log += [(IMPORTED_AND_USED, 3, 7, "report")]
        db.executemany("INSERT INTO log (club, id, at, actor, action) VALUES (?, ?, 0, ?, ?)", log)


async def test_what_such_servers_stored_is_deleted_but_not_the_command_lines_clubs(released_database, world):
    await world.wait(29 * DAY)
    assert len(await world.env.bot.db.clubs()) == 5
    await world.wait(DAY + 1)
    assert await world.env.bot.db.clubs() == [EMPTY, IMPORTED]
