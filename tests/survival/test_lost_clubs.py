"""One club's file is lost or locked, and the bot goes on for the others."""

import sqlite3
from contextlib import closing

from bot.chat.jobs.agenda import Agenda
from bot.model.stored import jobs
from bot.store import Database
from bot.store.files import open_files
from tests.world import DAY, HOUR, Server, private, text


async def test_lost_club_is_refused_and_the_others_keep_their_jobs_and_backups(club, world, logged_errors):
    other = Server(world, "Other")
    for one in (club, other):
        await one.report(one.anna, one.ben)
    await world.restart()
    await world.env.bot.release()
    kept = club.file.rename(world.config.data_dir / "kept")
    await world.restart()
    refused = await club.report(club.cem, club.dora)
    assert private(refused) and "can't read this club's data" in text(refused) and not club.file.exists()
    (line,) = logged_errors
    assert "is missing" in line and "elobot restore" in line and f"--club {club.guild.id}" in line
    await world.wait(DAY + HOUR)
    assert len(other.posts("A reminder")) == 1 and len(world.env.bot.db.backups.dailies()) == 2
    kept.rename(club.file)
    await world.wait(HOUR)
    assert len(club.posts("A reminder")) == 1 and club.statuses() == ["pending"]
    assert not [line for line in logged_errors if str(club.guild.id) not in line]
    logged_errors.clear()


async def test_every_clubs_job_runs_on_time_though_few_files_are_open(world, monkeypatch):
    monkeypatch.setattr(open_files, "MOST", 2)
    monkeypatch.setattr(open_files, "KEPT", 1)
    clubs = [Server(world, f"Club {number}") for number in range(6)]
    await world.env.settle()
    for club in clubs:
        await club.report(club.anna, club.ben)
    await world.restart(away=DAY - 60)
    assert not any(club.posts("A reminder") for club in clubs)
    await world.wait(61)
    assert [len(club.posts("A reminder")) for club in clubs] == [1] * 6


async def test_job_from_another_process_runs_within_the_hour(club, world):
    card = await club.report(club.anna, club.ben, "lost")
    async with Database(world.config.database) as other, other.write(club.guild.id) as store:
        await store.jobs.schedule(jobs.DeleteMessage(channel=club.channel.id, message=card.response.id), 0)
    assert club.posts("Ben beat Anna")
    await world.wait(HOUR + 1)
    assert not club.posts("Ben beat Anna")


async def test_start_waits_for_no_club_that_is_locked(club, world):
    other = Server(world, "Other")
    await club.organise("league create", name="Blitz")
    await other.report(other.anna, other.ben)
    with closing(sqlite3.connect(club.file)) as importing:
        await world.wait(DAY - HOUR)
        importing.execute("BEGIN IMMEDIATE")
        await world.restart(away=HOUR + 1)
        assert len(other.posts("A reminder")) == 1


def test_agenda_gives_each_club_once_at_its_earliest_time():
    agenda = Agenda()
    for due in range(500, 9, -1):
        agenda.lower(1, due)
    assert agenda.lower(2, 5) and not agenda.lower(2, 7) and agenda.lower(3, 11)
    assert [agenda.take(10) for _ in range(3)] == [2, 1, None] and agenda.first_due() == 11
    assert agenda.lower(1, 600) and [agenda.take(599), agenda.take(599), agenda.take(600)] == [3, None, 1]
