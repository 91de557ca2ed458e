"""The sums, the calculator, the profiles and a league's checks."""


def _month(club):
    rivals = [club.yan, club.anna.name, club.ben.name]
    return "date,white,black,result\n" + "".join(
        f"2026-0{1 + day // 7}-{day + 1:02},{club.xia},{rivals[day % 3]},{['1-0', '0-1', '1/2-1/2', '1-0'][day % 4]}\n"
        for day in range(12)
    )


async def ladder(club):
    await club.fill()
    await club.show("Elo", await club.run(club.anna, "explain"))
    await club.show("Profile", await club.run(club.anna, "profile"))
    await club.show("From the menu", await club.ben.context_menu(club.channel, "Rating profile", club.ben))
    await club.show("Versus", await club.run(club.anna, "versus", a=club.ben.name))
    await club.show("Health", await club.organise("league health"))
    await club.show("Compare", await club.organise("league compare"))


async def calculator(club):
    await club.play(club.anna, club.ben)
    game = await club.show(
        "A game", await club.run(club.anna, "calc game", rating=club.anna.name, opponent="1700")
    )
    curve = await club.show("The curve", await club.run(club.anna, "calc curve", gap=120))
    games = f"1400 win, {club.ben.name} draw"
    event = await club.show("An event", await club.run(club.anna, "calc event", rating="1500", games=games))
    form = await club.show("Add a game", await club.press(club.anna, event, "Add a game"))
    await club.show("Added", await club.anna.submit_modal(form, {"opponent": "1550", "result": ["0"]}))
    await club.show("Removed", await club.choose(club.anna, event, "Remove a game", "1/3"))
    for card in (game, curve, event):
        await club.show("Printed", await club.press(club.anna, card, "PDF"))


async def periods(club):
    await club.organise("league create", name="FIDE", preset="fide")
    await club.organise("league create", name="Glicko", system="glicko2", period="month")
    for league in ("FIDE", "Glicko"):
        await club.load(_month(club), league=league)
    await club.show("FIDE", await club.run(club.anna, "explain", game=1, player=club.yan))
    long = await club.show("A long sum", await club.run(club.anna, "explain", game=13))
    await club.show("The other player", await club.choose(club.anna, long, "Another player", "2"))
    profile = await club.show("Chess", await club.run(club.anna, "profile", player=club.xia))
    await club.show("With a band", await club.choose(club.anna, profile, "Another league", "2"))


async def skill(club):
    await club.organise("league create", name="Teams", system="openskill")
    await club.load(
        "".join(
            f"2026-01-{day:02},{club.xia},{club.yan},{'1-0' if day % 3 else '0-1'}\n" for day in range(1, 13)
        )
    )
    await club.show("OpenSkill", await club.run(club.anna, "explain", game=12))
    await club.show("Its profile", await club.run(club.anna, "profile", player=club.xia))
    await club.show("Only each other", await club.organise("league health"))


async def margin(club):
    await club.organise("league create", name="Kicker", preset="foosball", system="margin")
    await club.play(club.anna, club.ben, "10-4")
    await club.play(club.anna, club.ben, "10-9")
    await club.show("A narrow win", await club.run(club.anna, "explain"))
    await club.show("Versus", await club.run(club.anna, "versus", a=club.ben.name))
    settings = await club.show("Settings", await club.organise("league settings", league="Kicker"))
    await club.show("The drift", await club.choose(club.olga, settings, "Change another", "drift"))
