"""What the fuzzing starts from: small valid files, and files made to be expensive."""

import io
import json
import struct
import zipfile
from datetime import date

from bot.formats.tables import to_xlsx
from bot.formats.values import Sheet

HEADER = "date,white,black,result\n"
ROWS = [[date(2026, 1, 5), "Anna", "Ben", "1-0"], [date(2026, 1, 12), "Müller, Cem", "Anna", "½-½"]]
COLUMNS = HEADER.strip().split(",")
TYPED = [
    *("Anna - Ben 1-0", "Anna beat Ben 3:1", "Anna & Ben vs Cem & Dora 11-8, 9-11, 11:7", "I won", "remis"),
    *("1. Anna 2. Ben 3. Cem", "Anna - Ben 1-1 (4-3 pens)", "<@1> lost to <@2>", "+:-", "12. März 2026"),
    "12.03.\nAnna - Ben ½-½\nCem hat gegen Dora verloren\nyesterday\nAnna 3 Ben 2",
]
PGN = """[Event "Cup"]\n[Date "2026.01.05"]\n[Round "1.2"]\n[White "Anna"]\n[Black "Ben"]\n[Result "1-0"]
[WhiteElo "1850"]\n[UTCDate "2026.01.05"]\n[UTCTime "19:30:00"]\n\n1. e4 {good} e5 (1... c5) ; so\n2. Nf3 1-0

[White "M\\"ller"]\n[Black "Anna"]\n[Date "2026.01.06"]\n[Result "1/2-1/2"]\n\n1/2-1/2\n"""


def entrant(number, name, *rounds):
    start = f"001 {number:4} m    {name:33} 1850 GER {'':11} 1990/05/01  1.0 {number:4}"
    return start + "".join(f"{entry:>10}" for entry in rounds) + "\n"


