import pytest
from simcord.backend import serializers

from bot.club.core.actor import operator
from bot.store import layout
from tests.cli.running import elobot, refusal
from tests.season import Season
from tests.world import DAY, HOUR, Server


def tables_of(club):
    """The files of this club, and the host file's tables that hold anything of it."""
    tables = set(layout.HOST_TABLES) - {"web_host"}
    held = {
        table for table in tables if club.world.sql(f"SELECT 1 FROM {table} WHERE club = ?", club.guild.id)
    }
    return held | {file.name for file in club.file.parent.glob(f"{club.guild.id}.*")}


def kick(club):
    """Unlike simcord's own removal, this keeps the channels for a return."""
    guild = club.env.backend.guilds.pop(club.guild.id)
    club.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    return guild


def invite(club, guild):
    backend = club.env.backend
    backend.guilds[guild.id] = guild
    payload = serializers.guild_create_payload(backend, guild)
    backend.emit("GUILD_CREATE", {key: value for key, value in payload.items() if key != "unavailable"})


@pytest.fixture
async def played(club):
    await club.play(club.anna, club.member("Quirinus"))
    return club


async def test_data_waits_30_days_and_then_leaves_no_trace(played, world):
    club, other = played, Server(world, "Other")
    await other.play(other.anna, other.ben)
    await Season.start(club, [club.cem, club.dora])
    await club.organise("league board")
    await club.organise("game void", game=1, reason="a preview")
    kick(club)
    await world.env.settle()
    await world.restart(away=30 * DAY - HOUR)
    assert club.statuses() == ["counted"]
    await world.wait(HOUR)
    assert tables_of(club) == set() and other.ratings() == {"Anna": 1520, "Ben": 1480}

    def traces():
        return {f.parent.name for f in world.config.data_dir.rglob("*.*") if b"Quirinus" in f.read_bytes()}

    assert traces() == {"backups"}
    await world.wait(14 * DAY)
    assert traces() == set()


async def test_jobs_rest_while_removed_and_a_return_cancels_the_deletion(played, world):
    await played.report(played.cem, played.dora)
    guild = kick(played)
    await world.wait(2 * DAY)
    assert played.sql("SELECT max(attempts) FROM jobs") == [(0,)] and not played.posts("A reminder")
    invite(played, guild)
    await world.env.settle()
    assert len(played.posts("A reminder")) == 1
    assert world.sql("SELECT delete_at FROM memberships") == [(None,)]


async def test_removal_while_off_counts_from_the_next_start(played, world):
    del world.env.backend.guilds[played.guild.id]
    await world.restart(away=100 * DAY)
    await world.restart(away=30 * DAY - HOUR)
    assert played.statuses() == ["counted"]
    await world.wait(HOUR)
    assert tables_of(played) == set()


async def test_return_while_off_saves_an_overdue_club(played, world):
    guild = kick(played)
    await world.env.settle()
    world.env.backend.guilds[guild.id] = guild
    await world.restart(away=100 * DAY)
    await world.wait(2 * DAY)
    assert played.statuses() == ["counted"]


async def test_overdue_deletion_waits_one_day_after_a_start_but_only_once(played, world):
    kick(played)
    await world.env.settle()
    await world.restart(away=100 * DAY)
    assert played.statuses() == ["counted"]
    await world.restart(away=DAY)
    assert tables_of(played) == set()


async def test_outage_is_no_removal(played, world):
    outage = {"id": str(played.guild.id), "unavailable": True}
    world.env.backend.emit("GUILD_DELETE", outage)
    await world.env.settle()
    # After a new login Discord lists such a server, and sends nothing more about it.
    ready = {
        "user": serializers.user_payload(world.env.backend.bot_user),
        "guilds": [outage],
        "shard": [0, 1],
    }
    world.env.backend.emit("READY", ready)
    await world.wait(HOUR)
    assert world.env.bot.get_guild(played.guild.id).unavailable
    assert world.sql("SELECT delete_at FROM memberships") == [(None,)]


async def test_club_that_the_bot_was_never_in_stays(world):
    await operator(world.env.bot.db, 42, world.env.now(), create=True)
    for _ in range(3):
        await world.restart(away=40 * DAY)
    assert await world.env.bot.db.clubs() == [42]


async def test_operator_deletes_a_club_only_with_confirmation(played, config_file):
    command = ("delete", "--club", played.guild.id, "--config", config_file)
    assert "2 players and 1 game" in refusal(elobot(*command)) and played.statuses() == ["counted"]
    assert elobot(*command, "--yes").returncode == 0 and tables_of(played) == {"memberships"}
    await played.play(played.ben, played.cem)
    assert played.ratings() == {"Ben": 1520, "Cem": 1480}
