"""What happens in a club. A new action is one function under `@action(weight)` in one of these modules."""

import os

from tests.life.actions import (  # noqa: F401
    commands,
    corrections,
    doors,
    fair_play,
    forms,
    ladder,
    lists,
    meetups,
    mentions,
    newcomers,
    people,
    pressing,
    resets,
    seasons,
    series,
    stages,
    teams,
    time,
)
from tests.life.actions.registry import ACTIONS

FOCUS = os.environ.get("LIFE_FOCUS", "").split(",")
WEIGHTS = {
    one: weight * (6 if one.__module__.rpartition(".")[2] in FOCUS else 1) for one, weight in ACTIONS.items()
}


async def act(club):
    await club.pause(club.pick([5, 70, 400]))
    await club.deal("actions", WEIGHTS)(club)
