"""Columns that look like players or results and are something else, and marks that change what a result means."""

import json
import random
from itertools import combinations

import pytest

from bot.formats.values import Role, WrongReading
from bot.model.result import Kind
from bot.results import Dialect
from tests.formats import shaped
from tests.formats.test_table_judging import GAMES, NAMES, expected, games, reading_of, written

DUELS = "Player 1,Player 2,Score 1,Score 2"


@pytest.mark.parametrize(
    ("header", "played", "forfeited"),
    [
        ("Forfeit", "Ida,Jon,7,3,false", "Kai,Lea,0,7,true"),
        ("is_walkover", "Ida,Jon,7,3,", "Kai,Lea,0,7,1"),
        ("Status", "Ida,Jon,7,3,played", "Kai,Lea,0,7,Walkover"),
        ("Notes", "Ida,Jon,7,3,nearly a walkover", "Kai,Lea,0,7,won by forfeit"),
        ("Venue", "Ida,Jon,7,3,Cellar", "Kai (forfeit),Lea,0,7,Cellar"),
    ],
)
def test_a_game_that_is_marked_as_a_forfeit_is_one_whatever_its_score(header, played, forfeited):
    reading = shaped.read(f"{DUELS},{header} / {played} / {forfeited}")
    assert shaped.games(reading) == ["Ida > Jon", "Lea > Kai (forfeit)"]
    assert (reading.games[1].result.kind, reading.games[1].result.scores) == (Kind.FORFEIT, None)
    assert reading.ignored == ["Venue"] * (header == "Venue")


def test_a_forfeit_without_a_winner_was_not_played():
    reading = shaped.read(f"{DUELS},Forfeit / Ida,Jon,7,3,no / Kai,Lea,0,0,yes")
    assert (shaped.games(reading), list(reading.unplayed)) == (["Ida > Jon"], [3])


@pytest.mark.parametrize("result", ["", "..."])
def test_the_points_in_a_list_of_pairings_are_no_results(result):
    boards = ["1,Ida,3,{},2.5,Jon", "2,Kai,2,{},2,Lea", "3,Max,1.5,{},2,Ned", "4,Ola,1,{},0.5,Pia"]
    reading = shaped.read(" / ".join(["Bo.,White,Pts.,Result,Pts.,Black", *boards]).replace("{}", result))
    assert (list(reading.games), list(reading.unplayed)) == ([], [2, 3, 4, 5])


def test_a_short_deciding_set_is_no_half_time():
    rows = [
        "Ida,Jon,13,21,10,21,0,0",
        "Jon,Kai,13,21,21,18,9,15",
        "Kai,Ida,21,10,21,14,0,0",
        "Jon,Ida,21,18,14,21,6,15",
        "Ida,Kai,18,21,16,21,0,0",
    ]
    assert shaped.games(shaped.read(" / ".join(rows))) == [
        "Jon > Ida",
        "Kai > Jon",
        "Kai > Ida",
        "Ida > Jon",
        "Kai > Ida",
    ]


