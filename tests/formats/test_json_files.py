"""The same games, as programs keep them in JSON."""

import json
from collections import Counter
from datetime import date

import pytest

from bot.formats.reading import read
from bot.formats.sources.json.text import MAX_VALUES
from bot.formats.values import ReadOptions
from bot.model.errors import UserError
from bot.results import Dialect

DUELS = [
    *(("Ida", "Jon", 11, 7), ("Kai", "Ida", 4, 11), ("Jon", "Kai", 9, 11), ("Lea", "Kai", 11, 2)),
    *(("Jon", "Ida", 11, 8), ("Kai", "Lea", 11, 6), ("Ida", "Lea", 3, 11), ("Lea", "Jon", 5, 11)),
]
DOUBLES = [
    (["Ida", "Jon"], ["Kai", "Lea"], 10, 7),
    (["Ida", "Kai"], ["Jon", "Lea"], 4, 10),
    (["Lea", "Ida"], ["Kai", "Jon"], 10, 9),
    (["Kai", "Lea"], ["Jon", "Ida"], 10, 0),
    (["Jon", "Lea"], ["Ida", "Kai"], 6, 10),
]
TABLES = [
    {"Ida": 40, "Jon": 34, "Kai": 28},
    {"Jon": 31, "Kai": 33, "Lea": 27},
    {"Ida": 18, "Lea": 32, "Jon": 26, "Kai": 20},
    {"Kai": 36, "Ida": 44},
    {"Lea": 12, "Jon": 50, "Ida": 25},
]
IDS = {"Ida": 1, "Jon": 2, "Kai": 3, "Lea": 4}
PEOPLE = [{"id": number, "name": name} for name, number in IDS.items()]
NOON = 1_767_614_400
"""On 5 January 2026."""


def reading_of(document, **options):
    text = document if isinstance(document, str) else json.dumps(document, indent=1)
    return read(text.encode(), ReadOptions(Dialect(high_wins=True), **options))


def winners_and_losers(reading):
    assert (reading.obstacle, list(reading.problems)) == (None, [])
    return Counter(
        tuple(
            frozenset(
                name
                for side, place in zip(game.sides, game.result.places, strict=True)
                for name in side
                if (place == 1) == won
            )
            for won in (True, False)
        )
        for game in reading.games
    )


def each(record, games=DUELS):
    return [record(*game) for game in games]


def plain(a, b, x, y):
    return {"player1": a, "player2": b, "score1": x, "score2": y}


def decided(a, b, x, y):
    return {"winner": a if x > y else b, "loser": b if x > y else a}


def by_id(a, b, x, y):
    return {
        "player1Id": IDS[a],
        "player2Id": IDS[b],
        "score1": x % 5 + 9 * (x > y),
        "score2": y % 5 + 9 * (y > x),
    }


def sets(x, y):
    return [[x, y], [y, x], [x, y]]


