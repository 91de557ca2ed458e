"""Tables with a game a row: whose score is whose, who is a person, and which reading explains more."""

import csv
import io
from collections import Counter
from random import Random

import pytest

from bot.formats.reading import read
from bot.formats.values import CloseReadings, ReadOptions, WhoseLog

NAMES = ["Ida", "Jon", "Kai", "Lea", "Mia", "Noah", "Olga", "Piet"]
THINGS = ["Fox", "Owl", "Elk", "Bear", "Wolf", "Hare", "Lynx", "Boar", "Crow"]


def duels(count=30, host=False):
    """Games of a and c against b and d, with the scores s and t, and the things x and y."""
    chance = Random(5)
    for number in range(count):
        a, b, c, d = [NAMES[0], *chance.sample(NAMES[1:], 3)] if host else chance.sample(NAMES, 4)
        s, t = chance.sample([10, chance.randrange(9)], 2)
        x, y = chance.sample(THINGS, 2)
        won = s > t
        game = {"a": a, "b": b, "c": c, "d": d, "s": s, "t": t, "x": x, "y": y, "won": won}
        game |= {"w": a if won else b, "high": max(s, t), "low": min(s, t), "flag": int(number % 4 == 0)}
        game |= {"yes": "Yes" if won else "No", "tick": "x" * won, "tock": "x" * (not won)}
        game |= {"season": 1 + number // 10, "thing": x if won else y, "colour": "White" if won else "Black"}
        yield game


def reading_of(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return read(text.getvalue().encode(), ReadOptions())


def table(header, row, games):
    return [header.split(",")] * bool(header) + [[cell.format(**g) for cell in row.split(",")] for g in games]


def winners_and_losers(reading):
    assert reading.obstacle is None and not reading.problems
    ranked = (sorted(zip(game.result.places, game.sides, strict=True)) for game in reading.games)
    return Counter(tuple(frozenset(side) for _, side in sides) for sides in ranked)


def expected(games, row):
    seats = [("a", "c"), ("b", "d")] if "{c}" in row else [("a",), ("b",)]
    sides = ([frozenset(g[seat] for seat in side) for side in seats][:: 1 if g["won"] else -1] for g in games)
    return Counter(map(tuple, sides))


LABELLED = [
    ("score_black,red1,red0,black1,black0,score_red", "{t},{a},{c},{b},{d},{s}"),
    ("red,black,red_score,black_score", "{a},{b},{s},{t}"),
    ("Spieler,Gegner,Tore,Gegentore", "{a},{b},{s},{t}"),
    ("player,opp,scored,conceded", "{a},{b},{s},{t}"),
    ("Name,Opponent,Games won,Games lost", "{a},{b},{s},{t}"),
    ("What is your name?,Who did you play against?,Did you win?", "{a},{b},{yes}"),
    ("Your name,Your opponent,Your score,Your opponent's score", "{a},{b},{s},{t}"),
    ("partner1,partner2,opponent1,opponent2,team1_points,team2_points", "{a},{c},{b},{d},{s},{t}"),
    ("p1,p2,p3,p4,team1_score,team2_score", "{a},{c},{b},{d},{s},{t}"),
    ("p1,p2,p3,p4,score13,score24", "{a},{b},{c},{d},{s},{t}"),
    ("player1,player2,win1,win2", "{a},{b},{tick},{tock}"),
]


@pytest.mark.parametrize(("header", "row"), LABELLED)
def test_the_order_of_the_columns_changes_no_winner(header, row):
    games = list(duels())
    rows = table(header, row, games)
    for seed in range(4):
        order = Random(seed).sample(range(len(rows[0])), len(rows[0]))
        shuffled = reading_of([[cells[at] for at in order] for cells in rows])
        assert winners_and_losers(shuffled) == expected(games, row)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Speler 1,Club 1,Speler 2,Club 2,Doelpunten 1,Doelpunten 2", "{a},{x},{b},{y},{s},{t}"),
        ("deck_a,deck_b,pilot_a,pilot_b,wins_a,wins_b", "{x},{y},{a},{b},{s},{t}"),
        ("seat1,deck1,seat2,deck2,winning_deck", "{a},{x},{b},{y},{thing}"),
        ("team1,team1_lineup,team2,team2_lineup,score1,score2", "{x},{a} & {c},{y},{b} & {d},{s},{t}"),
        ("Player,Player.1,Score,Player.2,Player.3,Score.1", "{a},{c},{s},{b},{d},{t}"),
        ("North,East,South,West,E/W score,N/S score", "{a},{b},{c},{d},{t},{s}"),
        ("zwart,wit,wr,zr", "{b},{a},{s},{t}"),
        ("reporter,opponent,reporter_score,opponent_score", "{a},{b},{s},{t}"),
        ("p1,p2,predicted_winner,actual_winner", "{a},{b},{a},{w}"),
        ("p1,p2,winner", "{a},{b},{w} ({high}-{low})"),
        ("white,black,result", "{a},{b},{colour} won on time"),
        ("p1,p2,score1,score2", "{a},{b},{s} {t} {s},{t} {s} {t}"),
        ("", "{a},{b},{s},{t},{season},{flag},1"),
    ],
)
def test_clutter_leads_to_no_question(header, row):
    games = list(duels())
    assert winners_and_losers(reading_of(table(header, row, games))) == expected(games, row)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("red_def,red_att,blue_def,blue_att,red,blue", "{a},{c},{b},{d},{s},{t}"),
        ("attacker,defender,attacker_army,defender_army,attacker_vp,defender_vp", "{a},{b},{x},{y},{s},{t}"),
    ],
)
def test_somebody_who_always_has_the_same_seat_is_a_player(header, row):
    games = list(duels(host=True))
    assert winners_and_losers(reading_of(table(header, row, games))) == expected(games, row)


