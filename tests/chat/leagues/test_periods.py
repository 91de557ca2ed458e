import pytest

from tests.world import DAY, HOUR, table, text


@pytest.fixture
async def monthly(club):
    await club.organise("league create", name="Classic", period="month")
    return await club.play(club.anna, club.ben)


async def test_change_is_pending_until_the_list(club, monthly):
    assert "Anna +20\nBen −20\nTakes effect on 1 Apr 2026." in text(monthly)
    assert "Anna +20 · month so far +40" in text(await club.play(club.anna, club.ben))
    assert club.ratings() == {} and "# Rating (+/−)\n– 1500? (+40) Anna" in await club.board()


async def test_list_is_posted_once_at_the_clubs_midnight(club, world, monthly):
    await club.organise("league setup", time_zone="berlin")
    await world.wait(21 * DAY + 10 * HOUR - 30)  # 23:59:30 on 31 March, in summer time
    assert not club.posts("new list")
    await world.wait(60)
    await club.play(club.anna, club.ben)
    await world.restart()
    await world.wait(DAY)
    (post,) = club.posts("the new list of 1 Apr 2026")
    assert "# Rating +/−\n1 1520? +20 Anna" in table(post) and club.ratings() == {"Anna": 1520, "Ben": 1480}
    assert "# Rating (+/−)\n1 1520? (+18) Anna" in await club.board()


async def test_list_is_posted_after_the_bot_was_offline(club, world, monthly):
    await world.restart(away=70 * DAY)
    await world.restart()
    assert len(club.posts("new list")) == 1 and club.ratings()["Anna"] == 1520


async def test_closed_month_needs_an_organiser_and_gets_a_notice(club, world, monthly):
    await world.restart(away=23 * DAY)
    shown = await club.report(club.anna, club.ben, "lost", date="31.03.")
    assert "late report" in text(shown)
    await club.press(club.olga, shown, "Confirm")
    (notice,) = club.posts("a correction to the published list")
    assert "Anna 1520 → 1500 (−20)" in text(notice)


async def test_preview_in_an_open_period_shows_pending_ratings(club, monthly):
    preview = text(await club.organise("game void", game=1))
    assert "Pending ratings" in preview and "Anna 1520 → 1500" in preview


async def test_event_is_rated_when_it_closes(club, world):
    await club.organise("league create", name="Cups", period="event")
    await club.organise("league event", action="open", name="Spring Cup")
    await club.play(club.anna, club.ben)
    await world.wait(DAY)
    assert "when the event closes" in text(await club.play(club.anna, club.ben))
    assert club.ratings() == {}
    await club.correct("league event", action="close")
    assert club.ratings() == {"Anna": 1540, "Ben": 1460} and len(club.posts("the list after Spring Cup")) == 1
    assert "late report" in text(await club.report(club.cem, club.dora, date="yesterday"))
    await club.correct("game void", game=2)
    assert club.ratings()["Anna"] == 1520 and club.posts("a correction")


async def test_new_rules_begin_with_the_next_period(club, world, monthly):
    assert "next period, on 1 Apr 2026" in text(await club.correct("league settings", period="game", k=10.0))
    await world.restart(away=23 * DAY)
    await club.play(club.cem, club.dora)
    assert club.ratings() == {"Anna": 1520, "Ben": 1480, "Cem": 1505, "Dora": 1495}


async def test_new_time_zone_moves_a_game_to_its_day(club, world):
    await club.organise("league create", name="Daily", period="day")
    await club.play(club.anna, club.ben)
    await world.wait(11.5 * HOUR)
    await club.play(club.anna, club.ben)
    await world.wait(3 * DAY)
    assert club.ratings()["Anna"] == 1540
    await club.correct("league setup", time_zone="Europe/Berlin")
    assert club.ratings()["Anna"] == pytest.approx(1537.71, abs=0.01)


@pytest.mark.parametrize("zone", ["New York", "Berlin", "Auckland"])
async def test_new_time_zone_keeps_adjustments_and_rules_in_order(club, world, zone):
    await club.play(club.anna, club.ben)
    await club.correct("player rating", player="Anna", rating=1480.0)
    await club.correct("league settings", k=10.0)
    assert "The club is set up" in text(await club.organise("league setup", time_zone=zone))
    await club.play(club.anna, club.ben)
    assert club.ratings() == {"Anna": 1485, "Ben": 1475}


async def test_new_player_is_no_correction_of_the_list(club, world, monthly):
    await world.restart(away=23 * DAY)
    await club.organise("player add", name="Zed", rating=1600.0)
    assert club.posts("new list") and not club.posts("a correction")


LAST_MINUTES = 21 * DAY + 12 * HOUR - 120
"""From the start to 23:58 on 31 March."""


@pytest.mark.parametrize("how", ["button", "report", "list", "silence"])
async def test_only_an_organiser_changes_a_published_list(club, world, monthly, how):
    if how == "silence":
        await club.organise("league settings", confirm_hours=1)
    await world.wait(LAST_MINUTES)
    card = await club.report(club.cem, club.dora)
    await world.wait(2 * HOUR)
    if how == "button":
        await club.press(club.dora, card, "Confirm")
    elif how == "report":
        await club.report(club.dora, club.cem, "lost")
    elif how == "list":
        assert "still waits" in text(await club.paste(club.dora, "Cem - Dora 1-0"))
    assert club.ratings() == {"Anna": 1520, "Ben": 1480} and not club.posts("a correction")
    assert how in ("report", "list") or ("late report" in text(card) and club.posts("needs an organiser"))
    await club.press(club.olga, card, "Confirm")
    assert club.ratings()["Cem"] == 1520 and club.posts("a correction")


async def test_nothing_is_taken_back_out_of_a_published_list(club, world, monthly):
    await world.wait(LAST_MINUTES)
    loss = await club.report(club.anna, club.ben, "lost")
    await club.report(club.cem, club.dora)
    echo = await club.report(club.dora, club.cem, "lost")
    await world.wait(240)
    assert "too late" in text(await club.press(club.anna, loss, "Undo"))
    assert "published list" in text(await club.press(club.dora, echo, "That was another game"))
    assert club.statuses() == ["counted"] * 3
