"""Several tables of one file are read together, passed over or asked about."""

import json
from datetime import date, timedelta
from itertools import permutations

import pytest

from bot.formats import reading
from bot.formats.tables import to_xlsx
from bot.formats.values import ReadOptions, Sheet

PAIRS = sorted(permutations(["Ida", "Jon", "Kai", "Lea", "Max"], 2), key=lambda pair: pair[1][1] + pair[0][2])
OTHERS = list(permutations(["Ned", "Ola", "Pia"], 2))


def plain(name, pairs):
    return Sheet(name, ["Winner", "Loser"], pairs)


def dated(name, pairs, first=date(2025, 1, 1), form="%Y-%m-%d"):
    rows = [[f"{first + timedelta(n):{form}}", *pair] for n, pair in enumerate(pairs)]
    return Sheet(name, ["Date", "Winner", "Loser"], rows)


def read(*sheets, **options):
    return reading.read(to_xlsx(sheets), ReadOptions(**options))


def wins(found):
    return [tuple(side[0] for side in game.sides) for game in found.games]


def test_seasons_are_read_from_the_oldest_and_one_can_be_chosen():
    sheets = plain("Season 2", PAIRS[12:]), plain("Season 1", PAIRS[:12])
    assert wins(read(*sheets)) == PAIRS
    assert "Season 1, Season 2" in str(read(*sheets).notes[0])
    assert wins(read(*sheets, sheet="season 2")) == PAIRS[12:]


def test_tables_of_other_players_or_other_days_are_read_together():
    assert wins(read(plain("North", PAIRS), plain("South", OTHERS))) == PAIRS + OTHERS
    assert wins(read(dated("Pub", PAIRS[:8], date(2025, 6, 1)), dated("Hall", PAIRS))) == PAIRS + PAIRS[:8]


def test_one_month_settles_the_order_of_day_and_month_for_the_others():
    march = dated("March", PAIRS, date(2025, 3, 1), "%d/%m/%Y")
    april = dated("April", PAIRS[:5], date(2025, 4, 1), "%d/%m/%Y")
    assert read(march, april).games[-1].day == date(2025, 4, 5)


def test_a_note_that_all_tables_have_is_given_once():
    sheets = [dated(f"Season {n}", PAIRS, date(2020 + n, 1, 1)) for n in (1, 2)]
    notes = map(str, read(*(sheet._replace(rows=sheet.rows[::-1]) for sheet in sheets)).notes)
    assert sum("newest game comes first" in note for note in notes) == 1


def test_a_problem_names_its_sheet():
    found = read(plain("Division 1", PAIRS), plain("Division 2", [*OTHERS, ("Ned", "Ned")]))
    ((line, cause),) = found.problems
    assert line == 8
    assert str(cause).startswith("In “Division 2”: Ned can't play against themselves")


@pytest.mark.parametrize(
    "copy",
    [
        plain("Calculation", PAIRS),
        plain("Season 1", PAIRS[:9]),
        plain("Ida", [pair for pair in PAIRS if "Ida" in pair]),
        dated("Upsets", PAIRS[:2]),
    ],
)
def test_a_table_that_repeats_another_is_passed_over(copy):
    found = read(copy, dated("Games", PAIRS))
    assert wins(found) == PAIRS
    assert copy.name in str(found.notes[0])


@pytest.mark.parametrize(
    "sheets",
    [
        [dated("Chess", PAIRS), dated("Darts", PAIRS[::-1])],
        [dated("Chess season 1", PAIRS), dated("Darts season 1", PAIRS[::-1])],
        [
            plain("Week 1", PAIRS),
            plain("Week 2", [("Ida & Jon", "Kai & Lea"), ("Ida & Kai", "Jon & Lea")] * 3),
        ],
        [plain("Sheet1", PAIRS), plain("Sheet2", sorted(PAIRS[:15]))],
        [dated("Version 1", PAIRS), dated("Version 2", [*PAIRS[:-1], PAIRS[0]])],
        [plain("Games", PAIRS), plain("Example", OTHERS[:2])],
    ],
)
def test_tables_that_may_be_other_leagues_or_changed_copies_are_asked_about(sheets):
    found = read(*sheets)
    assert not found.games
    assert "several sheets" in str(found.obstacle)


def test_numbers_get_their_names_from_another_sheet():
    ids = {name: number for number, name in enumerate(["Max", "Lea", "Kai", "Jon", "Ida"], 1)}
    people = Sheet("People", ["Name", "ID"], list(ids.items()))
    games = Sheet("Games", ["Winner ID", "Loser ID"], [[ids[a], ids[b]] for a, b in PAIRS])
    assert wins(read(people, games)) == PAIRS


def test_lists_beside_the_games_are_no_further_games():
    def records(pairs):
        return [{"winner": a, "loser": b} for a, b in pairs]

    document = {"matches": records(PAIRS), "disputed": records(OTHERS)}
    assert wins(reading.read(json.dumps(document).encode(), ReadOptions())) == PAIRS


def test_a_list_of_pairs_beside_the_games_is_passed_over_and_named():
    found = read(Sheet("Duos", ["Player 1", "Player 2"], PAIRS), dated("History", PAIRS))
    assert len(found.games) == len(PAIRS)
    assert "I read “History” and passed over these: Duos" in str(found.notes[0])


def test_a_second_season_that_cannot_be_read_is_not_passed_over():
    found = read(dated("2025", PAIRS), dated("2026", PAIRS, date(2062, 1, 1)), today=date(2026, 6, 1))
    assert "Which is it?" in str(found.obstacle)


def test_a_group_that_has_just_begun_is_read_too():
    rows = [[*pair, "" if n > 1 else "3-1", "Hall"] for n, pair in enumerate(OTHERS * 2)]
    begun = Sheet("Group B", ["Home", "Away", "Score", "Venue"], rows)
    found = read(Sheet("Group A", ["Home", "Away", "Score"], [[*pair, "3-0"] for pair in PAIRS]), begun)
    assert wins(found) == PAIRS + OTHERS[:2]


def test_a_season_with_as_many_problems_as_games_is_not_passed_over():
    found = read(dated("Season 1", PAIRS), plain("Season 2", [("Ida", "Jon"), ("Kai", "Kai")]))
    assert (len(found.games), len(found.problems)) == (len(PAIRS) + 1, 1)


def test_scores_that_need_a_question_are_not_passed_over_for_a_derived_sheet():
    trios = list(permutations(["Ida", "Jon", "Kai", "Lea"], 3))
    rows = [
        [n, name, (7 * n + 5 * at) % 23] for n, trio in enumerate(trios, 1) for at, name in enumerate(trio)
    ]
    found = read(Sheet("Scores", ["Game", "Player", "Pts"], rows), plain("Pairs", PAIRS))
    assert "several sheets" in str(found.obstacle)


def test_the_players_dues_beside_the_games_raise_no_question():
    rows = [[f"2025-02-{n:02}", *((n * at) % 7 + 3 for at in (2, 3, 5))] for n in range(1, 13)]
    assert wins(read(dated("Games", PAIRS), Sheet("Dues", ["Date", "Ida", "Jon", "Kai"], rows))) == PAIRS
