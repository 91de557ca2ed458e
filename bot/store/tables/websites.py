"""The name and the address of a club's website. No export holds them."""

from typing import Protocol

from bot.model.website import Website
from bot.store.scope import Scope, Tables


class WebHost(Protocol):
    """What the host file knows of the websites."""

    async def web_host(self) -> str | None: ...

    async def note_secret(self, club: int, secret: str) -> None: ...


class Websites(Tables):
    def __init__(self, scope: Scope, host: WebHost | None) -> None:
        """A file that stands alone has no host."""
        super().__init__(scope)
        self._host = host

    async def get(self) -> Website | None:
        return await self._scope.find(Website, "websites", "TRUE")

    async def save(self, website: Website) -> None:
        # The hint is committed first, so that no kill leaves a site that can't be found.
        if self._host and website.secret is not None:
            await self._host.note_secret(self._scope.club, website.secret)
        await self._scope.run(
            "INSERT INTO websites VALUES (?1, ?2, ?3) ON CONFLICT (club) DO UPDATE SET name = ?2, secret = ?3",
            website.name,
            website.secret,
        )

    async def host(self) -> str | None:
        """Where the host serves the websites, if at all."""
        return await self._host.web_host() if self._host else None

    async def address(self) -> str | None:
        """The site's whole address, which ends in a slash. None unless the site is on and served."""
        secret = await self._scope.value("SELECT secret FROM websites WHERE club = ?1")
        return f"{url}/{secret}/" if secret and (url := await self.host()) else None

    async def renew_links(self) -> None:
        """Have the cards drawn again, if they link to the site."""
        await self._scope.run(
            "INSERT INTO changed_widely SELECT club, NULL FROM websites WHERE club = ?1 AND secret IS NOT NULL"
        )

    async def shortened(self) -> set[int]:
        """The players whose names the website shortens."""
        rows = await self._scope.rows("SELECT id FROM players WHERE club = ?1 AND short_name")
        return {player for (player,) in rows}
