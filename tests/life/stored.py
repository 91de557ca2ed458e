"""What the database holds at one moment, read with plain SQL."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import date
from functools import cached_property
from typing import NamedTuple

from bot.model import position
from bot.store import layout

KEYS = {
    **dict.fromkeys(["players", "leagues", "events", "adjustments", "imports", "drafts"], ("id",)),
    **dict.fromkeys(["meetups", "seasons", "fixtures", "requests"], ("id",)),
    "games": ("number",),
    "reports": ("game",),
    "recognitions": ("user",),
    "channel_leagues": ("channel",),
    "names": ("key",),
    "entrants": ("season", "id"),
    "attendance": ("season", "player"),
    "standings": ("league", "player"),
    "history": ("league", "player", "position"),
}
"""The tables that the checks read, each with the columns that name a row."""


def ranking(sides, places):
    """Who came where, in a form that doesn't depend on the order of the names."""
    return frozenset(zip(map(frozenset, sides), places, strict=True))


def sides_of(ranked):
    return frozenset(side for side, _ in ranked)


def players_of(ranked):
    return {player for side, _ in ranked for player in side}


class Game(NamedTuple):
    league: int
    day: date
    ranking: frozenset
    status: str


class Stored:
    """Each table of `KEYS` is an attribute that maps a key to its row."""

    def __init__(self, connection):
        for table, key in KEYS.items():
            rows = connection.execute(f"SELECT * FROM {table} ORDER BY {', '.join(key)}")
            by_key = {row[key[0]] if len(key) == 1 else tuple(row[k] for k in key): row for row in rows}
            setattr(self, table, by_key)
        rows = connection.execute("SELECT message, kind, subject FROM cards WHERE topic = 'season'")
        self.season_cards = [(message, kind, json.loads(subject)) for message, kind, subject in rows]

    @cached_property
    def played(self):
        """The games by number."""
        return {
            number: Game(
                row["league"],
                position.day_of(row["position"]),
                ranking(json.loads(row["sides"]), json.loads(row["result"])[0]),
                row["status"],
            )
            for number, row in self.games.items()
        }

    @property
    def default_league(self):
        """The league of the club's one channel, or else its first."""
        return next((row["league"] for row in self.channel_leagues.values()), 1)

    def name(self, player):
        return self.players[player]["name"]

    def player_of(self, user):
        return next((number for number, row in self.players.items() if row["user"] == user), None)

    def guests(self):
        """The players who aren't on Discord."""
        rows = self.players.items()
        return [number for number, row in rows if not (row["user"] or row["merged_into"] or row["forgotten"])]

    def meaning(self, word):
        """The player whom a mention or a name means. One who isn't a player yet stays a word."""
        if isinstance(word, int):
            return word
        if mention := re.fullmatch(r"<@(\d+)>", word):
            return self.player_of(int(mention[1])) or word
        return next((row["player"] for row in self.names.values() if row["name"] == word), word)

    def league_named(self, name):
        return next((number for number, row in self.leagues.items() if row["name"] == name), None)

    def rules(self, league):
        """The league's rules through time, oldest first."""
        return [dated[1] for dated in json.loads(self.leagues[league]["rulebook"])]

    def best_of(self, league):
        return json.loads(self.leagues[league]["policy"]).get("best_of", 1)

    def has_series(self, league):
        """Whether a game in this league may be taken for part of a series."""
        seasons = (json.loads(row["rules"]) for row in self.seasons.values() if row["league"] == league)
        return self.best_of(league) > 1 or any(rules.get("best_of", 1) > 1 for rules in seasons)

    def ratings(self, league):
        return {player: row["rating"] for (one, player), row in self.standings.items() if one == league}

    def tables(self):
        return [getattr(self, table) for table in KEYS]


class Reader:
    """Reads the database anew only if the bot has written to it."""

    def __init__(self, database, club):
        self.database, self.file = database, layout.club_file(database, club)
        self.connection, self.version, self.stored = None, None, None

    def read(self):
        if self.connection is None:
            # Until the club has a file, the host file's empty tables stand in.
            if not self.file.exists():
                with closing(sqlite3.connect(self.database)) as connection:
                    connection.row_factory = sqlite3.Row
                    return Stored(connection)
            self.connection, self.version = sqlite3.connect(self.file), None
            self.connection.row_factory = sqlite3.Row
        (version,) = self.connection.execute("PRAGMA data_version").fetchone()
        if version != self.version:
            self.version, self.stored = version, Stored(self.connection)
        return self.stored

    def close(self):
        if self.connection:
            self.connection.close()
        self.connection = None
