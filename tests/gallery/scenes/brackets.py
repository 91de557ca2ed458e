"""A double knockout and a match for third place."""

from tests.season import Season


async def _second_round(club, **options):
    four = [club.anna, club.ben, club.cem, club.dora]
    season, names = await Season.start(club, four, **options), [member.name for member in four]
    await season.play(names[0], names[3])
    await season.play(names[1], names[2])
    await club.correct("season round")
    return season, names


async def _bracket(club):
    return await club.press(club.anna, await club.run(club.anna, "standings"), "Bracket")


async def double_knockout(club):
    show = club.show
    season, (anna, ben, cem, dora) = await _second_round(club, format="double_knockout")
    await show("Sign-up", club.posts("Double knockout")[0])
    await show("Both brackets", club.posts("Round 2 of")[0])
    await show("A fixture", await club.run(club.cem, "fixtures"))
    await show("Bracket", await _bracket(club))
    await season.play(anna, ben)
    await season.play(cem, dora)
    await club.correct("game amend", game=2, result=f"{club.cem.mention} beat {club.ben.mention}")
    question = await show("Two ties were played", club.posts("A corrected result")[0])
    await club.press(club.olga, question, "Let it stand")
    await show("Table", await club.run(club.anna, "standings"))
    for pair in ((ben, cem), (ben, anna), (anna, ben)):
        await club.correct("season round")
        await season.play(*pair)
    await show("Reset", club.posts("Grand final reset")[-1])
    await club.correct("game amend", game=6, result=f"{club.anna.mention} beat {club.ben.mention}")
    await show("A needless reset", club.posts("A corrected result")[0])


async def corrections(club):
    await _second_round(club, format="double_knockout")
    result = f"{club.cem.mention} beat {club.ben.mention}"
    await club.show("Who moves", await club.organise("game amend", game=2, result=result))
    await club.press(club.olga, await club.show("Voiding", await club.organise("game void", game=2)), "Apply")
    await club.show("The ties wait", club.posts("Round 2 of")[0])
    await club.show("No fixture meanwhile", await club.run(club.anna, "fixtures"))
    await club.show("The bracket meanwhile", await _bracket(club))


async def third_place(club):
    await _second_round(club, format="knockout", third_place=True)
    await club.show("Pairings", club.posts("Match for third place")[-1])
    await club.show("Table", await club.run(club.anna, "standings"))


async def pages(club):
    await club.organise("season create", name="Open", format="double_knockout")
    await club.organise("season enter", players=", ".join(f"Player {n}" for n in range(1, 25)), new=True)
    await club.correct("season start")
    await club.show("Second page", await club.press(club.anna, await _bracket(club), "Next"))
