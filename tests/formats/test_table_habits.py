"""What programmers and volunteers do in their tables, and the slips that a careful reader sees through."""

import pytest

from bot.formats.values import WhoseLog, WrongReading
from bot.model.result import Result
from bot.results import Dialect
from tests.formats.test_table_judging import COUNT, GAMES, NAMES, expected, games, ranked, reading_of, written

DRAWN = [(1, ["Ida"]), (1, ["Jon"])]
IDA_WON = [(1, ["Ida"]), (2, ["Jon"])]


def notes(text):
    return " ".join(map(str, reading_of(text).notes))


@pytest.mark.parametrize(
    "layout",
    [
        "p1,p2,score => {a},{b},{s}/{t}",
        "p1;p2;score => {a};{b};<6/2 6/4|2/6 4/6>",
        "uno,due,quando,gol 1,gol 2 => {a},{b},{n}/3,{g},{h}",
        "p1,p2,sets => {a},{b},<11--1 11-4|-1-11 4-11>",
        "p1,p2 => <{a}*|{a}>,<{b}|{b}*>",
        "Home,Away => <{a} (W)|{a}>,<{b}|{b} (W)>",
        "p1,p2,score => <{a}|{a}*>,<{b}*|{b}>,{s}-{t}",
        "p1,c1,p2,c2,winner => {a},{k},{b},{q},<p1|p2>",
        "speler1,held1,speler2,held2,winnaar => {a},{k},{b},{q},<1|2>",
        "player1.name,player1.side,player2.name,player2.side,winner => {a},left,{b},right,{w}",
        "a,b,a_before,b_before,a_after,b_after,score_a,score_b => {a},{b},{ra},{rb},{rb},{ra},{g},{h}",
        "players;scores => {a},{b};{s},{t}",
        "players;winner => {a} vs {b};{w}",
        "p1,p2,winner => {a},{b},{w} wins",
        "challenger,defender,result => {a},{b},<challenger|defender>",
        "Jugador 1,Jugador 2,Ganador => {a},{b},<Jugador 1|Jugador 2>",
        "p1,p2,winner,how => {a},{b},{w},<declined a draw|mate>",
        "Winner,Loser,Verdict => {w},{l},<almost a tie|easy>",
        "Your name,Opponent's name,Did you win? => {a},{b},<Yes|No>",
        "Your name,Your opponent,Your score,Their score => {a},{b},{g},{h}",
        "par1;par2;res_1_2;res_2_1 => {a};{b};<6-1,6-2|1-6,2-6>;<1-6,2-6|6-1,6-2>",
    ],
)
def test_singles(layout):
    assert games(written(layout)) == expected("w", "l")


@pytest.mark.parametrize(
    "layout",
    [
        "WO,WD,LO,LD,Score => {w},{x},{l},{m},{low}",
        "RO,RD,BO,BD,RS,BS => {a},{c},{b},{d},{s},{t}",
        "off1,off2,def1,def2,score1,score2 => {a},{b},{c},{d},{s},{t}",
        "teams\tranks => {a},{c};{b},{d}\t<0;1|1;0>",
        "players;winners => {a},{c},{b},{d};{w},{x}",
        "Día,Equipo1,Equipo2,Ganador => {day},{a};{c},{b};{d},<Equipo1|Equipo2>",
        "player,teammate,opponent1,opponent2,result,date => {a},{c},{b},{d},<W|L>,{day}\n"
        "{c},{a},{b},{d},<W|L>,{day}\n{b},{d},{a},{c},<L|W>,{day}\n{d},{b},{c},{a},<L|W>,{day}",
    ],
)
def test_doubles(layout):
    assert games(written(layout)) == expected("wx", "lm")


@pytest.mark.parametrize(
    "layout",
    [
        "date;ranking => {day};{w},{x},{l},{m}",
        "date,result => {day},{w} {x} {l} {m}",
        "players;rang => {l},{w},{m},{x};3,1,4,2",
        "players;scores => {l},{w},{m},{x};1{u},4{u},{u},2{v}",
    ],
)
def test_one_cell_lists_everybody(layout):
    assert games(written(layout), dialect=Dialect(high_wins=True)) == expected("w", "x", "l", "m")


@pytest.mark.parametrize(
    ("layout", "sides"),
    [
        ("p1,p2,winner => {a},{b},<1|2>", "w l"),
        ("p1,p2,winner => {a},{b},{w}", "w l"),
        ("uno,due,gol 1,gol 2 => {a},{b},{s},{t}", "w l"),
        ("id,p1_id,p1_char,p2_id,p2_char,winner_id => {n},{a},{k},{b},{q},{w}", "w l"),
        ("red_p1_id,red_p2_id,blue_p1_id,blue_p2_id,red_won => {a},{c},{b},{d},<true|false>", "wx lm"),
        ("Casa;Fuori;Gol 1;Gol 2 => {a}, {c};{b}, {d};{s};{t}", "wx lm"),
    ],
)
def test_players_may_be_numbers(layout, sides):
    text, numbers = written(layout), {name: str(at) for at, name in enumerate(NAMES, 1)}
    for name, number in numbers.items():
        text = text.replace(name, number)
    assert games(text) == [
        [(place, sorted(numbers[name] for name in side)) for place, side in game]
        for game in expected(*sides.split())
    ]


