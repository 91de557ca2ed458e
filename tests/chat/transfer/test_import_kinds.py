"""Files that are no spreadsheets are uploaded like any other."""

import json

from bot.formats.tables import to_xlsx
from bot.formats.values import Sheet
from tests.chat.transfer.test_import_columns import games_in
from tests.world import buttons, text


async def test_a_json_file_and_a_web_page_are_imported(club):
    records = [
        {"date": "2026-03-02", "home": {"name": "Ida", "score": 3}, "away": {"name": "Jon", "score": 1}}
    ]
    shown = await club.upload(json.dumps({"games": records}), "ladder.json")
    assert "Ida beat Jon 3–1" in games_in(shown)[0]
    await club.press(club.olga, shown, "Apply")

    rows = "<tr><td>2026-03-02<td>Ida<td>Jon<td>3-1\n<tr><td>2026-03-03<td>Ida<td>Kai<td>0-2"
    shown = await club.upload(f"<table><tr><th>Date<th>Home<th>Away<th>Score\n{rows}</table>", "ladder.html")
    assert "Kai beat Ida 2–0" in games_in(shown)[1] and "1 new rated game" in text(shown)


def seasons(*added):
    header = ["Date", "Winner", "Loser"]
    first = [["2025-03-13", "Ida", "Jon"], ["2025-03-20", "Kai", "Ida"]]
    second = [["2026-02-13", "Jon", "Kai"], ["2026-02-20", "Ida", "Kai"], *added]
    return to_xlsx([Sheet("Season 2025", header, first), Sheet("Season 2026", header, second)])


def counted(club):
    return club.sql("SELECT count(*) FROM games")[0][0]


async def test_several_sheets_are_one_import_that_is_cancelled_repeated_and_undone_as_one(club):
    shown = await club.upload(seasons(), "club.xlsx")
    assert "In “Season 2025”: Row 2: Ida beat Jon" in text(shown) and "4 new rated games" in text(shown)
    await club.press(club.olga, shown, "Cancel")
    assert counted(club) == 0

    await club.load(seasons(), "club.xlsx")
    assert "Apply" not in buttons(await club.upload(seasons(), "club.xlsx"))
    shown = await club.upload(seasons(["2026-02-27", "Jon", "Ida"]), "club.xlsx")
    assert "1 new rated game" in text(shown)
    await club.press(club.olga, shown, "Apply")
    assert counted(club) == 5

    for left in (4, 0):
        await club.press(club.olga, await club.organise("data undo"), "Apply")
        assert counted(club) == left


async def test_a_row_that_repeats_a_stored_game_is_named_with_its_sheet(club):
    await club.load("Date,White,Black,Result\n2026-02-20,Kai,Ida,0-1\n")
    assert "In “Season 2026”: Line 3: left out" in text(await club.upload(seasons(), "club.xlsx"))
