"""Collects the games that some accounts played against each other."""

from collections.abc import Awaitable, Callable, Iterable

from bot.model.site import SiteGame
from bot.sites.errors import check_count

Progress = Callable[[int, int], Awaitable[None]]


class MutualGames:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name.lower() for name in names}
        self._games: dict[str, SiteGame] = {}

    def add(self, games: Iterable[SiteGame]) -> None:
        for game in games:
            if game.white and game.black and {game.white.lower(), game.black.lower()} <= self._names:
                self._games[game.key] = game
        check_count(len(self._games))

    def games(self) -> list[SiteGame]:
        return by_end(self._games.values())


def by_end(games: Iterable[SiteGame]) -> list[SiteGame]:
    return sorted(games, key=lambda game: (game.ended, game.started, game.key))
