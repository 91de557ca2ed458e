"""Sound files that come close to a rule against misreading, and must be read as they are."""

import json

import pytest

from bot.formats.spellings import likenesses
from bot.formats.values import HighOrLow, Role, WrongReading
from tests.formats import shaped
from tests.formats.test_table_judging import GAMES, NAMES, expected, games, ranked, reading_of, written


def test_a_result_to_the_right_of_the_second_side_is_not_that_sides():
    text = written("Date,Name,Elo,Name,Elo,Result => {day},{a},{ra},{b},{rb},<1-0|0-1>")
    assert games(f",White,,Black,,\n{text}") == expected("w", "l")


def test_a_partner_who_is_in_every_game_still_plays():
    found = games(written("Home 1,Home 2,Away 1,Away 2,Score => Pia,{a},{b},{d},{s}-{t}"))
    assert [names for game in found for _, names in game if "Pia" in names] == [
        sorted([g["a"], "Pia"]) for g in GAMES
    ]


def test_remarks_that_the_organiser_ignores_mark_no_forfeit():
    text = written("Player 1,Player 2,Score,Notes => {a},{b},{s}-{t},<|walkover>")
    found = reading_of(text, columns={"Notes": Role.IGNORE}).games
    assert [game.result.scores for game in found] == [(game["s"], game["t"]) for game in GAMES]


def test_changes_of_rating_follow_the_places_of_a_real_game():
    rows = [
        f"{g['n']},{g[seat]},{place},{25 - 10 * place}" for g in GAMES for place, seat in enumerate("wxlm", 1)
    ]
    assert games("\n".join(["Game,Player,Place,Elo +/-", *rows])) == expected("w", "x", "l", "m")


@pytest.mark.parametrize(
    ("layout", "row"),
    [
        ("Winner,Loser,Score => {w},{l},10-{low}", "Ida,Jon,0-0"),
        ("P1,P2,Winner,Score 1,Score 2 => {a},{b},{w},{s},{t}", "Ida,Jon,Ida,0,0"),
    ],
)
def test_a_winner_whose_score_was_forgotten_has_still_won(layout, row):
    assert games(f"{written(layout)}\n{row}") == [*expected("w", "l"), [(1, ["Ida"]), (2, ["Jon"])]]


@pytest.mark.parametrize(("one", "other"), [("Max (5d)", "Max (7d)"), ("Max [1]", "Max [2]")])
def test_namesakes_stay_apart(one, other):
    reading = shaped.read(f"P1,P2,Winner / {one},Ida,{one} / Jon,{other},Jon / Ida,Jon,Ida / Kai,Lea,Kai")
    assert shaped.games(reading)[:2] == [f"{one} > Ida", f"Jon > {other}"]


def test_a_season_that_is_half_played_is_read_from_a_file_with_several_lines_a_record():
    scores = [f"{game['s']}-{game['t']}" * (game["n"] < 10) for game in GAMES]
    records = [
        {"home": g["a"], "away": g["b"], "score": score} for g, score in zip(GAMES, scores, strict=True)
    ]
    assert games(json.dumps(records, indent=1)) == expected("w", "l")[:9]


def test_a_line_that_says_match_cancelled_takes_nothing_back():
    assert games(written("Player,Opponent,Score => {a},{b},{s}-{t}") + "\nMatch cancelled,,") == expected(
        "w", "l"
    )


def test_a_word_for_points_in_brackets_is_no_player():
    scores = [{game["w"]: 10, game["l"]: 7, game["c"]: 4} for game in GAMES]
    rows = [",".join(str(own.get(name, "")) for name in NAMES) for own in scores]
    assert games("\n".join([",".join(f"{name} [VP]" for name in NAMES), *rows])) == expected("w", "l", "c")


def test_a_game_that_a_log_restores_counts_again():
    records = [{"type": "match", "id": game["n"], "winner": game["w"], "loser": game["l"]} for game in GAMES]
    later = [{"type": kind, "id": 4, "match_id": 3} for kind in ("match_deleted", "match_restored")]
    assert games(json.dumps({"events": records + later})) == expected("w", "l")


def test_a_full_stop_makes_no_second_player():
    assert [tuple(found) for found in likenesses(["Ida", "Ida.", "Ida K."], ())] == [("Ida.", "Ida", True)]


def test_a_header_that_comes_again_for_each_round_still_says_who_won():
    rows = []
    for game in GAMES:
        rows += [f"Round {game['n'] // 6 + 1},Loser,Rating,Winner,Rating,Score"] * (game["n"] % 6 == 1)
        rows.append(f"{game['n']},{game['l']},{game['ra']},{game['w']},{game['rb']},3-{game['low'] % 3}")
    assert [ranked(game) for game in reading_of("\n".join(rows)).games] == expected("w", "l")


def per_player(header, cells):
    """A row for the first, second and third of each game, with the cells that a function gives for them."""
    rows = (f"{g['n']},{g[seat]},{cells(g, place)}" for g in GAMES for place, seat in enumerate("wlc", 1))
    return "\n".join([f"Game,Player,{header}", *rows])


