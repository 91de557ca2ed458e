"""A few games, as an organiser first tries them, and single rows that are out of line."""

import pytest

from bot.formats.spellings import likenesses
from bot.formats.values import CloseReadings, ReadOptions, WrongReading
from tests.formats.shaped import games, read


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Ida,Jon,lost", ["Jon > Ida"]),
        ("Ida,Jon,lost / Kai,Lea,draw", ["Jon > Ida", "Kai = Lea"]),
        ("Ida,Jon,+:- / Kai,Lea,1-0", ["Ida > Jon (forfeit)", "Kai > Lea"]),
        ("Ida,Jon,X / Kai,Lea,2", ["Ida = Jon", "Lea > Kai"]),
        ("Ida,Jon,1 / Kai,Lea,X / Uma,Ole,X", ["Ida > Jon", "Kai = Lea", "Ole = Uma"]),
        ("Team A,Team B,Score / Ida,Jon,2 / Kai,Ida,1", ["Jon > Ida", "Kai > Ida"]),
        ("Ida,Jon,1,0 / Kai,Lea,1,0", ["Ida > Jon", "Kai > Lea"]),
        ("Ida,Jon,1,0 / Kai,Lea,2,2", ["Ida > Jon", "Kai = Lea"]),
        ("Ida,Jon,1-0 / Kai,Lea, / Ida,Kai,*", ["Ida > Jon"]),
        ("Player,Opponent,Won / Ida,Jon,lost / Kai,Lea,win", ["Jon > Ida", "Kai > Lea"]),
        (
            "Ida,Jon,Jon / Kai,Lea,Lea / Uma,Ole,Uma / Pia,Rob,Rob / Sam,Tom,Tom",
            ["Jon > Ida", "Lea > Kai", "Uma > Ole", "Rob > Pia", "Tom > Sam"],
        ),
        ("White,Elo,Black,Result / Ida,1500,Jon,1 / Kai,1400,Ida,0 / ,#N/A,,0.5", ["Ida > Jon", "Ida > Kai"]),
    ],
)
def test_every_game_is_read(table, expected):
    reading = read(table)
    assert (games(reading), list(reading.problems)) == (expected, [])


def test_a_board_number_beside_a_result_is_not_taken_for_a_score():
    assert isinstance(read("Ida,Jon,1,1 / Kai,Lea,2,0 / Ida,Kai,1,0 / Jon,Lea,2,1").obstacle, CloseReadings)


@pytest.mark.parametrize(("last", "problems"), [("3,0,10", [32]), ("3,0,1", [])])
def test_a_winning_score_that_slipped_into_the_next_column_is_a_problem(last, problems):
    rows = ["Ida,Jon,10,4,1", "Kai,Ida,7,10,0", "Jon,Kai,10,8,2"] * 10
    reading = read(" / ".join(["Home,Away,Goals 1,Goals 2,Fouls", *rows, f"Ida,Jon,{last}"]))
    assert [problem.line for problem in reading.problems] == problems
    assert len(reading.games) == 31 - len(problems)


def test_several_games_in_a_row_are_not_offered_as_teams():
    header = ",".join(
        f"{slot}{side}{what}"
        for slot in ("Early", "Late")
        for side in ("Home", "Away")
        for what in ("Team", "Score")
    )
    rows = "Owls,7,Bats,5,Cats,6,Elks,9 / Cats,4,Owls,8,Elks,3,Bats,2 / Bats,5,Cats,1,Owls,2,Elks,6"
    obstacle = read(f"{header} / {rows}").obstacle
    assert isinstance(obstacle, WrongReading) and "side by side" in str(obstacle.text)


def test_a_space_within_a_surname_makes_no_second_player():
    names = ["De Vries Ida", "DeVries Ida", "Ann A", "Anna", "Jo Ann", "Joann", "Ann A Lee", "Anna Lee"]
    assert likenesses(names, ()) == [("DeVries Ida", "De Vries Ida", True)]


