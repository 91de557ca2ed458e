import pytest

from tests.season import Season
from tests.world import DAY, HOUR, buttons, message_of, text


def pinged(shown):
    return {user.name for user in message_of(shown).message.mentions}


async def test_direct_challenge_ends_in_a_rated_game_across_restarts(club, world):
    challenge = await club.run(club.anna, "challenge", opponent=club.ben)
    assert pinged(challenge) == {"Ben"}
    assert "still open" in text(await club.run(club.anna, "challenge", opponent=club.ben))
    assert "for someone else" in text(await club.press(club.cem, challenge, "Accept"))
    await world.restart()
    game = await club.press(club.ben, challenge, "Accept")
    assert pinged(game) == {"Anna"} and not club.posts("challenges")
    await world.restart()
    assert "Only its players" in text(await club.press(club.cem, game, "Anna won"))
    report = await club.press(club.anna, game, "Anna won")
    assert buttons(game) == [] and pinged(report) == {"Ben"}
    await club.press(club.ben, report, "Confirm")
    assert club.ratings() == {"Anna": 1520, "Ben": 1480}


async def test_two_result_presses_report_one_game(club):
    game = await club.run(club.anna, "teams", players=f"{club.anna.mention}{club.ben.mention}")
    for member in (club.anna, club.ben):
        club.send_press(member, game, "elo:meetup_result:1:0")
    await club.env.settle()
    assert len(club.statuses()) == 1


async def test_open_challenge_suggests_active_players_of_close_rating_and_expires(club, world):
    await club.play(club.cem, club.member("Idle"))
    await world.restart(away=70 * DAY)
    await club.play(club.cem, club.ben)
    await club.organise("player add", name="Offline", rating=1500.0)
    shown = await club.run(club.anna, "challenge")
    assert "Close in rating: Ben (1481), Cem (1539)\n" in text(shown) and pinged(shown) == set()
    await world.wait(DAY)
    assert "ended without a game" in text(shown) and buttons(shown) == []
    await world.wait(HOUR)
    assert "ended without a game" in text(shown) and club.sql("SELECT * FROM meetups") == []


async def test_queue_entries_expire_and_a_full_queue_forms_fair_teams(club, world):
    for member, rating in ((club.anna, 1900.0), (club.ben, 1700.0), (club.cem, 1500.0), (club.dora, 1300.0)):
        await club.organise("player add", member=member, rating=rating)
    await club.run(club.olga, "queue", size=4)
    await world.wait(HOUR / 2)
    shown = await club.run(club.anna, "queue")
    assert "2 of 4" in text(shown) and len(club.posts("Queue")) == 1
    await world.restart(away=HOUR / 2)
    assert "1 of 4" in text(shown) and "Olga" not in text(shown)
    for member, label in (
        (club.ben, "Join"),
        (club.ben, "Join"),
        (club.cem, "Join"),
        (club.cem, "Leave"),
        (club.cem, "Join"),
    ):
        await club.press(member, shown, label)
    game = await club.press(club.anna, await club.press(club.dora, shown, "Join"), "I'm ready")
    assert "Team 1\nAnna (1900)\nDora (1300)\nTeam 2" in text(game) and "50%" in text(game)
    assert pinged(game) == {"Ben", "Cem", "Dora"}
    await club.press(club.olga, game, "Team 2 won")
    assert club.ratings() == {"Anna": 1880, "Ben": 1720, "Cem": 1520, "Dora": 1280}


async def test_teams_finds_the_split_that_greedy_picking_misses(club):
    ratings = {"A": 1800, "B": 1700, "C": 1600, "D": 1500, "E": 1400, "Müller, F": 1000}
    await club.load("player;rating\n" + "".join(f"{name};{rating}\n" for name, rating in ratings.items()))
    shown = await club.run(club.anna, "teams", players="A B C, D, E, Müller, F")
    assert "Team 1\nA (1800)\nB (1700)\nMüller, F (1000)\nTeam 2" in text(shown) and "50%" in text(shown)
    assert "“Nobody”" in text(await club.run(club.anna, "teams", players="A, Nobody"))


async def test_misspelt_name_in_teams_is_one_tap(club):
    await club.load("player;rating\nXenia;1500\nYuri;1500\n")
    asked = await club.run(club.anna, "teams", players="Xenai, Yuri")
    assert "Xenia won" in buttons(await club.press(club.anna, asked, "Xenia"))


RESULT_BUTTONS = ["Anna won", "Draw", "Ben won", "Call off"]


async def anna_against_ben(club):
    return await club.press(club.ben, await club.run(club.anna, "challenge", opponent=club.ben), "Accept")


@pytest.mark.parametrize(("result", "way_back"), [("Anna won", "Withdraw"), ("Ben won", "Undo")])
async def test_result_that_is_taken_back_gives_the_buttons_back(club, result, way_back):
    game = await anna_against_ben(club)
    report = await club.press(club.anna, game, result)
    link = f"https://discord.com/channels/{club.guild.id}/{club.channel.id}/{message_of(report).id}"
    assert f"reported as [game #1]({link})" in text(game) and buttons(game) == []
    await club.press(club.anna, report, way_back)
    assert buttons(game) == RESULT_BUTTONS and "reported" not in text(game)
    await club.press(club.anna, game, "Draw")
    assert "[game #2]" in text(game) and club.statuses() == ["withdrawn", "pending"]


async def test_result_counts_as_reported_only_once_its_question_is_answered(club):
    await Season.start(club, [club.anna, club.ben])
    game = await anna_against_ben(club)
    await club.press(club.anna, await club.press(club.anna, game, "Anna won"), "Cancel")
    assert buttons(game) == RESULT_BUTTONS and club.statuses() == []
    await club.press(club.anna, await club.press(club.anna, game, "Anna won"), "A friendly")
    assert "[game #1]" in text(game) and buttons(game) == []


async def test_report_by_command_belongs_to_the_newest_meetup_and_outlasts_it(club, world):
    older, newer = await anna_against_ben(club), await anna_against_ben(club)
    await club.play(club.anna, club.cem)
    assert buttons(older) == buttons(newer) == RESULT_BUTTONS
    await club.play(club.ben, club.anna)
    assert buttons(older) == RESULT_BUTTONS and "[game #2]" in text(newer)
    await world.wait(8 * DAY)
    assert "ended without a game" in text(older) and "[game #2]" in text(newer)


async def test_teams_lose_their_result_buttons_when_the_system_cant_rate_them(club):
    everybody = " ".join(member.mention for member in (club.anna, club.ben, club.cem, club.dora))
    teams = await club.run(club.anna, "teams", players=everybody)
    await club.correct("league settings", system="fide")
    assert buttons(teams) == ["Call off"] and "only games of one against one" in text(teams)
