"""A job that draws many cards loads their season once, and never shows an outdated one."""

from bot.club.seasons import entry
from bot.club.views import season_memory
from tests.season import Season


async def test_a_season_is_remembered_until_the_club_writes(club, world):
    await Season.open(club, [club.anna, club.ben, club.cem, club.dora], format="swiss", rounds=3)
    actor = await world.actor(club.guild.id)
    with season_memory.remembering():
        before = await entry.show(actor, 1)
        assert await entry.show(actor, 1) is before and not before.fixtures
        await club.correct("season start")
        after = await entry.show(actor, 1)
        assert len(after.fixtures) == 2
    assert await entry.show(actor, 1) is not after
