"""Score sheets with columns that look like results or like players, and aren't."""

from dataclasses import replace

import pytest

from bot.formats.values import CloseReadings, HighOrLow, ReadOptions
from bot.results import Dialect
from tests.formats.shaped import HIGH, PLAIN, games, read

LOW = ReadOptions(Dialect(high_wins=False))
LOG = (
    "Ida Jon Kai, Lea Kai Ida Jon, Jon Lea Ida, Kai Ida Lea, Ida Lea Jon Kai, Lea Jon Kai, "
    "Jon Ida Kai, Kai Lea Jon Ida, Ida Kai Lea, Lea Ida Jon, Kai Jon Ida, Jon Kai Lea Ida"
)
ORDERS = [order.split() for order in LOG.split(",")]
"""Each game's players, the best first."""
PEOPLE = ["Ida", "Jon", "Kai", "Lea"]
RANKED = [" > ".join(order) for order in ORDERS]
WON = [f"{order[0]} > {' = '.join(sorted(order[1:]))}" for order in ORDERS]


def score(game, place):
    return 60 + 17 * game % 41 - 9 * place


def by_rows(header, cells):
    """A row per player, in the order of their names. `cells` gets the game's number, the seat and the place."""
    rows = [
        f"{game},{name},{cells(game, seat, order.index(name) + 1)}"
        for game, order in enumerate(ORDERS, 1)
        for seat, name in enumerate(sorted(order), 1)
    ]
    return " / ".join([f"Game,Player,{header}", *rows])


def by_columns(cell, header="", extra=lambda game, order: "", absent=""):
    """A column per player, and a further one. `cell` gets the game's number, the name and the place."""
    rows = [
        [
            f"2026-01-{game:02}",
            *(str(cell(game, name, order.index(name) + 1)) if name in order else absent for name in PEOPLE),
            str(extra(game, order)),
        ]
        for game, order in enumerate(ORDERS, 1)
    ]
    return " / ".join(map(",".join, [["Date", *PEOPLE, header], *rows]))


def scores(game, name, place):
    return score(game, place)


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Die roll winner,Result", lambda g, s, p: f"{s == 1},{int(p == 1)}", WON),
        ("Longest road winner,Points", lambda g, s, p: f"{s == 1},{score(g, p)}", RANKED),
        ("Qualifying position,Final position", lambda g, s, p: f"{s},{p}", RANKED),
        ("First half total,Total", lambda g, s, p: f"{10 + 3 * s},{score(g, p)}", RANKED),
        ("Side,Total", lambda g, s, p: f"{'AB'[s == 1 + g % 3]},{score(g, p)}", RANKED),
        ("Score,Table points", lambda g, s, p: f"{score(g, p)},{5 - p}", RANKED),
        ("Rank", lambda g, s, p: p - 1, RANKED),
        ("Finish", lambda g, s, p: 2 * p + g % 3, RANKED),
        ("Place,Knocked out by", lambda g, s, p: f"{p},{ORDERS[g - 1][p - 2] if p > 1 else ''}", RANKED),
        ("Place,Entered by", lambda g, s, p: f"{p},{PEOPLE[g % 4]}", RANKED),
        ("Won,Wins,Losses", lambda g, s, p: f"{p == 1},{g // 3 + s},{g // 2 + s}", WON),
        ("Result", lambda g, s, p: "winner" if p == 1 else "eliminated", WON),
    ],
)
def test_a_row_per_player_is_decided_by_the_right_column(header, cells, expected):
    assert games(read(by_rows(header, cells), HIGH)) == expected


def test_a_marked_loser_comes_last():
    table = by_rows("Is loser", lambda g, s, p: int(p == len(ORDERS[g - 1])))
    assert games(read(table))[:2] == ["Ida = Jon > Kai", "Ida = Kai = Lea > Jon"]


def test_partners_with_as_many_goals_each_have_them_added_up():
    goals = [(2, 2, 3, 0), (1, 0, 2, 4), (5, 1, 0, 2)]
    rows = [
        f"{game},{name},{team},{own}"
        for game, four in enumerate(goals, 1)
        for name, team, own in zip(PEOPLE, "AABB", four, strict=True)
    ]
    assert games(read(" / ".join(["Game,Player,Team,Goals", *rows]))) == [
        "Ida+Jon > Kai+Lea",
        "Kai+Lea > Ida+Jon",
        "Ida+Jon > Kai+Lea",
    ]