TRF = (
    f"012 Cup\n042 2026/01/05\n052 2026/01/12\nXXR 3\n{'132':91}26/01/05  26/01/12  26/01/12\n"
    + entrant(1, "Anna", "2 w 1", "2 b =", "0000 - U")
    + entrant(2, "Ben", "1 b 0", "1 w =", "0000 - Z")
)
GAME = {"number": 1, "league": 1, "position": 739621 << 43, "sides": [[1], [2]], "status": "counted"}
GAME |= {"result": [[1, 2], [3, 1], "played", None], "first_moves": 1, "event": 1, "round": "1"}
GAME |= {"weight": 2.0, "played_at": 1767600000}
NAMED = [{"id": 1, "name": "Anna"}, {"id": 2, "name": "Ben"}]
TABLES = {"games": [GAME], "players": NAMED, "leagues": NAMED, "events": NAMED}
CLUB = json.dumps({"format": "elobot club", "version": 1, "club": {}, "tables": TABLES})
RECORDS = [{"white_id": a, "black_id": 3 - a, "sets": [[11, 7], [11, 9]], "at": 1767600000} for a in (1, 2)]
PLAYS = [{"playerScores": [{"playerId": a, "score": 9}, {"playerId": 3 - a, "score": 4}]} for a in (1, 2, 1)]
TEAMS = [
    {
        "teams": [{"players": ["A", a], "score": 9}, {"players": ["D", b], "score": 4}],
        "elo": {a: 1, "A": 2},
        "p": [1, 2],
    }
    for a, b in ("BC", "CB")
]
PAGE = """<html><h2>Round 1</h2><table><tr><th>Date<th colspan=2>Player<th>Result
<tr><td rowspan="2">2026-01-05<td>Anna<td><a href="x">Ben</a><td>1-0<tr><td>Ben<td>Anna<br><td>7-6<sup>5</sup>
</table><pre>See you</pre>"""
PIPES = "| White | Black | Result |\n|:--|---|--:|\n| **Anna** | [Ben](x) | 1-0 |\n| Ben | A\\|a | `0-1` |\n"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xls(cells):
    """BIFF8 labels by row and column, in a compound file: its FAT, its directory, then the stream."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, start, size):
        fields = (name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, -1, -1, child, start, size)
        return struct.pack("<64sHBBiii36xiQ", *fields)

    stream = begin(5) + record(0x85, struct.pack("<IHBBc", 37, 0, 1, 0, b"S")) + record(10) + begin(16)
    for (row, column), cell in cells.items():
        stream += record(0x204, struct.pack("<4HB", row, column, 0, len(cell), 1) + cell.encode("utf-16-le"))
    stream = (stream + record(10)).ljust(4096, b"\0")
    head = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    head += struct.pack("<10i", 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0)
    fat = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    return head.ljust(512, b"\xff") + fat.ljust(512, b"\xff") + directory.ljust(512, b"\0") + stream


def ods(rows):
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:document-content><table:table table:name="S">{rows}</table:table>'
            "</office:document-content>",
        }
    )


ODS_CELL = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
XLSX = to_xlsx([Sheet("Games", COLUMNS, ROWS)])
SEATS = [{"game_id": 1 + n // 2, "player_id": 1 + n % 2, "place": 1 + (n % 3 > 0)} for n in range(4)]
PODS = [
    json.dumps([{"name": name, "rank": order.index(name) + 1} for name in sorted(order)])
    for order in (("Anna", "Ben", "Cem"), ("Cem", "Anna", "Ben"), ("Ben", "Cem", "Anna"))
]
QUOTE = '"'
TEXT_FILES = {
    "pgn": PGN.encode(),
    "trf": TRF.encode(),
    "json": CLUB.encode(),
    "csv": (HEADER + '2026-01-05,Anna,Ben,1-0\n2026-01-12 19:30,"Müller, Cem",Anna,1/2-1/2\n').encode(),
    "no header": "05.01.26\tAnna\tBen\t3:1\n13.01.26\tBen\tJörg\t2:2\n".encode("utf-16"),
    "scores": "Datum;Heim;Gast;Tore Heim;Tore Gast;Runde;neutral;Gewicht\n13.1.26;A;Jörg;3;1;1;ja;1,5\n".encode(
        "cp1252"
    ),
    "winners": b"date,winner,loser,event\nJan 13 2026,Anna & Ben,Cem & Dora,Cup\n46035,Cem,Ben,Cup\n",
    "places": b"game,date,player,place\n1,2026-01-05,Anna,1\n1,2026-01-05,Ben,2\n1,2026-01-05,Cem,3\n",
    "records": json.dumps({"players": NAMED, "games": {"2026-01-05": RECORDS}}, indent=1).encode(),
    "plays": json.dumps({"players": NAMED, "plays": PLAYS}).encode(),
    "json lines": "\n".join(map(json.dumps, TEAMS)).encode(),
    "json arrays": json.dumps([COLUMNS, *ROWS], default=str).encode(),
    "html": PAGE.encode(),
    "markdown": f"# Round 1\n{PIPES}\n## 12.01.2026\n{PIPES}\n<table><td>Name<td>Elo</table>".encode(),
    "lines": b"Round 1, 5.1.2026\nAnna - Ben 1-0\n2026-01-12: Anna 40, Ben 34, Cem 2\n* **Cem** beat Ben 3:1\n",
    "labelled": b"2026-01-05 winner=Anna loser=Ben\n2026-01-06 winner=Ben loser=Anna\n",
    "aligned": b"Day         Home  Away  HG  AG\n2026-01-05  Anna  Ben   3   1\n2026-01-06  Ben   Anna  2   2\n",
    "row per player": b"game,player,team,score,won\n1,Anna,a,9,yes\n1,Ben,a,9,yes\n1,Cem,b,4,no\n2,Anna,a,3,no\n2,Cem,b,7,yes\n",
    "row per team": b"game,p1,p2,score\n1,Al,Bo,9\n1,Cy,Di,4\n2,Al,Cy,3\n2,Bo,Di,7\n3,Al,Di,5\n3,Bo,Cy,8\n",
    "score pad": b"id,name,a,b,c,\n1,Anna,1,2,3,6\n1,Ben,2,2,5,9\n1,Cem,0,1,1,2\n2,Anna,4,4,0,8\n2,Cem,1,3,3,7\n",
    "column per player": b"date,game,Anna,Ben,Cem,winner\n2026-01-05,Azul,70,61,,Anna\n2026-01-12,Azul,8,44,31,Ben\n",
    "composed headers": b"AnnaDeck,AnnaGoals,BenDeck,BenGoals,CemGoals\nelf,7,orc,3,5\norc,2,elf,9,4\n",
    "team numbers": b"Anna,Ben,Cem,Dora,Emil,result\n1,1,2,2,0,1\n0,1,2,1,2,2\n",
    "column per game": b"name,game 1,game 2,game 3\nAnna,1.,2.,3.\nBen,2.,3.,1.\nCem,3.,1.,2.\n",
    "pair over two rows": b"player 1,player 2,score\nAnna &,Cem &,10:1\nBen,Dora,\n",
    "swiss": "no,name,1,2,3,pts\n1,Anna,2w+,3b1,-0,2\n2,Ben,1b-,-1,3w½,1.5\n3,Cem,-½,1w0,2b½,1\n".encode(),
    "round robin": "name;1;2;3;pts\nAnna;*;1 0;3:1;2\nBen;0 1;*;½;1,5\nCem;1:3;½;*;0,5\n".encode(),
    "marked lines": b"Anna 10*, Ben 10, Cem 2\n1\nAnna vs Ben\nBen wins 2-1\nCem 3 x 1 Ben\n",
    "colons": b"Anna:Ben:3:1\nBen:Cem:0:2\n",
    "sentences": b'["Anna beat Ben 3-1", "Cem 4, Ben 3, Anna 1"]',
    "related rows": json.dumps({"players": NAMED, "games": [{"id": 1}, {"id": 2}], "seats": SEATS}).encode(),
    "json in cells": "".join(
        ["id,players\n", *(f'{n},"{pod.replace(QUOTE, QUOTE * 2)}"\n' for n, pod in enumerate(PODS))]
    ).encode(),
    "json in fields": json.dumps([{"players": pod} for pod in PODS]).encode(),
    "two seasons": json.dumps({"season 1": TEAMS[:1], "season 2": TEAMS[1:], "all": TEAMS}).encode(),
    "placed lines": b"Saved!\n1st: @Anna (Elves)\n2nd: @Ben (Orcs)\n\nSaved!\n1st: @Ben\n2nd: @Cem\n3rd: @Anna\n"
    * 2,
    "set lines": b"Anna vs Ben\n11-9\n11-3\nBen vs Cem\n11-9\n3-11\n4-11\n",
    "decks": b"winner,Anna,Ben,Cem\nElves,Elves,Orcs,Giants\nOrcs,Elves,Orcs,\nTrolls,Trolls,Orcs,Giants\n",
    "seats": b"p1,deck1,place1,p2,deck2,place2,p3,deck3,place3\nAnna,Elf,1,Ben,Orc,3,Cem,Imp,2\nBen,Elf,2,Cem,Orc,1,Anna,Imp,3\n",
    "wall list": b"no,name,round 1,round 2,score\n1,Anna,2,3,2\n2,Ben,-1,4,1\n3,Cem,4,-1,1\n4,Dora,-3,-2,0\n",
    "two rows each": b"no|name|pts|1|2\n1|Anna|2|W 2|W 3\nMI|1500|N|W|B\n2|Ben|1|L 1|W 4\nMI|1400|N|B|W\n"
    b"3|Cem|1|W 4|L 1\nMI|1300|N|B|W\n4|Dora|0|L 3|L 2\nMI|1200|N|W|B\n",
    "roster": b"name,rating,games,k,birth year\nAnna,1.850,12,20,1990\nBen,950,0,40,2012\n",
}
WORKBOOKS = {
    "xlsx": XLSX,
    "xls": xls({(r, c): str(cell) for r, row in enumerate([COLUMNS, *ROWS]) for c, cell in enumerate(row)}),
    "ods": ods(
        "".join(
            f"<table:table-row>{''.join(map(ODS_CELL.format, r))}</table:table-row>" for r in [COLUMNS, *ROWS]
        )
    ),
}


def sheet(rows, after=""):
    xml = f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>"
    return zipped(unzipped(XLSX) | {"xl/worksheets/sheet1.xml": xml})


def expensive_workbooks(size):
    corner = '<row r="1"><c r="A1"><v>1</v></c></row>'
    yield "zip bomb", sheet(" " * min(size * 200, 210 << 20))
    yield "sparse xlsx", sheet(corner + '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')
    yield "sparse xls", xls({(0, 0): "a", (65535, 65535): "b"})
    yield "deep xml", sheet("<a>" * size)
    yield "huge merge", sheet(corner, '<mergeCells><mergeCell ref="A1:A4000000000"/></mergeCells>')
    repeated = ODS_CELL.replace(" ", ' table:number-columns-repeated="16384" ').format("x")
    yield (
        "repeated ods",
        ods(f'<table:table-row table:number-rows-repeated="1048576">{repeated}</table:table-row>'),
    )


def expensive_texts(size):
    """Each puts one piece, repeated up to `size` characters, into an otherwise valid file."""
    frames = {
        HEADER + "2026-01-05,Anna,Ben,@": ["1", "1-", " ", '"', ",", "\n", "(", "1:1 ", "\r"],
        HEADER + "@,Anna,Ben,1-0": ["1", "1.", "a "],
        HEADER + "2026-01-05,@,Ben,1-0": ["a", "a & ", "\u0301"],
        "@": ["a,", "a", "a\n", '"\n', ";\t|,", "[", "001 ", "\n ", '[White "'],
        "@\n" + PGN: [" ", "\n", "%"],
        PGN + "@": [
            "{",
            "(",
            "[",
            '[a "',
            '[White "a"]',
            "\\",
            "1-0 ",
            " ",
            "\n",
            ";",
            '[Date "',
            "{\n[",
            "\n[",
        ],
        PGN + '[White "@': ["\\", '" ', "a", '"]'],
        TRF + "@": ["001\n", entrant(1, "Anna", "2 w 1")],
        TRF.rstrip() + "@": ["     1 w 1", " "],
        "042 @\n" + TRF: ["1", "1 "],
        "132 @\n" + TRF: ["1 "],
        "[@{}]": ["[", "{},", "[],", '{"a":', '{"a":[{"b":1}]},', '["a","b"],', '"', '"\\', "[[1]],"],
        '[{"white": "a", "black": "b", "x": [@0]}]': ["9", '"a",', "[1,2],", '{"name":"a"},'],
        '{"a": 1}@': ["\n", "{}", '{"a":"b"}\n'],
        "<html>@": [
            "<",
            "<a ",
            "<b>",
            "<!--",
            "&",
            "<table>",
            "<table><tr><td>",
            "<table><td>a<td>b</table>",
            "<p>a",
        ],
        "<table>@": ["<td>a", "<tr><td>a<td>b", "<tr><td colspan=999999 rowspan=999999>a", "<tr><th>a<th>b"],
        PIPES + "@": ["|", "|a|b|\n", "[", "*a", "|[a](", "\n", "-|", "<!--\n", "\n|a|b|\n|-|-|\n", "# a\n"],
        "Anna - Ben 1-0\n" * 70 + "@": ["a", "a - b 1-0\n", "a - ", "\n", "1.1.2026 ", "a  "],
        "a  b  1  2\n" * 3 + "@": ["a  ", " ", "a  b  1  2\n"],
        "1. Anna\n2. Ben\n\n" * 3 + "@": ["1. a\n2. b\n\n", "1. a (", "1st: @a\n"],
        "Anna vs Ben\n11-9\n11-3\n" * 3 + "@": ["11-9\n", "a vs b\n11-9\n11-3\n"],
        '[{"players": "[@1]"}]': ["[", "1,", "{}, "],
        'id,players\n1,"[{""name"":""a""}]"\n@': ['2,"[{""name"":""a""},{""name"":""b""}]"\n', '"[{'],
        "winner,Anna,Ben,Cem\n@": ["Elf,Elf,Orc,Imp\n"],
        "game,player,place\n@": ["1,a,1\n1,b,2\n", "1,a,1\n1,b,2\n2,a,2\n2,b,1\n"],
        "date,Anna,Ben\n@": ["2026-01-05,W,L\n"],
        "Anna,Ben,Cem,Dora,result\n@": ["1,1,2,2,1\n"],
        "no,name,1,2\n@": ["1,a,2w1,3b0\n2,b,1b0,-1\n3,c,-1,1w1\n"],
        ",a,b,c\na,,1,1\nb,0,,1\nc,0,0,\n@": ["a,b,c," * 60 + "\n", "1,2,3," * 60 + "\n"],
        HEADER + "@": ["2026-01-05,a &,b &,1-0\n,c,d\n"],
        "a:b:1:2\n" * 70 + "@": [":", "a:b:1:2\n"],
        '{"format": "elobot club", "version": @': ["[", '{"a":', "9"],
    }
    for frame, pieces in frames.items():
        for piece in pieces:
            yield (
                f"{piece[:12]!r} in {frame[-24:]!r}",
                frame.replace("@", piece * (size // len(piece))).encode(),
            )
