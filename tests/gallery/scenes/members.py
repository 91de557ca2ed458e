"""What a member does for themselves: finding a game, claiming a name, and their accounts and data."""

from bot.model.site import Site
from tests.world import DAY


async def meetups(club):
    anna, ben, cem, dora = club.anna, club.ben, club.cem, club.dora
    await club.play(anna, cem)
    anyone = await club.show("An open challenge", await club.run(ben, "challenge"))
    await club.show("Called off", await club.press(ben, anyone, "Call off"))
    challenge = await club.show("A challenge", await club.run(anna, "challenge", opponent=ben))
    game = await club.show("Accepted", await club.press(ben, challenge, "Accept"))
    await club.show("The result's card", await club.press(anna, game, "Draw"))
    await club.show("The challenge afterwards", game)
    queue = await club.show("A queue", await club.run(anna, "queue", size=4))
    await club.show("Joined", await club.press(ben, queue, "Join"))
    await club.show("Left", await club.press(anna, queue, "Leave"))
    everybody = " ".join(member.mention for member in (anna, ben, cem, dora))
    teams = await club.show("Fair teams", await club.run(anna, "teams", players=everybody))
    await club.show("Teams called off", await club.press(anna, teams, "Call off"))


async def claims(club):
    await club.load(f"date,white,black,result\n2026-03-01,{club.xia},{club.yan},1-0\n")
    own = await club.show("A claim", await club.run(club.anna, "me claim", name=club.xia))
    await club.show("A second claim", await club.run(club.anna, "me claim", name=club.yan))
    await club.show("Taken back", await club.press(club.anna, own, "Take my claim back"))
    await club.run(club.ben, "me claim", name=club.xia)
    alert = club.channel.history()[-1]
    await club.show("Refused", await club.press(club.olga, alert, "Refuse"))
    await club.show("The member hears", club.channel.history()[-1])
    await club.run(club.dora, "me claim", name=club.xia)
    await club.run(club.cem, "me claim", name=club.xia)
    alert = await club.show("The organisers are asked", club.channel.history()[-1])
    preview = await club.show("The preview", await club.press(club.olga, alert, "Approve"))
    await club.press(club.olga, preview, "Apply")
    for post in club.channel.history()[-3:]:
        await club.show("After the approval", post)
    await club.show("Unlinking", await club.organise("player link", player=club.xia, undo=True))


async def alerts(club):
    await club.load(f"player,rating\n{club.xia},1500\n{club.yan},1500\n")
    lines = f"{club.xia} - {club.yan} 1-0\n{club.yan} - {club.xia} draw"
    await club.press(club.anna, await club.paste(club.anna, lines), "Apply")
    (alert,) = [post for post in club.channel.history() if post.components and not post.flags.ephemeral]
    await club.show("A member's list", alert)
    await club.show("Confirmed", await club.press(club.olga, alert, "Confirm all"))
    await club.show("The list afterwards", next(one for one in club.channel.history() if one.id == alert.id))
    await club.dispute(club.ben, await club.report(club.anna, club.ben))
    alert = await club.show("A dispute", club.channel.history()[-1])
    await club.correct("game void", game=3)
    await club.show("After the ruling", next(one for one in club.channel.history() if one.id == alert.id))


async def own_data(club):
    reminders = await club.show("Reminders", await club.run(club.anna, "me notify"))
    await club.show("Switched off", await club.press(club.anna, reminders, "No reminders"))
    await club.show("A copy", await club.run(club.anna, "me export"))
    await club.play(club.anna, club.ben)
    preview = await club.show("Before forgetting", await club.run(club.anna, "me forget"))
    await club.show("Forgotten", await club.press(club.anna, preview, "Forget for good"))
    await club.show("The organisers hear", club.channel.history()[-1])


async def sites(club):
    for name in ("anna64", "ben64"):
        club.sites.add_account(Site.LICHESS, name)
    code = await club.show("Linking", await club.run(club.anna, "me link", site="lichess", username="anna64"))
    await club.show("Checked too early", await club.press(club.anna, code, "Check"))
    await club.report(club.anna, club.ben)
    for member, name in ((club.anna, "anna64"), (club.ben, "ben64")):
        vouched = await club.organise("player account", player=member.mention, site="lichess", username=name)
    await club.show("Vouched for", vouched)
    await club.show("A league's online games", await club.organise("league sites", automatic="all"))
    await club.world.wait(60)
    club.sites.add_game(Site.LICHESS, "anna64", "ben64", winner="white", at=int(club.env.now().timestamp()))
    await club.world.wait(DAY / 24)
    doubt = await club.show("Is it the same game?", club.channel.history()[-1])
    await club.show("It was", await club.press(club.ben, doubt, "The same game"))
    await club.show("Unlinked", await club.run(club.anna, "me link", site="lichess", remove=True))
