"""Who is rated: not absentees, kinds of points or armies. And results that only the whole column explains."""

import json

import pytest

from bot.formats.values import CloseReadings, ReadOptions, Role
from bot.model.errors import UserError
from tests.formats import shaped
from tests.formats.test_table_judging import GAMES, NAMES, expected, games, reading_of, written


def squad(header, yes, no):
    """A row for every member in every game, whether they played or not."""
    rows = [
        f"{g['n']},{name},{yes if name in map(g.get, 'abcd') else no},{'Yes' if name in (g['w'], g['x']) else 'No'}"
        for g in GAMES
        for name in NAMES
    ]
    return "\n".join([f"Match,Player,{header},Won", *rows])


@pytest.mark.parametrize(
    "marks", [("played", "Yes", "No"), ("Anwesend", "x", ""), ("DNP", "", "1"), ("Status", "ok", "absent")]
)
def test_those_who_did_not_play_do_not_lose(marks):
    assert games(squad(*marks)) == expected("wx", "lm")
    assert games(squad(*marks), columns={"2": Role.PLAYER, "3": Role.IGNORE}) == expected("wx", "lm")


def test_an_unknown_column_that_may_say_who_played_is_asked_about():
    text = squad("Hral", "1", "0")
    assert "“Hral” may say who took part" in str(reading_of(text).obstacle)
    assert len(games(text, columns={"Hral": Role.IGNORE})) == len(GAMES)


def test_an_absent_winner_is_a_problem_and_a_game_without_players_is_unplayed():
    rows = "\n98,Ida,No,Yes\n98,Jon,Yes,No\n98,Kai,Yes,No\n99,Ida,No,No\n99,Jon,No,No"
    reading = reading_of(squad("played", "Yes", "No") + rows)
    assert (len(reading.games), len(reading.problems), len(reading.unplayed)) == (len(GAMES), 1, 1)


def test_a_draw_of_teams_is_read_once_it_is_written_as_advised():
    text = squad("played", "Yes", "No").replace("Won", "Won,Team")
    seats = ["99,Ida,Yes,{},A", "99,Jon,Yes,{},A", "99,Kai,Yes,{},B", "99,Lea,Yes,{},B"]
    text = "\n".join([text, *seats])
    assert len(reading_of(text.replace("{}", "No")).problems) == 1
    assert games(text.replace("{}", "draw")) == [
        *expected("wx", "lm"),
        [(1, ["Ida", "Jon"]), (1, ["Kai", "Lea"])],
    ]


def test_a_game_of_two_sides_that_nobody_won_is_a_draw_only_by_its_scores():
    table = "Match,Player,Goals,Won / 1,Ida,3,yes / 1,Jon,1,no / 2,Ida,0,no / 2,Kai,2,yes / 3,Jon,4,yes / 3,Kai,1,no"
    assert shaped.games(shaped.read(f"{table} / 4,Ida,2,no / 4,Jon,2,no"))[-1] == "Ida = Jon"
    (problem,) = shaped.read(f"{table} / 4,Ida,,no / 4,Jon,,no").problems
    assert str(problem.cause).startswith("Nobody won")


@pytest.mark.parametrize(("won", "drew", "lost"), ["VNP", "VPS"])
def test_italian_letters_mean_what_their_company_shows(won, drew, lost):
    table = f"Id,Nome,Esito / 1,Ida,{won} / 1,Jon,{lost} / 2,Ida,{lost} / 2,Kai,{won} / 3,Jon,{drew} / 3,Kai,{drew}"
    assert shaped.games(shaped.read(table)) == ["Ida > Jon", "Kai > Ida", "Jon = Kai"]


@pytest.mark.parametrize(
    "layout",
    [
        "player,rival,resultado => {a},{b},<V|D>",
        "player,rival,resultado => {a},{b},<G|P>",
        "p1,p2,resultado => {a},{b},<Victoria|Derrota>",
        "visiteur,domicile,résultat => {a},{b},<V|D>",
        "domicile,visiteur,résultat => {a},{b},<D|V>",
        "p1,p2,result,winner => {a},{b},{low} left,{w}",
    ],
)
def test_results_in_other_words(layout):
    assert games(written(layout)) == expected("w", "l")


