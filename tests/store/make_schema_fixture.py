"""Writes the database and the club file of the newest schema version, by using the bot.

Run it once per version, before the release: `pytest tests/store/make_schema_fixture.py`.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.config import load
from bot.model.site import Site
from bot.store.migrate import scripts
from tests.fake_sites import FakeSites
from tests.pictures import picture
from tests.pool_season import PoolSeason
from tests.season import Season, ask_for_bye
from tests.world import Server

FILE = "date,white,black,result,event\n2026-01-05,Xia,Yuri,1-0,Cup\n2026-01-06,Zoë,Yuri,½-½,Cup\n"


async def use_as_a_ranked_club(club):
    """A screenshot, an alert with its games voided, a reset, a ladder, groups and a website."""
    await club.report(club.cem, club.dora, screenshot=picture("navy"))
    for feeder in (club.ben, club.cem) * 4:
        await club.rematch(feeder, club.anna, "lost")
    await club.correct("game void", player="Anna", opponent="Ben")
    await club.correct("league reset", name="Spring", ratings="pull")
    await Season.start(club, [club.member(name) for name in ("Pia", "Quin")], format="ladder")
    await club.organise("season enter", players="Anna")
    await club.load("Name,Born,Group\nIda,2008,Sales\n")
    await club.env.bot.db.set_web_host("https://ratings.example.org")
    await club.correct("league website")


async def test_write_the_fixture(club, world, config_file):
    await club.organise("league setup", time_zone="Europe/Berlin", results_channel=club.channel)
    await club.load(FILE)
    await club.correct("player merge", player="Zoë", into="Xia")
    await club.correct("player rating", player="Xia", points=5.0)
    await club.play(club.anna, club.ben, colour="white")
    await club.correct("game void", game=1, reason="typo")
    season = await Season.start(
        club, [club.member(name) for name in ("Eva", "Finn", "Gus", "Hal")], format="swiss", rounds=3
    )
    await season.play(*season.pairs(1)[0])
    eva = season.members["Eva"]
    await ask_for_bye(club, eva)
    await club.dispute(club.dora, await club.report(club.cem, club.dora))
    await club.run(club.member("Ida"), "me claim", name="Yuri")
    await club.organise("player add", name="Kim")
    await club.say(club.member("Kim"), "beat Cem 2-1 (Bo3)")
    await club.run(club.anna, "challenge", opponent=club.ben)
    await club.organise("league board")
    owner = club.guild.add_member(club.owner)
    await club.run(owner, "league roles", role=club.guild.create_role("Gold"), rating=1510.0)
    await world.wait(60)
    async with FakeSites() as fake:
        config_file.write_text(fake.config)
        world.config = load(config_file)
        await world.restart()
        for name in ("Anna", "Ben"):
            fake.add_account(Site.LICHESS, f"{name}64", ratings={"blitz": 1850})
            await club.organise("player account", player=name, site="lichess", username=f"{name}64")
        await club.organise("league sites", automatic="all")
        await world.wait(60)
        fake.add_game(Site.LICHESS, "Anna64", "Ben64", winner="white", at=int(world.env.now().timestamp()))
        await world.wait(400)
    await club.organise("player alias", player="Xia", name="X.")
    await club.organise("player alias", player="Xia", name="X.", remove=True)
    await club.play(leaver := club.member("Jo"), club.dora)
    await club.press(leaver, await club.run(leaver, "me forget"), "Forget for good")
    await club.organise("game void", game=2, reason="a preview that waits")

    await use_as_a_ranked_club(Server(world, "Ranked"))

    other = Server(world, "Other")
    await other.organise("league create", name="Kicker", preset="team-game")
    await other.organise("league settings", league="Kicker", channel=other.channel)
    await other.play(other.anna, other.ben)
    await PoolSeason.start(other)
    await other.correct("season withdraw", player="Ed")
    world.env.backend.remove_guild(other.guild.id)
    await world.env.settle()

    exported = await club.export("json")
    # A restore leaves such a row until the next start.
    club.sql("INSERT INTO to_forget SELECT club, id FROM players WHERE name = 'Hal'")
    gathered = world.env.bot.db.backups.make("fixture", world.env.now(), newest=len(scripts()))
    with closing(sqlite3.connect(gathered)) as connection:
        ((version,),) = connection.execute("PRAGMA user_version")
        lines = [*connection.iterdump(), f"PRAGMA user_version = {version};\n"]
    assert await world.wrong_ratings() == []
    folder = Path(__file__).parent / "schemas"
    (folder / f"{version:03}.sql").write_text("\n".join(lines), "utf-8")
    (folder / f"{version:03}.json").write_bytes(exported)