def test_the_host_of_an_evening_is_not_the_winner_of_its_games():
    rows = [",".join([*random.Random(n).sample(NAMES[:4], 4), NAMES[n // 6]]) for n in range(24)]
    assert not reading_of("\n".join(["Player 1,Player 2,Player 3,Player 4,Kde", *rows])).games


def test_a_seat_that_never_wins_does_not_turn_four_players_into_two_teams():
    text = written("Kolo,Vak,Rad,Pole,Winner => {a},{b},{c},{d},<{a}|{b}>").replace(",Pole,", ",Sever,")
    text += "\nIda,Jon,Kai,Lea,Kai"
    assert "Nobody in column “Sever” ever wins" in str(reading_of(text).obstacle)
    assert len(games(text, columns={"Sever": Role.IGNORE})[0]) == 3


def test_the_number_of_a_game_does_not_play_the_number_of_a_table():
    rows = [f"{n // 4 + 1},{(n // 4 + 1 + n % 3) % 6 + 1},{'WL'[n % 2]}" for n in range(24)]
    assert not reading_of("\n".join(["Zelle,Table,Kolo", *rows])).games


def test_the_parts_of_a_path_are_no_players():
    rows = [f"pages/cup{name}{year},cup{name}{year}" for name in NAMES for year in ("Old", "New")]
    assert not reading_of("\n".join(["path,link", *rows])).games


def test_clubs_are_not_rated_where_the_opponent_is_a_person():
    layout = "opponent,player_team,opponent_team,player_score,opponent_score => {b},{k}s,{q}ers,{s},{t}"
    assert not reading_of(written(layout)).games


def test_a_formula_gives_0_for_the_partner_of_a_winner_in_singles():
    rows = [
        "Ida,,Jon,,Ida,0",
        "Ida,,Kai,,Ida,0",
        "Jon,,Lea,,Jon,0",
        "Kai,,Ida,,Ida,0",
        "Ida,Jon,Kai,Lea,Ida,Jon",
    ]
    found = shaped.games(shaped.read(" / ".join(["T1_P1,T1_P2,T2_P1,T2_P2,Winner_1,Winner_2", *rows * 4])))
    assert found == ["Ida > Jon", "Ida > Kai", "Jon > Lea", "Ida > Kai", "Ida+Jon > Kai+Lea"] * 4


def test_t_is_a_tie_beside_w_and_l():
    reading = shaped.read("a,b,result / Ida,Jon,w / Jon,Kai,t / Kai,Ida,l")
    assert shaped.games(reading) == ["Ida > Jon", "Jon = Kai", "Ida > Kai"]


@pytest.mark.parametrize("header", ["Sejr", "Kazanan", "Wynik", "Vittoria"])
def test_a_row_per_player_knows_the_same_words_for_a_win(header):
    rows = [f"{game['n']},{game[seat]},{int(game[seat] == game['w'])}" for game in GAMES for seat in "ab"]
    assert games("\n".join([f"Match,Player,{header}", *rows])) == expected("w", "l")


def test_a_rank_that_the_winners_and_the_scores_contradict_is_a_seat():
    rows = [
        f"{game['n']},{game[key]},{(seat + game['n']) % 3 + 1},{game['w']},{10 - 2 * seat}"
        for game in GAMES
        for seat, key in enumerate("wlc")
    ]
    assert games("\n".join(["Game,Player,Rank,Winner,Score", *rows])) == expected("w", "l", "c")


def test_of_several_sums_of_money_the_one_that_adds_up_to_nothing_decides():
    stakes = [("w", 20, 50), ("l", 40, 35), ("c", 60, 35)]
    rows = [f"{g['n']},{g[key]},{paid},{got},{got - paid}" for g in GAMES for key, paid, got in stakes]
    assert games("\n".join(["Game,Name,Buyin,Cashout,P/L", *rows])) == expected("w", "l", "c")


def test_a_few_remarks_beside_a_column_per_player_are_no_players():
    rows = [
        "1st,2nd,3rd,,new balls,2",
        "1st,,,2nd,after lunch,1",
        "2nd,,1st,3rd,after lunch,2",
        ",1st,,2nd,close one,1",
    ]
    rows += [
        "4th,3rd,1st,2nd,after lunch,1",
        "2nd,,3rd,1st,new balls,2",
        "4th,1st,2nd,3rd,,2",
        "3rd,,2nd,1st,,2",
    ]
    found = shaped.games(shaped.read(" / ".join(["Ida,Jon,Kai,Lea,Strona,Table", *rows, ",2nd,1st,3rd,,3"])))
    assert (len(found), found[0]) == (9, "Ida > Jon > Kai")


def test_where_the_players_may_be_those_in_brackets_the_organiser_is_asked():
    armies = ["Fox", "Owl", "Elk", "Yak", "Emu", "Gnu", "Eel", "Ant"]
    text = "\n\n".join(
        "\n".join(f"{n + 1}. {armies[(game['n'] + 3 * n) % 8]} ({game[key]})" for n, key in enumerate("wlc"))
        for game in GAMES
    )
    assert isinstance(reading_of(text).obstacle, WrongReading)
    assert games(text, columns={"4": Role.PLAYER}) == expected("w", "l", "c")


def test_the_payments_that_settle_a_game_are_not_its_result():
    records = [
        {
            "results": {game["w"]: 30, game["l"]: -10, game["c"]: -20},
            "transfers": [{"payer": game[key], "receiver": game["w"], "amount": 10} for key in "lc"],
        }
        for game in GAMES
    ]
    assert games(json.dumps({"games": records})) == expected("w", "l", "c")


def test_standings_beside_the_games_raise_no_question():
    standings = [{"name": name, "history": {"week-1": 3, "week-2": 9}} for name in NAMES]
    matches = [
        {"p1": game["a"], "p2": game["b"], "p1_wins": game["s"], "p2_wins": game["t"]} for game in GAMES
    ]
    document = {"leagues": [{"standings": standings}, {"standings": standings}], "matches": matches}
    assert games(json.dumps(document)) == expected("w", "l")


def test_numbered_players_get_their_names_from_the_list_of_people():
    numbers = {name: number for number, name in enumerate(NAMES, 1)}
    document = {
        "permissions": [{"id": number, "name": f"Can {name.lower()}"} for name, number in numbers.items()],
        "members": [{"id": number, "username": name} for name, number in numbers.items()],
        "log": [
            {"red_att": numbers[g["a"]], "red_def": numbers[g["c"]], "blue_att": numbers[g["b"]]}
            | {"blue_def": numbers[g["d"]], "red_score": g["s"], "blue_score": g["t"]}
            for g in GAMES
        ],
    }
    assert games(json.dumps(document)) == expected("wx", "lm")


def test_a_name_in_two_parts_inside_a_side_is_read_whole():
    def side(name, score):
        return {"name": {"firstName": name, "lastName": f"{name}son"}, "score": score}

    records = [{"first": side(game["a"], game["s"]), "second": side(game["b"], game["t"])} for game in GAMES]
    assert games(json.dumps(records)) == [
        [(1, [f"{game['w']} {game['w']}son"]), (2, [f"{game['l']} {game['l']}son"])] for game in GAMES
    ]


@pytest.mark.parametrize(
    "header",
    ["Player,Opponent,Wins,Losses", "Player,Most played,Won,Lost", "Spieler 1,Spieler 2,Sieg 1,Sieg 2"],
)
def test_tallies_of_many_games_are_not_one_game_each(header):
    rows = [f"{a},{b},{3 * n % 11},{5 * n % 7}" for n, (a, b) in enumerate(combinations(NAMES, 2), 1)]
    assert "count wins over many games" in str(reading_of("\n".join([header, *rows])).obstacle)


def test_lists_of_ratings_are_not_races():
    rows = [
        f"2025-0{month}-28,{place},{NAMES[(place + month) % 6]},{1600 - 20 * place - month}"
        for month in range(1, 7)
        for place in range(1, 7)
    ]
    assert not reading_of("\n".join(["Date,Rank,Player,Elo", *rows])).games


def test_a_row_of_counts_below_a_column_per_player_is_no_game():
    rows = []
    for game in GAMES:
        scores = {game["w"]: 90 - game["u"], game["l"]: 70 + game["v"]}
        rows.append(",".join(map(str, [game["day"], *(scores.get(name, "") for name in NAMES), game["w"]])))
    assert games("\n".join([f"Date,{','.join(NAMES)},Winner", *rows, ",9,7,8,6,10,8,"])) == expected("w", "l")


def test_rows_for_the_lanes_of_one_game_are_two_teams():
    rows = [
        f"{g['n']},{'Blue' if g['won'] else 'Red'},{g[blue]},{g[red]}"
        for g in GAMES
        for blue, red in ("ab", "cd")
    ]
    assert games("\n".join(["Game,Winning side,Blue,Red", *rows])) == expected("wx", "lm")


def test_lanes_whose_game_and_winner_are_written_only_once_are_refused():
    rows = [f"{g['n']},{'Blue' if g['won'] else 'Red'},{g['a']},{g['b']}\n,,{g['c']},{g['d']}" for g in GAMES]
    assert "Only one row in 2" in str(reading_of("\n".join(["Game,Winning side,Blue,Red", *rows])).obstacle)


def test_the_boards_of_a_match_stay_games_of_their_own():
    rows = [f"{(g['n'] + 1) // 2},{g['a']},{g['b']},{'1-0' if g['won'] else '0-1'}" for g in GAMES]
    assert games("\n".join(["Match,White,Black,Result", *rows])) == expected("w", "l")


def test_the_numbers_of_boards_are_no_places():
    lines = [
        f"{n % 4 + 1}. {g['a']:<8}- {g['b']:<8}{'1-0' if g['won'] else '0-1'}" for n, g in enumerate(GAMES)
    ]
    assert games("\n".join(["Club championship 2025-2026", "", *lines])) == expected("w", "l")


def test_a_column_that_always_repeats_one_side_is_no_winner():
    assert not reading_of(written("Short GamerTag,GamerTag,Doubles Partner,Fee => {a},{a},{b},10")).games


def test_whoever_pays_for_the_coffee_does_not_turn_the_result_round():
    layout = "Rossi,Blu,Gol rossi,Gol blu,Chi paga,Variazione => {a},{b},{s},{t},{l},<{ra}.5|-{rb}.5>"
    assert games(written(layout)) == expected("w", "l")


def test_large_numbers_that_share_out_one_total_are_scores():
    points = {"w": 41300, "x": 24600, "l": 19200, "m": 14900}
    rows = [
        ",".join(
            f"{g[seat]},{next(own for key, own in points.items() if g[key] == g[seat])}" for seat in "abcd"
        )
        for g in GAMES
    ]
    assert games("\n".join(["东家,点数,南家,点数,西家,点数,北家,点数", *rows])) == expected(
        "w", "x", "l", "m"
    )


def test_first_name_is_not_the_first_side():
    players = shaped.read("First name,Last name,Rating / Ida,Berg,1500 / Jon,Kent,1400").players
    assert [(player.name, player.rating) for player in players] == [("Ida Berg", 1500), ("Jon Kent", 1400)]


def test_among_several_an_unknown_column_may_name_the_winner_or_the_loser():
    text = written("Ett,Två,Tre,Bjuder på fika => {a},{b},{c},<{l}|{c}>") + "\nIda,Jon,Kai,Ida"
    ways = reading_of(text).obstacle.alternatives
    assert {way.columns["4"] for way in ways} == {Role.WINNER, Role.LOSER}


def test_the_place_at_the_table_is_a_seat():
    scores = {"w": 700, "l": 500, "c": 300}
    rows = [
        f"{g['n']},{seat},{g[key]},{scores[key] + g['low']}"
        for g in GAMES
        for seat, key in enumerate(("wlc" * 2)[g["n"] % 3 :][:3], 1)
    ]
    text = "\n".join(["Spiel,Platz am Tisch,Name,Punkte", *rows])
    assert games(text, dialect=Dialect(high_wins=True)) == expected("w", "l", "c")


def test_opening_hours_are_not_read_in_place_of_a_table_that_fails():
    rows = "".join(f"<tr><td>{g['a']}<td>{g['b']}<td>{'3-1' if g['n'] % 2 else 'rain'}\n" for g in GAMES)
    hours = "<table><tr><td>Mon – Fri<td>6 – 11<tr><td>Sat<td>12 – 11</table>"
    assert not reading_of(f"<table><tr><th>Home<th>Away<th>Result\n{rows}</table>{hours}").games


def test_a_count_of_wins_beside_winner_and_loser_is_not_ignored():
    text = written("Winner,Loser,Count => {w},{l},{coin}")
    assert "how often each result occurred" in str(reading_of(text).obstacle)
    pairs = shaped.read("Winner,Loser,Wins / Ida,Jon,3 / Jon,Ida,1 / Ida,Kai,2 / Kai,Ida,2 / Jon,Kai,5")
    assert "how often each result occurred" in str(pairs.obstacle)
    assert games(written("Count,Winner,Loser => {u},{w},{l}")) == expected("w", "l")
