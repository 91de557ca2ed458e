"""How an import shows its reading of a file, and what it asks."""

from bot.formats.tables import to_xlsx
from bot.formats.values import Sheet
from tests.world import controls, message_of


async def _pick(club, shown, menu, *values):
    return await club.olga.select(
        message_of(shown), list(values), custom_id=controls(shown)[menu]["custom_id"]
    )


async def assigning_columns(club):
    header = "Date,Mop,Mip,Referee,Verdict\n"
    rows = f"2026-03-02,{club.xia},{club.yan},Kai,?\n2026-03-03,Kai,{club.xia},{club.yan},??\n"
    shown = await club.show("Close readings", await club.upload(header + rows))
    shown = await club.show("The columns", await club.press(club.olga, shown, "None of these"))
    shown = await club.show("Every role", await club.press(club.olga, shown, "Other kinds of column"))
    shown = await club.press(club.olga, shown, "Back")
    shown = await _pick(club, await _pick(club, shown, 0, "2"), 1, "3")
    shown = await club.show("Assigned", await _pick(club, shown, 2, "0"))
    await club.press(club.olga, shown, "Apply")
    await club.show("Remembered", await club.upload(f"{header}2026-03-09,Kai,{club.yan},{club.xia},?\n"))
    await club.show("Undo", await club.organise("data undo"))


async def questions(club):
    log = f"Date,Opponent,Result\n2026-02-02,{club.xia},Win\n2026-02-04,{club.yan},Loss\n"
    shown = await club.show("Whose log", await club.upload(log))
    form = await club.show("Its owner", await club.press(club.olga, shown, "Someone else's"))
    await club.show("Kai's log", await club.olga.submit_modal(form, {"name": "Kai"}))
    golf = f"Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\n2026-02-02,{club.xia},71,{club.yan},80,Kai,75\n"
    shown = await club.show("High or low", await club.upload(golf))
    await club.show("Low wins", await club.press(club.olga, shown, "Lowest score wins"))
    header = "Date,Player 1,Player 2,Set 1,Set 2,Set 3,Court\n"
    rows = f"2026-02-02,{club.xia},{club.yan},6:2,3:6,10:7,grass\n2026-02-04,Kai,{club.xia},1:6,2:6,,clay\n"
    await club.show("Sets", await club.upload(header + rows))
    await club.show("A refusal", await club.upload("Date,White,Black,Verdict\n2026-02-02,Ida,Jon,?\n"))


async def other_shapes(club):
    header = ["Date", "Player 1", "Player 2", "Score 1", "Score 2", "Forfeit"]
    first = [["2025-03-13", club.xia, club.yan, 7, 3, "no"], ["2025-03-20", "Kai", club.xia, 0, 7, "yes"]]
    second = [["2026-02-13", club.yan, "Kai", 7, 5, "no"], ["2026-02-20", club.xia, "Kai", 2, 7, "no"]]
    sheets = [Sheet("Season 2025", header, first), Sheet("Season 2026", header, second)]
    await club.show("Several sheets", await club.upload(to_xlsx(sheets), "club.xlsx"))
    night = f"Date,Game,{club.xia},{club.yan},Kai,Winner\n2026-02-13,Azul,70,61,,{club.xia}\n2026-02-20,Hearts,38,104,27,Kai\n"
    await club.show("A column per player", await club.upload(night))
    blocks = [f"2026-02-{day}\n1. {club.xia}\n2. Kai\n3. {club.yan}\n" for day in (13, 20, 27)]
    await club.show("A line per player", await club.upload("\n".join(blocks), "night.txt"))
