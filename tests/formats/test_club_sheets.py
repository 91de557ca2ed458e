"""The habits of organisers who keep a sheet or a form by hand."""

import json
from itertools import combinations, zip_longest

import pytest

from bot.formats.values import WrongReading
from bot.results import Dialect
from tests.formats import shaped
from tests.formats.test_table_judging import GAMES, NAMES, expected, games, reading_of, written


@pytest.mark.parametrize(
    ("remark", "kind"),
    [
        ("never came: claiming the forfeit win", " (forfeit)"),
        ("forfait (absent)", " (forfeit)"),
        ("Jon forfeited game 2", ""),
        ("almost a walkover", ""),
        ("Time forfeit", ""),
        ("Sub for Kai (no show)", ""),
    ],
)
def test_a_remark_may_say_that_a_game_was_forfeited(remark, kind):
    reading = shaped.read(f"Player 1,Player 2,Score,Comments / Kai,Lea,2-1, / Ida,Jon,2-0,{remark}")
    assert shaped.games(reading) == ["Kai > Lea", f"Ida > Jon{kind}"]
    assert ("Line 3 is marked as a forfeit, so it isn't rated." in map(str, reading.notes)) == bool(kind)


@pytest.mark.parametrize(
    ("cell", "game"), [("2F-0F", "Ida > Jon"), ("DQ-W", "Jon > Ida"), ("W - F", "Ida > Jon")]
)
def test_ways_to_write_a_forfeit(cell, game):
    assert (
        shaped.games(shaped.read(f"Home,Away,Result / Kai,Lea,2-1 / Ida,Jon,{cell}"))[1]
        == f"{game} (forfeit)"
    )


@pytest.mark.parametrize("cell", ["P – P", "unfinished", "void (desync)", "niet gespeeld"])
def test_ways_to_write_that_a_game_was_not_played(cell):
    assert list(shaped.read(f"Home,Away,Result / Kai,Lea,2-1 / Ida,Jon,{cell}").unplayed) == [3]


def test_the_winners_column_says_who_retired():
    rows = 'Kai,Lea,Kai,"6-3, 6-4" / Ida,Jon,Jon,"6-3, 2-1 ret."'
    assert shaped.games(shaped.read(f"Challenger,Defender,Winner,Score / {rows}")) == [
        "Kai > Lea",
        "Jon > Ida",
    ]


def test_the_first_seat_is_no_place_if_the_scores_say_otherwise():
    header = ",".join(f"{nth} seat: name,{nth} seat: score" for nth in ("First", "Second", "Third"))
    text = written(f"{header} => {{a}},<30|2{{u}}>,{{b}},<2{{u}}|30>,{{c}},1{{v}}")
    assert games(text, dialect=Dialect(high_wins=True)) == expected("w", "l", "c")


def test_a_row_above_the_header_says_who_is_in_which_team():
    text = written("Board 1 (W),Board 2 (B),Board 1 (B),Board 2 (W),Won by => {a},{c},{b},{d},<A|B>")
    assert games(f"Team A,,Team B,,Won by\n{text}") == expected("wx", "lm")


def test_a_form_asks_for_your_points_and_your_opponents():
    header = "Your name,Your total VP (painted too),Opponent's name,Opponent's total VP (painted too)"
    assert games(written(f"{header} => {{a}},{{g}}0,{{b}},{{h}}0")) == expected("w", "l")


def test_fixed_pairs_under_a_header_for_pairs_are_teams():
    rows = "Ida Berg - Jon Rey,Kai Gil - Lea Leal,6-3 6-4 / Ned Paz - Ola Sol,Ida Berg - Jon Rey,1-6 2-6"
    assert shaped.games(shaped.read(f"Pareja local,Pareja visitante,Resultado / {rows}")) == [
        "Ida Berg+Jon Rey > Kai Gil+Lea Leal",
        "Ida Berg+Jon Rey > Ned Paz+Ola Sol",
    ]


def test_a_match_tie_break_decides_between_two_rows():
    rows = [
        f"{game['n']},{game[seat]},{','.join(str(one[side]) for one in game['sets'][:3])}"
        for game in GAMES
        for side, seat in enumerate("ab")
    ]
    assert games("\n".join(["Match,Player,Set 1,Set 2,Match TB", *rows])) == expected("w", "l")


