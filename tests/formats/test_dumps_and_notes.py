"""Games as databases dump them, and as people and bots note them down."""

import json
from datetime import date
from itertools import permutations

import pytest

from bot.formats import reading
from bot.formats.values import ReadOptions

NAMES = ["Ida", "Jon", "Kai", "Lea", "Max"]
ID = {name: number for number, name in enumerate(NAMES, 1)}
PEOPLE = [{"id": ID[name], "name": name} for name in NAMES]
KITS = ["Elves", "Orcs", "Giants", "Trolls", "Dwarves", "Goblins", "Undead"]
ORDERS = list(permutations(NAMES, 4))[::7]
"""Each game's players, from the best to the worst."""
DUELS = [order[::3] for order in ORDERS]
TEAMS = [(order[:2], order[2:]) for order in ORDERS]


def read(data):
    text = data if isinstance(data, str) else json.dumps(data, indent=1)
    found = reading.read(text.encode(), ReadOptions())
    assert not found.problems
    assert not found.obstacle
    return found.games


def ranked(data):
    """Each game's sides from the best to the worst, with partners in the order of the alphabet."""
    return [
        tuple("+".join(sorted(side)) for _, side in sorted(zip(game.result.places, game.sides, strict=True)))
        for game in read(data)
    ]


def kit(game, name):
    return KITS[(game + ID[name]) % len(KITS)]


def lines(form, games):
    return "\n".join(form(number, game) for number, game in enumerate(games))


def block(seat, order):
    return "\n".join(seat(place, name) for place, name in enumerate(order, 1)) + "\n"


@pytest.mark.parametrize(
    "data",
    [
        {
            "players": PEOPLE,
            "games": [{"id": n} for n, _ in enumerate(ORDERS)],
            "game_players": [
                {"game_id": n, "player_id": ID[name], "placement": order.index(name) + 1}
                for n, order in enumerate(ORDERS)
                for name in sorted(order)
            ],
        },
        [{"results": json.dumps([{"name": p, "rank": o.index(p) + 1} for p in sorted(o)])} for o in ORDERS],
        [
            {"host": "Max", "players": [{"name": p, "place": o.index(p) + 1, "killedBy": o[0]} for p in o]}
            for o in ORDERS
        ],
        lines(
            lambda n, o: (
                "Bot\nSaved!\n"
                + block(lambda at, p: f"{'🥇🥈🥉'[at - 1 : at] or '4th:'} @{p} ({kit(n, p)})", o)
            ),
            ORDERS,
        ),
        lines(lambda n, o: block(lambda at, p: f"{at}. {p} as {kit(n, p)}", o), ORDERS),
    ],
)
def test_places_are_read(data):
    assert ranked(data) == ORDERS


@pytest.mark.parametrize(
    "data",
    [
        lines(lambda _, o: block(lambda at, p: f"{at}. {p}", sorted(o)) + f"Winner: {o[0]}\n", ORDERS),
        lines(lambda _, o: f"Winner: {o[0]}\n" + block(lambda at, p: f"{at}. {p}", sorted(o)), ORDERS),
        lines(lambda _, o: block(lambda at, p: f"{at}. {p}{' 🏆' * (p == o[0])}", sorted(o)), ORDERS),
        [
            {"pod": [{"deckName": kit(n, p), "pilot": p} for p in sorted(o)], "winningDeck": kit(n, o[0])}
            for n, o in enumerate(ORDERS)
        ],
    ],
)
def test_a_named_winner_beats_the_order_of_the_seats(data):
    assert ranked(data) == [(order[0], *sorted(order[1:])) for order in ORDERS]


