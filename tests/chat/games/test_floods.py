"""The limits are written out here as docs/members/reporting.md gives them."""

import pytest

from bot.chat.plumbing import rate_limits, routing
from tests.chat.walk import commands
from tests.season import Season
from tests.world import DAY, HOUR, buttons, private, text

ALERT = "This needs an organiser"


async def add_players(club, *names):
    await club.load("player;rating\n" + "".join(f"{name};1500\n" for name in names))


async def record(club):
    return await club.as_rematch(club.anna, await club.run(club.anna, "record", games="Xia beat Yan"))


async def paste(club, member, games):
    form = await club.run(member, "record")
    preview = await member.submit_modal(form, {"games": games})
    for label in {"Add it as a rematch", "Add them as rematches"} & set(buttons(preview)):
        preview = await club.press(member, preview, label)
    return await club.press(member, preview, "Apply") if buttons(preview) else preview


async def test_reports_against_one_opponent_stop_at_40_even_if_withdrawn(club, world):
    cards = [await club.rematch(club.anna, club.ben) for _ in range(40)]
    await club.press(club.anna, cards[0], "Withdraw")
    await world.restart()
    refused = await club.rematch(club.anna, club.ben)
    assert private(refused) and "40 unconfirmed reports with Ben" in text(refused)
    assert len(club.statuses()) == 40
    assert "Confirm" in buttons(await club.rematch(club.anna, club.cem))
    assert "Undo" in buttons(await club.rematch(club.anna, club.ben, "lost"))
    await club.press(club.ben, cards[1], "Confirm")
    assert "Confirm" in buttons(await club.rematch(club.anna, club.ben))
    assert private(await club.rematch(club.anna, club.ben))
    await world.restart(away=DAY)
    assert "Confirm" in buttons(await club.rematch(club.anna, club.ben))
    assert private(await club.rematch(club.anna, club.ben))


@pytest.mark.long
async def test_100_reports_an_hour_and_100_open_of_which_ten_ping_the_organisers(club, world):
    await add_players(club, "Xia", "Yan")
    for _ in range(100):
        await record(club)
    assert club.statuses() == ["pending"] * 100 and len(club.posts(ALERT)) == 10
    assert "100 games in an hour. Try again <t:" in text(await club.rematch(club.anna, club.ben, "lost"))
    await world.wait(HOUR)
    assert "100 unconfirmed reports" in text(await record(club))
    assert "Undo" in buttons(await club.rematch(club.anna, club.ben, "lost"))
    await club.press(club.olga, await club.organise("game pending"), "Confirm 15 that need an organiser")
    assert not private(await record(club))


async def test_a_nights_unanswered_reports_ping_the_organisers_ten_times(club, world):
    for _ in range(12):
        await club.rematch(club.anna, club.ben)
    await world.wait(3 * DAY + 60)
    assert len(club.posts(ALERT)) == 10
    assert text(await club.organise("game pending")).count("unanswered") == 12


async def test_a_member_may_have_200_listed_games_waiting_and_still_report(club):
    await add_players(club, "Xia", "Yan")
    for _ in range(2):
        await paste(club, club.anna, "Xia - Yan 1-0\n" * 100)
    assert "10 lists with 200 games" in text(await paste(club, club.anna, "Yan - Xia 1-0"))
    assert club.statuses() == ["pending"] * 200
    assert "Confirm" in buttons(await club.rematch(club.anna, club.ben))
    assert "1 game recorded" in text(await paste(club, club.olga, "Yan - Xia 1-0"))


async def test_the_eleventh_list_is_refused_also_when_previewed_earlier(club, world):
    await add_players(club, "Xia", "Yan", "Zoe")
    early = await club.anna.submit_modal(await club.run(club.anna, "record"), {"games": "Zoe - Xia 1-0"})
    for _ in range(10):
        await paste(club, club.anna, "Xia - Yan 1-0")
        await world.wait(60)
    assert "10 lists" in text(await club.press(club.anna, early, "Apply"))
    assert len(club.statuses()) == 10


