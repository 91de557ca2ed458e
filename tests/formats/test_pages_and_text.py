"""Results on web pages, in Markdown and in plain text."""

from datetime import date

import pytest

from bot.formats.reading import read
from bot.formats.sources import tables_in
from bot.formats.values import ReadOptions
from bot.model.errors import UserError

GAMES = [("Ida", "Jon", 3, 1), ("Kai", "Ida", 0, 3), ("Jon", "Kai", 2, 3), ("Lea Berg", "Kai", 3, 2)]
GAMES += [("Jon", "Ida", 3, 0), ("Ida", "Lea Berg", 1, 3)]
WINS = [
    ("Ida", "Jon"),
    ("Ida", "Kai"),
    ("Kai", "Jon"),
    ("Lea Berg", "Kai"),
    ("Jon", "Ida"),
    ("Lea Berg", "Ida"),
]
HEAD = "<tr><th>Home<th>Away<th>Result"
PIPES = "| Home | Away | Result |\n|:--|:-:|--:|\n"
STANDINGS = "<h2>Standings</h2><table><tr><th>Name<th>Elo<tr><td>Ida<td>1600<tr><td>Jon<td>1500</table>"


def reading_of(text, **options):
    return read(text.encode(), ReadOptions(**options))


def spelt(form, games=GAMES):
    return "".join(form.format(*game) + "\n" for game in games)


def table(games=GAMES):
    return f"<table>{HEAD}\n{spelt('<tr><td>{}<td>{}<td>{}:{}', games)}</table>"


def pipes(games=GAMES):
    return PIPES + spelt("| {} | {} | {}-{} |", games)


def wins(reading):
    return [
        tuple(side[0] for _, side in sorted(zip(game.result.places, game.sides, strict=True)))
        for game in reading.games
    ]


def rows(text):
    return next(tables_in(text, ReadOptions())).grid.rows


FILES = {
    "unclosed cells": table(),
    "one line": table().replace("\n", ""),
    "layout tables": f"<html><table><tr><td>Menu<td><h1>Club</h1>{table()}<tr><td>Contact</table>",
    "unclosed markup": f"<table>{HEAD}"
    + spelt("<tr><td><b>{}<td><font><a href=x>{}</a><td>{}&nbsp;-&nbsp;{}"),
    "beside standings": f"<!DOCTYPE html><script>'<table><td>'</script>{STANDINGS}{table()}",
    "newest round first": f"<h2>Round 2</h2>{table(GAMES[3:])}<h2>Round 1</h2>{table(GAMES[:3])}",
    "no header": "".join(
        f"<table>{spelt('<tr><td>{}<td>{}<td>{}:{}', g)}</table>" for g in (GAMES[:3], GAMES[3:])
    ),
    "list on a page": f"<html><h1>Results</h1><ul>{spelt('<li>{} - {} {}:{}')}</ul>",
    "preformatted": f"<html><pre>\nHome      Away      HG  AG\n{spelt('{:10}{:10}{}   {}')}</pre>",
    "markdown": f"---\ntitle: Ladder\n---\n# Ladder\n\nWe play on *Fridays*.\n\n{pipes()}\nSee you.\n",
    "no outer pipes": "Home | Away | Result\n--- | --- | ---\n" + spelt("{} | {} | {}-{}"),
    "links and emphasis": PIPES + spelt("| **{}** | [{}](https://example.org/a_b) | `{}-{}` |"),
    "an empty line among the rows": pipes(GAMES[:2]) + "\n" + spelt("| {} | {} | {}-{} |", GAMES[2:]),
    "a table a month": f"## March\n{pipes(GAMES[:3])}\n## April\n{pipes(GAMES[3:])}",
    "a row in a comment": pipes() + "<!--\n| Ida | Jon | 0-3 |\n-->\n",
    "html in markdown": f"# Club\n\n{STANDINGS}\n\n## Games\n\n{table()}\n",
    "list beside standings": "| Name | Elo |\n|--|--|\n| Ida | 1600 |\n\n## Games\n"
    + spelt("- **{}** vs {} {}-{}"),
    "a game a line": "Office ladder\n=====\n\n" + spelt("{} - {} {}:{}"),
    "score in the middle": spelt("{0} {2}-{3} {1}"),
    "sentences": spelt("{} beat {}", WINS),
    "sets with commas": spelt("{} def. {} 11-8, 9-11, 11-7", WINS),
    "days in front": spelt("[2026-01-05 19:30] {} vs {} {}-{}"),
    "a title in front": spelt("2026-01-05 Table tennis: {0} {2}, {1} {3}"),
    "times and comments": spelt("19:30 {} - {} {}:{} # close"),
    "a shell's dates": spelt("Thu Jan 15 19:30:00 UTC 2026 {} - {} {}:{}"),
    "rounds in front": spelt("R1 {} - {} {}:{}"),
    "points without commas": spelt("{0}:{2} {1}:{3}"),
    "labels": spelt("Winner: {}, Loser: {}", WINS),
    "a log": spelt("2026-01-05 home={} away={} result={}-{}"),
    "days behind": spelt("{} vs {} {}-{} (5.1.2026)"),
    "days with no year": "12.3.\n" + spelt("{} - {} {}:{}"),
    "padded lines": spelt("{:10} - {:10} {}:{}"),
    "aligned": "Date        Home      Away      Result\n---------\n" + spelt("2026-01-05  {:10}{:10}{}-{}"),
    "aligned with a gap": "Home      Note   Away      Result\n" + spelt("{:10}       {:10}{}-{}"),
}


