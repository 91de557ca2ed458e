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
    question = await club.show("The question", club.posts("A corrected result")[0])
    await club.show("Its answer", await club.press(club.olga, question, "Play again"))


async def knockout_as_a_cup(club):
    created = await club.organise("season create", name="Friday", format="knockout", best_of=3)
    await club.show("In one evening", await club.press(club.olga, created, "Play it in one evening"))


async def cup(club):
    show, olga, anna, ben, cem, dora = club.show, club.olga, club.anna, club.ben, club.cem, club.dora
    form = await club.organise("season create")
    await show("Created", await olga.submit_modal(form, {"name": "Friday", "preset": ["double_cup"]}))
    await club.organise("season enter", players=", ".join(one.mention for one in (anna, ben, cem, dora)))
    sign_up = await show("Sign-up", club.posts("Open for entries")[0])
    await show("The check-in opens", await club.press(olga, sign_up, "Open the check-in"))
    for member in (anna, ben):
        card = await show("Checked in", await club.press(member, club.posts("Check-in for")[0], "Check in"))
    card = await club.choose(olga, card, "Organisers: check someone in", "3")
    await club.press(
        olga,
        await show("Start", await club.press(olga, await show("Check-in", card), "Start the cup")),
        "Apply",
    )
    await _win(club, ben, cem)
    await show("A tie opens", club.posts("Deadline")[-1])
    await club.world.wait(HOUR)
    overdue = await show("Overdue", club.posts("Overdue in")[-1])
    ((fixture,),) = club.sql("SELECT max(id) FROM fixtures WHERE second IS NOT NULL")
    await show("A no-show", await club.choose(olga, overdue, "Organisers: forfeit a no-show", f"{fixture}:1"))
