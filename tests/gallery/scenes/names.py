"""Names that strain a card or a picture: emoji, other scripts, markup and piles of accents."""

NAMES = ["Anna 🔥", "王小明", "Z" + "\u0301\u0308\u0330" * 19 + "algo", "علي حسن", "𝓔𝓶𝓲𝓵 `x` ||y||", "🥳"]


async def unusual_names(club):
    games = [f"2026-03-0{day},{NAMES[day - 1]},{NAMES[day % 6]},1-0" for day in range(1, 7)]
    await club.load("\n".join(["date,white,black,result", *games]))
    await club.show("Leaderboard", await club.run(club.anna, "leaderboard"))
    await club.show("Chart", await club.run(club.anna, "versus", a=NAMES[0], b=NAMES[1]))
    await club.show("Accents", await club.run(club.anna, "versus", a=NAMES[2], b=NAMES[3]))
    await club.organise("season create", name="春 🏆", format="knockout")
    await club.organise("season enter", players=", ".join(NAMES))
    await club.correct("season start")
    table = await club.show("Table", await club.run(club.anna, "standings"))
    await club.show("Picture", await club.press(club.anna, table, "Bracket"))
