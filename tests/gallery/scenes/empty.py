"""Every command as the first thing that anyone does in a new club."""

from tests.chat.walk import Walker, commands
from tests.world import message_of

WRITERS = {"/report", "/challenge", "/queue", "/teams", "/player add", "/league create", "/season create"}
"""These go last, as the club isn't empty after them."""


async def commands_in_a_new_club(club):
    walker = Walker(club, club.olga, message_of(await club.organise("leaderboard")), club)
    for name in sorted(commands(), key=lambda name: name in WRITERS):
        (use,) = walker.uses(name, every_option=False)
        await club.show(name, await use())
