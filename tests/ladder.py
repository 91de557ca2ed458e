"""A ladder as its members use it."""

import re

from tests.season import Season
from tests.world import text


class Ladder(Season):
    @classmethod
    async def start(cls, club, members, **options):
        return await super().start(club, members, **{"format": "ladder", "name": "Pyramide"} | options)

    async def challenge(self, name, other):
        return await self.club.run(self.members[name], "challenge", opponent=self.members[other])

    async def climb(self, name, other, result="won"):
        card = await self.challenge(name, other)
        await self.play(name, other, result)
        return card

    async def order(self):
        return order_on(await self.club.organise("standings"))


def order_on(shown):
    return re.findall(r"^`[ \d]+` (\w+)", text(shown), re.M)