def test_a_walkover_in_a_box_of_games_won_costs_only_its_own_line():
    cells = dict.fromkeys(combinations(range(5), 2), "3") | {
        (b, a): str(a % 3) for a, b in combinations(range(5), 2)
    }
    cells[0, 4] = "w/o"
    rows = [",".join([NAMES[a], *(cells.get((a, b), "X") for b in range(5))]) for a in range(5)]
    reading = shaped.read(" / ".join(["Box 1,A,B,C,D,E", *rows]))
    assert (shaped.games(reading)[0], len(reading.games), len(reading.problems)) == ("Ida > Jon", 9, 1)


def test_the_player_of_the_match_casts_no_doubt_on_the_goals():
    rows = [
        f"{g['a']}|{g['c']}|Pia,{g['b']}|{g['d']}|Rui,{g['g']},{g['h'] if g['n'] % 6 else g['g']},{g['w']}"
        for g in GAMES
    ]
    found = games("\n".join(["bibs,shirts,bibs_goals,shirts_goals,motm", *rows]))
    assert [game[1][0] for game in found] == [2 if game["n"] % 6 else 1 for game in GAMES]


def test_a_list_of_players_with_each_ones_rival_holds_no_games():
    rows = [f"{name},{1600 - 9 * n},{9 - n}-{n},{NAMES[n < 1]}" for n, name in enumerate(NAMES)]
    assert not reading_of("\n".join(["Name,Rating,W-L,Nemesis", *rows])).games


def test_games_in_an_older_layout_are_not_dropped_as_unplayed():
    old = [{"winner": game["w"], "loser": game["l"]} for game in GAMES[:8]]
    new = [{"p1": game["a"], "p2": game["b"], "s1": game["s"], "s2": game["t"]} for game in GAMES[8:]]
    obstacle = reading_of(json.dumps(old + new)).obstacle
    assert isinstance(obstacle, WrongReading) and "in other columns than the rest" in str(obstacle)


def partner(game, seat, names):
    return names(game[seat]) if game["n"] % 3 == 0 else 0


def test_the_id_0_is_an_empty_seat():
    number = {name: at for at, name in enumerate(NAMES, 1)}.get
    matches = [
        {"gracz_a1": number(g["a"]), "gracz_a2": partner(g, "c", number), "gracz_b1": number(g["b"])}
        | {"gracz_b2": partner(g, "d", number), "bramki_a": g["s"], "bramki_b": g["t"]}
        for g in GAMES
    ]
    players = [{"id": number(name), "nick": name} for name in NAMES]
    found = games(json.dumps({"gracze": players, "mecze": matches}))
    assert found[1:3] == [expected("w", "l")[1], expected("wx", "lm")[2]]


def test_partners_among_noughts_are_not_ignored():
    rows = [
        f"{g['a']},{partner(g, 'c', str)},{g['b']},{partner(g, 'd', str)},{g['s']},{g['t']}" for g in GAMES
    ]
    text = "\n".join(["gracz_a1,gracz_a2,gracz_b1,gracz_b2,bramki_a,bramki_b", *rows])
    assert "holds players too" in str(reading_of(text).obstacle)


def test_byes_in_the_text_of_a_page_do_not_compete_with_its_tables():
    rows = "".join(f"<tr><td>{g['a']}<td>{g['b']}<td>{'1-0' if g['won'] else '0-1'}\n" for g in GAMES)
    byes = "".join(f"<p>spielfrei: {name}</p>\n" for name in NAMES)
    assert games(
        f"<h2>Runde 1</h2><table><tr><th>Weiß<th>Schwarz<th>Ergebnis\n{rows}</table>{byes}"
    ) == expected("w", "l")


def test_a_line_that_is_commented_out_is_no_problem():
    text = written("=> {w} beat {l} 11-6, 11-8") + "\n# Jon beat Ida 11-6, 11-6 (warm-up, not counting it)"
    assert games(text) == expected("w", "l")


def test_sets_may_be_counted_in_another_language_and_written_with_slashes():
    rows = [",".join([g["a"], g["b"], *(one.replace("-", "/") for one in g["set"][:3])]) for g in GAMES]
    assert games("\n".join(["Jugador local,Jugador visitante,1er set,2º set,3er set", *rows])) == expected(
        "w", "l"
    )


def test_a_flag_that_all_played_games_have_is_no_result():
    text = written("giocatoreCasa,giocatoreOspite,golCasa,golOspite,giocata => {a},{b},{g},{h},true")
    assert games(text + "\nIda,Jon,,,false" * 3) == expected("w", "l")