def test_a_winner_may_be_a_letter_in_the_names():
    rows = [
        "A: Owls,B: Elks,B",
        "B: Elks,C: Yaks,B",
        "C: Yaks,A: Owls,A",
        "B: Elks,C: Yaks,C",
        "C: Yaks,A: Owls,AC",
    ]
    read = shaped.games(shaped.read(" / ".join(["team_a,team_b,winner", *rows])))
    assert read == [
        "B: Elks > A: Owls",
        "B: Elks > C: Yaks",
        "A: Owls > C: Yaks",
        "C: Yaks > B: Elks",
        "A: Owls = C: Yaks",
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "p1,p2,score1,score2,winner => {a},{b},{u},{v},{w}",
        "home,away,home_coach,away_coach,home_score,away_score => {k}{low},{q}s,{a},{b},{s},{t}",
    ],
)
def test_erratic_scores_and_coaches_of_several_teams_are_asked_about(layout):
    text = written(layout)
    question = reading_of(text).obstacle
    assert isinstance(question, CloseReadings)
    assert expected("w", "l") in [games(text, columns=one.columns) for one in question.alternatives]


def test_a_winner_with_the_lower_score_is_no_question():
    assert games(written("p1,p2,score1,score2,winner => {a},{b},{t},{s},{w}")) == expected("w", "l")


@pytest.mark.parametrize("header", ["igralec1_id,igralec2_id", "igralec1,igralec2"])
def test_armies_are_not_rated_beside_ids_under_unknown_headers(header):
    ids, armies = {name: 4711 + 37 * n for n, name in enumerate(NAMES)}, ["Fox", "Owl", "Elk"]
    rows = [
        f"{ids[g['a']]},{ids[g['b']]},{g['s']},{g['t']},{armies[n % 3]},{armies[(n + 1) % 3]}"
        for n, g in enumerate(GAMES[:12])
    ]
    assert isinstance(
        reading_of("\n".join([f"{header},body1,body2,rod1,rod2", *rows])).obstacle, CloseReadings
    )


def test_a_last_row_of_sums_is_no_game():
    text = written("home,away,home goals,away goals => {a},{b},{s},{t}")
    sums = ",".join(str(sum(game[key] for game in GAMES)) for key in "st")
    assert games(f"{text}\n,,{sums}") == expected("w", "l")
    assert games(f"{text}\n,,101,102") == expected("w", "l")
    assert len(reading_of(f"{text}\n,,10,4").problems) == 1


def test_a_winner_column_bears_out_the_players_in_the_headers():
    layout = "Map,IK Corp.,JB. Corp.,IK Score,JB Score,Winner,IK Net Score => {k},{k},{q},{s},{t},<IK|JB>,{n}"
    assert [game[0][1] for game in games(written(layout))] == [["IK" if g["won"] else "JB"] for g in GAMES]


def pads(key, game=(), total=False):
    plays = [
        {"Ida": {"sheep": 9, "grain": 1, "wood": 2}, "Jon": {"sheep": 1, "grain": 4, "clay": 2}},
        {"Ida": {"sheep": 2, "clay": 1, "wood": 3}, "Jon": {"sheep": 1, "grain": 8, "wood": 5}},
    ]
    entries = [
        [
            {"name": name, "scores": pad} | ({"sum": sum(pad.values())} if total else {})
            for name, pad in play.items()
        ]
        for play in plays
    ]
    return json.dumps([{**dict(game), key: own} for own in entries])


@pytest.mark.parametrize(
    "text", [pads("entries", {"game": "Farms"}), pads("results", total=True), pads("players")]
)
def test_kinds_of_points_are_no_players(text):
    assert shaped.games(shaped.read(text, shaped.HIGH)) == ["Ida > Jon", "Jon > Ida"]


def test_keys_that_may_be_players_or_kinds_of_points_are_asked_about():
    with pytest.raises(UserError, match="players or kinds of points"):
        shaped.read(pads("entries"), ReadOptions())
    assert shaped.games(shaped.read(pads("games"), shaped.HIGH))[0] == "sheep > wood > grain"
