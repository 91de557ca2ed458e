"""Where each page is. All files lie in one folder, so a link is a file's name and works from anywhere."""

import re
from dataclasses import dataclass
from datetime import date

GAMES_IN_FILE = 20
"""A file for each game would be too many for a web space."""


@dataclass(frozen=True, slots=True)
class Address:
    """A file's name, with `{}` for each whole number in it."""

    pattern: str

    def __call__(self, *numbers: int) -> str:
        return self.pattern.format(*numbers)

    def numbers_in(self, path: str) -> list[int] | None:
        """None if the path is another address's. Any number that it returns fits in SQLite."""
        parts = map(re.escape, self.pattern.split("{}"))
        found = re.fullmatch("(0|[1-9][0-9]{0,14})".join(parts), path)
        return None if found is None else [int(number) for number in found.groups()]


FRONT = Address("index.html")
NOT_FOUND = Address("404.html")
BOARD = Address("league-{}-{}.html")
"""The league, and the page from 1."""
EVERYBODY = Address("league-{}-everybody-{}.html")
GROUP = Address("league-{}-group-{}-{}.html")
PAST_LIST = Address("league-{}-on-{}-{}.html")
"""The league, the day as in 20260131, and the page."""
FINAL_BOARD = Address("league-{}-ranking-{}-{}.html")
OFFICIAL_LIST = Address("league-{}.pdf")
LATEST = Address("league-{}-games.html")
ARCHIVE = Address("league-{}-archive.html")
PLAYERS = Address("players-{}.html")
NAMES = Address("names.js")
PLAYER = Address("player-{}.html")
PLAYER_IN = Address("player-{}-league-{}.html")
GAMES_OF = Address("player-{}-games-{}.html")
OPPONENTS = Address("player-{}-league-{}-opponents-{}.html")
GAMES = Address("games-{}.html")
SEASON = Address("season-{}.html")
EVENT = Address("event-{}.html")
"""Any event but a season's own."""
EVENTS = Address("events-{}-{}.html")
"""The league, and the page from 1."""


def league(number: int) -> str:
    return BOARD(number, 1)


def file_of_game(number: int) -> int:
    return (number - 1) // GAMES_IN_FILE + 1


def game(number: int) -> str:
    return f"{GAMES(file_of_game(number))}#game-{number}"


def day_number(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day