@pytest.mark.parametrize(("winner", "problems"), [("Hannah", [3]), ("Anne", [3]), ("Annna", []), ("Ana", [])])
def test_another_name_is_no_misspelt_winner(winner, problems):
    reading = read(f"White,Black,Winner / Anna,Jon,Jon / Anna,Kai,{winner} / Jon,Kai,Kai")
    assert [problem.line for problem in reading.problems] == problems


LEVEL = "Winner,Loser,Score,Extra / Ida,Jon,3:1, / Kai,Ida,2:0, / Jon,Kai,1:1,{0} / Ida,Kai,2:2,{0}"


@pytest.mark.parametrize("more", [0, 70])
def test_several_level_scores_beside_a_winner_are_asked_about(more):
    table = LEVEL.format("") + " / Jon,Ida,2:1," * more
    drawn, won = (read(table, ReadOptions(columns=one.columns)) for one in read(table).obstacle.alternatives)
    assert games(drawn)[:4] == ["Ida > Jon", "Kai > Ida", "Jon = Kai", "Ida = Kai"]
    assert games(won)[:4] == ["Ida > Jon", "Kai > Ida", "Jon > Kai", "Ida > Kai"]


def test_level_scores_stop_a_table_whose_scores_face_either_way():
    assert isinstance(read(LEVEL.format("") + " / Jon,Ida,0:2, / Kai,Jon,0:0,").obstacle, WrongReading)


@pytest.mark.parametrize(
    "table",
    [LEVEL.format("pens"), LEVEL.format("") + " / Jon,Ida,draw,"],
    ids=["shoot-out", "draws are written"],
)
def test_the_winner_decides_level_scores_that_are_no_draws(table):
    assert games(read(table))[2:4] == ["Jon > Kai", "Ida > Kai"]


def test_a_tick_under_a_header_like_a_result_does_not_contradict_the_scores():
    rows = ["Ida,Jon,4,2,", "Kai,Ida,1,3,"] * 4 + ["Jon,Kai,0,1,1", "Ida,Kai,0,1,1", "Jon,Ida,1,0,1"]
    reading = read(" / ".join(["Team 1,Team 2,Score 1,Score 2,Outcome Only", *rows]))
    assert (games(reading)[8:], list(reading.problems)) == (["Kai > Jon", "Kai > Ida", "Jon > Ida"], [])


@pytest.mark.parametrize(("last", "problems"), [("2-0", []), ("1-2", [3, 5, 7])])
def test_an_empty_opponent_in_each_round_is_a_bye_if_the_result_is_always_the_same(last, problems):
    rows = f"1,Ida,Jon,2-1 / 1,Kai,,2-0 / 2,Kai,Ida,0-2 / 2,Jon,,2-0 / 3,Jon,Kai,2-1 / 3,Ida,,{last}"
    reading = read(f"Round,Player 1,Player 2,Result / {rows}" + " / 4,Ida,Jon,2-0" * 4)
    assert [problem.line for problem in reading.problems] == problems
    assert len(reading.games) == 10 - len(problems)


def test_letters_that_could_be_courts_are_one_answer_to_a_question():
    table = "Ida,Jon,A / Jon,Kai,B / Kai,Ida,B / Jon,Ida,A"
    answers = [
        games(read(table, ReadOptions(columns=one.columns))) for one in read(table).obstacle.alternatives
    ]
    assert ["Ida > Jon", "Kai > Jon", "Ida > Kai", "Jon > Ida"] in answers
    assert ["Ida > Jon", "Jon > Kai", "Kai > Ida", "Jon > Ida"] in answers


def test_a_menu_beside_the_games_is_passed_over():
    menu = "<tr><td>Entrants<td>Tables<td>Pairings<td>Photos<tr><td>By name<td>By score<td><td>"
    played = "<tr><th>White<th>Black<th>Result<tr><td>Ida<td>Jon<td>0-1"
    page = f"<html><table>{menu}</table><table>{played}</table></html>"
    assert games(read(page)) == ["Jon > Ida"]
