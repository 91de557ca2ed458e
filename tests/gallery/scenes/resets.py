"""Placement games, the end of a ranking, and its archive."""

from tests.chat.leagues.test_resets import archive, three_games


async def ranked_ladder(club):
    await club.show("The preset", await club.organise("league create", name="Ranked", preset="ranked"))
    await three_games(club)
    await club.show("A placement game", await club.report(club.anna, club.dora))
    await club.show("Nobody is ranked yet", await club.run(club.anna, "leaderboard"))
    await club.show("Repeating", await club.organise("league reset", repeat="monthly"))


async def reset(club):
    await three_games(club)
    preview = await club.show(
        "The preview", await club.organise("league reset", name="Spring", ratings="pull")
    )
    await club.show("Done", await club.press(club.olga, preview, "Apply"))
    await club.play(club.anna, club.dora)
    await club.correct("game void", game=3)
    await club.show("The new ranking", await club.run(club.anna, "leaderboard"))
    final = await club.show("A corrected final board", await archive(club, "Spring"))
    await club.show("Its records", await club.press(club.anna, final, "Wins and losses"))
    await club.show("A title", await club.run(club.anna, "profile"))
    await club.show("Taking it back", await club.organise("league reset", undo=True))
