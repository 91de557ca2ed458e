import pytest

from tests.world import DAY, HOUR, buttons, text

ALERT = "This needs an organiser"


@pytest.fixture
async def alert(club):
    await club.load("date,white,black,result\n2026-03-01,Xia,Yuri,1-0\n2026-03-02,Xia,Yuri,1-0\n")
    club.own = await club.run(club.anna, "me claim", name="Xia")
    (posted,) = club.posts(ALERT)
    return posted


def heard(club, member):
    return [text(one) for one in club.posts("Your claim") if member.mention in one.content]


def is_settled(club, alert, words):
    (now,) = [one for one in club.channel.history() if one.id == alert.id]
    return words in text(now) and buttons(now) == [] and not club.posts(ALERT)


@pytest.mark.parametrize("has_played", [False, True])
async def test_approved_claim_says_so_and_its_member_hears(club, alert, has_played):
    if has_played:
        await club.play(club.anna, club.ben)
    await club.press(club.olga, await club.press(club.olga, alert, "Approve"), "Apply")
    assert is_settled(club, alert, "The claim of Anna to Xia was approved.")
    assert ["Xia was approved" in one for one in heard(club, club.anna)] == [True]


async def test_refused_claim_stays_so_on_its_card_after_it_is_deleted(club, world, alert):
    await club.press(club.olga, alert, "Refuse")
    await world.wait(DAY + HOUR)
    assert is_settled(club, alert, "The claim of Anna to Xia was refused.")
    assert ["Xia was refused" in one for one in heard(club, club.anna)] == [True]
    assert club.sql("SELECT * FROM name_claims") == club.sql("SELECT * FROM cards") == []


async def test_link_lists_its_effects_and_lets_a_rival_claim_lapse(club, alert):
    preview = await club.organise("player link", player="Xia", member=club.ben)
    assert "Ben gets the 2 games of that name" in text(preview)
    assert "The claim of Anna to Xia lapses." in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert is_settled(club, alert, "has lapsed")
    assert ["has lapsed" in one for one in heard(club, club.anna)] == [True]


async def test_claim_that_is_taken_back_cant_be_approved_from_an_open_preview(club, alert):
    preview = await club.press(club.olga, alert, "Approve")
    await club.press(club.anna, club.own, "Take my claim back")
    assert is_settled(club, alert, "Anna took back the claim to Xia.") and not heard(club, club.anna)
    assert "is settled" in text(await club.press(club.olga, preview, "Apply"))
    assert club.sql("SELECT user FROM players") == [(None,), (None,)]


async def test_wrong_claim_is_swapped_in_one_tap_without_pinging_at_will(club, world, alert):
    asked = await club.run(club.anna, "me claim", name="Yuri")
    assert "Your claim to Xia still waits" in text(asked)
    assert "You claimed Yuri" in text(await club.press(club.anna, asked, "Claim Yuri instead"))
    assert not club.posts(ALERT) and not club.posts("they are Xia")
    await world.wait(HOUR)
    assert "they are Yuri" in text(*club.posts(ALERT))


async def test_forgetting_clears_a_claims_card_and_its_key(club, alert):
    await club.press(club.anna, await club.run(club.anna, "me forget"), "Forget for good")
    assert is_settled(club, alert, "This no longer applies.") and not club.posts("Anna")
    assert club.sql("SELECT * FROM cards") == []


async def test_only_a_linked_player_can_be_unlinked(club, alert):
    assert "isn't linked" in text(await club.organise("player link", player="Xia", undo=True))
    await club.play(club.ben, club.cem)
    assert "Ben keeps 1 game" in text(await club.organise("player link", player="Ben", undo=True))
