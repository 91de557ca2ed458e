"""Both sites behind one interface."""

import time
from collections.abc import Callable, Sequence

from bot.model.errors import UserError
from bot.model.site import Site, SiteAccount, SiteGame, WithMoves
from bot.sites.among import Progress
from bot.sites.chesscom import Chesscom
from bot.sites.connection import Connection
from bot.sites.lichess import Lichess
from bot.sites.links import GameLink, TournamentLink, username

MAX_NAMES = 50


class Sites:
    """Times are Unix seconds, from `since` up to but not including `until`.

    Lichess compares them with when a game was created, and Chess.com with when it ended. Lists
    hold games of every `Ending`, and are whole: a failure on the way raises `SiteError`.
    """

    def __init__(
        self,
        lichess_url: str,
        chesscom_url: str,
        lichess_token: str = "",
        contact: str = "",
        clock: Callable[[], float] = time.time,
    ) -> None:
        contact, token = " ".join(contact.split()), lichess_token.strip()
        agent = {"User-Agent": "elobot (Discord rating bot" + (f"; contact: {contact})" if contact else ")")}
        signed = agent | ({"Authorization": f"Bearer {token}"} if token else {})
        self._lichess = Lichess(Connection(Site.LICHESS, lichess_url, signed, clock))
        self._chesscom = Chesscom(Connection(Site.CHESSCOM, chesscom_url, agent, clock))

    async def close(self) -> None:
        await self._lichess.connection.close()
        await self._chesscom.connection.close()

    async def account(self, site: Site, name: str) -> SiteAccount:
        return await self._client(site).account(username(site, name))

    async def game(self, link: GameLink, names: Sequence[str] = ()) -> SiteGame:
        """Fetch one game. A Chess.com game is looked for in the latest three monthly archives of `names`."""
        if link.site is Site.LICHESS:
            return await self._lichess.game(link)
        return await self._chesscom.game(link, _distinct(link.site, names))

    async def moves(self, link: GameLink, names: Sequence[str] = ()) -> WithMoves:
        """Like `game`, with its moves and clocks."""
        if link.site is Site.LICHESS:
            return await self._lichess.moves(link)
        return await self._chesscom.moves(link, _distinct(link.site, names))

    async def latest(self, site: Site, name: str, most: int) -> list[WithMoves]:
        """An account's last games with their moves and clocks, newest first. Running games aren't asked for."""
        return await self._client(site).latest(username(site, name), most)

    async def games_of(self, site: Site, name: str, since: int, until: int | None = None) -> list[SiteGame]:
        """An account's games, oldest first by the time that the site compares.

        Lichess includes running games.
        """
        return await self._client(site).games_of(username(site, name), since, until)

    async def running_games(self, site: Site, name: str) -> list[SiteGame]:
        """An account's running Lichess games, however long ago they began.

        Chess.com lists a game by its end, so its running games needn't be followed.
        """
        return await self._lichess.running_games(username(site, name)) if site is Site.LICHESS else []

    async def games_among(
        self,
        site: Site,
        names: Sequence[str],
        since: int = 0,
        until: int | None = None,
        progress: Progress | None = None,
    ) -> list[SiteGame]:
        """The games between any two of the names, in the order of their ends.

        `progress` is called with the number of steps done and the number in all.
        """
        names = _distinct(site, names)
        if not 2 <= len(names) <= MAX_NAMES:
            raise UserError(
                "I fetch the games that accounts played against each other. Give 2 to {limit} different names.",
                limit=MAX_NAMES,
            )
        return await self._client(site).games_among(names, since, until, progress or _unheard)

    async def tournament(self, link: TournamentLink) -> tuple[str, list[SiteGame]]:
        """The tournament's name, and its games in the order of their ends."""
        return await self._lichess.tournament(link)

    def _client(self, site: Site) -> Lichess | Chesscom:
        client = self._lichess if site is Site.LICHESS else self._chesscom
        client.connection.check_pause()
        return client


def _distinct(site: Site, names: Sequence[str]) -> list[str]:
    checked = [username(site, name) for name in names]
    return list({name.lower(): name for name in checked}.values())


async def _unheard(done: int, total: int) -> None:
    pass