PLAIN = each(plain)
DUEL_FILES = {
    "the latest again": {"recent": PLAIN[-3:], "matches": PLAIN},
    "stages": {"groupStage": PLAIN[:5], "playoffs": {"semis": PLAIN[5:7], "final": PLAIN[7:]}},
    "a final apart": {"matches": PLAIN[:-1], "final": PLAIN[-1]},
    "the winner's index": each(lambda a, b, x, y: {"players": [a, b], "winner": int(x < y)}),
    "under both players": {name: [game for game in PLAIN if name in game.values()] for name in IDS},
    "minified": json.dumps(PLAIN),
    "lines": "\n".join(map(json.dumps, PLAIN)) + "\n",
    "script": f"const matches = {json.dumps(PLAIN)};",
    "under a key": {"format": 2, "updated": "2026-01-05", "data": {"matches": PLAIN}},
    "beside standings": {
        "players": [{"name": n, "elo": 1500, "wins": 2, "losses": 2} for n in IDS],
        "log": PLAIN,
    },
    "beside deleted games": {"matches": PLAIN, "deleted": PLAIN[:3]},
    "marked as deleted": [*PLAIN, PLAIN[0] | {"deleted": True}],
    "keyed by id": {"games": {f"-Nx{at}q": game for at, game in enumerate(PLAIN)}},
    "grouped": {"spring": PLAIN[:3], "autumn": PLAIN[3:]},
    "grouped twice": {"2025": {"11": PLAIN[:2], "12": PLAIN[2:5]}, "2026": {"1": PLAIN[5:]}},
    "rounds": {"rounds": [{"round": 1, "games": PLAIN[:4]}, {"round": 2, "games": PLAIN[4:]}]},
    "lists of lists": [PLAIN[:4], PLAIN[4:]],
    "evenings with attendance": [
        {"present": list(IDS), "host": "Ida", "games": part} for part in (PLAIN[:4], PLAIN[4:])
    ],
    "arrays": each(lambda *game: game),
    "arrays under a header": {"values": [["Home", "Away", "Home score", "Away score"], *DUELS]},
    "arrays beside a header": {"columns": list(PLAIN[0]), "data": DUELS},
    "a list for each column": {key: [game[key] for game in PLAIN] for key in PLAIN[0]},
    "nested sides": each(
        lambda a, b, x, y: {"home": {"name": a, "score": x}, "away": {"name": b, "score": y}}
    ),
    "nested score": each(lambda a, b, x, y: {"home": a, "away": b, "score": {"home": x, "away": y}}),
    "score as a pair": each(lambda a, b, x, y: {"team1": a, "team2": b, "score": {"ft": [x, y]}}),
    "two lists": each(lambda a, b, x, y: {"players": [a, b], "scores": [x, y]}),
    "pair and winner": each(lambda a, b, x, y: {"players": [a, b], "winner": a if x > y else b}),
    "pair of objects and result": each(
        lambda a, b, x, y: {"players": [{"name": a}, {"name": b}], "result": f"{x}-{y}"}
    ),
    "pair of objects": each(
        lambda a, b, x, y: {"players": [{"name": a, "score": x}, {"name": b, "score": y}]}
    ),
    "sets as pairs": each(lambda a, b, x, y: {"p1": a, "p2": b, "sets": sets(x, y)}),
    "sets as text": each(lambda a, b, x, y: {"p1": a, "p2": b, "sets": [f"{p}-{q}" for p, q in sets(x, y)]}),
    "sets as objects": each(
        lambda a, b, x, y: {
            "p1": a,
            "p2": b,
            "sets": [{"set": n, "p1": p, "p2": q} for n, (p, q) in enumerate(sets(x, y), 1)],
        }
    ),
    "sets for each side": each(
        lambda a, b, x, y: {"p1": a, "p2": b, "p1Scores": [x, y, x], "p2Scores": [y, x, y]}
    ),
    "scores by name": each(lambda a, b, x, y: {"player1": a, "player2": b, "score": {b: y, a: x}}),
    "ratings by name": each(lambda a, b, x, y: decided(a, b, x, y) | {"elo": {a: 1500 - x, b: 1500 - y}}),
    "small ids": {
        "players": PEOPLE,
        "tables": [{"id": n, "name": f"T{n}"} for n in range(20)],
        "games": each(by_id),
    },
    "ids in a map": {
        "users": {f"u{n}x": {"displayName": name} for name, n in IDS.items()},
        "games": each(
            lambda a, b, x, y: {"rojo": f"u{IDS[a]}x", "azul": f"u{IDS[b]}x", "result": f"{x}:{y}"}
        ),
    },
    "ids of winners": {"players": PEOPLE, "games": each(lambda a, b, x, y: decided(IDS[a], IDS[b], x, y))},
    "ids and a winner": {
        "players": PEOPLE,
        "games": each(
            lambda a, b, x, y: {
                "player1_id": IDS[a],
                "player2_id": IDS[b],
                "winner_id": IDS[a if x > y else b],
            }
        ),
    },
    "ids and names": each(
        lambda a, b, x, y: {
            "white": {"id": IDS[a], "name": a},
            "black": {"id": IDS[b], "name": b},
            "winner": "white" if x > y else "black",
        }
    ),
    "wrapped records": {
        "participants": [{"participant": person} for person in PEOPLE],
        "matches": [{"match": game} for game in each(by_id)],
    },
    "fields of a model": [{"model": "club.game", "pk": at, "fields": game} for at, game in enumerate(PLAIN)],
    "a winner's id beside names": each(
        lambda a, b, x, y: {
            "home": PEOPLE[IDS[a] - 1],
            "away": PEOPLE[IDS[b] - 1],
            "winnerId": IDS[a if x > y else b],
        }
    ),
    "objects under names": each(lambda a, b, x, y: {a: {"score": x}, b: {"score": y}}),
    "sets with their own winners": each(lambda *game: decided(*game) | {"sets": [decided(*game)] * 2}),
    "histories": {
        "players": {
            name: {
                "rating": 1500,
                "history": [
                    {"opponent": b if a == name else a, "result": "won" if (x > y) == (a == name) else "lost"}
                    for a, b, x, y in DUELS
                    if name in (a, b)
                ],
            }
            for name in IDS
        }
    },
}
DOUBLES_FILES = {
    "the winner's index": lambda a, b, x, y: {"teams": [a, b], "winnerIndex": int(x < y)},
    "the winner's label": lambda a, b, x, y: {
        "teams": [{"name": "Red", "players": a}, {"name": "Blue", "players": b}],
        "winner": "Red" if x > y else "Blue",
    },
    "each team's result": lambda a, b, x, y: {
        "teams": [{"players": t, "result": "win" if won else "loss"} for t, won in ((a, x > y), (b, x < y))]
    },
    "each player's team": lambda a, b, x, y: {
        "players": {name: 1 if name in a else 2 for name in a + b},
        "winning_team": 1 if x > y else 2,
    },
    "each team's score": lambda a, b, x, y: {
        "players": [{"name": name, "team": "red" if name in a else "blue"} for name in a + b],
        "redScore": x,
        "blueScore": y,
    },
    "seats": lambda a, b, x, y: {
        "players": [
            {"name": name, "position": at + 1, "team": at // 2, "score": (x, y)[at // 2]}
            for at, name in enumerate(a + b)
        ]
    },
    "lists of names": lambda a, b, x, y: {"red": a, "blue": b, "score": {"red": x, "blue": y}},
    "winners and losers": lambda a, b, x, y: {"winners": a if x > y else b, "losers": b if x > y else a},
    "players and winners": lambda a, b, x, y: {"players": sorted(a + b), "winners": a if x > y else b},
    "nested teams": lambda a, b, x, y: {
        "team1": {"players": a, "score": x},
        "team2": {"players": b, "score": y},
    },
    "list of teams": lambda a, b, x, y: {"teams": [{"players": a, "score": x}, {"players": b, "score": y}]},
    "list of lists": lambda a, b, x, y: {"teams": [a, b], "score": [x, y]},
    "lists of objects": lambda a, b, x, y: {
        "teamA": [{"name": name} for name in a],
        "teamB": [{"name": name} for name in b],
        "result": f"{x}-{y}",
    },
    "positions": lambda a, b, x, y: {
        "red": {"attack": a[0], "defence": a[1], "goals": x},
        "blue": {"attack": b[0], "defence": b[1], "goals": y},
    },
    "arrays": lambda a, b, x, y: [a, b, x, y],
}


def ranked(scores):
    return sorted(scores, key=scores.get, reverse=True)


TABLE_FILES = {
    "seats": lambda s: {"players": [{"name": n, "position": at, "vp": s[n]} for at, n in enumerate(s, 1)]},
    "rounds": lambda s: {"players": list(s), "rounds": [{"scores": s}] * 2, "winner": ranked(s)[0]},
    "objects": lambda s: {"game": "Azul", "players": [{"name": name, "points": s[name]} for name in s]},
    "flags": lambda s: {"players": [{"name": name, "won": name == ranked(s)[0]} for name in s]},
    "scores by name": lambda s: {"title": "Azul", "scores": s},
    "scores by id": lambda s: {"scores": {IDS[name]: s[name] for name in s}},
    "factions": lambda s: {
        "seats": [{"who": name, "faction": f"F{s[name]}", "score": s[name]} for name in s]
    },
    "places by name": lambda s: {"places": {name: ranked(s).index(name) + 1 for name in s}},
    "objects by name": lambda s: {"results": {name: {"score": s[name]} for name in s}},
    "names as fields": lambda s: {"date": "2026-01-05", **s},
    "pairs": lambda s: {"scores": list(s.items())},
    "two lists": lambda s: {"players": list(s), "scores": list(s.values())},
    "ranking": lambda s: {"ranking": ranked(s)},
    "players and winner": lambda s: {"players": list(s), "winner": ranked(s)[0]},
    "winner, loser and more": lambda s: {"winner": ranked(s)[0], "loser": ranked(s)[-1], "players": list(s)},
    "a list of players alone": lambda s: [{"name": name, "score": s[name]} for name in s],
    "ids": lambda s: {"playerScores": [{"playerRefId": IDS[name], "score": s[name]} for name in s]},
}


@pytest.mark.parametrize("name", DUEL_FILES)
def test_singles(name):
    expected = Counter(
        (frozenset([a if x > y else b]), frozenset([b if x > y else a])) for a, b, x, y in DUELS
    )
    assert winners_and_losers(reading_of(DUEL_FILES[name])) == expected


@pytest.mark.parametrize("name", DOUBLES_FILES)
def test_doubles(name):
    expected = Counter((frozenset(a if x > y else b), frozenset(b if x > y else a)) for a, b, x, y in DOUBLES)
    assert winners_and_losers(reading_of(each(DOUBLES_FILES[name], DOUBLES))) == expected


@pytest.mark.parametrize("name", TABLE_FILES)
def test_games_of_several_players(name):
    expected = Counter((frozenset(ranked(scores)[:1]), frozenset(ranked(scores)[1:])) for scores in TABLES)
    document = {"players": PEOPLE, "plays": list(map(TABLE_FILES[name], TABLES))}
    assert winners_and_losers(reading_of(document)) == expected


def test_the_same_players_in_every_game_are_named_by_their_keys():
    plays = [{"scores": {"ida": 10 + n, "jon": 14 - n, "kai": 3}} for n in (0, 1, 3, 4, 5)]
    won = Counter(next(iter(winners)) for winners, _ in winners_and_losers(reading_of(plays)).elements())
    assert won == {"ida": 3, "jon": 2}


@pytest.mark.parametrize(
    "moment",
    [
        NOON,
        NOON * 1000,
        NOON + 0.25,
        {"$date": "2026-01-05T12:00:00Z"},
        {"$date": {"$numberLong": str(NOON * 1000)}},
        {"_seconds": NOON, "_nanoseconds": 0},
    ],
    ids=str,
)
def test_times_are_read_under_any_key(moment):
    games = reading_of([game | {"t": moment} for game in PLAIN]).games
    assert {(game.day, game.played_at) for game in games} == {(date(2026, 1, 5), NOON)}


@pytest.mark.parametrize(
    "document",
    [
        {"2026-01-05": PLAIN[:3], "2026-01-12": PLAIN[3:]},
        [{"date": "2026-01-05", "games": PLAIN[:3]}, {"date": "2026-01-12", "games": PLAIN[3:]}],
    ],
)
def test_a_group_gives_its_games_their_day(document):
    assert [game.day.day for game in reading_of(document).games] == [5] * 3 + [12] * 5


def test_two_people_of_one_name_stay_two():
    people = [*PEOPLE[:3], {"id": 4, "name": "Ida"}]
    games = reading_of({"players": people, "games": each(by_id)}).games
    assert {side[0] for game in games for side in game.sides} == {"Ida #1", "Jon", "Kai", "Ida #4"}


def test_a_problem_names_the_line_or_else_the_record():
    games = [*PLAIN, plain("Ida", "Ida", 11, 3)]
    assert [problem.line for problem in reading_of(games).problems] == [2 + 8 * 6]
    minified = reading_of(json.dumps(games))
    assert [problem.line for problem in minified.problems] == [9]
    assert "line 3 is the third record" in str(minified.notes[0])


def test_different_lists_of_games_are_a_question():
    document = {"singles": each(decided), "doubles": each(DOUBLES_FILES["nested teams"], DOUBLES)}
    assert "several tables" in str(reading_of(document).obstacle)
    assert len(reading_of(document, sheet="doubles").games) == 5


def test_a_list_of_players_is_a_roster():
    players = reading_of([{"name": "Ida", "rating": 1600}, {"name": "Jon", "rating": 1450}]).players
    assert [(player.name, player.rating) for player in players] == [("Ida", 1600), ("Jon", 1450)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            '[\n{"winner": "Ida", "loser": "Jon"},\n{"winner": "Ida" "loser"',
            "broken in line 3, at character 18",
        ),
        ("[{winner: 'Ida', loser: 'Jon'}]", "broken in line 1"),
        ('{"theme": "dark"}', "no list of games"),
        ("[" * 5000, "more than 30 levels"),
        ("[[" + "0," * MAX_VALUES, "more than 1000000 values"),
        (json.dumps([{f"k{n}": 1 for n in range(1001)}]), "too many different fields"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        reading_of(text)


@pytest.mark.parametrize(
    ("key", "usual", "odd"),
    [("status", "done", "scheduled"), ("played", True, False), ("deleted", 0, 1), ("deletedAt", None, NOON)],
)
def test_a_record_that_is_marked_as_not_counting_is_left_out(key, usual, odd):
    reading = reading_of([game | {key: usual} for game in PLAIN] + [PLAIN[0] | {key: odd}])
    assert winners_and_losers(reading) == winners_and_losers(reading_of(PLAIN))


def test_a_status_that_every_record_has_leaves_none_out():
    assert len(reading_of([game | {"status": "pending"} for game in PLAIN]).games) == len(DUELS)


def test_a_teams_number_is_not_its_place():
    document = each(
        lambda a, b, x, y: {"teams": [{"players": a, "score": x}, {"players": b, "score": y}]}, DOUBLES
    )
    reading = read(json.dumps(document).encode(), ReadOptions())
    assert [game.result.places for game in reading.games] == [(1, 2), (2, 1), (1, 2), (1, 2), (2, 1)]


def test_teams_without_a_name_are_their_players():
    teams = [{"id": 1, "players": [3, 4]}, {"id": 2, "players": [1, 2]}, {"id": 3, "players": [1, 3]}]
    teams.append({"id": 4, "players": [2, 4]})
    games = [
        {"homeTeamId": a, "awayTeamId": b, "homeScore": 10, "awayScore": 5 + a}
        for a, b in ((1, 2), (2, 1), (3, 4))
    ]
    reading = reading_of({"players": PEOPLE, "teams": teams, "games": games})
    assert [game.sides[0] for game in reading.games] == [("Kai", "Lea"), ("Ida", "Jon"), ("Ida", "Kai")]


def test_all_won_is_a_draw_only_in_a_title_that_mostly_has_one_winner():
    def play(title, *winners):
        return {
            "game": title,
            "players": [{"name": n, "winner": n in winners} for n in ("Ida", "Jon", "Kai")],
        }

    together = [play("Rescue", "Ida", "Jon", "Kai"), play("Rescue")] * 6
    contested = [
        play("Rescue", "Ida"),
        *(play("Tiles", name) for name in ("Jon", "Kai", "Ida", "Jon", "Kai")),
    ]
    reading = reading_of([*together, *contested, play("Tiles", "Ida", "Jon", "Kai")])
    assert [game.result.places for game in reading.games] == [(1, 2, 2), (2, 1, 2), (2, 2, 1)] * 2 + [
        (1, 1, 1)
    ]


def test_a_players_kinds_of_points_are_added_up_and_are_no_players():
    def play(scores):
        pads = {
            name: {"sheep": total - 9 - len(scores) - at, "grain": 9 + at, "rooms": len(scores)}
            for at, (name, total) in enumerate(scores.items())
        }
        return {"players": [{"name": name, "scores": pad} for name, pad in pads.items()]}

    reading = read(json.dumps({"games": list(map(play, TABLES))}).encode(), ReadOptions())
    assert [game.result.scores for game in reading.games] == [tuple(scores.values()) for scores in TABLES]


def test_a_sides_seats_are_no_players():
    def game(a, b, x, y):
        first, second = ({"defence": 20 + IDS[team[0]], "attack": 20 + IDS[team[1]]} for team in (a, b))
        return {"teamA": first, "teamB": second, "score": [x, y]}

    reading = reading_of(each(game, DOUBLES * 2))
    assert [game.sides for game in reading.games[:1]] == [(("21", "22"), ("23", "24"))]
