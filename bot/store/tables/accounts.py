"""Players' accounts on the sites, and site games that wait for an answer."""

from dataclasses import dataclass

from bot.model.site import Site, Speed
from bot.store.scope import Tables


@dataclass(frozen=True, slots=True)
class Account:
    player: int
    site: Site
    id: str
    name: str
    code: str | None
    """What must appear in the profile. None once the account is proved or vouched for."""
    linked_at: int
    ratings: tuple[tuple[Speed, int], ...]
    read_at: int
    polled_until: int
    running: tuple[str, ...] | None = None
    """The keys of its running games against linked members. None until the site was asked for them."""


@dataclass(frozen=True, slots=True)
class Doubt:
    """A site's game that looks like one reported by hand."""

    id: int
    site: str
    twin: int
    claim: str


class Accounts(Tables):
    async def of_player(self, player: int) -> list[Account]:
        return await self._scope.select(Account, "accounts", "player = ?2", player)

    async def get(self, player: int, site: Site) -> Account | None:
        return await self._scope.find(Account, "accounts", "player = ?2 AND site = ?3", player, site)

    async def linked(self) -> list[Account]:
        return await self._scope.select(Account, "accounts", "code IS NULL")

    async def save(self, account: Account) -> None:
        await self._scope.save("accounts", account, key=2)

    async def drop(self, player: int, site: Site) -> None:
        await self._scope.run(
            "DELETE FROM accounts WHERE club = ?1 AND player = ?2 AND site = ?3", player, site
        )

    async def move(self, site: Site, old: int, new: int) -> None:
        sql = "UPDATE OR IGNORE accounts SET player = ?4 WHERE club = ?1 AND site = ?2 AND player = ?3"
        await self._scope.run(sql, site, old, new)

    async def doubts(self) -> list[Doubt]:
        return await self._scope.select(Doubt, "doubts")

    async def save_doubt(self, doubt: Doubt) -> None:
        await self._scope.save("doubts", doubt)

    async def drop_doubt(self, site: str) -> None:
        await self._scope.run("DELETE FROM doubts WHERE club = ?1 AND site = ?2", site)
