import io
import random
import zipfile
from datetime import UTC, date, datetime, time

import pytest
import xlsxwriter

from bot.formats.reading import read as read_file
from bot.formats.tables import to_xlsx
from bot.formats.values import AmbiguousDates, ReadOptions, Role, Sheet
from bot.model.errors import UserError
from bot.model.result import DRAW, LOSS, WIN

HEADER = "Datum;Weiß;Schwarz;Ergebnis"
ROWS = ["13.02.2026;Müller, Anna;Jörg;1", "13.02.2026;Jörg;Cleo;0,5", "01.03.2026;Cleo;Müller, Anna;0"]
CLEAN = "\n".join([HEADER, *ROWS])
GAMES = [
    (date(2026, 2, 13), (("Müller, Anna",), ("Jörg",)), WIN),
    (date(2026, 2, 13), (("Jörg",), ("Cleo",)), DRAW),
    (date(2026, 3, 1), (("Cleo",), ("Müller, Anna",)), LOSS),
]
SHEET = Sheet(
    "Partien",
    HEADER.split(";"),
    [[day, first, second, result.outcome(0)] for day, ((first,), (second,)), result in GAMES],
)


def read(data, **options):
    return read_file(data.encode() if isinstance(data, str) else data, ReadOptions(**options))


def games(data, **options):
    reading = read(data, **options)
    assert (reading.obstacle, reading.problems) == (None, [])
    return [(game.day, game.sides, game.result) for game in reading.games]


def dated(*cells, header="date"):
    return "\n".join([f"{header};white;black;result", *(f"{cell};P{n};Q;1" for n, cell in enumerate(cells))])


def ods(rows):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        body = "".join(f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows)
        table = f'<table:table table:name="S">{body}</table:table>'
        archive.writestr("content.xml", f"<office:document-content>{table}</office:document-content>")
    return data.getvalue()


def workbook(fill):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        fill(book, book.add_worksheet())
    return data.getvalue()


