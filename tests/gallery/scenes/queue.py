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
