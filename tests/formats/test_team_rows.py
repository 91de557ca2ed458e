"""Doubles with a row for each team, or with a score for each seat. Partners must never become opponents."""

import pytest

from bot.formats.values import Role, WrongReading
from tests.formats import shaped
from tests.formats.test_table_judging import GAMES, expected, games, ranked, reading_of, written

DOUBLES = expected("wx", "lm")


@pytest.mark.parametrize(
    "layout",
    [
        "Cup,Driver,Items,Kart,Result => {n},{a},{c},{k},<win|loss>\n{n},{b},{d},{q},<loss|win>",
        "Game,Player 1,Player 2,Score => {n},{a},{c},{s}\n{n},{b},{d},{t}",
        "Game,Player 1,Player 2,Result,Owner => {n},{a},{c},<W|L>,{k}\n{n},{b},{d},<L|W>,{q}",
        "Game,Player,Partner,Place => {n},{a},{c},<1|2>\n,{b},{d},<2|1>",
        "Date,Game,Attack,Defence,Goals => {day},1,{a},{c},{s}\n{day},1,{b},{d},{t}",
        "Player 1,Player 2,Result => {a},{c},<W|L>\n{b},{d},<L|W>\n,,",
    ],
)
def test_a_row_for_each_team(layout):
    assert games(written(layout)) == DOUBLES


def test_teams_of_games_without_numbers_are_not_guessed():
    found = reading_of(written("Player 1,Player 2,Result => {a},{c},<W|L>\n{b},{d},<L|W>")).obstacle
    assert isinstance(found, WrongReading)
    assert "Add a column that numbers the games" in str(found)


def test_two_games_of_one_round_are_told_apart_by_their_court_or_not_read():
    rows = "{n},1,{a},{c},{s}\n{n},1,{b},{d},{t}\n{n},2,{a}s,{c}s,{s}\n{n},2,{b}s,{d}s,{t}"
    text = written(f"Round,Court,Player 1,Player 2,Score => {rows}")
    assert games(text)[::2] == DOUBLES
    assert not reading_of(text, columns={"Court": Role.IGNORE}, dialect=shaped.HIGH.dialect).games


def test_a_partner_commander_is_no_player():
    rows = "{n},{a},{k},{c}s,<win|loss>\n{n},{b},{q},{d}s,<loss|win>"
    assert games(written(f"Game,Player,Commander,Partner,Result => {rows}")) == expected("w", "l")


def test_a_team_without_opponents_is_a_problem():
    text = written("Game,Player 1,Player 2,Score => {n},{a},{c},{s}\n{n},{b},{d},{t}") + "\n99,Ida,Jon,10"
    reading = reading_of(text)
    assert list(map(ranked, reading.games)) == DOUBLES
    assert [problem.line for problem in reading.problems] == [2 * len(GAMES) + 2]


@pytest.mark.parametrize(
    "layout",
    [
        "Round,Player 1,Player 2,Result => {n},{a},{b},<W|L>\n{n},{c},{d},<W|L>",
        "Datum,Platz,Spieler 1,Spieler 2,Ergebnis => {day},1,{a},{b},{s}:{t}\n{day},2,{c},{d},{s}:{t}",
        "Match,Pos,Player 1,Player 2,Score 1,Score 2 => {n},1,{a},{b},{s},{t}\n{n},2,{c},{d},<11|{u}>,<{u}|11>",
        "Round,Player,Opponent,Result => {n},{a},{b},<W|L>\n{n},{d},{c},<L|W>",
        "Round,Player 1,Player 2,Score, => {n},{a},{b},{s},{t}\n{n},{c},{d},{s},{t}",
    ],
)
def test_two_boards_a_round_stay_singles(layout):
    pairs = zip(expected("w", "l"), expected("x", "m"), strict=True)
    assert games(written(layout)) == [game for pair in pairs for game in pair]


@pytest.mark.parametrize("header", ["Player,Vak,Kolo", "Zelle,Faction 1,Faction 2"])
def test_the_two_factions_of_a_player_are_no_team(header):
    rows = "{n},{a},{c}s,{d}s,<win|loss>\n{n},{b},{a}s,{b}s,<loss|win>"
    assert games(written(f"Game,{header},Result => {rows}")) == expected("w", "l")


def test_the_organiser_may_say_that_the_two_columns_are_opponents():
    text = written("Round,Player 1,Player 2,Result => {n},{a},{b},<W|L>\n{n},{d},{c},<L|W>")
    assert games(text, columns={"2": Role.FIRST, "3": Role.SECOND})[::2] == expected("w", "l")


@pytest.mark.parametrize("row", ["{a},{c},{b},{d},{s},{s},{t},{t}", "{a},{b},{c},{d},{s},{t},{s},{t}"])
def test_partners_who_share_their_score_are_a_team(row):
    seats = [f"Player {letter}" for letter in "ABCD"]
    assert games(written(",".join([*seats, *(f"{seat} Score" for seat in seats)]) + f" => {row}")) == DOUBLES


def test_the_total_of_a_team_match_is_not_its_boards_result():
    rows = [f"{g['a']},{g['b']},{'1-0' if g['won'] else '0-1'},{(g['n'] - 1) // 6}-4" for g in GAMES]
    assert games("\n".join(["White,Black,Result,Match result", *rows])) == expected("w", "l")


def test_places_1_2_and_3_in_a_row_head_no_grid():
    reading = shaped.read(
        "Name,Game 1,Game 2,Game 3,Game 4,Game 5,Game 6 / Uma,1.,2.,3.,1.,1.,2. / Ida,,1.,1.,2.,2.,1. / "
        "Jon,2.,,2.,3.,,3. / Kai,3.,3.,,,3.,"
    )
    assert shaped.games(reading)[:2] == ["Uma > Jon > Kai", "Ida > Uma > Kai"]