@pytest.mark.parametrize("header", ["blue,red,room,score1,score2", "Away,Home,Score 1,Score 2"])
def test_scores_that_nothing_ties_to_a_side_are_asked_about(header):
    row = "{a},{b},7,{s},{t}" if "blue" in header else "{a},{b},{s},{t}"
    assert isinstance(reading_of(table(header, row, duels())).obstacle, CloseReadings)


def test_a_log_in_spanish_asks_whose_it_is():
    rows = [[g["c"], f"{g['b']} - {g['d']}", "PG" if g["won"] else "PP"] for g in duels()]
    assert isinstance(reading_of([["compañero", "rivales", "resultado"], *rows]).obstacle, WhoseLog)


def test_games_that_recur_with_sides_and_scores_changed_count_once():
    games = list(duels())
    rows = [row for g in games for row in ([g[key] for key in "abst"], [g[key] for key in "bats"])]
    reading = reading_of([["aName", "bName", "aScore", "bScore"], *rows])
    assert winners_and_losers(reading) == expected(games, "")


def test_first_names_and_surnames_are_joined():
    rows = [["Ida", "Berg", "Ida", "Falk"], ["Jon", "Holm", "Ida", "Berg"]]
    header = ["winner_first_name", "winner_last_name", "loser_first_name", "loser_last_name"]
    sides = [game.sides for game in reading_of([header, *rows]).games]
    assert sides == [(("Ida Berg",), ("Ida Falk",)), (("Jon Holm",), ("Ida Berg",))]


def tables_of_four():
    chance = Random(2)
    return [(chance.sample(NAMES, 4), chance.sample(range(1, 5), 4)) for _ in range(24)]


@pytest.mark.parametrize(
    ("title", "cell"),
    [("Place", str), ("Finish", lambda place: ["1st", "2nd", "3rd", "4th"][place - 1])],
)
def test_the_first_player_began_and_need_not_have_won(title, cell):
    seats = ["1st", "2nd", "3rd", "4th"]
    header = [f"{seat} player {kind}".strip() for seat in seats for kind in ("", title)]
    rows = [
        [text for name, place in zip(*game, strict=True) for text in (name, cell(place))]
        for game in tables_of_four()
    ]
    games = reading_of([header, *rows]).games
    assert [([side[0] for side in g.sides], list(g.result.places)) for g in games] == tables_of_four()


def test_a_winner_may_be_called_by_a_seat():
    seats = ["Red", "Blue", "White", "Orange"]
    rows = [[*names, seats[places.index(1)]] for names, places in tables_of_four()]
    games = reading_of([[*seats, "Winner"], *rows]).games
    winners = [game.sides[game.result.places.index(1)][0] for game in games]
    assert winners == [names[places.index(1)] for names, places in tables_of_four()]


def test_a_winner_may_be_the_team_that_each_player_has():
    header = [f"{kind}{seat}" for seat in range(1, 5) for kind in ("player", "team")]
    rows = [
        [
            *(
                text
                for name, place in zip(*game, strict=True)
                for text in (name, "Good" if place < 3 else "Evil")
            ),
            "Good",
        ]
        for game in tables_of_four()
    ]
    games = reading_of([[*header, "winning_team"], *rows]).games
    assert [set(game.sides[0]) for game in games] == [
        {name for name, place in zip(*game, strict=True) if place < 3} for game in tables_of_four()
    ]
