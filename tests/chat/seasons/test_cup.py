import re

from tests.season import Season
from tests.world import HOUR, buttons, message_of, text


async def opened(club, members, preset="cup"):
    for index, member in enumerate(members):
        await club.organise("player add", member=member, rating=2000.0 - 10 * index)
    await club.olga.submit_modal(await club.organise("season create"), {"name": "Friday", "preset": [preset]})
    (card,) = club.posts("Open for entries")
    for member in members:
        await club.press(member, card, "Join")
    return Season(club, members), card


async def test_a_cup_from_its_check_in_to_its_podium(club, world, four):
    eva, finn = club.member("Eva"), club.member("Finn")
    season, sign_up = await opened(club, [*four, finn])
    await club.press(club.olga, sign_up, "Open the check-in")
    (card,) = club.posts("Check-in for Friday")
    assert all(one.mention in message_of(card).content for one in four)
    await club.press(club.anna, card, "Check in")
    assert "already" in text(await club.press(club.anna, card, "Check in"))
    assert "Too few have checked in" in text(await club.organise("season start"))
    assert "Press Join" in text(await club.press(eva, card, "Check in"))
    await club.press(eva, sign_up, "Join")
    season.members["Eva"] = eva
    await club.press(club.ben, card, "Check in")
    await club.press(club.cem, card, "Check in")
    await club.choose(club.olga, card, "Organisers: check someone in", "4")
    preview = await club.press(club.olga, club.posts("Check-in for")[0], "Start the cup")
    assert "Not checked in, and left out: Finn" in text(preview) and "rounds" not in text(preview)
    await world.wait(120)
    await club.press(club.olga, preview, "Apply")
    assert club.sql("SELECT count(*) FROM entrants") == [(5,)] and club.posts("The check-in is over")

    # Ben and Cem have byes, so they needn't wait for Dora and Eva.
    (semi,) = club.posts("Semi-finals of Friday")
    assert club.ben.mention in message_of(semi).content and club.anna.mention not in message_of(semi).content
    assert "no rounds to publish" in text(await club.organise("season round"))
    assert club.sql("SELECT DISTINCT deadline - published FROM fixtures") == [(30 * 60,)]
    await season.play("Ben", "Cem")
    await season.play("Eva", "Dora")
    await world.wait(HOUR)
    ((fixture,),) = club.sql("SELECT max(id) FROM fixtures")
    forfeit = await club.choose(
        club.olga, club.posts("Overdue in")[-1], "Organisers: forfeit a no-show", f"{fixture}:1"
    )
    await club.press(club.olga, forfeit, "Apply")
    await season.play("Eva", "Ben")
    (podium,) = club.posts("The podium of Friday")
    assert re.findall(r"`([12])` (\w+)", text(podium)) == [("1", "Eva"), ("2", "Ben")]
    await club.correct("season close", undo=True)
    await world.wait(60)
    assert club.sql("SELECT phase FROM seasons") == [("running",)]


async def test_a_double_knockout_ends_only_after_its_reset(club, four):
    season, _ = await opened(club, four[:3], "double_cup")
    await club.correct("season start")
    for winner, loser in (("Ben", "Cem"), ("Anna", "Ben"), ("Cem", "Ben"), ("Cem", "Anna"), ("Anna", "Cem")):
        assert not club.posts("The podium of")
        await season.play(winner, loser)
    assert re.findall(r"`\d` (\w+)", text(club.posts("The podium of")[0])) == ["Anna", "Cem", "Ben"]


async def test_a_knockout_with_options_becomes_a_cup_with_time_for_its_series(club):
    created = await club.organise("season create", name="Friday", format="knockout", best_of=3)
    assert "90 minutes" in text(await club.press(club.olga, created, "Play it in one evening"))
    assert "Open the check-in" in buttons(club.posts("Open for entries")[0])


async def test_a_dispute_leaves_the_closing_to_the_organisers(club, four):
    season, _ = await opened(club, four[:3])
    await club.correct("season start")
    await club.dispute(club.cem, await season.play("Ben", "Cem"))
    await season.play("Anna", "Ben")
    assert "Close the season" in buttons(club.posts("All games are settled")[0])


async def test_a_large_cup_offers_every_player_as_a_no_show(club):
    await club.olga.submit_modal(await club.organise("season create"), {"name": "Friday", "preset": ["cup"]})
    await club.organise("season enter", players=", ".join(f"P{n:02}" for n in range(32)), new=True)
    await club.correct("season start")
    first, second = club.posts("Round 1 of Friday")
    preview = await club.choose(
        club.olga,
        first,
        "Organisers: forfeit a no-show",
        f"12:{club.sql('SELECT second FROM fixtures WHERE id = 12')[0][0]}",
    )
    assert "Record this forfeit?" in text(preview) and text(second).count(" – ") == 4


async def test_a_cup_of_series_follows_a_correction_and_a_withdrawal(club, four):
    await club.organise("league create", name="Arena")
    created = await club.organise("season create", name="Friday", format="double_knockout", best_of=3)
    await club.press(club.olga, created, "Play it in one evening")
    await club.organise("season enter", players=", ".join(one.mention for one in four[:3]))
    await club.correct("season start")
    season = Season(club, four)
    await season.play("Ben", "Cem")
    assert not club.posts("Winners' final")
    await season.play("Ben", "Cem")
    assert club.posts("Anna – Ben")
    for game in (1, 2):
        await club.correct("game amend", game=game, result="Cem beat Ben")
    assert club.posts("Anna – Cem") and not club.posts("Anna – Ben")
    for name in ("Cem", "Ben"):
        await club.correct("season withdraw", player=name)
    assert "`1` Anna" in text(club.posts("The podium of Friday")[0])


async def test_a_cup_can_start_with_those_who_havent_checked_in(club, four):
    season, sign_up = await opened(club, four)
    await club.press(club.olga, sign_up, "Open the check-in")
    preview = await club.press(club.olga, await club.organise("season start"), "Start with everybody")
    await club.press(club.olga, preview, "Apply")
    assert [set(pair) for pair in season.pairs(1)] == [{"Anna", "Dora"}, {"Ben", "Cem"}]
