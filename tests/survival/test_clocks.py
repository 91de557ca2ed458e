"""A clock that is a year ahead for a while, and is then corrected."""

import shutil
from datetime import timedelta

import pytest

from bot.club.core.actor import operator
from bot.model.errors import UserError
from bot.store import Database
from bot.store.backups import Backups
from tests.cli.running import elobot, refusal
from tests.world import DAY, HOUR, START, Server, text

YEAR = 365 * DAY


async def set_clock(world, by):
    """Restarts the bot with its clock moved. Simcord's own way only moves forwards."""
    await world.env.bot.release()
    world.env.backend.clock.elapsed += by
    await world.restart()


def days(backups):
    return [f"{time:%Y-%m-%d}" for time in backups.dailies()]


def lose(database):
    database.unlink()
    shutil.rmtree(database.parent / "clubs")


@pytest.fixture
async def backups(club, world):
    """A stopped bot with a game, and the daily backups of 10, 11 and 12 March."""
    await club.play(club.anna, club.ben)
    await world.env.bot.release()
    folder = Backups(world.config.database)
    for day in range(3):
        folder.daily(START + timedelta(day), 3)
    saved = {file: file.read_bytes() for file in (world.config.database, club.file)}
    yield folder
    for file, content in saved.items():
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content)
    await world.restart()


@pytest.mark.parametrize("keep", [1, 3])
async def test_one_run_a_year_ahead_leaves_the_last_good_backup(backups, keep):
    backups.daily(START + timedelta(365), keep)
    assert days(backups)[-2:] == ["2026-03-12", "2027-03-10"]


async def test_backups_from_a_wrong_clock_neither_push_out_new_ones_nor_stay_for_a_year(backups):
    for day in range(365, 369):
        backups.daily(START + timedelta(day), 3)
    backups.daily(START + timedelta(7), 3)
    assert days(backups) == ["2026-03-17", "2027-03-11", "2027-03-12", "2027-03-13"]
    for day in (8, 9, 10):
        backups.daily(START + timedelta(day), 3)
    assert days(backups) == ["2026-03-18", "2026-03-19", "2026-03-20"]


async def test_clock_that_is_behind_expires_nothing(backups):
    backups.daily(START - timedelta(3650), 3)
    backups.daily(START + timedelta(2), 3)
    assert days(backups) == ["2026-03-10", "2026-03-11", "2026-03-12"]


@pytest.mark.parametrize("database", ["missing", "empty", "never used"])
async def test_lost_database_beside_backups_stops_the_start(backups, tmp_path, database):
    lose(backups.database)
    if database == "empty":
        backups.database.touch()
    elif database == "never used":
        async with Database(new := tmp_path / "new" / "elobot.sqlite3"):
            pass
        new.rename(backups.database)
    with pytest.raises(UserError, match=r"elobot restore \S+20260312-120000-daily"):
        async with Database(backups.database):
            pass
    assert backups.database.exists() == (database != "missing") and len(days(backups)) == 3
    backups.restore(max(backups.files()), START + timedelta(15))
    async with Database(backups.database) as db:
        assert len(await db.clubs()) == 1


async def test_no_command_makes_a_new_database_beside_backups(backups, config_file, tmp_path):
    lose(backups.database)
    (games := tmp_path / "games.csv").write_text("2026-03-01,Xia,Yan,1-0\n")
    assert "elobot restore" in refusal(elobot("import", games, "--club", 5, "--config", config_file))
    assert "elobot restore" in refusal(elobot("check", "--config", config_file))
    assert "elobot restore" in elobot("doctor", "--config", config_file).stdout
    assert not backups.database.exists()


@pytest.fixture
async def monthly(club):
    await club.play(club.anna, club.ben)
    await club.correct("league settings", period="month", digest=True)
    return club


async def test_monthly_league_waits_for_the_months_end_again(monthly, world):
    club = monthly
    await club.play(club.cem, club.dora)
    await set_clock(world, YEAR)
    assert "Cem" in club.ratings()
    await set_clock(world, HOUR - YEAR)
    await club.play(club.cem, club.olga)
    assert not {"Cem", "Olga"} & club.ratings().keys()
    assert club.sql("SELECT today, published FROM leagues") == [("2026-03-10", None)]
    assert club.sql("SELECT kind FROM jobs WHERE due > ?", START.timestamp() + 9 * DAY) == []
    assert club.sql("SELECT 1 FROM jobs WHERE kind = 'digest'")
    await world.wait(22 * DAY)
    assert club.ratings()["Cem"] == 1540


async def test_export_of_a_league_in_the_future_imports(monthly, world):
    await monthly.play(monthly.cem, monthly.dora)
    export = (await monthly.export("json")).replace(b'"today": "2026-03-10"', b'"today": "2027-03-10"')
    assert b"2027-03-10" in export
    other = Server(world, "Other")
    await world.env.settle()
    assert "The club has moved in" in text(await other.load(export, "club.json"))
    assert other.ratings() == monthly.ratings()


async def test_live_board_follows_games_again(club, world):
    await club.play(club.anna, club.ben)
    await club.organise("league board")
    await set_clock(world, YEAR)
    await world.wait(60)
    await set_clock(world, HOUR - YEAR)
    await club.play(club.cem, club.dora)
    await world.wait(60)
    (board,) = club.posts("Live")
    assert "Cem" in text(board)


async def test_removed_club_gets_its_30_days_back(club, world):
    await club.play(club.anna, club.ben)
    await operator(world.env.bot.db, 5, world.env.now(), create=True)
    world.sql("INSERT INTO memberships (club) VALUES (5)")
    await world.restart()
    await set_clock(world, YEAR)
    await set_clock(world, -YEAR)
    await world.wait(29 * DAY)
    assert 5 in await world.env.bot.db.clubs()
    await world.wait(2 * DAY)
    assert 5 not in await world.env.bot.db.clubs()


async def test_clock_that_jumps_under_a_running_bot_deletes_no_club_at_once(club, world):
    await operator(world.env.bot.db, 5, world.env.now(), create=True)
    world.sql("INSERT INTO memberships (club) VALUES (5)")
    await world.restart()
    world.env.backend.clock.elapsed += YEAR
    await world.wait(13 * HOUR)
    assert 5 in await world.env.bot.db.clubs()


async def test_ranking_that_ends_in_weeks_is_no_sign_of_a_wrong_clock(club, world):
    await club.play(club.anna, club.ben)
    await club.correct("league reset", repeat="monthly")
    assert club.sql("SELECT 1 FROM jobs WHERE kind = 'end_ranking'")
    assert await world.env.bot.db.clubs_ahead(int(world.env.now().timestamp())) == []
