from bot.cli import simulation
from bot.club.transfer.imports import Import
from tests.world import Server


async def test_the_demos_league_is_the_one_that_a_real_import_makes(club, world):
    games = b"2013-11-15,Xaver,Yuri,1-0\n"
    await club.load(games)
    demo = Server(world, "Demo")
    await simulation._seed(world.env.bot.db, demo.guild.id, Import("games.csv", day=None, file=games), [])
    leagues = []
    for server in (club, demo):
        async with (await world.actor(server.guild.id)).read() as store:
            leagues += [(one.rules, one.policy) for one in await store.leagues.all()]
    real, shown = leagues
    assert shown == real and real[1].inactive_days > 0
