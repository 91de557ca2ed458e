"""Sound files that come close to a rule against misreading, and must be read as they are."""

import json

import pytest

from bot.formats.spellings import likenesses
from bot.formats.values import Role
from tests.formats import shaped
from tests.formats.test_table_judging import GAMES, NAMES, expected, games, reading_of, written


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
