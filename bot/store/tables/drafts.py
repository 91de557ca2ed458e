"""Previews and questions that wait for a button."""

import json
from dataclasses import dataclass

from bot.store.scope import Tables


@dataclass(frozen=True, slots=True)
class DraftRow:
    id: int
    owner: int
    expires: int
    kind: str
    body: str
    seen: str | None = None
    about: tuple[int, ...] = ()
    """The players whose names stand in its text or file."""


class Drafts(Tables):
    async def get(self, draft: int) -> DraftRow | None:
        """None also for a row that is damaged."""
        # As bytes, since text that isn't UTF-8 would fail the query.
        row = await self._scope.row(
            "SELECT owner, expires, seen, CAST(kind AS BLOB), CAST(body AS BLOB), CAST(about AS BLOB)"
            " FROM drafts WHERE club = ?1 AND id = ?2",
            draft,
        )
        if row is None:
            return None
        owner, expires, seen, kind, body, about = row
        try:
            return DraftRow(
                draft, owner, expires, kind.decode(), body.decode(), seen, tuple(json.loads(about))
            )
        except (ValueError, TypeError):
            return None

    async def save(self, draft: DraftRow) -> None:
        await self._scope.save("drafts", draft)

    async def delete(self, draft: int) -> None:
        await self._scope.run("DELETE FROM drafts WHERE club = ?1 AND id = ?2", draft)

    async def expire(self, now: int) -> None:
        await self._scope.run("DELETE FROM drafts WHERE club = ?1 AND expires <= ?2", now)

    async def attach(self, draft: int, file: bytes) -> None:
        await self._scope.run("UPDATE drafts SET file = ?3 WHERE club = ?1 AND id = ?2", draft, file)

    async def file(self, draft: int) -> bytes | None:
        file: bytes | None = await self._scope.value(
            "SELECT file FROM drafts WHERE club = ?1 AND id = ?2", draft
        )
        return file