@pytest.mark.parametrize("name", FILES)
def test_the_games_are_read(name):
    reading = reading_of(FILES[name])
    assert (wins(reading), list(reading.problems)) == (WINS, [])


def test_words_with_single_spaces_are_columns():
    assert wins(reading_of(spelt("2026-01-05 {} {} {} {}", GAMES[:3]))) == WINS[:3]


@pytest.mark.parametrize(
    "text",
    [
        f"<h2>Round 1, 5 January 2026</h2>{table(GAMES[:2])}<h2>Round 2, 12 January 2026</h2>{table(GAMES[2:])}",
        f"## 2026-01-05\n### Round 1\n{pipes(GAMES[:2])}\n## 2026-01-12\n**Round 2**\n\n{pipes(GAMES[2:])}",
        f"<table>{HEAD}<tr><td colspan=3>1. Runde 5.1.2026{spelt('<tr><td>{}<td>{}<td>{}:{}', GAMES[:2])}"
        f"<tr><td colspan=3>2. Runde 12.1.2026{spelt('<tr><td>{}<td>{}<td>{}:{}', GAMES[2:])}",
        f"Round 1 - 5.1.2026\n{spelt('{} - {} {}:{}', GAMES[:2])}\n2026-01-12\nRound 2\n{spelt('{} - {} {}:{}', GAMES[2:])}",
    ],
    ids=["html", "markdown", "inside the table", "text"],
)
def test_headings_give_days_and_rounds(text):
    told = [(game.day, game.round) for game in reading_of(text).games]
    assert told == [(date(2026, 1, 5), "1")] * 2 + [(date(2026, 1, 12), "2")] * 4


def test_cells_span_rows_and_columns():
    text = """<table><tr><th rowspan=2>Day<th colspan=2>Goals<tr><th>home<th>away
    <tr><td rowspan=2>Mon<td>1<td>2<tr><td colspan=2>off</table>"""
    assert rows(text) == [("Day", "Goals home", "Goals away"), ("Mon", "1", "2"), ("Mon", "off", "")]


def test_the_pieces_of_a_cell_stay_apart():
    cells = ['<div>1</div><div class="cb">53 </div>', "Ida<br>Jon", "7-6<sup>5</sup>", "<b>I</b>da"]
    cells.append('<span style="display: none">007</span>Kai')
    assert rows("<table><td>" + "<td>".join(cells)) == [("1 53b", "Ida / Jon", "7-6(5)", "Ida", "Kai")]


def test_tables_that_are_passed_over_are_named():
    notes = reading_of(f"{STANDINGS}<h2>Games</h2>{table()}").notes
    assert str(notes[0]) == "Of the file's tables, I read “Games” and passed over these: Standings."


def test_different_tables_of_games_are_a_question():
    text = f"# Chess\n{pipes()}\n# Pool\n| Winner | Loser |\n|-|-|\n{spelt('|{}|{}|', WINS[:2])}"
    assert "several tables" in str(reading_of(text).obstacle)
    assert wins(reading_of(text, sheet="pool")) == WINS[:2]


