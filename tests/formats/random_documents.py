"""Writes random games as nested JSON and as text, where no table stands in the file. Nothing here uses the bot's code.

Each function gives the file's text and its games.
"""

import json

from tests.formats.random_shapes import days_of, duels, falling, goals, races, winner_of


def _asides(dice):
    """A function that gives a record's other fields, which are the same ones throughout a file."""
    makers = {
        "id": lambda: f"{dice.getrandbits(48):012x}",
        "minutes": lambda: dice.randint(12, 55),
        "location": lambda: dice.choice(["Cellar", "Canteen", "Main hall"]),
        "note": lambda: dice.choice([None, "", "close one", "new balls"]),
        "tags": lambda: dice.sample(["league", "lunch", "final"], dice.randint(0, 2)),
        "meta": lambda: {"version": 2, "device": dice.choice(["phone", "tablet"])},
    }
    chosen = dice.sample(list(makers), dice.randint(0, 3))
    return lambda: {key: makers[key]() for key in chosen}


def _document(dice, records, **others):
    asides, days = _asides(dice), days_of(dice, len(records))
    records = [{"date": str(day), **record, **asides()} for day, record in zip(days, records, strict=True)]
    if dice.random() < 0.3:
        records = {f"-N{number:03}x": record for number, record in enumerate(records)}
    if others or dice.random() < 0.6:
        records = {**others, dice.choice(["games", "matches", "history", "partidas"]): records}
    return json.dumps(
        records,
        ensure_ascii=dice.random() < 0.5,
        sort_keys=dice.random() < 0.5,
        indent=dice.choice([None, 1]),
    )


def _labels(dice):
    return dice.choice([("home", "away"), ("red", "blue"), ("team1", "team2"), ("a", "b")])


def sides_as_objects(dice):
    games, labels = duels(dice, dice.choice([1, 2]), draws=0.1), _labels(dice)
    records = [
        {
            label: {"players": names, "score": score} if names[1:] else {"name": names[0], "score": score}
            for label, (names, _), score in zip(labels, game, goals(dice, game), strict=True)
        }
        for game in games
    ]
    return _document(dice, records), games


def sides_as_lists(dice):
    games, labels = duels(dice, 2), _labels(dice)
    key = dice.choice(["{}_score", "score_{}", "{}Goals"])
    records = [
        {label: names for label, (names, _) in zip(labels, game, strict=True)}
        | dict(zip(map(key.format, labels), goals(dice, game), strict=True))
        for game in games
    ]
    return _document(dice, records), games


def teams_and_the_winner(dice):
    games = duels(dice, 2)
    records = [{"teams": [names for names, _ in game], "winner": winner_of(game)} for game in games]
    return _document(dice, records), games


def _seated(dice, game):
    seats = [
        (names[0], place, score) for (names, place), score in zip(game, falling(dice, game), strict=True)
    ]
    return dice.sample(seats, len(seats))


def players_as_objects(dice):
    games, key = races(dice), dice.choice(["place", "rank", "position"])
    records = [
        {
            "players": [
                {"name": name, key: place, "score": score} for name, place, score in _seated(dice, game)
            ]
        }
        for game in games
    ]
    return _document(dice, records), games


def scores_by_name(dice):
    games = races(dice)
    records = [
        {"scores": {name: score for name, _, score in _seated(dice, game)}, "winner": game[0][0][0]}
        for game in games
    ]
    return _document(dice, records), games


def players_by_id(dice):
    games = duels(dice)
    names = list(dict.fromkeys(side[0] for game in games for side, _ in game))
    ids = dict(zip(names, dice.sample(range(1, 40), len(names)), strict=True))
    records = [
        {
            "player1Id": ids[one[0][0]],
            "player2Id": ids[two[0][0]],
            "winnerId": ids[(one, two)[winner_of([one, two])][0][0]],
        }
        for one, two in games
    ]
    return _document(
        dice, records, players=[{"id": number, "name": name} for name, number in ids.items()]
    ), games


def a_game_a_line(dice):
    games = duels(dice, dice.choice([1, 2]), draws=0.1)
    line = dice.choice(["{0} - {1} {2}:{3}", "{0} {2}-{3} {1}", "{0} vs {1}: {2}-{3}", "{0} {2}, {1} {3}"])
    lines = [line.format(*(" & ".join(names) for names, _ in game), *goals(dice, game)) for game in games]
    return "\n".join(lines), games


def a_player_a_line(dice):
    games = races(dice)
    line = dice.choice(
        [
            "{place}. {name}",
            "{place}. {name} ({faction})",
            "{place}. {faction} ({name})",
            "{place}) {name} {score}",
        ]
    )
    factions = [
        "Elves",
        "Orcs",
        "Dwarves",
        "Giants",
        "Witches",
        "Nomads",
        "Fakirs",
        "Halflings",
        "Auren",
        "Trolls",
    ]
    blocks = []
    for day, game in zip(days_of(dice, len(games)), games, strict=True):
        seats = zip(game, falling(dice, game), dice.sample(factions, len(game)), strict=True)
        lines = [
            line.format(place=place, name=name, score=score, faction=own)
            for ([name], place), score, own in seats
        ]
        blocks.append("\n".join([str(day), *lines]))
    return "\n\n".join(blocks), games


DOCUMENTS = [
    *[
        sides_as_objects,
        sides_as_lists,
        teams_and_the_winner,
        players_as_objects,
        scores_by_name,
        players_by_id,
    ],
    *[a_game_a_line, a_player_a_line],
]
