"""Columns that look like players or a result and are none, and those that are one without looking it."""

import pytest

from bot.formats.values import CloseReadings
from bot.model.result import FORFEIT_LOSS, FORFEIT_WIN
from tests.formats.test_table_judging import COUNT, GAMES, NAMES, expected, games, reading_of, written


@pytest.mark.parametrize(
    "layout",
    [
        "p1,p2,winner,logged_by => {a},{b},{w},{c}",
        "p1,p2,toss_winner,winner => {a},{b},{a},{w}",
        "p1,p2,p1_left,p2_left,winner => {a},{b},<0,1{u}|1{u},0>,{w}",
        "p1,p2,p1_games,p2_games,p1_points,p2_points => {a},{b},<2,1|1,2>,3{u},3{v}",
        "p1,p2,server,s1,s2 => {a},{b},{a},{s},{t}",
        "t1p1,t1p2,t2p1,t2p2,s1,s2 => {a},x,{b},x,{s},{t}",
        "p1,p2,s1,s2 => {a} ({k}),{b} ({q}),{s},{t}",
        "p1,p2,winner => {a} ({k}),{b} ({q}),{w}",
        "player,rival,resultado => {a},{b},<1|0>",
        "wname,lname => {w},{l}",
        "проигравший,победитель => {l},{w}",
        "날짜,승자,패자 => {day},{w},{l}",
        "blancas,negras,resultado => {a},{b},<1|0>",
        "domácí,hosté,kdo => {a},{b},<H|A>",
    ],
)
def test_singles(layout):
    assert games(written(layout)) == expected("w", "l")


@pytest.mark.parametrize(
    "layout",
    [
        "p1,p2,p3,p4,winner1,winner2 => {a},{c},{b},{d},{w},{x}",
        "player11,player12,player21,player22,score1,score2 => {a},{c},{b},{d},{s},{t}",
        "perdants,gagnants => {l} & {m},{w} & {x}",
    ],
)
def test_doubles(layout):
    assert games(written(layout)) == expected("wx", "lm")


@pytest.mark.parametrize(
    "layout",
    [
        "p1,p2,p1_left,p2_left => {a},{b},<0,1{u}|1{u},0>",
        "p1,p2,p1_losses,p2_losses => {a},{b},{h},{g}",
        "p1,p2,s1,s2,result => {a},{b},{s},{t},<0|1>",
        "p1,p2,toss_winner,s1,s2 => {a},{b},{b},{s},{t}",
    ],
)
def test_a_result_that_may_point_the_other_way_is_asked_about(layout):
    text = written(layout)
    question = reading_of(text).obstacle
    assert isinstance(question, CloseReadings)
    assert expected("w", "l") in [games(text, columns=one.columns) for one in question.alternatives]


@pytest.mark.parametrize(
    "layout",
    [
        "p1,p2,winner,zapsal => {a},{b},{w},{c}",
        "=> {c},{a},{b},{w}",
    ],
)
def test_an_onlooker_is_not_rated(layout):
    assert not reading_of(written(layout)).games


def test_scores_count_in_the_rows_where_the_result_is_no_longer_written_out():
    text = written("p1,p2,result,gol 1,gol 2 => {a},{b},{s}:{t},{s},{t}") + "\nIda,Jon,,4,10"
    assert games(text) == [*expected("w", "l"), [(1, ["Jon"]), (2, ["Ida"])]]


def test_ids_that_hardly_recur_come_before_what_the_players_played_as():
    armies = ["Fox", "Owl", "Elk"]
    rows = [f"{10 + n},{30 + n},{40 + n},7,{armies[n % 3]},{armies[(n + 1) % 3]}" for n in range(9)]
    text = "\n".join(["player1_id,player2_id,score1,score2,player1Army,player2Army", *rows])
    assert games(text) == [[(1, [str(10 + n)]), (2, [str(30 + n)])] for n in range(9)]


def test_a_first_round_without_a_header_may_have_an_event_and_numbered_games():
    rows = [f"M0{n},Spring Cup,{name},{name}ma,3,1" for n, name in enumerate(NAMES)]
    assert games("\n".join(rows)) == [[(1, [name]), (2, [f"{name}ma"])] for name in NAMES]


