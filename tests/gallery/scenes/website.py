"""Publishing the club's website, and shortened names."""


async def publishing(club):
    await club.show("The host serves none", await club.organise("league website"))
    await club.env.bot.db.set_web_host("https://ratings.example.org")
    await club.play(club.anna, club.ben)
    preview = await club.show("The preview", await club.organise("league website"))
    await club.show("Published", await club.press(club.olga, preview, "Apply"))
    await club.show("A card's link", await club.run(club.anna, "leaderboard"))
    for label in ("Replace the address", "Switch off"):
        status = await club.show("The address", await club.organise("league website"))
        preview = await club.show(label, await club.press(club.olga, status, label))
        await club.show("Done", await club.press(club.olga, preview, label))


async def short_names(club):
    await club.organise("player add", name=club.xia)
    await club.show(
        "One's own", await club.press(club.anna, await club.run(club.anna, "me notify"), "Shorten my name")
    )
    card = await club.show("By an organiser", await club.organise("league website", shorten=club.xia))
    await club.show("Taken back", await club.press(club.olga, card, "Show the full name"))


async def ages(club):
    await club.env.bot.db.set_web_host("https://ratings.example.org")
    await club.organise("league create", name="FIDE", preset="fide")
    club.sql("INSERT INTO player_groups VALUES (?, 1, 'U12', 'age', NULL, 12)", club.guild.id)
    await club.show("What tells an age", await club.organise("league website"))
