import asyncio
import logging
import re
import signal

import pytest
from discord import Permissions
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.cli.process import back_off, beat, is_healthy, pause
from bot.cli.run import start_logging
from bot.config import Config, load
from bot.model.errors import UserError
from tests.cli.running import ROOT, elobot, refusal
from tests.fake_discord import FakeDiscord
from tests.world import DAY, HOUR


def test_example_config_loads_and_names_every_key(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "from-the-environment")
    example = ROOT / "config.example.toml"
    config = load(example)
    assert (
        config.token.get_secret_value() == "from-the-environment"
        and config.data_dir == ROOT.resolve() / "data"
    )
    assert [key for key in Config.model_fields if f"{key} = " not in example.read_text()] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "There is no token"),
        ('tokn = "s3cret"', "unknown key “tokn”"),
        ("token = s3cret", "isn't valid TOML"),
        ('token = ["s3cret"]', "“token”"),
        ("shard_count = 2\nshard_ids = [2]", "numbers from 0 to 1"),
    ],
)
def test_bad_config_gets_one_line(config_file, content, cause):
    config_file.write_text(content)
    message = refusal(elobot("run", "--config", config_file))
    assert cause in message and message.count("\n") == 1 and "s3cret" not in message


@pytest.mark.parametrize(
    "content",
    ["shard_count = 0", "shard_ids = []", "shard_ids = [0, 0]", "shard_ids = [-1]", "backup_days = 0"],
)
def test_impossible_numbers_are_refused(config_file, content):
    config_file.write_text(content)
    with pytest.raises(UserError, match=content.split()[0]):
        load(config_file)


def test_token_is_never_logged(capsys, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    start_logging(Config(token="s3cret"))
    logging.getLogger("discord").error("sent %s", "s3cret")
    assert "sent [token]" in capsys.readouterr().err


@pytest.fixture
async def discord(config_file):
    config_file.write_text('token = "s3cret"')
    async with FakeDiscord(config_file) as fake:
        yield fake


async def test_refused_token_gets_one_line(discord):
    discord.token = "another"
    status, _, error = await discord.finish("run")
    assert status == 1 and error.count("\n") == 1 and "refused the token" in error


async def test_bot_is_healthy_until_sigterm_closes_its_database(discord, config_file):
    config = load(config_file)
    process = await discord.start("run")
    async with asyncio.timeout(60):
        while not is_healthy(config):
            await asyncio.sleep(0.1)
    assert (await discord.finish("doctor", "--health"))[0] == 0
    process.send_signal(signal.SIGTERM)
    _, error = await asyncio.wait_for(process.communicate(), 10)
    assert process.returncode == 0 and b"Traceback" not in error
    assert not list(config.data_dir.glob("*-wal"))
    assert {file.stat().st_mode & 0o777 for file in config.data_dir.iterdir()} == {0o600}
    assert (await discord.finish("doctor", "--health"))[0] == 1


async def test_no_heartbeat_without_the_gateway(club, world):
    bot = world.env.bot
    assert bot.is_connected()
    await bot.get_shard(0).disconnect()
    heart = asyncio.create_task(beat(world.config, bot.is_connected))
    await asyncio.sleep(0)
    assert not is_healthy(world.config)
    heart.cancel()


@pytest.mark.parametrize("shards", [1, 4, 16])
@pytest.mark.parametrize("uptime", [1, 60, 700])
def test_crash_loop_stays_far_below_discords_limit(shards, uptime):
    now, starts = 0, []
    while now < 3 * DAY:
        now += pause(starts, now, shards)
        starts.append(now)
        now += uptime
    assert max(sum(first <= start < first + DAY for start in starts) for first in starts) * shards < 450


def test_ordinary_restart_is_not_delayed():
    assert pause(range(9), 9, 1) == 0 and pause(range(100), 100 + HOUR, 1) == 0


async def test_start_after_a_crash_loop_waits_before_it_logs_in(discord, config_file):
    for _ in range(10):
        await back_off(load(config_file))
    file = config_file.parent / "data" / "starts-0"
    file.write_text(file.read_text() * 2)
    process = await discord.start("run")
    assert b"started too often" in await asyncio.wait_for(process.stderr.readline(), 60)
    process.send_signal(signal.SIGTERM)
    assert await process.wait() == 0 and discord.requests == []


async def test_doctor_is_content_with_a_new_install_and_creates_nothing(discord, config_file):
    status, lines, _ = await discord.finish("doctor")
    assert status == 0 and "in no server yet" in lines and not (config_file.parent / "data").exists()
    assert "/gateway" not in discord.requests


async def test_doctor_names_every_problem(discord, config_file):
    discord.token = "another"
    database = load(config_file).database
    database.parent.mkdir()
    database.write_text("no database" * 99)
    database.parent.chmod(0o755)
    database.chmod(0o644)
    status, lines, _ = await discord.finish("doctor")
    assert status == 1 and "s3cret" not in lines
    assert re.findall("^PROBLEM +(.+?):", lines, re.M) == ["data folder", "database", "token"]


async def test_doctor_names_the_channel_and_the_permission(club, world, discord):
    await club.play(club.anna, club.ben)
    results, gone = (club.guild.create_text_channel(name) for name in ("results", "gone"))
    await club.organise("league setup", results_channel=results, organiser_channel=gone)
    gold = club.guild.create_role("Gold")
    await club.run(club.guild.add_member(club.owner), "league roles", role=gold, rating=1510.0)
    backend = discord.backend = world.env.backend
    status, lines, _ = await discord.finish("doctor")
    assert status == 0 and f"ok       club {club.guild.id} (Club)" in lines and "1 club, 1 game" in lines

    bot = world.env.bot
    lost = Permissions(attach_files=True).value
    backend.set_overwrite(results.id, Overwrite(club.guild.id, OverwriteType.ROLE, 0, lost))
    await bot.get_channel(gone.id).delete()
    backend.get_guild(club.guild.id).roles[gold.id].position = 99
    status, lines, _ = await discord.finish("doctor")
    assert status == 1 and lines.count("PROBLEM") == 3
    for problem in ("In #results the bot lacks Attach Files.", f"{gone.id} is gone", "give the role Gold"):
        assert problem in lines


async def test_check_finds_and_repairs_a_wrong_rating(club, config_file):
    await club.play(club.anna, club.ben)
    assert "1 rated games, ok" in elobot("check", "--config", config_file).stdout
    club.sql("UPDATE standings SET rating = 1600 WHERE player = 1")
    done = elobot("check", "--config", config_file)
    assert done.returncode == 1 and "differs from the replay for Anna" in done.stdout
    assert elobot("check", "--config", config_file, "--repair").returncode == 0
    assert club.ratings()["Anna"] == 1520
