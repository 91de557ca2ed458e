"""A best of 3."""

from tests.season import Season


async def series(club):
    season = await Season.start(club, [club.anna, club.ben], best_of=3)
    anna, ben = club.anna.name, club.ben.name
    await club.show("An impossible score", await season.report(anna, "3-0"))
    card = await club.show("The first game", await season.report(anna, "13-7"))
    await club.show("Confirmed", await club.press(club.ben, card, "Confirm"))
    await club.show("The fixture", await club.run(club.ben, "fixtures"))
    await club.show("A whole score too", await season.report(anna, "2-1"))
    await club.show("A forfeit", await club.organise("season forfeit", player=ben))
    await club.show("The last game", await season.report(ben, "lost"))
    await club.show("The total", await club.report(club.anna, club.ben, "2-0"))


async def series_in_goals(club):
    await club.organise("league create", name="Kicker", preset="foosball")
    season = await Season.start(club, [club.anna, club.ben], best_of=3)
    anna, ben = club.anna.name, club.ben.name
    await club.show("A list", await club.paste(club.olga, f"{anna} - {ben} 10-7\n{anna} - {ben} 8-10"))
    asked = await club.show("Games or goals", await season.report(anna, "2-1"))
    await club.press(club.anna, asked, "The whole series")
    await club.show("A whole series", club.posts("Rated as one game.")[0])


async def series_in_a_league(club):
    await club.organise("league create", name="Arena")
    settings = await club.organise("league settings")
    form = await club.choose(club.olga, settings, "Change another setting", "best_of")
    await club.show("The setting", await club.olga.submit_modal(form, {"best_of": "3"}))
    challenge = await club.run(club.anna, "challenge", opponent=club.ben)
    await club.show("A challenge", await club.press(club.ben, challenge, "Accept"))