@pytest.mark.parametrize(
    ("header", "counts", "idle"),
    [
        ("Status", "done", "Scheduled"),
        ("match_status", "", "cancelled"),
        ("isDeleted", "false", "true"),
        ("deleted_at", "", "2025-04-01 10:00"),
        ("Played", "1", "0"),
    ],
)
def test_a_row_may_be_marked_as_not_counting(header, counts, idle):
    layout = f"date,p1,p2,score1,score2,{header} => {{day}},{{a}},{{b}},{{s}},{{t}},"
    text = written(layout + counts) + f"\n2025-04-01,Ida,Jon,0,0,{idle}"
    assert (games(text), list(reading_of(text).unplayed)) == (expected("w", "l"), [COUNT + 2])
    assert games(written(layout + idle)) == expected("w", "l")


def test_a_bracket_that_tells_namesakes_apart_stays():
    text = "Winner,Loser\nIda (B),Ida (K)\nJon (B),Jon (K)\nKai (B),Kai (K)"
    assert games(text)[0] == [(1, ["Ida (B)"]), (2, ["Ida (K)"])]


@pytest.mark.parametrize("cell", ["tbc", "TBA", "pending", "P-P", "?-?", "void"])
@pytest.mark.parametrize("layout", ["p1,p2,result => {a},{b},<1-0|0-1>", "p1,p2,winner => {a},{b},{w}"])
def test_a_game_may_be_still_to_come(layout, cell):
    text = written(layout) + f"\nIda,Jon,{cell}" * 6
    assert (games(text), len(reading_of(text).unplayed)) == (expected("w", "l"), 6)


@pytest.mark.parametrize(
    ("layout", "row", "result"),
    [
        ("white,black,result => {a},{b},<1-0|0-1>", "Ida,Jon,def-1", FORFEIT_LOSS),
        ("white,black,result => {a},{b},<1-0|0-1>", "Ida,Jon,1 - def", FORFEIT_WIN),
        ("wr,zr,wit,zwart => <1,0|0,1>,{a},{b}", "½,½,Kai,Lea\n0F,1F,Ida,Jon", FORFEIT_LOSS),
    ],
)
def test_a_default_may_stand_in_place_of_the_points(layout, row, result):
    text = written(layout) + f"\n{row}"
    assert games(text)[:COUNT] == expected("w", "l")
    assert reading_of(text).games[-1].result == result


def test_two_rows_of_many_figures_are_no_games():
    text = (
        "Ida,Jon,Days,Found,Hurt,Red,Grey,Pink,Teal\nCook,Scout,7,3,0,3,15,6,11\nPilot,Nurse,1,4,1,21,15,18,4"
    )
    assert not reading_of(text).games


@pytest.mark.parametrize(
    ("row", "next_day", "problems"),
    [("Kai,,bye", 2, []), ("Kai,Lea,+:-", 2, []), ("Kai,Lea,1-0", 1, []), ("Kai,Lea,1-0", 2, [3])],
)
def test_a_date_is_missed_only_where_it_is_open_and_matters(row, next_day, problems):
    text = f"date,white,black,result\n2025-03-01,Ida,Jon,1-0\n,{row}\n2025-03-0{next_day},Jon,Kai,0-1"
    reading = reading_of(text)
    assert [problem.line for problem in reading.problems] == problems
    assert [game.day.day for game in reading.games] == [1, 1, next_day][len(problems) :]


def test_an_n_beside_wins_and_losses_is_no_loss():
    reading = reading_of(written("p1,p2,result => {a},{b},<W|L>") + "\nIda,Jon,N")
    assert [problem.line for problem in reading.problems] == [COUNT + 2]


def test_teams_that_never_change_sides_are_known_by_their_scores():
    text = written("Campo,Local,goles_local,Otros,goles_visitante => Park,Owls,{g},{k},{h}")
    assert [game[0][1] == ["Owls"] for game in games(text)] == [game["won"] for game in GAMES]


def test_a_captain_is_no_partner():
    captains = {"Ida": "Ida", "Jon": "Jon", "Kai": "Uma", "Lea": "Vic", "Noor": "Noor", "Ole": "Wim"}
    rows = [f"{g['a']},{captains[g['a']]},{g['b']},{captains[g['b']]},{g['w']}" for g in GAMES]
    header = "team_a_name,team_a_captain,team_b_name,team_b_captain,winner"
    assert games("\n".join([header, *rows])) == expected("w", "l")