async def test_ten_open_disputes_but_a_waiting_report_can_always_be_disputed(club):
    cards = [await club.rematch(club.anna, club.ben, "lost") for _ in range(11)]
    for card in cards[:10]:
        await club.dispute(club.ben, card)
    assert "10 open disputes" in text(await club.press(club.ben, cards[10], "Dispute"))
    await club.let_stand(club.olga, cards[0])
    await club.dispute(club.ben, cards[10])
    await club.dispute(club.ben, await club.rematch(club.cem, club.ben))
    assert club.sql("SELECT count(dispute) FROM reports") == [(11,)]


async def test_disputing_and_withdrawing_ones_own_reports_counts(club):
    for _ in range(10):
        card = await club.rematch(club.anna, club.ben)
        await club.dispute(club.anna, card)
        club.send_press(club.anna, card, f"elo:withdraw:{len(club.statuses())}")
        await club.env.settle()
    assert club.statuses() == ["withdrawn"] * 10
    card = await club.rematch(club.anna, club.ben)
    assert "10 open disputes" in text(await club.press(club.anna, card, "Dispute"))


async def test_six_open_requests_in_a_season(club):
    await Season.start(club, [club.anna, club.ben, club.cem, club.dora], format="double_round_robin")
    for _ in range(3):
        await club.correct("season round")
    card = await club.run(club.anna, "standings")
    answers = []
    for (fixture,) in club.sql("SELECT id FROM fixtures WHERE 1 IN (first, second)"):
        for wish in ("postpone", "forfeit"):
            answers.append(club.send_press(club.anna, card, f"elo:ask_{wish}:{fixture}"))
            await club.env.settle()
    assert ["6 open requests" in text(answer) for answer in answers] == [False] * 6 + [True] * 2


async def test_five_open_challenges(club):
    shown = [await club.run(club.anna, "challenge", opponent=club.member(f"M{n}")) for n in range(6)]
    assert "5 open challenges" in text(shown[5]) and not private(shown[4])


async def test_40_calls_an_hour_where_typos_are_free_and_organisers_exempt(club, world):
    pair = f"{club.ben.mention} {club.cem.mention}"
    assert "Nobody" in text(await club.run(club.anna, "teams", players="Nobody, Else"))
    for member in (club.anna, club.olga):
        assert not any([private(await club.run(member, "teams", players=pair)) for _ in range(40)])
    refused = await club.run(club.anna, "challenge", opponent=club.ben)
    assert private(refused) and "limit of 40 in 60 minutes. Try again <t:" in text(refused)
    for member in (club.olga, club.dora):
        assert not private(await club.run(member, "queue", size=4 if member is club.olga else 6))
    await world.wait(HOUR)
    assert not private(await club.run(club.anna, "challenge", opponent=club.ben))


async def test_the_eleventh_look_up_is_private_instead_of_refused(club, world):
    await club.play(club.anna, club.ben)
    shown = [await club.run(club.anna, "leaderboard") for _ in range(11)]
    assert list(map(private, shown)) == [False] * 10 + [True]
    assert "Only you see this" in text(shown[10]) and "1520" in text(shown[10])
    assert private(await club.run(club.anna, "history"))
    await world.wait(600)
    assert not private(await club.run(club.anna, "leaderboard"))


async def test_costly_work_is_rationed_for_organisers_too(club, world):
    await club.play(club.olga, club.ben)
    shown = [text(await club.organise("data export", format="csv")) for _ in range(61)]
    assert "Export of Ladder" in shown[59] and "limit of 60 in 10 minutes" in shown[60]
    await world.wait(600)
    assert "Your export" in text(await club.organise("me export"))


def test_every_ration_names_something_that_exists():
    assert {*rate_limits.RATE_LIMITS, *rate_limits.LOOKS} <= {*commands(), *routing.ACTIONS}
