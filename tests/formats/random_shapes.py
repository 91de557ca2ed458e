"""Writes random games in the shapes of table that clubs use. Nothing here uses the bot's code.

A game is a list of `(players, place)`. A table is a list of `Field`s, so that columns can be shuffled, renamed
and added. A file stays readable for a person: where headers say nothing, columns that belong together keep
their order.
"""

from datetime import date, timedelta
from itertools import combinations
from typing import NamedTuple

NAMES = [
    *["Ida", "Jon", "Kai", "Lea", "Zoë", "Björn", "Maxi", "Noor", "Ole Berg", "Pia Müller-Lang", "xX_q_Xx"],
    *["Rui", "Sam O'Neil", "Théo", "Uma", "Vik"],
]
FIRST_DAY = date(2025, 3, 13)


class Field(NamedTuple):
    header: str
    cells: list
    family: str | None = None
    """Without headers that mean something, the fields of one family are told apart only by their order."""
    needs_header: bool = False


class Written(NamedTuple):
    fields: list[Field]
    games: list
    fixed: bool = False
    """The columns' order and headers are part of the shape, as in a crosstable."""


def days_of(dice, count):
    return [FIRST_DAY + timedelta(days=offset) for offset in sorted(dice.choices(range(18), k=count))]


def duels(dice, size=1, draws=0.0):
    players = dice.sample(NAMES, dice.randint(2 * size + 2, 9))
    games = []
    for _ in range(dice.randint(10, 30)):
        seats = dice.sample(players, 2 * size)
        places = (1, 1) if dice.random() < draws else dice.choice([(1, 2), (2, 1)])
        games.append(list(zip((seats[:size], seats[size:]), places, strict=True)))
    return games


def races(dice, sizes=(3, 4)):
    players = dice.sample(NAMES, dice.randint(5, 8))
    fields = [dice.sample(players, dice.choice(sizes)) for _ in range(dice.randint(8, 16))]
    return [[([name], place) for place, name in enumerate(field, 1)] for field in fields]


def winner_of(game):
    """The index of the side that won, or None after a draw."""
    return None if game[0][1] == game[1][1] else int(game[1][1] == 1)


def _by_winner(games, first, second, draw=None):
    return [{0: first, 1: second, None: draw}[winner_of(game)] for game in games]


def goals(dice, game):
    low = dice.randint(0, 8)
    level = max(low, 1)  # A lone 0:0 could be a game that wasn't played.
    return {0: (10, low), 1: (low, 10), None: (level, level)}[winner_of(game)]


def _sides(dice, games, labels=("Player 1", "Player 2")):
    size = len(games[0][0][0])
    if size > 1 and dice.random() < 0.5:
        return [
            Field(f"Team {side + 1} Player {seat + 1}", [game[side][0][seat] for game in games], "names")
            for side in (0, 1)
            for seat in range(size)
        ]
    joiner = dice.choice([" & ", " / ", " + ", ", "])
    return [Field(labels[side], [joiner.join(game[side][0]) for game in games], "names") for side in (0, 1)]


def chess_results(dice):
    games = duels(dice, draws=0.2)
    spelled = _by_winner(games, *dice.choice([("1-0", "0-1", "½-½"), ("1:0", "0:1", "1/2-1/2")]))
    return Written([*_sides(dice, games, ("White", "Black")), Field("Result", spelled)], games)


def written_scores(dice):
    games = duels(dice, dice.choice([1, 2]), draws=0.1)
    scores = ["{}:{}".format(*goals(dice, game)) for game in games]
    return Written([*_sides(dice, games), Field("Score", scores)], games)


def two_scores(dice):
    games = duels(dice, dice.choice([1, 2]), draws=dice.choice([0, 0.1]))
    first, second = zip(*(goals(dice, game) for game in games), strict=True)
    scores = [Field("Score 1", list(first), "scores"), Field("Score 2", list(second), "scores")]
    return Written([*_sides(dice, games), *scores], games)


def sets(dice):
    games, columns = duels(dice), [[], [], []]
    for game in games:
        winner = winner_of(game)
        order = dice.choice([[winner] * 2, [winner, 1 - winner, winner], [1 - winner, winner, winner]])
        for cells, side in zip(columns, [*order, None], strict=False):
            low = dice.randint(2, 9)
            cells.append({0: f"11-{low}", 1: f"{low}-11", None: ""}[side])
    played = [Field(f"Set {number}", cells, "sets") for number, cells in enumerate(columns, 1)]
    return Written([*_sides(dice, games), *played], games)


