"""The name and the address of a club's website. No export holds them."""

import aiosqlite

from bot.model.website import Website
from bot.store.scope import Tables


class Websites(Tables):
    async def get(self) -> Website | None:
        return await self._scope.find(Website, "websites", "TRUE")

    async def save(self, website: Website) -> None:
        await self._scope.run(
            "INSERT INTO websites VALUES (?1, ?2, ?3) ON CONFLICT (club) DO UPDATE SET name = ?2, secret = ?3",
            website.name,
            website.secret,
        )

    async def host(self) -> str | None:
        """Where the host serves the websites, if at all."""
        url: str | None = await self._scope.value("SELECT url FROM web_host WHERE ?1")
        return url

    async def address(self) -> str | None:
        """The site's whole address, which ends in a slash. None unless the site is on and served."""
        sql = "SELECT url || '/' || secret || '/' FROM web_host, websites WHERE club = ?1"
        address: str | None = await self._scope.value(sql)
        return address

    async def shortened(self) -> set[int]:
        """The players whose names the website shortens."""
        rows = await self._scope.rows("SELECT id FROM players WHERE club = ?1 AND short_name")
        return {player for (player,) in rows}


async def club_at(connection: aiosqlite.Connection, secret: str) -> int | None:
    """The club with this address. One that has removed the bot can't switch its site off, so it has none."""
    rows = await connection.execute_fetchall(
        "SELECT club FROM websites WHERE secret = ?"
        " AND NOT EXISTS (SELECT 1 FROM memberships WHERE club = websites.club AND delete_at IS NOT NULL)",
        (secret,),
    )
    return next((int(club) for (club,) in rows), None)


async def set_host(connection: aiosqlite.Connection, url: str | None) -> None:
    """If the host's address has changed, so have the links on every published club's cards."""
    if [old for (old,) in await connection.execute_fetchall("SELECT url FROM web_host")] != (
        [url] if url else []
    ):
        await connection.execute_fetchall("DELETE FROM web_host")
        await connection.execute_fetchall("INSERT INTO web_host SELECT ?1 WHERE ?1 IS NOT NULL", (url,))
        await connection.execute_fetchall(
            "INSERT INTO changed_widely SELECT club, NULL FROM websites WHERE secret IS NOT NULL"
        )