@pytest.mark.parametrize("header", ["Order of finish", "Table place"])
def test_places_need_not_follow_the_points(header):
    text = per_player(f"{header},Bonus points", lambda game, place: f"{place},{(game['n'] + place) * 7 % 11}")
    assert games(text) == expected("w", "l", "c")


def test_whoever_owes_most_has_not_won():
    text = per_player(
        "Chips,Owes", lambda g, place: f"{90 - 20 * place + g['u']},{(place - 2) * (5 + g['u'])}"
    )
    assert isinstance(reading_of(text).obstacle, WrongReading)


def test_a_rule_for_ties_does_not_say_which_score_wins():
    text = per_player("Score", lambda game, place: (game["n"] + place) * 7 % 11 + 20)
    assert isinstance(reading_of(f"On a tie the lowest wins\n{text}").obstacle, HighOrLow)


def test_a_player_whose_name_means_victory_keeps_her_column():
    words = [{game["w"]: "W", game["l"]: "L"} for game in GAMES]
    rows = [",".join(own.get(name, "") for name in NAMES) for own in words]
    text = "\n".join([",".join(NAMES).replace("Kai", "Vittoria"), *rows])
    assert str(games(text)) == str(expected("w", "l")).replace("Kai", "Vittoria")


@pytest.mark.parametrize("pair", ["Pair {n} - {name}s", "{name} - A", "Ashford - {name}s"])
def test_a_dash_in_the_name_of_a_pair_parts_no_players(pair):
    called = {name: pair.format(n=n, name=name) for n, name in enumerate(NAMES, 1)}
    rows = [f"{called[g['a']]},{called[g['b']]},{g['s']}-{g['t']}" for g in GAMES]
    found = games("\n".join(["Home pair,Away pair,Score", *rows]))
    assert found == [[(1, [called[g["w"]]]), (2, [called[g["l"]]])] for g in GAMES]


def test_results_behind_an_empty_column_are_no_part_of_the_standings():
    lines = written("Home,Away,,Score,,Player,Rating => {a},{b},,{s}-{t},,,").split("\n")
    for at, name in enumerate(NAMES, 1):
        lines[at] = f"{lines[at][:-1]}{name},{1600 - at}"
    assert games("\n".join([*lines, *["Ida,Jon,,,,,"] * 12])) == expected("w", "l")


def test_the_winners_of_a_first_round_are_no_standings():
    played = "Ida,Jon,,2,11,Jon / Kai,Lea,,11,4,Kai / Noor,Ole,,11,7,Noor / Pia,Rui,,9,11,Rui"
    fixtures = "Ida,Kai,,,, / Jon,Lea,,,, / Noor,Pia,,,, / Ole,Rui,,,,"
    reading = shaped.read(f"Home,Away,,Home score,Away score,Winner / {played} / {fixtures}")
    assert shaped.games(reading) == ["Jon > Ida", "Kai > Lea", "Noor > Ole", "Rui > Pia"]


def test_games_with_two_guests_can_be_skipped():
    text = written("Winner 1,Winner 2,Loser 1,Loser 2 => {w},{x},{l},{m}") + "\nGuest,Guest,Ida,Jon" * 6
    reading = reading_of(text)
    assert ([ranked(game) for game in reading.games], len(reading.problems)) == (expected("wx", "lm"), 6)


@pytest.mark.parametrize("further", ["Decided by", "Coach"])
def test_fighters_are_people_unless_each_has_somebody_behind_them(further):
    assert games(
        written(f"Red fighter,Blue fighter,Winner,{further} => {{a}},{{b}},{{w}},{{k}}")
    ) == expected("w", "l")


def test_unknown_minutes_are_not_the_unknown_opponent():
    text = written("Player 1,Player 2,Score,Minutes => {a},{b},{s}-{t},{n}")
    reading = reading_of(text + "\nIda,Unknown,10-2,12" + "\nIda,Jon,10-2,unknown" * 4)
    assert (reading.obstacle, len(reading.games)) == (None, len(GAMES) + 5)


def test_a_row_with_excuses_in_a_column_per_game_is_not_dropped():
    reading = shaped.read(
        "Player,Game 1,Game 2,Game 3,Game 4 / Ida,29,30,41,79 / Jon,54,21,56,39 / Kai,sick,away,73,27 / Lea,82,75,34,20",
        shaped.HIGH,
    )
    assert "can't read the row of “Kai”" in str(reading.obstacle)


@pytest.mark.parametrize("name", ["Champ", "Mat"])
def test_a_player_whose_name_is_a_header_too_keeps_their_deck(name):
    reading = shaped.read(
        f"Ida deck,{name} deck,Jon deck,Winner / Elves,Orcs,Rats,{name} / Orcs,Rats,Elves,Ida / Rats,Elves,Orcs,Jon"
    )
    assert shaped.games(reading)[0] == f"{name} > Ida = Jon"