def test_level_scores_are_a_draw_though_they_hide_the_teams():
    points = [(15, 15, 9, 9), (20, 20, 20, 20), (7, 15, 7, 15), (15, 3, 3, 15)]
    rows = [
        f"{n},{name},{own}"
        for n, four in enumerate(points, 1)
        for name, own in zip(PEOPLE, four, strict=True)
    ]
    assert games(read(" / ".join(["Game,Player,Points", *rows])))[:2] == [
        "Ida+Jon > Kai+Lea",
        "Ida = Jon = Kai = Lea",
    ]


def test_sets_decide_between_two_rows():
    table = (
        "Match,Player,Set 1,Set 2,Set 3 / 1,Ida,0,7,7 / 1,Jon,6,5,6 / 2,Kai,2,3, / 2,Ida,6,6, / "
        "3,Jon,6,6, / 3,Kai,1,4,"
    )
    assert games(read(table)) == ["Ida > Jon", "Ida > Kai", "Jon > Kai"]


@pytest.mark.parametrize(
    ("header", "extra"),
    [
        ("Beste", lambda game, order: score(game, 1)),
        ("Aantal", lambda game, order: len(order)),
        ("Kolo", lambda game, order: 40 + game),
        ("Verified", lambda game, order: game % 3 > 0),
    ],
)
def test_a_column_beside_the_players_is_known_by_its_cells(header, extra):
    reading = read(by_columns(scores, header, extra), HIGH)
    assert (games(reading), reading.ignored) == (RANKED, [header])


def test_an_unknown_header_over_the_top_scorers_names_the_winner():
    assert games(read(by_columns(scores, "Voittaja", lambda game, order: order[0]))) == RANKED


def test_remarks_and_crosses_are_taken_from_scores():
    table = by_columns(lambda game, name, place: f"{score(game, place)} (Elves)", absent="x")
    assert games(read(table, HIGH)) == RANKED


def test_money_that_changes_hands_needs_no_direction():
    def gain(game, name, place):
        won = (len(ORDERS[game - 1]) + 1 - 2 * place) * (5 + 7 * game % 11)
        return f"-${-won}" if won < 0 else f"${won}"

    assert games(read(by_columns(gain))) == RANKED


def test_a_lone_mark_may_be_the_losers():
    table = by_columns(lambda game, name, place: int(place == 1))
    assert isinstance(read(table).obstacle, HighOrLow)
    assert games(read(table, HIGH)) == WON
    assert games(read(table, LOW))[0] == "Jon = Kai > Ida"


def test_owned_decks_are_not_players():
    def deck(game, name):
        return f"{name[::-1].title()}{['ites', 'lings'][game % 2]}"

    table = by_columns(lambda g, name, p: deck(g, name), "Winner", lambda g, order: deck(g, order[0]))
    assert games(read(table)) == WON


def test_decks_that_change_hands_could_be_the_players():
    decks = ["Elves", "Orcs", "Imps", "Ents"]
    table = by_columns(lambda g, name, p: decks[(g + p) % 4], "Winner", lambda g, order: order[0])
    question = read(table).obstacle
    assert isinstance(question, CloseReadings)
    headers, cells = (
        games(read(table, replace(PLAIN, columns=way.columns))) for way in question.alternatives
    )
    assert (headers, cells[0]) == (WON, "Imps > Elves = Ents")


def test_only_the_totals_of_a_score_pad_are_games():
    table = (
        "Game,Kind,Ida,Jon / 1,Birds,30,10 / 1,Eggs,5,40 / 1,Total,35,50 / "
        "2,Birds,12,31 / 2,Eggs,44,9 / 2,Total,56,40 / 3,Birds,20,21 / 3,Eggs,28,12 / 3,Total,48,33"
    )
    assert games(read(table)) == ["Jon > Ida", "Ida > Jon", "Ida > Jon"]
