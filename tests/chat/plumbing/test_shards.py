"""simcord runs one client at a time, so the two processes take turns against one Discord."""

import pytest

from bot.chat.plumbing.syncing import sync_if_changed
from bot.config import load
from tests.cli.running import elobot
from tests.world import DAY, HOUR, Server


def syncs(world):
    return sum(r.method == "PUT" and r.path.endswith("/commands") for r in world.env.http_requests)


async def become(world, shard, folder, away=0):
    update = {"shard_count": 2, "shard_ids": (shard,), "data_dir": folder}
    world.config = world.config.model_copy(update=update)
    await world.restart(away)


@pytest.mark.parametrize("folders", [("data", "data"), ("data", "far")], ids=["one database", "two"])
async def test_each_club_is_served_and_reminded_exactly_once(world, config_file, folders):
    folders = [load(config_file).data_dir.parent / name for name in folders]
    clubs = []
    for shard in (0, 1):
        await become(world, shard, folders[shard])
        clubs.append(club := Server(world, f"On {shard}", shard_id=shard))
        await club.play(club.anna, club.ben)
        await club.report(club.cem, club.dora)
        assert [guild.id for guild in world.env.bot.guilds] == [club.guild.id]

    def reminders():
        return [len(club.posts("A reminder")) for club in clubs]

    await world.wait(DAY + HOUR)
    assert reminders() == [0, 1]
    await become(world, 0, folders[0])
    assert reminders() == [1, 1]
    for shard in (1, 0, 1):
        await become(world, shard, folders[shard], away=40 * DAY)
        assert clubs[shard].statuses() == ["counted", "pending"]
        assert world.sql("SELECT count(delete_at) FROM memberships") == [(0,)]
    for club in clubs:
        # The report, its reminder and the call for an organiser.
        assert len(club.posts("Cem beat Dora")) == 3 and len(club.posts("needs an organiser")) == 1
    assert syncs(world) == 1


async def test_commands_sync_only_when_either_side_changed(world):
    await world.restart()
    assert syncs(world) == 1
    bot = world.env.bot
    bot.tree.remove_command("help")
    await sync_if_changed(bot.tree, world.config.data_dir / "commands-synced")
    assert syncs(world) == 2
    await world.restart()
    assert syncs(world) == 3
    await world.env.bot.http.bulk_upsert_global_commands(world.env.bot.application_id, [])
    await world.restart()
    assert syncs(world) == 5 and "help" in {c.name for c in await world.env.bot.tree.fetch_commands()}


async def test_moved_club_keeps_its_buttons_and_deadlines(club, world, config_file, tmp_path):
    await club.play(club.anna, club.ben)
    report = await club.report(club.cem, club.dora)
    await world.env.bot.release()
    new, file = tmp_path / "new.toml", tmp_path / "club.json"
    new.write_text(config_file.read_text() + 'data_dir = "new"')
    for *command, config in (
        ("export", "--format", "json", "--output", file, config_file),
        ("import", file, new),
        ("delete", "--yes", config_file),
    ):
        done = elobot(*command, "--club", club.guild.id, "--config", config)
        assert done.returncode == 0, done.stderr
    assert club.statuses() == []
    world.config = load(new)
    await world.restart(away=DAY)
    assert len(club.posts("A reminder")) == 1
    await club.press(club.dora, report, "Confirm")
    assert club.ratings() == {"Anna": 1520, "Ben": 1480, "Cem": 1520, "Dora": 1480}
