"""The Lichess client."""

from collections.abc import Sequence

from bot.locales import Text
from bot.model.site import Site, SiteAccount, SiteGame, WithMoves
from bot.sites.among import MutualGames, Progress, by_end
from bot.sites.connection import Connection, UnclearNotFound
from bot.sites.errors import MAX_GAMES, NotThere, check_count, closed_account, no_account
from bot.sites.lichess_answers import Game, Tournament, User
from bot.sites.links import GameLink, TournamentLink

GAMES_A_SECOND = 20
# Lichess streams this many games in ten seconds. Between two pages, somebody else's request gets its turn.
PAGE = 200
# How many games could have been streamed for the price of one more request.
GAMES_A_REQUEST = 20
# Lichess's API accepts no earlier time than this.
EARLIEST_MS = 1356998400070
_MOVES = {"moves": "true", "pgnInJson": "true", "clocks": "true", "evals": "false"}


class Lichess:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    async def account(self, name: str) -> SiteAccount:
        return (await self._user(name)).account()

    async def game(self, link: GameLink) -> SiteGame:
        return (await self._game(link, {"moves": "false", "clocks": "false", "evals": "false"})).game()

    async def moves(self, link: GameLink) -> WithMoves:
        return (await self._game(link, _MOVES)).with_moves()

    async def latest(self, name: str, most: int) -> list[WithMoves]:
        page = await self._page(name, {**_MOVES, "sort": "dateDesc"}, most)
        return [game.with_moves() for game in page]

    async def games_of(self, name: str, since: int, until: int | None) -> list[SiteGame]:
        try:
            games, _ = await self._history(name, since * 1000, until)
        except UnclearNotFound:
            # The profile tells a closed account from an outage.
            await self._user(name)
            raise
        return games

    async def running_games(self, name: str) -> list[SiteGame]:
        games, _ = await self._history(name, 0, None, finished=False)
        return games

    async def games_among(
        self, names: Sequence[str], since: int, until: int | None, progress: Progress
    ) -> list[SiteGame]:
        """Each name is matched with those after it, by its history or by pairs, whichever is quicker.

        Only the length of a whole history is known beforehand. Part of one is read until it has
        cost as much as the pairs would, and the pairs go on from there.
        """
        played = {name: (await self._user(name)).count.all for name in names}
        order = sorted(names, key=played.__getitem__)
        among, done, pairs = MutualGames(names), 0, len(names) * (len(names) - 1) // 2
        for index, name in enumerate(order[:-1], 1):
            others = order[index:]
            budget = GAMES_A_REQUEST * (len(others) - 1)
            rest_ms: int | None = since * 1000
            if budget and (since or until is not None or played[name] < budget):
                games, rest_ms = await self._history(name, since * 1000, until, budget=budget)
                among.add(games)
            if rest_ms is None:
                done += len(others)
                await progress(done, pairs)
                continue
            for other in others:
                games, _ = await self._history(name, rest_ms, until, against=other)
                among.add(games)
                done += 1
                await progress(done, pairs)
        return among.games()

    async def tournament(self, link: TournamentLink) -> tuple[str, list[SiteGame]]:
        missing = Text("Lichess has no tournament at that address. Open it and copy its address again.")
        path = f"/api/{'swiss' if link.swiss else 'tournament'}/{link.id}"
        name = (await self.connection.get(Tournament, path, missing)).name
        games: list[SiteGame] = []

        def take(game: Game) -> None:
            games.append(game.game())
            check_count(len(games))

        seconds = MAX_GAMES / GAMES_A_SECOND
        await self.connection.stream(Game, f"{path}/games", missing, {"moves": "false"}, take, seconds)
        return name, by_end({game.key: game for game in games}.values())

    async def _game(self, link: GameLink, query: dict[str, str]) -> Game:
        missing = Text("Lichess has no game at that address. Open the game and copy its address again.")
        return await self.connection.get(Game, f"/game/export/{link.key.partition(':')[2]}", missing, **query)

    async def _user(self, name: str) -> User:
        user = await self.connection.get(User, f"/api/user/{name.lower()}", no_account(Site.LICHESS, name))
        if user.disabled:
            raise NotThere(closed_account(Site.LICHESS, name))
        return user

    async def _history(
        self,
        name: str,
        since_ms: int,
        until: int | None,
        against: str | None = None,
        budget: int | None = None,
        finished: bool = True,
    ) -> tuple[list[SiteGame], int | None]:
        """The games in the order of their creation, and the time to go on from if the budget of games ran out first."""
        # No `rated` or `perfType`: with those, Lichess answers from a search index that can lag.
        query: dict[str, str | int] = {"moves": "false", "ongoing": "true", "sort": "dateAsc"}
        if not finished:
            query["finished"] = "false"
        if against:
            query["vs"] = against.lower()
        if until is not None:
            if until * 1000 <= max(since_ms, EARLIEST_MS):
                return [], None
            query["until"] = until * 1000
        games: dict[str, SiteGame] = {}
        size = min(PAGE, budget or PAGE)
        while True:
            page = await self._page(name, query | {"since": max(since_ms, EARLIEST_MS)}, size)
            games |= {
                game.id: game.game() for game in page if until is None or game.created_ms < until * 1000
            }
            check_count(len(games))
            if len(page) < size:
                return list(games.values()), None
            # Pages overlap by a millisecond, in which a simul can start more than a page of games.
            if page[-1].created_ms <= since_ms:
                size *= 2
                check_count(size)
            since_ms = max(since_ms, page[-1].created_ms)
            if budget and len(games) >= budget:
                return list(games.values()), since_ms

    async def _page(self, name: str, query: dict[str, str | int], size: int) -> list[Game]:
        page: list[Game] = []

        def take(game: Game) -> None:
            page.append(game)
            check_count(len(page))

        path, missing = f"/api/games/user/{name.lower()}", no_account(Site.LICHESS, name)
        await self.connection.stream(Game, path, missing, query | {"max": size}, take, size / GAMES_A_SECOND)
        return page
