"""The daily cap and the boosting alert where they meet queues, series, cups and resets."""

from tests.chat.fair_play.test_boosting import NOTE, feed
from tests.chat.fair_play.test_pair_cap import after_wins, set_cap
from tests.chat.seasons.test_cup import opened
from tests.world import Server, buttons, text

UNRATED = "will be unrated"


def capped(club):
    return [number for (number,) in club.sql("SELECT number FROM games WHERE capped ORDER BY number")]


async def ranked(club):
    await club.organise("league create", name="Ranked", preset="ranked")


async def best_of_three(club):
    form = await club.choose(club.olga, await club.organise("league settings"), "Change", "best_of")
    shown = await club.olga.submit_modal(form, {"best_of": "3"})
    if "Apply" in buttons(shown):
        await club.press(club.olga, shown, "Apply")


async def test_a_series_keeps_its_players_out_of_the_queue_until_it_ends_or_is_called_off(club, world):
    await ranked(club)
    await set_cap(club, 1)
    await best_of_three(club)
    await club.run(club.anna, "queue")
    game = await club.run(club.ben, "queue")
    assert UNRATED not in text(game)
    await club.press(club.ben, game, "First game: Anna won")
    refusal = await club.run(club.anna, "queue")
    assert "series goes on" in text(refusal) and buttons(refusal) == ["Call off"]
    await world.wait(120)
    await club.rematch(club.ben, club.anna, "lost")
    assert club.statuses() == ["counted"] * 2 and not club.posts("series goes on")
    await club.run(club.anna, "queue")
    game = await club.run(club.ben, "queue")
    assert UNRATED in text(game)
    await club.press(club.anna, game, "First game: Ben won")
    assert capped(club) == [3]
    assert "Only its players" in text(await club.press(club.cem, game, "Call off"))
    await club.press(club.anna, await club.run(club.anna, "queue"), "Call off")
    assert "1 of 2" in text(await club.run(club.anna, "queue"))
    assert club.statuses() == ["counted"] * 3


async def test_a_ready_check_and_a_challenge_tell_of_the_cap(club, world):
    await ranked(club)
    await feed(club, 3)
    assert UNRATED in text(await club.run(club.anna, "challenge", opponent=club.ben))
    assert UNRATED not in text(await club.run(club.anna, "challenge", opponent=club.cem))
    await club.run(club.anna, "queue")
    await world.wait(120)
    check = await club.run(club.ben, "queue")
    assert "Ready check" in text(check) and UNRATED in text(check)


async def test_the_cap_holds_across_a_reset_and_a_move(club, world):
    await ranked(club)
    await feed(club, 4)
    await club.correct("league reset", name="Spring", ratings="keep")
    await world.wait(60)
    await feed(club, 1)
    assert capped(club) == [4, 5]
    await club.correct("game void", game=1)
    await club.correct("game void", game=2)
    assert not capped(club) and club.ratings() == after_wins(3)
    await club.correct("game restore", game=1)
    await club.correct("league reset", undo=True)
    assert capped(club) == [5] and club.ratings() == after_wins(3)
    other = Server(world, "Other")
    await other.load(await club.export("json"), "club.json")
    assert capped(other) == [5] and not await world.wrong_ratings()


async def test_a_series_takes_one_place_across_a_reset_and_its_games_raise_an_alert(club, world):
    await ranked(club)
    await best_of_three(club)
    for number in range(1, 9):
        await world.wait(120)
        await feed(club, 1)
        if number == 3:
            await club.correct("league reset", name="Spring")
    assert capped(club) == [7, 8] and len(club.posts(NOTE)) == 1


async def test_a_cup_goes_on_through_a_reset_and_its_ties_are_never_capped(club, world):
    await ranked(club)
    await set_cap(club, 1)
    await feed(club, 2)
    cup, _ = await opened(club, [club.anna, club.ben, club.cem], "double_cup")
    await club.correct("season start")
    await cup.play("Ben", "Anna")
    await cup.play("Cem", "Ben")
    await club.correct("league reset", name="Spring", ratings="reset")
    for winner, loser in (("Ben", "Anna"), ("Cem", "Ben")):
        await cup.play(winner, loser)
    assert "`1` Cem" in text(club.posts("The podium of")[0])
    assert capped(club) == [2] and not await world.wrong_ratings()
