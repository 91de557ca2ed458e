import pytest

from tests.reference import elo
from tests.world import text

FILE = "date,white,black,result\n2026-01-05,A. Müller,Xia,1-0\n2026-01-06,Xia,Anni,1-0\n2026-01-07,Anni,A. Müller,1-0\n"


async def test_claim_needs_an_organiser(club):
    await club.load(FILE)
    await club.run(club.anna, "me claim", name="a. müller")
    (alert,) = club.posts("says that they are A. Müller")
    assert "says that they are" in text(await club.organise("game pending"))
    assert "Only organisers" in text(await club.press(club.anna, alert, "Approve"))
    await club.press(club.olga, await club.press(club.olga, alert, "Approve"), "Apply")
    assert "A. Müller beat Ben" in text(await club.report(club.anna, club.ben))
    assert "linked to a member already" in text(await club.run(club.cem, "me claim", name="A. Müller"))


async def test_refused_claim_changes_nothing(club):
    await club.load(FILE)
    await club.run(club.anna, "me claim", name="Xia")
    await club.press(club.olga, club.posts("says that")[0], "Refuse")
    assert "no games here" in text(await club.run(club.anna, "history")) and club.posts("was refused")


async def test_link_joins_a_members_own_games_to_the_name(club):
    await club.load("2026-01-05,Müller,Xia,1-0\n")
    await club.play(club.anna, club.ben)
    await club.correct("player link", player="Müller", member=club.anna)
    assert club.ratings() == pytest.approx(elo([(0, "Müller", "Xia", 1), (0, "Müller", "Ben", 1)]))
    assert "2 games" in text(await club.run(club.anna, "history"))
    await club.correct("player merge", player="Anna", undo=True)
    assert "Games of Anna" in text(await club.run(club.anna, "history"))


async def test_merge_keeps_both_histories_flags_their_games_and_can_be_undone(club):
    await club.load(FILE)
    await club.correct("player rating", player="Anni", points=10.0)
    before = club.ratings()
    preview = await club.organise("player merge", player="Anni", into="A. Müller")
    assert "Both played in 1 game, which is voided: #3" in text(preview)
    await club.press(club.olga, preview, "Apply")
    merged = elo([(0, "A. Müller", "Xia", 1), (0, "Xia", "A. Müller", 1)])
    assert club.ratings() == pytest.approx(merged | {"A. Müller": merged["A. Müller"] + 10})
    assert "were merged" in text(await club.organise("game restore", game=3))
    assert "nothing new" in text(await club.upload(FILE))
    await club.correct("player merge", player="Anni", undo=True)
    assert club.ratings() == before and club.statuses() == ["counted"] * 3


async def test_alias_is_read_in_reports(club):
    await club.play(club.anna, club.ben)
    assert "Benny" in text(await club.organise("player alias", player="Ben", name="Benny"))
    assert "Ben beat Anna" in text(await club.organise("record", games="benny beat Anna", date="2026-03-01"))
    assert "isn't an alias" in text(
        await club.organise("player alias", player="Ben", name="Ben", remove=True)
    )
    assert "Benny" not in text(await club.organise("player alias", player="Ben", name="Benny", remove=True))


@pytest.mark.parametrize("confirmed", [True, False])
@pytest.mark.parametrize(("source", "target"), [("Anna", "Zoe"), ("Zoe", "Anna")])
async def test_game_that_both_have_a_copy_of_counts_once_after_a_merge(club, source, target, confirmed):
    await (club.play if confirmed else club.report)(club.anna, club.ben)
    await club.load("2026-03-10,Zoe,Ben,1-0\n2026-03-01,Zoe,Ben,1-0\n")
    before = club.ratings(), club.statuses()
    shown = await club.correct("player merge", player=source, into=target)
    assert club.ratings() == pytest.approx(elo([(0, target, "Ben", 1), (1, target, "Ben", 1)]))
    assert "pending" not in club.statuses() and "is the same game as" in text(shown)
    await club.correct("player merge", player=source, undo=True)
    assert (club.ratings(), club.statuses()) == before


async def test_copies_can_be_kept_as_rematches_when_a_member_is_linked(club):
    await club.play(club.anna, club.ben)
    await club.load("2026-03-10,Zoe,Ben,1-0\n")
    preview = await club.organise("player link", player="Zoe", member=club.anna)
    await club.press(club.olga, await club.press(club.olga, preview, "Count them as rematches"), "Apply")
    assert club.statuses() == ["counted"] * 2 and set(club.ratings()) == {"Zoe", "Ben"}


async def test_games_card_opens_after_its_winner_was_merged(club):
    await club.play(club.anna, club.ben)
    await club.play(club.cem, club.dora, "draw")
    assert "Cem takes first place" in text(await club.play(club.cem, club.anna))
    await club.organise("player add", name="Xia")
    await club.correct("player merge", player="Cem", into="Xia")
    assert "Xia beat Anna" in text(await club.report(club.anna, club.cem, "lost"))


async def test_preview_of_a_merge_names_the_ratings_and_the_suspension_that_move(club):
    await club.load("2026-03-01,Xia,Yan,1-0\n2026-03-02,Zoe,Wim,draw\n")
    await club.correct("player rating", player="Xia", rating=1700.0, date="start")
    await club.organise("player suspend", player="Xia")
    shown = text(await club.organise("player merge", player="Xia", into="Zoe"))
    assert "Moves to Zoe in Ladder. From the start: rating 1700." in shown
    assert "The suspension moves to Zoe." in shown
    await club.correct("player rating", player="Zoe", rating=1400.0, date="start")
    shown = text(await club.organise("player merge", player="Xia", into="Zoe"))
    assert "Dropped, as Zoe has a start of their own in Ladder. From the start: rating 1700." in shown
