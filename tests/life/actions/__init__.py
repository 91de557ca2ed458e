"""What happens in a club. A new action is one function under `@action(weight)` in one of these modules."""

from tests.life.actions import commands, corrections, doors, lists, meetups, people, pressing, seasons, time  # noqa: F401
from tests.life.actions.registry import ACTIONS


async def act(club):
    await club.pause(club.pick([5, 70, 400]))
    await club.deal("actions", ACTIONS)(club)