def test_a_table_of_winners_that_cannot_be_read_is_not_passed_over():
    unclear = "| White | Black | Winner |\n|-|-|-|\n" + spelt("|{0}|{1}|Uma|", WINS)
    assert "several tables" in str(reading_of(f"# Chess\n{pipes()}\n# Pool\n{unclear}").obstacle)


def test_names_that_are_cut_off_are_completed_from_the_entrants():
    entrants = "|Name|Elo|\n|-|-|\n|Lindqvist,Annika|1600|\n|Oberholzer,Benedikt|1500|\n\n"
    text = entrants + pipes([("Lindqvist,Ann", "Oberholzer,Be", 1, 0)])
    assert wins(reading_of(text)) == [("Lindqvist,Annika", "Oberholzer,Benedikt")]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"<h1>Club</h1>\n{table([*GAMES, ('Ida', 'Ida', 1, 0)])}", 9),
        (f"# Club\n{pipes([*GAMES, ('Ida', 'Ida', 1, 0)])}", 10),
        (spelt("{} - {} {}:{}") + "\nIda against Jon 3", 8),
        (spelt("{} beat {}", WINS) + "Ida beat Jon at the pub", 7),
    ],
    ids=["html", "markdown", "text", "remark"],
)
def test_a_problem_names_its_line(text, line):
    assert [problem.line for problem in reading_of(text).problems] == [line]


def test_scores_that_always_rise_along_the_line_are_won_by_the_lowest():
    reading = reading_of(spelt("{} 68, {} 75, Max 80", WINS))
    assert wins(reading) == [(*pair, "Max") for pair in WINS]
    assert "lowest score to win" in str(reading.notes[0])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"SQLite format 3\0", "a database"),
        (b"<?xml version='1.0'?><games><game/></games>", "XML"),
        (b"- winner: Ida\n  loser: Jon\n" * 2, "YAML"),
        (spelt("{0} {2}-{3} {1} (friendly)").encode(), "most of the lines"),
        (b"import csv\n\ndef rate(a, b):\n    return a - b\n", "source code"),
        (b"<html><div id=app></div>", "no table"),
        (b"<html>" + b"<div>" * 3000, "levels of nesting"),
        (b"<table>" + b"<tr><td colspan=99999 rowspan=99999>a" * 1100, "too large"),
        (pipes().encode() + b"\n" * 200_001, "too large"),
        (b"Ida beat Jon\n" * 20_001, "20000 lines"),
        (b"".join(b"<table><td>a%d<td>b</table>" % n for n in range(201)), "more than 200 different tables"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read(data, ReadOptions())


@pytest.mark.parametrize(
    "form",
    [
        "2026-01-05 12:00:01,123 INFO {0} defeated {1}",
        "{0} beat {1} 11-7 (+12/-12)",
        "{0} (white) vs {1} (black) 1-0",
        "{0} (1200 → 1212) beat {1} (-12)",
        "2026-01-05 | {1} vs {0} | Winner: {0}",
        "Date: 2026-01-05\nWinner: {0}\nLoser: {1}\n",
        "### Game 1\n1. {0} - 40\n2. {1} - 31\n",
    ],
)
def test_what_stands_around_a_name_is_no_part_of_it(form):
    assert wins(reading_of(spelt(form, WINS))) == WINS


def test_namesakes_keep_their_brackets():
    pairs = [(f"{name} (A)", f"{name} (B)") for name in ("Ida", "Jon", "Kai")]
    assert wins(reading_of(spelt("{} beat {}", pairs))) == pairs


def test_days_may_head_columns_of_words():
    text = "# 2026-01-05\nIda Jon 11 7\nKai Ida 4 11\n# 2026-01-06\nJon Kai 9 11\nJon Ida 11 8\n"
    assert wins(reading_of(text)) == [("Ida", "Jon"), ("Ida", "Kai"), ("Kai", "Jon"), ("Jon", "Ida")]


def test_partners_may_be_parted_by_a_space():
    text = "Ida Jon 10:7 Kai Lea\nKai Ida 10:4 Lea Jon\nJon Kai 10:9 Ida Lea\n"
    assert [game.sides[0] for game in reading_of(text).games] == [
        ("Ida", "Jon"),
        ("Kai", "Ida"),
        ("Jon", "Kai"),
    ]