SAVED = {
    "clean": CLEAN,
    "no header": "\n".join(ROWS),
    "tabs": CLEAN.replace(";", "\t"),
    "commas": "\n".join('"' + line.replace(";", '", "') + '"' for line in [HEADER, *ROWS]),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "separator hint": f"sep=;\n{CLEAN}",
    "titles": f"Blitz, Winter 2026;;;\nStand:;02.03.2026;;\n\n{CLEAN}",
    "title without header": "Blitz 2026\n" + "\n".join(ROWS),
    "empty rows": CLEAN.replace("\n", "\n;;;\n\n"),
    "empty columns": "\n".join(f";{line};;" for line in [HEADER, *ROWS]),
    "padding": CLEAN.replace(";", " ;\u00a0"),
    "header again": "\n".join([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "header sorted down": "\n".join([*ROWS, HEADER]),
    "subheading and total": "\n".join([HEADER, "Februar;;;", *ROWS, "Summe;;;1,5"]),
    "newest first": "\n".join([HEADER, *ROWS[::-1]]),
    "xlsx": to_xlsx([SHEET]),
    "ods": ods(line.split(";") for line in [HEADER, *ROWS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_way_of_saving_makes_no_difference(way):
    assert games(SAVED[way]) == GAMES


@pytest.mark.parametrize(
    "cell",
    [
        *("2023-02-19", "2023/2/19", "2023.02.19", "20230219", "19.2.23", "19. 02. 2023", "19/02/2023"),
        *("2/19/23", "19-02-2023", "19-Feb-23", "19. Februar 2023", "Feb 19, 2023", "19FEB2023"),
        *("Sunday, February 19th, 2023", "So., 19.02.2023", "19.02.2023 19:30 Uhr", "2/19/2023 7:30:00 PM"),
        *("2023-02-19T23:30:00.000-05:00", "44976", "44976,8125", "1676835000"),
    ],
)
def test_date_spellings(cell):
    assert games(dated(cell))[0][0] == date(2023, 2, 19)


def test_date_in_three_columns():
    assert games(dated("19;2;2023", header="Tag;Monat;Jahr"))[0][0] == date(2023, 2, 19)


def test_one_row_or_an_option_settles_day_and_month():
    assert games(dated("01/02/2023", "01/13/2023"))[0][0] == date(2023, 1, 2)
    assert games(dated("01/02/2023", "13/02/2023"))[0][0] == date(2023, 2, 1)
    assert games(dated("01/02/2023"), dates="mdy")[0][0] == date(2023, 1, 2)
    for cells in (["01/02/2023"], ["13/02/2023", "02/14/2023"], ["23-02-19"]):
        reading = read(dated(*cells))
        assert isinstance(reading.obstacle, AmbiguousDates)
        assert cells[0] in str(reading.obstacle)
        assert reading.columns[0].role is Role.DATE


def test_times_order_a_day_and_only_a_zone_makes_a_timestamp():
    reading = read(dated("2023-02-19;8:05 pm", "2023-02-19;9:00", "2023-02-19;12:30", header="date;time"))
    assert [(game.line, game.played_at) for game in reading.games] == [(3, None), (4, None), (2, None)]
    (game,) = read(dated("2023-02-19 00:30+01:00")).games
    assert game.played_at == datetime(2023, 2, 18, 23, 30, tzinfo=UTC).timestamp()


def test_late_entry_is_sorted_in_and_its_day_keeps_its_order():
    reading = read(dated("2023-02-01", "2023-02-02", "2023-02-03", "2023-02-01"))
    assert [game.line for game in reading.games] == [2, 5, 3, 4]
    assert "sorted" in str(reading.notes[0])


def test_lines_count_past_a_note_of_several_lines():
    assert [game.line for game in read('white,black,result,note\nA1,B1,1,"a\nb"\nA1,B1,0,').games] == [2, 4]


def test_stray_quotation_mark_swallows_no_rows():
    with pytest.raises(UserError, match="line 2"):
        read('white,black,result,note\nA1,B1,1,"oops\nA1,B1,0,\nA1,B1,0,"fine"')


def test_sheet_with_the_games_is_chosen():
    roster = Sheet("Spieler", ["Name", "DWZ"], [["Cleo", 1500]])
    data = to_xlsx([Sheet("Info", ["Blitz 2026"], []), roster, Sheet("Leer", [], []), SHEET])
    assert games(data) == GAMES
    assert "Partien" in str(read(data).notes[0])
    assert read(data, sheet="spieler").players[0].rating == 1500
    assert "Info, Spieler, Partien" in str(read(data, sheet="Pokal").obstacle)
    assert games(to_xlsx([SHEET, roster, SHEET._replace(name="Kopie")])) == GAMES


def test_workbook_has_merged_dates_and_mangled_scores():
    def fill(book, sheet):
        day, clock = book.add_format({"num_format": "d-mmm"}), book.add_format({"num_format": "h:mm"})
        sheet.write_row(2, 1, ["date", "home", "away", "result"])
        sheet.merge_range(3, 1, 6, 1, date(2026, 2, 13), day)
        for row, result in enumerate([("2:0",), (date(2026, 3, 1), day), (time(3, 1), clock), ("0:2",)], 3):
            sheet.write_row(row, 2, ["Anna", "Ben"])
            sheet.write(row, 4, *result)

    reading = read(workbook(fill))
    assert [(game.line, game.day) for game in reading.games] == [(n, date(2026, 2, 13)) for n in (4, 7)]
    assert [(line, "spreadsheet" in str(cause)) for line, cause in reading.problems] == [(5, True), (6, True)]


@pytest.mark.parametrize("corner", ["XFD1048576", "Z300000"])
def test_workbook_with_a_vast_grid_is_refused(corner):
    with pytest.raises(UserError, match="too large"):
        read(workbook(lambda _, sheet: (sheet.write("A1", 1), sheet.write(corner, 1))))


def test_uploaded_workbook_has_a_lower_limit_than_one_on_the_command_line():
    def fill(_, sheet):
        for number, row in enumerate([("winner", "loser"), ("Anna", "Ben"), ("Ben", "Cleo")]):
            sheet.write_row(number, 0, row)
        sheet.write(2_100, 999, " ")

    data = workbook(fill)
    assert len(read(data).games) == 2
    with pytest.raises(UserError, match=r"2000000 cells.* as CSV"):
        read(data, upload=True)


def test_workbook_that_unpacks_too_far_is_refused():
    data = io.BytesIO(SAVED["xlsx"])
    archive = zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("padding", "w") as member:
        for _ in range(201):
            member.write(bytes(2**20))
    with pytest.raises(UserError, match="200 MB"):
        read(data.getvalue())


def test_row_limit_counts_only_rows_below_the_header():
    assert games(CLEAN, max_rows=3) == GAMES
    for data in (CLEAN, SAVED["xlsx"], "\n".join(ROWS * 100)):
        with pytest.raises(UserError, match="more than 2 rows"):
            read(data, max_rows=2)


def test_any_bytes_give_a_reading_or_a_user_error():
    chance = random.Random(3)
    texts = [data if isinstance(data, bytes) else data.encode() for data in SAVED.values()][:-2]
    texts += [b"name,rating,k,born\nAnna,1500,20,1990", b"Game\nAnna beat Ben\n1. A 2. B 3. C"]
    texts += [b"date,time,p1,p2,winner,score 1,score 2,result\n1/13/23,9:00,A & B,C & D,A & B,3,1,won"]
    pieces = [*';,\n"\0-/:0159½²٣ ', "", "bye", "places 1, 2", "1e99", "9" * 30, "Winner", "Z", "+25:00"]
    outcomes = set()
    for number in range(1500):
        data = bytearray(chance.choice([SAVED["xlsx"], SAVED["ods"]] if number < 20 else texts))
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(data) + 1)
            piece = chance.choice([chance.choice(pieces).encode(), chance.randbytes(1)])
            data[at : at + (len(piece) if number < 20 else chance.choice([0, 1, 5]))] = piece
        roles = {str(chance.randint(1, 5)): chance.choice(list(Role)) for _ in range(number % 3)}
        try:
            reading = read(bytes(data), columns=roles)
        except UserError as error:
            outcomes.add("refused" if str(error) else "")
            continue
        assert all(str(text) for text in [*reading.notes, *(cause for _, cause in reading.problems)])
        assert len({game.day is None for game in reading.games}) < 2
        assert all(len(game.sides) == len(game.result.places) for game in reading.games)
        outcomes.add("obstacle" if reading.obstacle else "read")
    assert outcomes == {"refused", "obstacle", "read"}


@pytest.mark.parametrize("data", [b"", b"\n;;\n", b"PK\x03\x04", b"\xd0\xcf\x11\xe0" + bytes(600), bytes(99)])
def test_file_without_a_table_is_refused(data):
    with pytest.raises(UserError, match=r"empty|damaged|can't read"):
        read(data)
