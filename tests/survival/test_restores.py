"""What old cards do after the club's data was restored, moved or begun anew."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.club.leagues import removal
from bot.store import layout
from bot.store.backups import Backups
from tests.cli.running import elobot
from tests.season import Season
from tests.world import HOUR, Server, buttons, message_of, text

RESTORED = "put back to an earlier backup"
ANEW = "began anew"


async def back_up(world):
    await world.wait(60)
    file = world.env.bot.db.backups.make("manual", world.env.now())
    await world.wait(60)
    return file


async def restore(world, file, database="whole", only=None):
    await world.wait(60)
    await world.env.bot.release()
    host = world.config.database
    for path in (host, *layout.club_files(host).values()):
        if database == "lost":
            path.unlink()
        elif database == "damaged":
            path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 99_999)
    _, kept = Backups(host).restore(file, world.env.now(), only)
    await world.restart(away=60)
    return kept


def as_released(file):
    """Takes out of a backup the time that the first release didn't write into it."""
    with closing(sqlite3.connect(file)) as connection, connection:
        if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'gaps'").fetchall():
            connection.execute("DELETE FROM gaps")


def current(club, shown):
    return next(message for message in club.channel.history() if message.id == message_of(shown).id)


@pytest.mark.parametrize("database", ["whole", "lost", "damaged"])
@pytest.mark.parametrize("backup", ["new", "renamed", "released", "released and renamed"])
async def test_lost_card_confirms_no_other_game_and_an_older_one_still_works(
    club, world, tmp_path, database, backup
):
    older = await club.report(club.dora, club.anna)
    file = await back_up(world)
    if "released" in backup:
        as_released(file)
    if "renamed" in backup:
        file = shutil.move(file, tmp_path / "usb.db")
    lost = await club.report(club.anna, club.ben)
    await restore(world, tmp_path / file, database)
    newer = await club.report(club.cem, club.ben)
    answer = await club.press(club.ben, lost, "Confirm")
    assert club.statuses() == ["pending", "pending"] and RESTORED in text(answer)
    await club.press(club.ben, newer, "Confirm")
    await club.press(club.anna, older, "Confirm")
    assert club.statuses() == ["counted", "counted"]


@pytest.mark.parametrize("database", ["whole", "lost"])
async def test_lost_preview_applies_no_other_and_an_older_one_still_works(club, world, database):
    await club.play(club.anna, club.ben)
    older = await club.organise("game void", game=1)
    file = await back_up(world)
    lost = await club.organise("game void", game=1)
    await restore(world, file, database)
    await club.run(club.olga, "me forget")
    answer = await club.press(club.olga, lost, "Apply")
    assert club.sql("SELECT 1 FROM log WHERE action = 'forget'") == [] and RESTORED in text(answer)
    await club.press(club.olga, older, "Apply")
    assert club.statuses() == ["void"]


async def test_no_number_is_given_twice_while_a_newer_copy_can_be_read(club, world):
    await club.play(club.anna, club.ben)
    file = await back_up(world)
    await club.play(club.cem, club.dora)
    await back_up(world)
    await restore(world, file, "lost")
    await club.play(club.anna, club.cem)
    await restore(world, file)
    await club.play(club.ben, club.dora)
    assert club.sql("SELECT number FROM games") == [(1,), (4,)]


async def test_open_form_disputes_no_other_game(club, world):
    await club.play(club.anna, club.dora)
    file = await back_up(world)
    form = await club.press(club.ben, await club.report(club.anna, club.ben), "Dispute")
    await restore(world, file, "lost")
    await club.report(club.cem, club.ben)
    answer = await club.ben.submit_modal(form, {"reason": "I won"})
    assert club.sql("SELECT game FROM reports WHERE dispute IS NOT NULL") == [] and RESTORED in text(answer)