def winner_named(dice):
    games = duels(dice)
    winners = [game[winner_of(game)][0][0] for game in games]
    return Written([*_sides(dice, games), Field("Winner", winners, "names")], games)


def winner_by_colour(dice):
    games = duels(dice)
    sides = [field._replace(needs_header=True) for field in _sides(dice, games, ("Red", "Blue"))]
    return Written([*sides, Field("Winner", _by_winner(games, "red", "blue"))], games)


def winner_and_loser(dice):
    games = [sorted(game, key=lambda side: side[1]) for game in duels(dice)]
    return Written([field._replace(family=None) for field in _sides(dice, games, ("Winner", "Loser"))], games)


def places_across(dice):
    games = races(dice, [4])
    headers = ["1st", "2nd", "3rd", "4th"]
    return Written(
        [Field(one, [g[at][0][0] for g in games], "names") for at, one in enumerate(headers)], games
    )


def _long(dice, games, header, said, teams=False):
    rows = []
    for number, game in enumerate(games, 1):
        seats = [
            (number, name, side, said(game, side)) for side, (names, _) in enumerate(game) for name in names
        ]
        rows += dice.sample(seats, len(seats))
    numbers, names, sides, cells = map(list, zip(*rows, strict=True))
    fields = [Field("Match", numbers), Field("Player", names), header._replace(cells=cells)]
    team = [Field("Team", [("Bibs", "Shirts")[side] for side in sides])] if teams else []
    return Written([*fields, *team], games)


def a_row_each_with_places(dice):
    return _long(dice, races(dice), Field("Place", [], needs_header=True), lambda game, side: game[side][1])


def a_row_each_with_words(dice):
    size, words = dice.choice([1, 2]), dice.choice([("W", "L"), ("win", "loss"), ("Sieg", "Niederlage")])
    return _long(
        dice, duels(dice, size), Field("Result", []), lambda g, side: words[g[side][1] - 1], size > 1
    )


def a_row_for_each_team(dice):
    games = duels(dice, 2)
    said = dice.choice([("win", "loss"), (21, 15)])
    rows = [(n, *names, said[place - 1]) for n, game in enumerate(games, 1) for names, place in game]
    headers = ["Match", "Player 1", "Player 2", "Score" if said[0] == 21 else "Result"]
    columns = zip(headers, zip(*rows, strict=True), strict=True)
    return Written([Field(header, list(cells), needs_header=True) for header, cells in columns], games)


def _tournament(dice, count):
    players = dice.sample(NAMES, count)
    points = {}
    for one, two in combinations(range(count), 2):
        points[one, two] = dice.choice([1, 1, 0.5, 0, 0])
        points[two, one] = 1 - points[one, two]
    return players, points


def _game_between(players, points, one, two):
    return [([players[one]], 1 + (points[one, two] == 0)), ([players[two]], 1 + (points[one, two] == 1))]


_POINTS = {1: "1", 0.5: "½", 0: "0"}


def _ranking(players):
    return [Field("No", list(range(1, len(players) + 1))), Field("Name", players)]


def round_robin(dice):
    players, points = _tournament(dice, dice.randint(4, 8))
    seats = range(len(players))
    grid = [
        Field(str(two + 1), ["*" if one == two else _POINTS[points[one, two]] for one in seats])
        for two in seats
    ]
    games = [_game_between(players, points, *pair) for pair in combinations(seats, 2)]
    return Written([*_ranking(players), *grid], games, fixed=True)


def swiss(dice):
    players, points = _tournament(dice, dice.choice([6, 8, 10]))
    circle, rounds, games = dice.sample(range(len(players)), len(players)), [], []
    for number in range(1, dice.randint(4, 6)):
        cells = [""] * len(players)
        for white, black in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            cells[white] = f"{black + 1}w{_POINTS[points[white, black]]}"
            cells[black] = f"{white + 1}b{_POINTS[points[black, white]]}"
            games.append(_game_between(players, points, white, black))
        rounds.append(Field(f"{number}.Rd", cells))
        circle = [circle[0], circle[-1], *circle[1:-1]]
    return Written([*_ranking(players), *rounds], games, fixed=True)


def falling(dice, game):
    """Scores in the order of a race's places."""
    return sorted(dice.sample(range(20, 120), len(game)), reverse=True)


