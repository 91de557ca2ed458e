import json

import pytest

from tests.world import DAY, download, private, text


def stored_bytes(world):
    return world.stored_bytes()


@pytest.mark.parametrize("preset", ["plain", "fide", "dwz"])
async def test_nothing_of_a_forgotten_person_is_left_in_the_file(club, world, preset):
    await club.organise("league create", name="League", preset=preset)
    zelda, role = club.member("Zelda Quux", roles=[club.staff]), club.guild.create_role("Top")
    await club.load("player,rating,games,birth year\nZ. Quuxova,1700,50,2009\nXia,1600,50,1980\n")
    await club.load("2025-11-05,Z. Quuxova,Xia,1-0\n2026-01-05,Xia,Z. Quuxova,1-0\n")
    await club.play(zelda, club.ben)
    await club.correct("player link", player="Z. Quuxova", member=zelda)
    await club.organise("player alias", player="Z. Quuxova", name="Quuxie")
    await club.run(club.guild.add_member(club.owner), "league roles", role=role, rating=1000.0)
    await club.dispute(club.cem, await club.report(zelda, club.cem), f"quuxie, {zelda.mention}, lost")
    await club.report(club.dora, zelda)
    await club.upload("2026-02-01,Quuxie,Xia,1-0\n")
    await club.run(zelda, "challenge")
    before = {name: rating for name, rating in club.ratings().items() if "Quux" not in name}
    traces = [b"quux", str(zelda.id).encode(), zelda.id.to_bytes(8)]
    assert all(trace in stored_bytes(world).lower() + stored_bytes(world) for trace in traces)

    done = await club.press(zelda, await club.run(zelda, "me forget"), "Forget for good")
    assert (
        private(done)
        and [trace for trace in traces if trace in stored_bytes(world).lower() + stored_bytes(world)] == []
    )
    assert club.sql("SELECT birth_year FROM players WHERE birth_year") == [
        (1980,)
    ] and b"2009" not in stored_bytes(world)
    assert role.id not in club.env.backend.get_guild(club.guild.id).members[zelda.id].role_ids
    await club.correct("player rating", player="Xia", k=0.0, date="start")  # Replays everything.
    assert before.items() <= club.ratings().items() and "Former" not in await club.board()
    assert "nothing new" in text(await club.upload("2025-11-05,Z. Quuxova,Xia,1-0\n"))


async def test_export_has_my_games_and_nobody_elses_account(club):
    await club.play(club.anna, club.ben)
    await club.play(club.cem, club.dora)
    data = await download(await club.run(club.anna, "me export"))
    mine = json.loads(data)
    assert [game["game"] for game in mine["games"]] == ["Anna beat Ben"] and mine["ratings"]["Ladder"][0][
        "rating"
    ] == 1520
    assert str(club.ben.id).encode() not in data


@pytest.mark.parametrize(
    ("how", "closed", "pings", "direct"), [("dm", False, 0, 1), ("dm", True, 1, 0), ("off", False, 0, 0)]
)
async def test_reminders_follow_the_choice_and_closed_dms_lose_nothing(
    club, world, how, closed, pings, direct
):
    await club.run(club.ben, "me notify", how=how)
    inbox = club.ben.user.dm_channel
    if closed:
        club.env.inject_error("POST", f"/channels/{inbox.id}/messages", status=403, code=50007)
    await club.report(club.anna, club.ben)
    await world.wait(DAY)
    assert (len(club.posts("A reminder")), len(inbox.history())) == (pings, direct)


async def test_no_privileged_intent_is_asked_for(world):
    assert [name for name, wanted in world.env.bot.intents if wanted] == ["guilds", "guild_messages"]


async def test_forgetting_touches_nothing_that_isnt_the_members(club):
    await club.organise("league create", name="Blitz")
    blitz = club.member("Blitz")
    await club.play(blitz, club.ben)
    await club.run(club.cem, "queue", size=3)
    queue = await club.run(blitz, "queue")
    preview = await club.organise("player rating", player="Ben", points=5.0)
    await club.press(blitz, await club.run(blitz, "me forget"), "Forget for good")
    assert "1 of 3" in text(queue) and club.sql("SELECT name FROM leagues") == [("Blitz",)]
    assert "was changed" in text(await club.press(club.olga, preview, "Apply"))
