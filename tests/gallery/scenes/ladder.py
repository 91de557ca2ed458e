"""A challenge ladder, from its sign-up to its podium."""

from tests.season import Season
from tests.world import DAY


async def pyramide(club):
    show, olga, anna, ben, cem, dora = club.show, club.olga, club.anna, club.ben, club.cem, club.dora
    await Season.open(club, [anna, ben, cem], name="Pyramide", format="ladder", reach=2, days=2)
    await show("Sign-up", club.posts("Open for entries")[0])
    await club.press(olga, await show("Start", await club.organise("season start")), "Apply")
    ladder = await show("The ladder", await club.run(anna, "standings"))
    await show("Rules", await club.press(anna, ladder, "Rules"))
    outside = await show("Not on it", await club.press(dora, ladder, "Challenge someone"))
    await show("Joined", await club.press(dora, outside, "Join"))
    await show("Out of reach", await club.run(dora, "challenge", opponent=anna))
    await club.world.wait(5 * DAY)
    mine = await show("Fixtures", await club.run(dora, "fixtures"))
    card = await show("Challenged", await club.choose(dora, mine, "Challenge someone in Pyramide", "3"))
    await show("The defender's fixtures", await club.run(cem, "fixtures"))
    await show("Accepted", await club.press(cem, card, "Accept"))
    preview = await show("Decline", await club.press(cem, card, "Decline and forfeit"))
    await club.press(cem, preview, "Apply")
    await club.world.wait(DAY + 60)
    await show("Settled", club.posts("has won the challenge.")[0])
    await show("Warned", club.posts("Idle in Pyramide")[0])
    await club.world.wait(2 * DAY)
    await show("Sunk", club.posts("Idle in Pyramide")[0])
    form = await club.press(
        olga, await club.press(olga, ladder, "Challenge someone"), "Enter a challenge for others"
    )
    await show("For others", form)
    await show("Entered", await olga.submit_modal(form, {"challenger": cem.name, "defender": ben.name}))
    await show("Moves", await club.run(anna, "standings"))
    await club.press(olga, await show("Close", await club.organise("season close")), "Apply")
    await show("Final places", await club.run(anna, "standings"))