def _everybody(games):
    return list(dict.fromkeys(name for game in games for names, _ in game for name in names))


def _by_player(games, cells, header="{}"):
    """A field for each player. `cells` has, for each game, what each of its players gets."""
    return [
        Field(header.format(name), [own.get(name, "") for own in cells], needs_header=True)
        for name in _everybody(games)
    ]


def _scored(dice, games):
    return [
        {names[0]: score for (names, _), score in zip(game, falling(dice, game), strict=True)}
        for game in games
    ]


def _winners(games):
    return Field("Winner", [game[0][0][0] for game in games], needs_header=True)


def a_column_each_with_scores(dice):
    games = races(dice)
    header = dice.choice(["{}", "{}", "{} score", "Points {}"])
    return Written([*_by_player(games, _scored(dice, games), header), _winners(games)], games)


def a_column_each_with_places(dice):
    games, spelled = races(dice), dice.choice([["1st", "2nd", "3rd", "4th"], ["1.", "2.", "3.", "4."]])
    return Written(
        _by_player(games, [{names[0]: spelled[place - 1] for names, place in g} for g in games]), games
    )


def a_column_each_with_words(dice):
    games, words = duels(dice, dice.choice([1, 2])), dice.choice([("W", "L"), (1, -1), ("win", "loss")])
    cells = [{name: words[place - 1] for names, place in game for name in names} for game in games]
    return Written(_by_player(games, cells), games)


def a_column_each_with_teams(dice):
    games = duels(dice, 2)
    cells = [
        {name: team for team, (names, _) in zip("AB", game, strict=True) for name in names} for game in games
    ]
    scores = zip("AB", zip(*(goals(dice, game) for game in games), strict=True), strict=True)
    fields = [Field(f"Score {team}", list(own), needs_header=True) for team, own in scores]
    return Written([*_by_player(games, cells), *fields], games)


def a_column_for_each_game(dice):
    games = races(dice)
    players = _everybody(games)
    fields = [
        Field(
            f"Game {number}",
            [{names[0]: f"{place}." for names, place in game}.get(one, "") for one in players],
        )
        for number, game in enumerate(games, 1)
    ]
    return Written([Field("Name", players), *fields], games, fixed=True)


def seats_with_scores(dice):
    games = races(dice)
    seated = [[*dice.sample(list(own.items()), len(own)), ("", "")] for own in _scored(dice, games)]
    fields = [
        Field(f"{word} {seat + 1}", [seats[seat][part] for seats in seated], needs_header=True)
        for seat in range(4)
        for part, word in enumerate(["Player", "VP"])
    ]
    return Written(fields, games)


def seats_and_a_winner(dice):
    games = [[(names, min(place, 2)) for names, place in game] for game in races(dice, [4])]
    seated = [dice.sample(game, 4) for game in games]
    fields = [Field(f"Player {seat + 1}", [seats[seat][0][0] for seats in seated]) for seat in range(4)]
    return Written([*fields, _winners(games)], games)


def a_row_each_with_scores(dice):
    games = races(dice)
    scores = {id(game): falling(dice, game) for game in games}
    return _long(dice, games, Field("VP", [], needs_header=True), lambda game, side: scores[id(game)][side])


def a_row_each_with_the_winner(dice):
    games = [[(names, min(place, 2)) for names, place in game] for game in races(dice)]
    return _long(dice, games, Field("Winner", [], needs_header=True), lambda game, _: game[0][0][0])


def from_both_sides(dice):
    """Each game has two rows, one from each player's view."""
    games = duels(dice)
    rows = [
        (number, game[side][0][0], game[1 - side][0][0], ("Win", "Loss")[game[side][1] - 1])
        for number, game in enumerate(games, 1)
        for side in (0, 1)
    ]
    columns = zip(["Match", "Player", "Opponent", "Result"], zip(*rows, strict=True), strict=True)
    return Written([Field(header, list(cells), needs_header=True) for header, cells in columns], games)


SHAPES = [
    *[chess_results, written_scores, two_scores, sets, winner_named, winner_by_colour, winner_and_loser],
    *[places_across, seats_with_scores, seats_and_a_winner, from_both_sides, round_robin, swiss],
    *[a_row_each_with_places, a_row_each_with_words, a_row_each_with_scores, a_row_each_with_the_winner],
    *[a_column_each_with_scores, a_column_each_with_places, a_column_each_with_words],
    *[a_column_each_with_teams, a_column_for_each_game, a_row_for_each_team],
]
