"""A league that is rated by `margin`, as its members and organisers meet it."""

from pytest import approx

from tests.world import text


async def test_a_league_switches_to_it_and_sets_it_from_the_menu(club):
    await club.organise("league create", name="Kicker")
    await club.play(club.anna, club.ben, "10-5")
    await club.correct("league settings", system="margin")
    # 10–5 is 1.1134 clear, and two newcomers have the weight 350² / (2 × 350² + 250²) = 0.3984.
    assert club.ratings() == approx({"Anna": 1631.56, "Ben": 1368.44}, abs=0.01)
    settings = await club.organise("league settings")
    assert "Worth of a clear lead: 200" in text(settings)

    async def enter(value):
        form = await club.choose(club.olga, settings, "Change another", "lead_worth")
        return await club.olga.submit_modal(form, {"lead_worth": value})

    assert "from 50 to 500" in text(await enter("0"))
    await club.press(club.olga, await enter("300"), "Apply")
    await club.play(club.cem, club.dora, "10-5")
    assert club.ratings() == approx(
        {"Anna": 1631.56, "Ben": 1368.44, "Cem": 1675.17, "Dora": 1324.83}, abs=0.01
    )
    assert "without a score" in text(await club.run(club.anna, "versus", a="Ben"))
    sums = await club.run(club.anna, "calc game", rating="Anna", opponent="1500")
    assert "Kicker uses Score margin, so its changes differ." in text(sums)


async def test_sets_with_points_count_by_their_sets(club):
    await club.organise("league create", name="Table", preset="table-tennis", system="margin")
    await club.play(club.anna, club.ben, "11-9 2-11 11-9")
    await club.play(club.cem, club.dora, "2-1")
    ratings = club.ratings()
    assert ratings["Anna"] == ratings["Cem"] > 1500
