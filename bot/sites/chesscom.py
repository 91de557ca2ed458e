"""The Chess.com client. The site publishes games only by player and month."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from typing import Generic, TypeVar

from bot.locales import Text
from bot.model.errors import UserError
from bot.model.seconds import DAY
from bot.model.site import Site, SiteAccount, SiteGame, WithMoves
from bot.sites.among import MutualGames, Progress, by_end
from bot.sites.chesscom_answers import Archives, Month, Player, Stats
from bot.sites.connection import Connection
from bot.sites.errors import NotThere, SiteError, check_count, closed_account, no_account
from bot.sites.links import GameLink

SEARCHED_MONTHS = 3
CACHED_ANSWERS = 1000
CACHED_ITEMS = 50_000

Item = TypeVar("Item")


class _Lists(Generic[Item]):
    """A cache of the lists that were fetched last.

    With their ETags, the site need only confirm that they are unchanged.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._held: dict[str, tuple[str, list[Item]]] = {}

    async def get(self, path: str, missing: Text, read: Callable[[bytes | None], list[Item]]) -> list[Item]:
        etag, items = self._held.get(path, (None, []))
        answer = await self._connection.fetch(path, missing, etag)
        if answer.body is not None or etag is None:
            items = await asyncio.to_thread(read, answer.body)
        self._held.pop(path, None)
        if answer.etag and len(items) <= CACHED_ITEMS:
            self._held[path] = (answer.etag, items)
        size = sum(len(held) for _, held in self._held.values())
        while len(self._held) > CACHED_ANSWERS or size > CACHED_ITEMS:
            size -= len(self._held.pop(next(iter(self._held)))[1])
        return items


class Chesscom:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._month_lists = _Lists[str](connection)
        self._game_lists = _Lists[SiteGame](connection)

    async def account(self, name: str) -> SiteAccount:
        path, missing = f"/player/{name.lower()}", no_account(Site.CHESSCOM, name)
        player = await self.connection.get(Player, path, missing)
        if player.status.startswith("closed"):
            raise NotThere(closed_account(Site.CHESSCOM, name))
        return player.account(await self.connection.get(Stats, f"{path}/stats", missing))

    async def game(self, link: GameLink, names: Sequence[str]) -> SiteGame:
        async def look(name: str, month: str) -> SiteGame | None:
            return next((game for game in await self._games(name, month) if game.key == link.key), None)

        return await self._search(names, look)

    async def moves(self, link: GameLink, names: Sequence[str]) -> WithMoves:
        async def look(name: str, month: str) -> WithMoves | None:
            return next((one for one in await self._moves(name, month) if one.game.key == link.key), None)

        return await self._search(names, look)

    async def latest(self, name: str, most: int) -> list[WithMoves]:
        found: list[WithMoves] = []
        for month in reversed((await self._months(name))[-SEARCHED_MONTHS:]):
            found += sorted(await self._moves(name, month), key=lambda one: -one.game.ended)
            if len(found) >= most:
                break
        return found[:most]

    async def _search(self, names: Sequence[str], look: Callable[[str, str], Awaitable[Item | None]]) -> Item:
        """Look for one game in the latest months of each name."""
        if not names:
            raise UserError(
                "I can find a Chess.com game only through a player's account. One of the players must link theirs with /me link."
            )
        for name in names:
            try:
                months = await self._months(name)
            except NotThere:
                # The opponent's archive has the game too.
                continue
            for month in reversed(months[-SEARCHED_MONTHS:]):
                if found := await look(name, month):
                    return found
        raise NotThere(
            Text(
                "That isn't among the recent Chess.com games of {names}. A game can take a day to appear: try again later.",
                names=list(names),
            )
        )

    async def games_of(self, name: str, since: int, until: int | None) -> list[SiteGame]:
        games: dict[str, SiteGame] = {}
        for month in _months_within(await self._months(name), since, until):
            games |= {game.key: game for game in _games_within(await self._games(name, month), since, until)}
            check_count(len(games))
        return by_end(games.values())

    async def games_among(
        self, names: Sequence[str], since: int, until: int | None, progress: Progress
    ) -> list[SiteGame]:
        players: dict[str, list[str]] = {}
        for name in names:
            for month in _months_within(await self._months(name), since, until):
                players.setdefault(month, []).append(name)
        # A game is in both its players' archives, so each month's last player adds nothing.
        needed = [(name, month) for month, active in sorted(players.items()) for name in active[:-1]]
        among = MutualGames(names)
        for done, (name, month) in enumerate(needed, 1):
            among.add(_games_within(await self._games(name, month), since, until))
            await progress(done, len(needed))
        return among.games()

    async def _months(self, name: str) -> list[str]:
        return await self._month_lists.get(
            f"/player/{name.lower()}/games/archives",
            no_account(Site.CHESSCOM, name),
            lambda body: self.connection.parse(Archives, body).months(),
        )

    async def _games(self, name: str, month: str) -> list[SiteGame]:
        return await self._month(name, month, self._game_lists, Month.games_of)

    async def _moves(self, name: str, month: str) -> list[WithMoves]:
        # Moves are too large to keep, so their cache lasts for this one request.
        return await self._month(name, month, _Lists[WithMoves](self.connection), Month.with_moves)

    async def _month(
        self, name: str, month: str, lists: _Lists[Item], read: Callable[[Month, str], list[Item]]
    ) -> list[Item]:
        missing = Text(
            "Chess.com lists games of “{name}” for {month} but doesn't send them. Try again later, or leave that month out.",
            name=name,
            month=month,
        )
        try:
            return await lists.get(
                f"/player/{name.lower()}/games/{month}",
                missing,
                lambda body: read(self.connection.parse(Month, body), name),
            )
        except NotThere:
            # The account is there: it has just listed this month.
            raise SiteError(missing) from None


def _months_within(months: list[str], since: int, until: int | None) -> list[str]:
    """The months that overlap the time, with a day to spare at each end.

    Chess.com doesn't document in which time zone a month ends.
    """
    first = _month_of(since - DAY)
    last = _month_of(until + DAY) if until is not None else "9999/12"
    return [month for month in months if first <= month <= last]


def _month_of(time: int) -> str:
    return f"{datetime.fromtimestamp(min(max(time, 0), 2**34), UTC):%Y/%m}"


def _games_within(games: list[SiteGame], since: int, until: int | None) -> list[SiteGame]:
    return [game for game in games if since <= game.ended and (until is None or game.ended < until)]
