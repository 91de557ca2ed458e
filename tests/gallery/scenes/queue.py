"""A queue that matches by rating, its ready check, and the open game that keeps a player out."""


async def far_apart(club):
    anna, ben = club.anna, club.ben
    for member, rating in ((anna, 2400.0), (ben, 800.0)):
        await club.organise("player add", member=member, rating=rating)
    await club.show("Alone", await club.run(anna, "queue"))
    queue = await club.show("Too far apart", await club.run(ben, "queue"))
    asked = await club.show("One would play now", await club.press(ben, queue, "Play now"))
    await club.show("Both would", await club.press(anna, asked, "Play now"))
    await club.show("Queueing with an open game", await club.run(anna, "queue"))


async def ready_check(club):
    anna, ben, cem = club.anna, club.ben, club.cem
    await club.run(anna, "queue")
    await club.world.wait(90)
    check = await club.show("A ready check", await club.run(ben, "queue"))
    await club.show("Declined", await club.press(anna, check, "Leave the queue"))
    await club.world.wait(90)
    check = await club.run(cem, "queue")
    await club.show("Everybody is ready", await club.press(ben, check, "I'm ready"))
    await club.show("An empty queue", await club.press(anna, await club.run(anna, "queue"), "Leave"))


async def series_and_cap(club):
    await club.organise("league create", name="Ranked", preset="ranked")
    for _ in range(3):
        await club.rematch(club.ben, club.anna, "lost")
    form = await club.choose(club.olga, await club.organise("league settings"), "Change", "best_of")
    await club.olga.submit_modal(form, {"best_of": "3"})
    await club.world.wait(120)
    await club.run(club.anna, "queue")
    await club.show("Past the daily cap", await club.run(club.ben, "queue"))
    await club.rematch(club.anna, club.ben)
    await club.show("Queueing during a series", await club.run(club.anna, "queue"))
    lines = f"{club.cem.mention} beat {club.dora.mention}\n" * 8
    await club.show("A list past the cap", await club.paste(club.olga, lines))
