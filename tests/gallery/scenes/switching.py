"""A comparison of the rating systems that ends in a recommendation."""

from tests.chat.leagues.test_systems import home_wins


async def recommended_switch(club):
    await club.load(home_wins(600))
    offer = await club.show("A clear lead", await club.organise("league compare"))
    await club.show("Its table", await club.press(club.olga, offer, "Show the table"))
    await club.show("Its preview", await club.press(club.olga, offer, "Preview the switch"))
