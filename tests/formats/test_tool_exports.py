"""What tournament programs, forms and sites put into their files beside the games."""

import json

import pytest

from bot.formats.values import WrongReading
from bot.model.result import Kind
from tests.formats import shaped
from tests.formats.test_table_judging import GAMES, NAMES, expected, games, reading_of, written


def page(rows):
    return "<table>" + "\n".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def cells(*texts):
    return "".join(f"<td>{text}</td>" for text in texts)


@pytest.mark.parametrize(
    "decoration",
    [
        " [{u}]",
        " [3/4]",
        " (https://www.notion.so/Page-0123456789abcdef0123456789abcdef?pvs=21)",
    ],
)
def test_a_seed_or_a_link_is_no_part_of_a_name(decoration):
    assert games(
        written(f"Player 1,Player 2,Winner => {{a}}{decoration},{{b}},<{{a}}{decoration}|{{b}}>")
    ) == expected("w", "l")


@pytest.mark.parametrize(
    "row", ["Ida,*** BYE ***,2-0,", "Ida,not paired,0,", "Ida,,Ida was assigned a bye,", "Ida,,2-0,true"]
)
def test_ways_to_write_a_bye(row):
    reading = shaped.read(f"Player 1,Player 2,Result,isBye / Jon,Kai,2-1,false / Kai,Ida,0-2,false / {row}")
    assert shaped.games(reading) == ["Jon > Kai", "Ida > Kai", "Ida (bye)"] and not reading.problems


@pytest.mark.parametrize("heading", ["Round 2 on 2025/10/18 at 13:00", '"Thursday, February 26, 2026"'])
def test_a_heading_with_a_time_or_commas_is_no_broken_game(heading):
    reading = shaped.read(f"White,Black,Result / Ida,Jon,1-0 / {heading} / Kai,Ida,0-1")
    assert shaped.games(reading) == ["Ida > Jon", "Ida > Kai"] and not reading.problems


def test_the_teams_above_their_boards_are_no_players_and_a_name_may_be_in_a_table_of_its_own():
    rows = []
    for game in GAMES:
        if game["n"] % 4 == 1:
            rows.append(cells("Br.", f"{game['k']} {game['n']}", "Elo", f"{game['q']} II", "Elo", "3 : 1"))
        home, guest = (page([cells("<div></div>", game[seat])]) for seat in "ab")
        rows.append(
            cells(game["n"], home, game["ra"], guest, game["rb"], "1 - 0" if game["won"] else "0 - 1")
        )
    assert games(page(rows)) == expected("w", "l")


def test_the_frame_of_a_saved_google_sheet_is_no_header():
    letters = "".join(f'<th class="column-headers-background">{letter}</th>' for letter in "ABC")
    body = [cells("Winner", "Loser", "Court"), *(cells(game["w"], game["l"], 1) for game in GAMES)]
    rows = (f'<th class="row-headers-background"><div>{n}</div></th>{row}' for n, row in enumerate(body, 1))
    assert games(page([f'<th class="row-header freezebar-origin-ltr"></th>{letters}', *rows])) == expected(
        "w", "l"
    )


@pytest.mark.parametrize(
    "layout", ["Home,Away,Result => {a},{b},{s}-{t}", "Home,Away,Score 1,Score 2 => {a},{b},{s},{t}"]
)
def test_0_0_is_a_game_to_come_where_every_winner_reaches_a_number(layout):
    reading = reading_of(written(layout) + "\n" + layout.split("=> ")[1].format(a="Ida", b="Jon", s=0, t=0))
    assert (len(reading.games), list(reading.unplayed)) == (len(GAMES), [len(GAMES) + 2])


def test_0_0_is_a_draw_in_football():
    rows = "Ida,Jon,1,0 / Jon,Kai,3,1 / Kai,Ida,2,0 / Ida,Kai,2,4 / Jon,Ida,0,0"
    assert shaped.games(shaped.read(f"Home,Away,Home goals,Away goals / {rows}"))[-1] == "Ida = Jon"


