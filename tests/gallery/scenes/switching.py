"""A comparison of the rating systems that ends in a recommendation."""

from tests.chat.leagues.test_systems import home_wins


async def recommended_switch(club):
    await club.load(home_wins(600))
    offer = await club.show("A clear lead", await club.organise("league compare"))
    await club.show("Its table", await club.press(club.olga, offer, "Show the table"))
    await club.show("Its preview", await club.press(club.olga, offer, "Preview the switch"))


async def too_few_games_to_tell(club):
    await club.load(home_wins(30))
    await club.show("Keep for now", await club.organise("league compare"))


async def winner_named_first(club):
    await club.load(home_wins(240).replace("0-1\n", "1-0\n"))
    answer = await club.show("Keep", await club.organise("league compare"))
    await club.show("Its table", await club.press(club.olga, answer, "Show the table"))
