"""Public cards follow their subjects, whatever changes those and whatever happens to the messages."""

import pytest

from tests.world import HOUR, buttons, message_of, text


def edited_at(club, shown):
    return club.env.backend.get_message(club.channel.id, message_of(shown).id).edited_timestamp


async def test_waiting_card_follows_a_correction_and_others_are_left_alone(club):
    await club.play(club.anna, club.ben)
    waiting, apart = await club.report(club.anna, club.cem), await club.report(club.dora, club.olga)
    assert "1539" in text(waiting)
    await club.correct("game void", game=1)
    assert "1539" not in text(waiting) and "1520" in text(waiting)
    assert edited_at(club, apart) is None


async def test_later_cards_follow_a_replay(club):
    await club.play(club.anna, club.ben)
    later = await club.play(club.anna, club.cem)
    assert "1539" in text(later)
    await club.correct("game void", game=1)
    assert "1539" not in text(later) and "1520" in text(later)


async def test_cards_follow_a_rename_and_forgetting(club):
    card = await club.play(club.anna, club.ben)
    await club.organise("player rename", player="Anna", name="Annika")
    assert "Annika beat Ben" in text(card)
    await club.press(club.anna, await club.run(club.anna, "me forget"), "Forget for good")
    assert "Annika" not in text(card) and "beat Ben" in text(card)


async def test_change_that_no_use_case_made_is_redrawn_too(club, world):
    card = await club.report(club.anna, club.ben)
    club.sql("UPDATE games SET status = 'void'")
    await world.wait(HOUR)
    assert "Confirm" not in buttons(card)


async def test_more_cards_than_one_batch_are_all_redrawn(club):
    cards = [await club.report(club.member(f"P{n}"), club.ben, "lost") for n in range(12)]
    await club.organise("player rename", player="Ben", name="Benno")
    assert all("Benno beat" in text(card) for card in cards)


@pytest.mark.parametrize("tracked", [True, False])
async def test_refused_press_repairs_its_card(club, tracked):
    card = await club.report(club.anna, club.ben)
    club.sql("UPDATE games SET status = 'withdrawn'")
    club.sql("UPDATE cards SET due = NULL" if tracked else "DELETE FROM cards")
    assert "taken back" in text(await club.press(club.ben, card, "Confirm"))
    assert "Confirm" not in buttons(card)


async def test_deleted_card_comes_back_only_while_somebody_must_press_it(club):
    cards = await club.play(club.anna, club.ben), await club.report(club.anna, club.cem)
    for card in cards:
        club.env.backend.delete_message(club.channel.id, message_of(card).id)
    await club.organise("player rename", player="Anna", name="Annika")
    assert "Confirm" in buttons(*club.posts("Annika beat"))
    assert club.sql("SELECT key FROM cards") == [(2,)]


async def test_disputes_ping_gives_the_reason_and_its_alert_ends_with_the_ruling(club):
    card = await club.report(club.anna, club.ben)
    await club.dispute(club.ben, card, "We never played")
    (alert,) = club.posts("This needs an organiser")
    assert "Game #1 is disputed: “We never played”" in alert.content
    await club.correct("game void", game=1)
    assert (
        not club.posts("needs an organiser") and club.posts("Settled: the game was voided.")[0].id == alert.id
    )


async def test_members_list_shows_what_is_left_and_ends_without_a_button(club):
    await club.load("player;rating\nXia;1500\nYuri;1500\nZoe;1500\n")
    await club.press(club.anna, await club.paste(club.anna, "Xia beat Yuri\nYuri beat Zoe"), "Apply")
    await club.correct("game void", game=1)
    (alert,) = club.posts("1 game of a list waits for approval")
    assert "Xia beat Yuri · voided" in text(alert)
    await club.press(club.olga, alert, "Confirm all")
    (alert,) = club.posts("This list is settled")
    assert "Yuri beat Zoe · counts" in text(alert) and buttons(alert) == [] and not alert.content


async def test_months_total_follows_the_rating_of_another_opponent(club):
    await club.organise("league create", name="Monthly", preset="plain", period="month")
    await club.play(club.anna, club.cem)
    card = await club.play(club.anna, club.ben)
    assert "so far +40" in text(card)
    await club.organise("record", games=f"{club.cem.mention} beat {club.dora.mention}", date="2026-02-10")
    assert "so far +41" in text(card)


async def test_waiting_card_follows_the_end_of_a_period_in_which_no_game_counted(club, world):
    await club.organise("league create", name="Daily", period="day")
    waiting = await club.report(club.anna, club.ben)
    assert "Takes effect on 11 Mar 2026" in text(waiting)
    await world.wait(13 * HOUR)
    assert "It would change the list of 11 Mar 2026" in text(waiting)
