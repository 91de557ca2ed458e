from datetime import date

import pytest

from bot.model.errors import UserError
from bot.model.result import BYE, DRAW, WIN
from bot.results import Ambiguous, Dialect, Line, NotPlayed, parse_list

THURSDAY = date(2026, 3, 12)


def read(*lines):
    known = {"anna", "ben", "jan", "mo"}
    return parse_list("\r\n".join(lines), Dialect(), lambda name: name.casefold() in known, date(2026, 3, 14))


def test_heading_dates_the_games_below():
    entries = read(
        "Anna beat Ben",
        "Vereinsabend 12.03.",
        "",
        "Anna - Jan remis",
        "10.03. Jan 1:0 Ben",
        "Mo bye",
        "gestern:",
        "Ben - Mo 1-0",
    )
    assert [(entry.number, entry.day, entry.reading.result) for entry in entries] == [
        (1, None, WIN),
        (4, THURSDAY, DRAW),
        (5, date(2026, 3, 10), WIN),
        (6, THURSDAY, BYE),
        (8, date(2026, 3, 13), WIN),
    ]


@pytest.mark.parametrize(
    "heading",
    [
        *[
            "12.03.2026",
            "**Club night 12 March 2026**",
            "Blitz-Abend 12.03.",
            "Vereinsabend - Donnerstag, 12.03.",
        ],
        *[
            "## Thursday",
            "Do",
            "Runde 3 (2026-03-12)",
            "12.03. Vereinsabend",
            "Vereinsabend 12.03. 19:30 Uhr",
        ],
        *["Club night - Thursday", "Vereinsabend am 12. März"],
    ],
)
def test_headings(heading):
    assert [(entry.number, entry.day) for entry in read(heading, "Anna beat Ben")] == [(2, THURSDAY)]


@pytest.mark.parametrize(
    "line",
    ["Anna - Ben 3. Mrz", "Eva - Udo 3. Mrz", "Anna-Ben 12.03.", "Anna 3 Jan 1", "Mo", "Eva 1:0 Mai 2:"],
)
def test_game_is_never_taken_for_a_heading(line):
    assert [(entry.number, entry.day) for entry in read(line, "Anna beat Ben")] == [(1, None), (2, None)]


def test_each_line_fails_by_itself():
    entries = read("what?", "Anna - Ben 0-0", "Anna - Ben verlegt", "x" * 501, "Anna beat Ben")
    assert [type(entry.reading) for entry in entries] == [UserError, Ambiguous, NotPlayed, UserError, Line]
    assert entries[0].text == "what?"


def test_games_under_a_wrong_date_are_held_back():
    heading, held, fine = read("Vereinsabend 31.02.", "Anna beat Ben", "12.03.", "Ben beat Anna")
    assert "no such day" in str(heading.reading)
    assert "line 1" in str(held.reading)
    assert (fine.day, fine.reading.result) == (THURSDAY, WIN)
