"""Playoffs after the groups, and a cup in one evening."""

from tests.world import HOUR


async def _win(club, winner, loser):
    form = await club.press(winner, await club.run(winner, "fixtures"), "Report")
    await club.press(loser, await winner.submit_modal(form, {"result": "won"}), "Confirm")


async def playoffs(club):
    show, olga, anna, ben, cem, dora = club.show, club.olga, club.anna, club.ben, club.cem, club.dora
    await club.organise("season create", name="Autumn", divisions=2, playoffs=4, third_place=True)
    await club.organise("season enter", players=", ".join(one.mention for one in (anna, ben, cem, dora)))
    await show("Sign-up", club.posts("Open for entries")[0])
    await club.correct("season start")
    await _win(club, anna, dora)
    table = await show("A group", await club.organise("standings"))
    await show("Chances", await club.press(olga, table, "Details"))
    await _win(club, ben, cem)
    await club.press(olga, await show("The draw", await club.organise("season round")), "Apply")
    table = await show("The playoffs", await club.organise("standings"))
    await show("Bracket", await club.press(olga, table, "Bracket"))
    await show("Pairings", club.posts("Deadline")[-1])


async def corrected_group(club):
    anna, ben, cem, dora = club.anna, club.ben, club.cem, club.dora
    await club.organise("season create", name="Autumn", divisions=2, playoffs=2)
    await club.organise("season enter", players=", ".join(one.mention for one in (anna, ben, cem, dora)))
    await club.correct("season start")
    await _win(club, anna, dora)
    await _win(club, ben, cem)
    await club.correct("season round")
    await _win(club, ben, anna)
    await club.correct("game amend", game=2, result=f"{cem.mention} beat {ben.mention}")
    await club.show("The question", club.posts("A corrected result")[0])


async def cup(club):
    show, olga, anna, ben, cem, dora = club.show, club.olga, club.anna, club.ben, club.cem, club.dora
    form = await club.organise("season create")
    await show("Created", await olga.submit_modal(form, {"name": "Friday", "preset": ["double_cup"]}))
    await club.organise("season enter", players=", ".join(one.mention for one in (anna, ben, cem, dora)))
    await club.press(olga, await show("Sign-up", club.posts("Open for entries")[0]), "Open the check-in")
    for member in (anna, ben, cem):
        card = await club.press(member, club.posts("Check-in for")[0], "Check in")
    await club.press(
        olga,
        await show("Start", await club.press(olga, await show("Check-in", card), "Start the cup")),
        "Apply",
    )
    await _win(club, ben, cem)
    await show("A tie opens", club.posts("Deadline")[-1])
    await club.world.wait(HOUR)
    await show("Overdue", club.posts("Overdue in")[-1])