@pytest.mark.parametrize(
    "data",
    [
        [{"model": "app.player", "pk": ID[name], "fields": {"name": name}} for name in NAMES]
        + [
            {"model": "app.match", "pk": n, "fields": {"winner": ID[a], "loser": ID[b]}}
            for n, (a, b) in enumerate(DUELS)
        ],
        [
            {"home": a, "away": b, "sets": [{"away": 3, "home": 11}, {"away": 9, "home": 11}]}
            for a, b in DUELS
        ],
        [{"p2_games": [3, 11, 4], "p1": a, "p2": b, "p1_games": [11, 5, 11]} for a, b in DUELS],
        [{"p1": a, "p2": b, "set1": [11, 3], "set2": [11, 9]} for a, b in DUELS],
        {
            "playerDetails": {name: {"lastName": f"{name}sen"} for name in NAMES},
            "games": [{"winner": a, "loser": b} for a, b in DUELS],
        },
        {
            "saves": [
                [{"id": n, "winner": a, "loser": b} for n, (a, b) in enumerate(DUELS[:k])] for k in (9, 99)
            ]
        },
        lines(lambda _, g: f"{g[1]} vs {g[0]}\n11-9\n3-11\n4-11", DUELS),
        lines(lambda n, g: f"{g[0]} [{kit(n, g[0])}] beat {g[1]} [{kit(n, g[1])}]", DUELS),
        lines(lambda _, g: f"{g[0]} beat {g[1]}", DUELS) + "\nStandings\n1. Ida 1510\n2. Jon 1490",
        "| A | B |\n|--|--|\n"
        + lines(lambda n, g: f"| **{g[0]}** | {g[1]} |" if n % 2 else f"| {g[1]} | **{g[0]}** |", DUELS),
    ],
)
def test_duels_are_read(data):
    assert ranked(data) == DUELS


@pytest.mark.parametrize(
    "data",
    [
        lines(lambda n, g: f"{n + 1}) {', '.join(g[0])} Vs. {', '.join(g[1])}: 21-13", TEAMS),
        lines(lambda _, g: f"{'-'.join(g[0])} vs {'-'.join(g[1])} 10:4", TEAMS),
        lines(lambda _, g: f"1. {', '.join(g[0])}\n2. {', '.join(g[1])}\n", TEAMS),
        [
            {
                "teams": [{"teamId": 100, "win": False}, {"teamId": 200, "win": True}],
                "participants": [{"name": p, "teamId": 200 if p in a else 100} for p in sorted(a + b)],
            }
            for a, b in TEAMS
        ],
        [
            {"players": [{"name": p, "team": int(p in a)} for p in sorted(a + b)], "score": [4, 10]}
            for a, b in TEAMS
        ],
    ],
)
def test_teams_are_read(data):
    assert ranked(data) == [tuple("+".join(sorted(team)) for team in game) for game in TEAMS]


def test_singles_and_doubles_may_have_different_keys():
    singles = [{"players": duel[::-1], "winner": "B"} for duel in DUELS]
    doubles = [{"teams": teams, "winner": "A"} for teams in TEAMS]
    assert ranked(singles + doubles) == DUELS + [tuple("+".join(sorted(t)) for t in game) for game in TEAMS]


def test_empty_seat_in_a_joined_team_is_nobody():
    rows = lines(lambda _, g: f'"{",".join(g[0])}","{",".join(g[1])}",10,4', TEAMS)
    text = f'team 1,team 2,score 1,score 2\n{rows}\n"Ida,",",Zoe",3,10'
    assert ranked(text)[-2:] == [tuple("+".join(sorted(team)) for team in TEAMS[-1]), ("Zoe", "Ida")]


def test_star_on_a_score_may_only_repeat_the_winner():
    duels = DUELS * 3
    rows = lines(lambda n, g: f"{g[0]},2*,{g[1]},1" if n % 2 else f"{g[1]},0,{g[0]},2*", duels)
    text = f"team 1,score 1,team 2,score 2\n{rows}"
    assert ranked(text) == duels
    doubtful = reading.read(f"{text}\nIda,2*,Jon,2\nIda,1*,Jon,2".encode(), ReadOptions())
    assert [problem.line for problem in doubtful.problems] == [len(duels) + 2, len(duels) + 3]


def test_scores_that_make_no_match_are_games_of_their_own():
    text = lines(lambda _, g: f"{g[0]} vs {g[1]}\n21-9\n3-21", DUELS)
    assert ranked(text) == [game for duel in DUELS for game in (duel, duel[::-1])]


def test_apple_counts_seconds_from_2001():
    games = read([{"winner": a, "loser": b, "matchDate": 20 * 365 * 86_400 + 0.5} for a, b in DUELS])
    assert games[0].day == date(2020, 12, 27)  # Five leap days short of twenty years.
