"""Strength from the moves, and a start rating made from it."""

from tests.chat.strength.games import KING_HUNT, LEGAL, OPERA, RETI, file, pgn


async def one_game(club):
    await club.show("Nothing given", await club.run(club.anna, "strength"))
    await club.fill()
    game = file(pgn(KING_HUNT, white="Edward Lasker", black=club.ben.name))
    card = await club.show("For an organiser", await club.organise("strength", file=game))
    form = await club.show(
        "An unknown name", await club.press(club.olga, card, "Start rating for Edward Lasker")
    )
    await club.organise("player add", name="Edward")
    preview = await club.show("The preview", await club.olga.submit_modal(form, {"player": "Edward"}))
    await club.show("Applied", await club.press(club.olga, preview, "Apply"))


async def several_games(club):
    await club.organise("league create", name="Blitz")
    await club.organise("player add", name=club.xia)
    games = [
        pgn(moves, club.xia, black) for moves, black in ((OPERA, club.yan), (RETI, "?"), (LEGAL, club.yan))
    ]
    card = await club.show("A file", await club.organise("strength", file=file(*games)))
    await club.show("One of its games", await club.choose(club.olga, card, "Look at", "1"))
    await club.show("A start rating", await club.choose(club.olga, card, "Take as", "0"))
