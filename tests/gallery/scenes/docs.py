"""The pictures of the README and of "Your first week". Each caption names a file in docs/images."""


async def first_week(club):
    form = await club.organise("league setup")
    await club.show(
        "setup",
        await club.olga.submit_modal(
            form, {"time_zone": "Europe/Berlin", "language": [club.variant.language]}
        ),
    )
    await club.fill()
    emil, gus = club.member("Emil"), club.member("Gus")
    for member in (emil, gus):
        await club.correct("player link", player=member.name, member=member)
    await club.press(gus, await club.show("report", await club.report(emil, gus)), "Confirm")

    night = await club.paste(
        club.olga, f"{club.cem.name} - Fatima 1-0\nHana - Ivo draw\nJule beat {club.dora.name}"
    )
    await club.press(club.olga, await club.show("club-night", night), "Apply")

    card = await club.report(club.ben, club.anna)
    await club.dispute(club.anna, card, "It was a draw")
    await club.show("dispute", card)
    form = await club.press(club.olga, card, "Amend")
    preview = await club.show("correction", await club.olga.submit_modal(form, {"result": "draw"}))
    await club.press(club.olga, preview, "Apply")
    await club.show("leaderboard", await club.run(club.anna, "leaderboard"))


async def readme(club):
    await club.fill()
    await club.show("demo", await club.run(club.anna, "leaderboard"))
    await club.show("demo", await club.report(club.ben, club.anna))