@pytest.mark.parametrize(
    ("row", "game", "note"),
    [
        ("Ida,Jon,Ida,14-12 7-11", IDA_WON, "I kept the winner"),
        ("Ida,Jon,Ida,7-7", IDA_WON, "I kept the winner"),
        ("Ida,Jon,döntetlen,7-7", DRAWN, ""),
        ("Ida,Jon,Iad,", IDA_WON, "“Iad” for Ida"),
        ("Ida,Søren Lang,Soeren Lang,", [(1, ["Søren Lang"]), (2, ["Ida"])], "“Soeren Lang” for Søren Lang"),
    ],
)
def test_a_row_that_can_be_seen_through(row, game, note):
    text = written("P1,P2,Winner,Score => {a},{b},{w},{s}-{t}") + f"\n{row}"
    assert games(text) == [*expected("w", "l"), game]
    assert note in notes(text)


@pytest.mark.parametrize(
    "row",
    [
        "Ida,Jon,Ida,7-10",
        "Ida,Jon,Ida,draw 7-7",
        "Ida,Jon,Zed,10-7",
        "Ida,Jon,,1--3",
        "Ida,Jon,chaos,0-0",
        "Ida,Nooor,Noor,",
        "Ida,Maria K,Maria H,",
        "Maria Berg,Marie Berg,Mario Berg,",
    ],
)
def test_a_row_that_contradicts_itself(row):
    reading = reading_of(written("P1,P2,Winner,Score => {a},{b},{w},{s}-{t}") + f"\n{row}")
    assert [problem.line for problem in reading.problems] == [COUNT + 2]


def test_a_winner_may_go_by_a_former_name_that_the_scores_bear_out():
    text = written("P1,P2,Winner,Score => {a},{b},{w},{s}-{t}")
    text += "\nIda,Jon,Bear,10-1\nKai,Ida,Bear,2-10\nIda,Lea,Bear,10-3"
    assert [game[0][1] for game in games(text)[COUNT:]] == [["Ida"]] * 3
    assert "“Bear” for Ida" in notes(text)


def test_a_minus_one_beside_the_winners_is_a_problem():
    reading = reading_of(written("winner,loser,result => {w},{l},1") + "\nIda,Jon,-1" * 3)
    assert [problem.line for problem in reading.problems] == [COUNT + 2, COUNT + 3, COUNT + 4]


def test_a_name_twice_is_a_single_player_only_where_that_is_the_habit():
    text, single = written("Winner 1,Winner 2,Loser 1,Loser 2 => {w},{x},{l},{m}"), "\nIda,Ida,Jon,Jon"
    assert games(text + single * 3)[COUNT:] == [IDA_WON] * 3
    assert len(reading_of(text + single).problems) == 1


def test_fixed_teams_of_three_are_split():
    text = "Winners;Losers\nIda, Jon, Kai;Lea, Noor, Ole\nLea, Noor, Ole;Ida, Jon, Kai"
    assert games(text)[0] == [(1, ["Ida", "Jon", "Kai"]), (2, ["Lea", "Noor", "Ole"])]


def test_a_title_without_losers_is_cooperative():
    text = written("Players,Game,Winner => {a}+{b},Go,{w}") + "\nIda+Jon,Go,Ida+Jon\nIda+Jon,Hanabi,Ida+Jon"
    assert games(text) == [*expected("w", "l"), DRAWN]


def test_a_log_s_winners_may_name_its_owner():
    wins = [game["won"] for game in GAMES]
    assert [game[0][1] == ["Uma"] for game in games(written("Opponent,Winner => {b},<Uma|{b}>"))] == wins
    for layout in ("Opponent,Winner => {b},<me|{b}>", "Opponent,Me,Them => {b},{g},{h}"):
        assert isinstance(reading_of(written(layout)).obstacle, WhoseLog)
        assert [game[0][1] == ["Uma"] for game in games(written(layout), owner="Uma")] == wins


def test_a_missing_player_is_not_rated():
    reading = reading_of("P1,P2,Score\nIda,Jon,2-0\nJon,Kai,2-1\nKai,Missing Player,2-0")
    assert (len(reading.games), [problem.line for problem in reading.problems]) == (2, [4])


def test_a_first_row_may_only_hold_a_place():
    text = "opponent,result,date\nno opponent,0,the start\nJon,1,2025-03-01"
    assert games(text, owner="Ida") == [IDA_WON]


@pytest.mark.parametrize("cell", ["'2025-03-14 18:47:09'", "14/3/2025 @ 18:7:9"])
def test_a_program_s_own_timestamps(cell):
    (game,) = reading_of(f"date,winner,loser\n{cell},Ida,Jon").games
    assert (str(game.day), ranked(game), game.result) == ("2025-03-14", IDA_WON, Result((1, 2)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (written("p1,p2,score 1,score 2 => {a},{b},{u},{u}"), "no single winner"),
        (
            written("p1,p2,score => <Gana|Pierde>,<Pierde|Gana>,{s}-{t}") + "\nEmpata,Empata,1-1" * 2,
            "The only players",
        ),
    ],
)
def test_an_unlikely_reading_is_stopped(text, cause):
    obstacle = reading_of(text).obstacle
    assert isinstance(obstacle, WrongReading)
    assert cause in str(obstacle)