@pytest.mark.parametrize("released", [False, True])
async def test_form_that_a_command_opened_is_refused_too(club, world, released):
    await club.play(club.anna, club.dora)
    file = await back_up(world)
    form = await club.organise("record")
    if released:
        form.modal["custom_id"] = form.modal["custom_id"].partition("@")[0]
    await restore(world, file, "lost")
    typed = {"games": "Dora - Anna 1-0"}
    assert RESTORED in text(await club.olga.submit_modal(form, typed))
    assert "Edit" in buttons(await club.olga.submit_modal(await club.organise("record"), typed))


async def test_lost_menu_opens_no_other_game(club, world):
    await club.play(club.anna, club.dora)
    file = await back_up(world)
    await club.play(club.anna, club.ben)
    history = await club.run(club.anna, "history")
    await restore(world, file, "lost")
    await club.play(club.cem, club.ben)
    assert RESTORED in text(await club.choose(club.anna, history, "", "2"))


async def test_each_of_two_restores_loses_its_own_cards(club, world):
    await club.play(club.anna, club.dora)
    file = await back_up(world)
    first = await club.report(club.anna, club.ben)
    await restore(world, file, "lost")
    between = await club.report(club.cem, club.ben)
    file = await back_up(world)
    second = await club.report(club.dora, club.ben)
    await restore(world, file, "lost")
    await club.report(club.olga, club.ben)
    for lost in (first, second):
        assert RESTORED in text(await club.press(club.ben, lost, "Confirm"))
    await club.press(club.ben, between, "Confirm")
    assert club.statuses() == ["counted", "counted", "pending"]


async def test_taking_a_restore_back_revives_its_cards(club, world):
    await club.play(club.anna, club.dora)
    file = await back_up(world)
    revived = await club.report(club.anna, club.ben)
    kept = await restore(world, file)
    lost = await club.report(club.cem, club.ben)
    await restore(world, kept)
    assert RESTORED in text(await club.press(club.ben, lost, "Confirm"))
    await club.press(club.ben, revived, "Confirm")
    assert set(club.ratings()) == {"Anna", "Ben", "Dora"}


async def test_game_that_waits_again_gets_its_buttons_back(club, world):
    card = await club.report(club.anna, club.ben)
    file = await back_up(world)
    await world.wait(HOUR)
    await club.press(club.ben, card, "Confirm")
    await restore(world, file)
    await club.press(club.ben, current(club, card), "Confirm")
    assert club.statuses() == ["counted"]


async def test_restore_with_the_clock_ahead_blocks_no_new_card(club, world):
    await club.play(club.anna, club.ben)
    file = await back_up(world)
    await world.env.bot.release()
    Backups(world.config.database).restore(file, world.env.now().replace(year=2027))
    await world.restart()
    await club.correct("game void", game=1)
    assert club.statuses() == ["void"]


async def test_card_of_a_deleted_club_confirms_nothing_in_its_successor(club, world):
    old = await club.report(club.anna, club.ben)
    await removal.delete(world.env.bot.db, club.guild.id)
    await world.wait(60)
    await club.report(club.cem, club.ben)
    answer = await club.press(club.ben, old, "Confirm")
    assert club.statuses() == ["pending"] and ANEW in text(answer)


async def test_export_brought_back_keeps_its_own_cards_and_no_later_one(club, world):
    older = await club.report(club.dora, club.anna)
    preview = await club.organise("game void", game=1)
    await world.wait(60)
    export = await club.export("json")
    await world.wait(60)
    lost = await club.report(club.anna, club.ben)
    await removal.delete(world.env.bot.db, club.guild.id)
    await world.wait(60)
    await club.load(export, "club.json")
    await club.report(club.cem, club.ben)
    answer = await club.press(club.ben, lost, "Confirm")
    assert club.statuses() == ["pending", "pending"] and RESTORED in text(answer)
    await club.run(club.olga, "me forget")
    await club.press(club.olga, preview, "Apply")
    assert club.sql("SELECT 1 FROM log WHERE action = 'forget'") == []
    await club.press(club.anna, older, "Confirm")
    assert club.statuses() == ["counted", "pending"]


