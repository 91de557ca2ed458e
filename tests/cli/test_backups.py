import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.config import load
from bot.model.errors import UserError
from bot.store.backups import Backups
from tests.cli.running import elobot, refusal
from tests.store.folders import club_files, wreck
from tests.world import DAY, HOUR, Server, sql

NOW = datetime(2026, 3, 10, 13, tzinfo=UTC)


def games_in(path):
    """With those in the clubs' files that were kept with it."""
    files = [Path(path), *Path(path).with_suffix(".clubs").glob("*.sqlite3")]
    return sum(sql(file, "SELECT count(*) FROM games")[0][0] for file in files)


def days_kept(world):
    return sorted(file.name[11:15] for file in (world.config.data_dir / "backups").glob("elobot-2*"))


async def test_backup_of_a_running_bot_is_restored_once_it_stops(club, world, config_file):
    await club.play(club.anna, club.ben)
    copy = Path(elobot("backup", "--config", config_file).stdout.strip())
    assert [path.stat().st_mode & 0o777 for path in (copy.parent, *copy.parent.iterdir())] == [0o700, 0o600]
    await club.play(club.cem, club.dora)
    assert "Stop the bot" in refusal(elobot("restore", copy, "--config", config_file))
    assert list(copy.parent.iterdir()) == [copy]
    await world.env.bot.release()
    done = elobot("restore", copy, "--config", config_file)
    assert "1 club, 1 game" in done.stdout and games_in(done.stdout.split()[-1]) == 2
    assert world.config.database.stat().st_mode & 0o777 == 0o600
    await world.restart()
    await club.play(club.ben, club.cem, "draw")
    assert set(club.ratings()) == {"Anna", "Ben", "Cem"}


async def test_backup_overwrites_nothing(club, config_file):
    assert "exists already" in refusal(elobot("backup", config_file, "--config", config_file))
    assert load(config_file).backup_days == 14


@pytest.fixture
async def crashed(club, world, tmp_path):
    """A folder as a killed bot leaves it, with two games in the write-ahead log, and a backup of one."""
    await club.play(club.anna, club.ben)
    copy = world.env.bot.db.backups.make("manual", NOW)
    await club.play(club.cem, club.dora)
    folder = shutil.copytree(world.config.data_dir, tmp_path / "crashed")
    return Backups(folder / "elobot.sqlite3"), copy


async def test_restore_keeps_the_games_of_the_old_log_and_applies_none(crashed):
    backups, copy = crashed
    _, kept = backups.restore(copy, NOW)
    assert games_in(backups.database) == 1 and games_in(kept) == 2
    backups.restore(kept, NOW)
    assert games_in(backups.database) == 2


@pytest.mark.parametrize("remains", [b"", b"no database" * 999], ids=["empty", "text"])
async def test_restore_keeps_even_a_wreck(crashed, remains):
    backups, copy = crashed
    files = [backups.database, *club_files(backups.database).values()]
    for file in files:
        file.write_bytes(remains)
    logs = [Path(f"{file}-wal").read_bytes() for file in files]
    _, kept = backups.restore(copy, NOW)
    assert games_in(backups.database) == 1
    for file, log in zip([kept, kept.with_suffix(".clubs") / files[1].name], logs, strict=True):
        assert file.read_bytes() == remains and Path(f"{file}-wal").read_bytes() == log


async def test_every_command_names_a_damaged_club_and_the_way_back(club, world, config_file):
    other = Server(world, "Other")
    for one in (club, other):
        await one.play(one.anna, one.ben)
    good = elobot("backup", "--config", config_file).stdout.strip()
    await other.play(other.cem, other.dora)
    await world.env.bot.release()
    wreck(club.file)
    way_back = f"elobot restore {good} --club {club.guild.id}"
    done = {command: elobot(command, "--config", config_file) for command in ("backup", "check", "doctor")}
    for one in done.values():
        said = one.stdout + one.stderr
        assert one.returncode == 1 and f"{club.file} is damaged" in said and way_back in said
    assert games_in(done["backup"].stdout.strip()) == 2 and "2 rated games, ok" in done["check"].stdout
    restored = elobot(*way_back.split()[1:], "--config", config_file).stdout
    assert "1 club, 1 game" in restored and f"replaced.sqlite3 --club {club.guild.id}" in restored
    assert elobot("check", "--config", config_file).returncode == 0
    assert (len(club.statuses()), len(other.statuses())) == (1, 2)
    await world.restart()


@pytest.mark.parametrize("harm", [wreck, Path.unlink])
async def test_club_that_cannot_be_read_can_be_deleted(club, world, config_file, harm):
    await club.play(club.anna, club.ben)
    await world.env.bot.release()
    harm(club.file)
    command = ("delete", "--club", club.guild.id, "--config", config_file)
    assert "missing or can't be read" in refusal(elobot(*command))
    assert elobot(*command, "--yes").returncode == 0 and not club.file.exists()
    await world.restart()
    await club.play(club.cem, club.dora)
    assert club.ratings() == {"Cem": 1520, "Dora": 1480}


async def test_bad_copies_are_refused_and_change_nothing(crashed, tmp_path):
    backups, copy = crashed
    good, bad = copy.read_bytes(), tmp_path / "bad"
    before = {file: file.read_bytes() for file in backups.database.parent.rglob("*.*")}
    for content, cause in (
        (b"", "isn't an elobot database"),
        (b"date,white,black\n" * 99, "isn't a database"),
        (good[: len(good) // 2], "damaged"),
        (good[:-8192] + bytes(8192), "damaged"),
        # The file format keeps user_version at offset 60.
        (good[:60] + (99).to_bytes(4) + good[64:], "newer elobot"),
    ):
        bad.write_bytes(content)
        with pytest.raises(UserError, match=cause):
            backups.restore(bad, NOW)
    assert {file: file.read_bytes() for file in backups.database.parent.rglob("*.*")} == before


async def test_daily_backups_rotate_and_catch_up(club, world):
    world.config = world.config.model_copy(update={"backup_days": 3})
    await world.restart(away=DAY)
    assert days_kept(world) == []
    await club.play(club.anna, club.ben)
    folder = world.env.bot.db.backups.make("replaced", world.env.now()).parent
    (folder / "elobot-mine.sqlite3").touch()
    await world.wait(2 * DAY)
    await world.restart()
    assert days_kept(world) == ["0311", "0312", "0313"]
    await world.wait(2 * DAY)
    assert days_kept(world) == ["0313", "0314", "0315"]
    await world.restart(away=10 * DAY)
    assert days_kept(world) == ["0314", "0315", "0325"] and (folder / "elobot-mine.sqlite3").exists()
    assert games_in(next(folder.glob("*daily*"))) == 1


async def test_failing_backup_removes_nothing_and_is_retried(club, world, logged_errors):
    await club.play(club.anna, club.ben)
    await world.wait(DAY)
    club.sql("INSERT INTO counters VALUES (404, 'of no club', 1)")
    await world.restart(away=20 * DAY)
    assert days_kept(world) == ["0311"] and "daily backup failed" in logged_errors.pop()
    await club.play(club.cem, club.dora)
    club.sql("DELETE FROM counters WHERE club = 404")
    await world.wait(HOUR)
    assert days_kept(world) == ["0311", "0331"] and len(club.statuses()) == 2
