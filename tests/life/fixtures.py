"""Seasons as the test works them out: the seats are the bot's, and the results come from the test's list."""

import json

from tests.life.games import LIVE
from tests.life.stored import sides_of


def running(stored):
    return [row for row in stored.seasons.values() if row["phase"] == "running"]


def rules_of(season):
    return json.loads(season["rules"])


def on_boards(season):
    return rules_of(season).get("boards", 1) > 1


def present(stored, player):
    """The player who remains after any merges."""
    into = stored.players[player]["merged_into"]
    return present(stored, into) if into else player


def squad(stored, season, entrant):
    return [present(stored, player) for player in json.loads(stored.entrants[season, entrant]["players"])]


def pool(stored, season):
    teams = [team for (one, team), row in stored.entrants.items() if one == season and not row["withdrawn"]]
    offers = [player for (one, player), row in stored.attendance.items() if one == season and row["offer"]]
    placed = {player for team in teams for player in squad(stored, season, team)}
    return sorted({present(stored, player) for player in offers} - placed)


def sides(stored, fixture):
    """Who plays a fixture. An empty seat is an empty side."""
    if fixture["match"]:
        return [[present(stored, one)] if one else [] for one in json.loads(fixture["players"])]
    return [squad(stored, fixture["season"], fixture[side]) for side in ("first", "second")]


def seated(stored, fixture):
    return [player for side in sides(stored, fixture) for player in side]


def to_play(stored, season):
    """The fixtures of a season that take a game, which a bye and a match between teams don't."""
    theirs = (row for row in stored.fixtures.values() if row["season"] == season["id"])
    return [row for row in theirs if row["second"] and (row["match"] or not on_boards(season))]


def numbers_of(fixture):
    return {*json.loads(fixture["earlier"]), fixture["game"]} - {None}


def games_of(games, stored, fixture):
    """The games of the test's list that fill a fixture, whether they count or wait, in the order of their reports."""
    numbers = sorted(numbers_of(fixture) & games.entries.keys())
    wanted = stored.seasons[fixture["season"]]["league"], set(map(frozenset, sides(stored, fixture)))
    return {
        number: game
        for number in numbers
        if (game := games.entries[number].game).status in LIVE
        and (game.league, sides_of(game.ranking)) == wanted
    }


def _played_out(games, stored, fixture):
    """Each side's points once the games decide the fixture, by docs/organisers/series.md."""
    best_of, won = rules_of(stored.seasons[fixture["season"]]).get("best_of", 1), [0, 0]
    for number, game in games_of(games, stored, fixture).items():
        if game.status != "counted":
            break
        first, second = (dict(game.ranking)[frozenset(side)] for side in sides(stored, fixture))
        score = 0.5 if first == second else int(first < second)
        won = [won[0] + score, won[1] + 1 - score]
        if stored.games[number]["series"] < 0:
            return score, 1 - score
        if max(won) > best_of / 2 or sum(won) == best_of:
            return (0.5, 0.5) if won[0] == won[1] else (int(won[0] > won[1]), int(won[0] < won[1]))
    return None


def points(games, stored, fixture):
    """What each side scores, by docs/organisers/squads.md. None while the fixture is open."""
    if played := _played_out(games, stored, fixture):
        return played
    seats = sides(stored, fixture)
    if fixture["annulled"]:
        return 0, 0
    if fixture["ruling"]:
        places = json.loads(fixture["ruling"])[0]
        return tuple(int(place == 1 and bool(side)) for place, side in zip(places, seats, strict=True))
    season = stored.seasons[fixture["season"]]
    if all(seats) or (fixture["round"] >= season["round"] and pool(stored, season["id"])):
        return None
    return tuple(int(bool(side)) for side in seats)


def still_open(games, stored, season):
    return [row for row in to_play(stored, season) if points(games, stored, row) is None]


def unreported(games, stored, season):
    """The open fixtures that have all their players, and no game that waits."""
    rows = (row for row in still_open(games, stored, season) if all(sides(stored, row)))
    return [
        row for row in rows if all(one.status == "counted" for one in games_of(games, stored, row).values())
    ]