def test_a_team_may_have_a_column_for_its_leader_and_one_for_the_rest():
    spare = [[name for name in NAMES if name not in map(game.get, "abcd")] for game in GAMES]
    rows = [
        f'{g["a"]},"{g["c"]}, {one}",{g["b"]},"{g["d"]}, {two}",{"Red" if g["won"] else "Blue"}'
        for g, (one, two) in zip(GAMES, spare, strict=True)
    ]
    found = games(
        "\n".join(["Red leader's name,Red guessers,Blue leader's name,Blue guessers,Winner", *rows])
    )
    assert all(len(side) == 3 for game in found for _, side in game)
    assert all({game["w"], game["x"]} < set(read[0][1]) for game, read in zip(GAMES, found, strict=True))


def test_the_host_beside_a_list_of_players_need_not_have_played():
    rows = [f'"{g["a"]}, {g["b"]}, {g["c"]}",{g["w"]},{g["d"] if g["n"] % 4 == 0 else g["c"]}' for g in GAMES]
    assert games("\n".join(["Mitspieler,Gewinner,bei", *rows])) == expected("w", "l", "c", places=(1, 2, 2))


def test_a_title_may_say_that_the_lowest_wins():
    text = written("Player 1,Score 1,Player 2,Score 2,Player 3,Score 3 => {w},2{u},{l},4{v},{c},7{low}")
    rows = text.splitlines()
    rows[1::2] = [",".join([*row.split(",")[2:], *row.split(",")[:2]]) for row in rows[1::2]]
    assert games("\n".join(["Hearts - lowest wins", *rows])) == expected("w", "l", "c")


def test_a_checksum_beside_a_column_per_player_is_nobody():
    stakes = [{game["w"]: 31 + game["u"], game["l"]: -9 - game["u"], game["c"]: -22} for game in GAMES]
    rows = [",".join(map(str, [*(own.get(name, "") for name in NAMES), 0])) for own in stakes]
    assert games("\n".join([",".join([*NAMES, "計"]), *rows])) == expected("w", "l", "c")


def test_a_teams_score_decides_and_not_its_players_kills():
    rows = [
        f"{g['n']},{g[seat]},{team},{g[own]},{g[theirs]},{(g['n'] * 7 + at * 3) % 20},{(g['n'] * 3 + at * 11) % 20}"
        for g in GAMES
        for at, (seat, team, own, theirs) in enumerate(["a+st", "c+st", "b-ts", "d-ts"])
    ]
    text = "\n".join(["matchid,name,team,team_score,enemy_score,deaths,kills", *rows])
    assert games(text.replace(",+,", ",Owls,").replace(",-,", ",Foxes,")) == expected("wx", "lm")


def test_standings_beside_a_row_per_player_are_left_out():
    rows = [f"{g['n']},{g[seat]},{seat == 'w'}" for g in GAMES for seat in "wlc"]
    beside = [f",,{name},{9 - at},{at}" for at, name in enumerate(NAMES)]
    text = "\n".join(
        ["Game,Pilot,Won?,,Pilot,Games,Wins", *map("".join, zip_longest(rows, beside, fillvalue=",,,,"))]
    )
    assert games(text) == expected("w", "l", "c", places=(1, 2, 2))
    assert "standings to the right of column 3" in str(reading_of(text).notes[0])


def on_its_side(header, cells, *about):
    rows = [[name, *(own.get(name, "") for own in cells)] for name in NAMES]
    return "\n".join(",".join(map(str, row)) for row in [header, *about, *rows])


def test_a_table_on_its_side_may_have_rows_for_the_day_and_the_map():
    places = [{game["w"]: "1.", game["l"]: "2.", game["c"]: "3."} for game in GAMES]
    about = [["Date", *(game["day"] for game in GAMES)], ["Map", *(game["k"] for game in GAMES)]]
    text = on_its_side(["Catan", *(f"Game {game['n']}" for game in GAMES)], places, *about)
    assert games(text) == expected("w", "l", "c")
    assert [game.day for game in reading_of(text).games] == [game["day"] for game in GAMES]


def test_as_many_wins_as_losses_on_each_day_are_two_teams():
    header = ["Player", *(game["day"] for game in GAMES)]
    words = [{game[seat]: word for seat, word in zip("wxlm", "WWLL", strict=True)} for game in GAMES]
    assert games(on_its_side(header, words)) == expected("wx", "lm")
    strangers = [{game[seat]: "WL"[game["u"] % 2] for seat in "wxl"} | {game["m"]: "W"} for game in GAMES]
    assert not reading_of(on_its_side(header, strangers)).games
