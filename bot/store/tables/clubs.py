"""The club's own row."""

from dataclasses import astuple

from bot.model.league import Club
from bot.model.player import Person
from bot.store.clocks import Clocks
from bot.store.scope import Tables
from bot.store.tables.gaps import Gaps


class Clubs(Tables):
    @property
    def gaps(self) -> Gaps:
        return Gaps(self._scope)

    @property
    def clocks(self) -> Clocks:
        return Clocks(self._scope)

    async def get(self) -> Club | None:
        row = await self._scope.row("SELECT * FROM clubs WHERE id = ?1")
        return None if row is None else Club(*row)

    async def save(self, club: Club) -> None:
        await self._scope.run(
            "INSERT INTO clubs VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET language = ?2,"
            " time_zone = ?3, organiser_role = ?4, results_channel = ?5, organiser_channel = ?6",
            *astuple(club)[1:],
        )
        if await self._scope.rows("INSERT OR IGNORE INTO counters VALUES (?1, 'revision', 0) RETURNING 1"):
            await self.gaps.begin()

    async def revision(self) -> int:
        """Tells whether a result from outside the lock still holds. Notes on drafts, jobs and cards don't raise it."""
        return await self._scope.last_id("revision")

    async def forgot_again(self, player: int) -> None:
        await self._scope.run("DELETE FROM to_forget WHERE club = ?1 AND player = ?2", player)

    async def organisers(self) -> dict[int, str]:
        rows = await self._scope.rows("SELECT user, name FROM organisers WHERE club = ?1")
        return {row[0]: row[1] for row in rows}

    async def set_organiser(self, person: Person, organiser: bool) -> None:
        if organiser:
            await self._scope.run("REPLACE INTO organisers VALUES (?1, ?2, ?3)", person.user, person.name)
        else:
            await self._scope.run("DELETE FROM organisers WHERE club = ?1 AND user = ?2", person.user)
