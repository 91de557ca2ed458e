"""Every command as the first thing that anyone does in a new club."""

from tests.chat.walk import Walker, commands


async def first_use(club):
    for name in commands():
        await club.found()
        message = await club.anna.send(club.channel, "Xia - Yan 1-0")
        (use,) = Walker(club, club.olga, message, club).uses(name, every_option=False)
        await club.show(name, await use())
