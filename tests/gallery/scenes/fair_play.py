"""Screenshots, the alert about boosting, the daily cap, and voiding many games."""

from tests.pictures import picture


async def screenshots(club):
    proof = picture("navy", words="Victory 13-9")
    card = await club.report(club.anna, club.ben, "13-9", screenshot=proof, note="Second map")
    await club.show("With proof", card)
    form = await club.show("The form", await club.press(club.ben, card, "Dispute"))
    sent = {"reason": "That was the warm-up", "screenshot": picture("maroon", words="Defeat 7-13")}
    await club.show("Disputed", await club.ben.submit_modal(form, sent))
    await club.show("No picture", await club.report(club.cem, club.dora, screenshot=("a.png", b"text")))


async def boosting(club):
    for feeder in (club.ben, club.cem) * 4:
        await club.rematch(feeder, club.anna, "lost")
    note = await club.show("Where members read it", club.channel.history()[-1])
    alert = await club.show("For an organiser", await club.press(club.olga, note, "Show me"))
    menu = await club.show("Suspending", await club.press(club.olga, alert, "Suspend …"))
    await club.show("Suspended", await club.choose(club.olga, menu, "Choose the players", "1"))
    fine = await club.show("Fine", await club.press(club.olga, alert, "It's fine"))
    alert = await club.press(club.olga, fine, "Watch them again")
    preview = await club.show("Voiding", await club.press(club.olga, alert, "Void 8 games …"))
    await club.press(club.olga, preview, "Apply")
    await club.show("Settled", await club.press(club.olga, note, "Show me"))
    await club.show("Restoring", await club.organise("game restore", player="Anna", opponent="Ben"))


async def daily_cap(club):
    await club.play(club.anna, club.ben)
    form = await club.choose(club.olga, await club.organise("league settings"), "Change", "pair_cap")
    preview = await club.show("Setting it", await club.olga.submit_modal(form, {"pair_cap": "1"}))
    await club.press(club.olga, preview, "Apply")
    await club.show("Past the cap", await club.rematch(club.ben, club.anna, "lost"))
