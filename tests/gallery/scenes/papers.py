"""The official list and the awards."""

from tests.chat.leagues.test_resets import three_games


async def official_list(club):
    await club.fill()
    board = await club.run(club.anna, "leaderboard")
    await club.show("The list as a PDF", await club.press(club.anna, board, "List as PDF"))


async def awards(club):
    await club.fill()
    await club.load(f"Name,Group\n{club.ben.name},Juniors\n{club.xia},Seniors\n")
    shown = await club.show("A past year", await club.organise("league awards", year=2025))
    await club.show("Posted", await club.press(club.olga, shown, "Post in this channel"))


async def few_games(club):
    await three_games(club)
    await club.show("Awards that nobody earns", await club.organise("league awards"))
