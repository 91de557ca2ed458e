from tests.world import DAY, text

C, V, P = "counted", "void", "pending"


async def test_restoring_takes_back_exactly_one_voiding(club, world):
    await club.play(club.anna, club.ben)
    await world.wait(2 * DAY)
    for opponent in (club.ben, club.ben, club.cem):
        await club.play(club.anna, opponent)
    await club.play(club.ben, club.cem)
    waiting = await club.rematch(club.anna, club.ben)
    await club.correct("game void", game=2)
    before = club.ratings()
    preview = await club.organise("game void", player="Ben", opponent="Anna", since="yesterday")
    assert "Void 2 games?" in text(preview)
    assert "1 of them isn't confirmed yet." in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert club.statuses() == [C, V, V, C, C, V]
    await club.correct("game void", player="Anna")
    assert club.statuses() == [V, V, V, V, C, V]
    preview = await club.organise("game restore", player="Anna")
    assert "3 games that were voided at another time stay void." in text(preview)
    await club.press(club.olga, await club.press(club.olga, preview, "Other voiding: 2 games"), "Apply")
    assert club.statuses() == [V, V, C, V, C, P]
    await club.correct("game restore", player="Anna")
    assert club.statuses() == [C, V, C, C, C, P]
    assert club.ratings() == before
    assert "none was voided together" in text(await club.organise("game restore", player="Anna"))
    await club.press(club.ben, waiting, "Confirm")
    assert club.statuses()[-1] == C
    assert not await world.wrong_ratings()


async def test_a_game_that_was_voided_again_by_itself_stays_void(club):
    await club.play(club.anna, club.ben)
    await club.play(club.anna, club.cem)
    await club.correct("game void", player="Anna")
    await club.correct("game restore", game=1)
    await club.correct("game void", game=1)
    await club.correct("game restore", player="Anna")
    assert club.statuses() == [V, C]


async def test_what_is_refused(club):
    await club.play(club.anna, club.olga)
    for options, words in [
        ({}, "Give either"),
        ({"game": 1, "player": "Anna"}, "Give either"),
        ({"player": "Anna", "opponent": "Anna"}, "are the same"),
        ({"player": "Anna"}, "ask another organiser"),
    ]:
        assert words in text(await club.organise("game void", **options))
    assert "Only organisers" in text(await club.run(club.anna, "game void", player="Anna"))