def test_a_column_that_has_every_result_comes_before_one_that_has_only_some():
    rows = [f"{g['a']},{'3-0' if g['won'] else '0-3'},{g['b']},{g['s']}-{g['t']}" for g in GAMES]
    rows = [row if n % 3 else row.rpartition(",")[0] + "," for n, row in enumerate(rows)]
    assert games("\n".join(["Player,Games,Opponent,Points", *rows])) == expected("w", "l")


def test_flags_and_countries_of_both_sides_are_not_the_teams_of_players():
    def side(name):
        return {"username": name, "country": "un", "professional": False}

    records = [
        {"black": side(g["a"]), "white": side(g["b"]), "black_lost": not g["won"], "white_lost": g["won"]}
        | {"handicap": 0, "outcome": "Resignation"}
        for g in GAMES
    ]
    assert games(json.dumps(records)) == expected("w", "l")


def test_names_come_before_the_codes_of_a_database():
    codes = {name: f"{7919 * number:024x}" for number, name in enumerate(NAMES, 1)}
    rows = [f"{codes[g['a']]},{g['a']},{g['s']},{codes[g['b']]},{g['b']},{g['t']}" for g in GAMES]
    header = "top.teamID,top.team.name,top.score,bottom.teamID,bottom.team.name,bottom.score"
    assert games("\n".join([header, *rows])) == expected("w", "l")


@pytest.mark.parametrize("status", ["noStart", "aborted"])
def test_a_game_that_never_began_does_not_count(status):
    records = [{"white": g["a"], "black": g["b"], "winner": g["w"], "status": "mate"} for g in GAMES]
    assert games(json.dumps([*records, records[0] | {"status": status}])) == expected("w", "l")


def test_a_forfeit_may_be_marked_in_one_players_row():
    rows = [f"{g['n']},{g[seat]},{word},false" for g in GAMES for seat, word in (("w", "win"), ("l", "loss"))]
    reading = reading_of(
        "\n".join(["Match,Player,Result,Forfeit", *rows, "99,Ida,win,false", "99,Jon,loss,true"])
    )
    assert [game.result.kind for game in reading.games] == [Kind.PLAYED] * len(GAMES) + [Kind.FORFEIT]


def test_a_record_of_games_won_lost_and_drawn_may_follow_the_winner():
    reading = shaped.read(
        "Player 1,Player 2,Result / Ida,Jon,Jon won 2-1-0 / Jon,Kai,1-1-1 Draw / Kai,Ida,1-0 (def)"
    )
    assert shaped.games(reading) == ["Jon > Ida", "Jon = Kai", "Kai > Ida (forfeit)"]


def test_a_form_asks_for_each_players_place_in_brackets():
    header = ",".join(f"Finishing position [{name}]" for name in NAMES)
    places = [{game["w"]: "1st", game["l"]: "2nd", game["c"]: "3rd"} for game in GAMES]
    rows = [",".join(own.get(name, "") for name in NAMES) for own in places]
    assert games("\n".join([header, *rows])) == expected("w", "l", "c")


@pytest.mark.parametrize(
    "event",
    [
        {"type": "match_deleted", "match_id": 3},
        {"$$deleted": True, "_id": 3},
        {"type": "MatchVoided", "data": {"matchId": 3}},
    ],
)
def test_a_game_that_a_log_takes_back_by_its_id_does_not_count(event):
    records = [{"type": "match", "id": game["n"], "winner": game["w"], "loser": game["l"]} for game in GAMES]
    wanted = expected("w", "l")
    assert games("\n".join(map(json.dumps, [*records[:9], event, *records[9:]]))) == wanted[:2] + wanted[3:]


def test_a_log_that_takes_an_unknown_game_back_is_refused():
    records = [{"event": "match", "winner": game["w"], "loser": game["l"]} for game in GAMES]
    obstacle = reading_of("\n".join(map(json.dumps, [*records, {"event": "undo", "match_id": 3}]))).obstacle
    assert isinstance(obstacle, WrongReading) and "Line 25 takes a game back" in str(obstacle)


def test_a_page_of_prose_with_times_holds_no_games():
    entry = "August 16, 2025 at 5:{minute} PM EDT\nAda reported a 3-1 win for {w} over {l}."
    lines = [entry.format(**game, minute=10 + game["n"]) for game in GAMES]
    assert not reading_of("\n".join(lines)).games