async def forget(club, member):
    shown = await club.run(member, "me forget")
    await club.press(member, shown, buttons(shown)[0])


@pytest.mark.parametrize("database", ["whole", "lost"])
async def test_forgotten_player_stays_forgotten(club, world, database):
    await club.play(club.anna, club.ben)
    file = await back_up(world)
    await forget(club, club.anna)
    if database == "lost":
        await back_up(world)
    await restore(world, file, database)
    assert club.ratings() == {"Former player 1": 1520, "Ben": 1480}


async def test_one_club_goes_back_with_all_that_a_restore_promises_and_the_other_stays(club, world):
    other = Server(world, "Other")
    await club.play(club.anna, club.ben)
    await other.play(other.anna, other.ben)
    file = await back_up(world)
    lost, kept = [await one.report(one.cem, one.dora) for one in (club, other)]
    await forget(club, club.anna)
    await restore(world, file, only=club.guild.id)
    assert club.ratings() == {"Former player 1": 1520, "Ben": 1480}
    await club.report(club.ben, club.dora)
    assert RESTORED in text(await club.press(club.dora, lost, "Confirm"))
    assert club.sql("SELECT number, status FROM games") == [(1, "counted"), (3, "pending")]
    await other.press(other.dora, kept, "Confirm")
    assert other.statuses() == ["counted", "counted"]


async def test_command_line_forgets_at_once_and_says_so(club, world, config_file):
    await club.play(club.anna, club.ben)
    file = await back_up(world)
    await forget(club, club.anna)
    await world.env.bot.release()
    done = elobot("restore", file, "--config", config_file)
    assert set(club.ratings()) == {"Former player 1", "Ben"} and "player 1 is forgotten again" in done.stdout
    await world.restart()


async def test_forgetting_in_a_later_club_of_the_server_erases_nobody_else(club, world):
    await club.play(club.anna, club.ben)
    file = await back_up(world)
    await removal.delete(world.env.bot.db, club.guild.id)
    await club.play(club.cem, club.dora)
    await forget(club, club.cem)
    await restore(world, file)
    assert set(club.ratings()) == {"Anna", "Ben"}


@pytest.mark.parametrize("database", ["whole", "lost"])
async def test_card_of_a_counted_game_goes_back_with_the_restore(club, world, database):
    card = await club.play(club.anna, club.ben)
    file = await back_up(world)
    await club.correct("game void", game=1)
    assert "Voided" in text(card)
    await restore(world, file, database)
    assert "Voided" not in text(card) and "Dispute" in buttons(card)


async def test_lost_card_loses_its_buttons_at_the_first_press_and_keeps_its_words(club, world):
    await club.play(club.cem, club.dora)
    file = await back_up(world)
    lost = await club.report(club.anna, club.ben)
    await restore(world, file)
    assert RESTORED in text(await club.press(club.ben, lost, "Confirm"))
    assert buttons(lost) == [] and "Anna beat Ben" in text(lost) and "no longer has" in text(lost)


async def test_game_that_a_restore_lost_gets_a_day_before_it_is_forfeited(club, world):
    season = await Season.start(club, [club.anna, club.ben, club.cem, club.dora], settle=True, days=1)
    file = await back_up(world)
    await season.play("Anna", "Dora")
    await world.wait(40 * HOUR)
    await restore(world, file)
    await world.wait(23 * HOUR)
    assert club.sql("SELECT count(ruling) FROM fixtures") == [(0,)]
    assert club.anna.mention in club.posts("Last call")[-1].content
    await season.play("Anna", "Dora")
    await world.wait(2 * HOUR)
    assert club.sql("SELECT count(game), count(ruling) FROM fixtures") == [(1, 1)]
