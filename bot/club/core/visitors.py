"""Somebody who looks at the club's website."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

from bot.club.core.actor import Actor
from bot.store import Database, Store


class Visitor(Actor):
    """An actor with no rights, whose every reading holds only what may be public."""

    __slots__ = ()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Store]:
        async with self.db.read(self.club.id) as store:
            yield store.public()


async def visitor(db: Database, club: int, now: datetime) -> Visitor | None:
    """None if there is no such club."""
    async with db.read(club) as store:
        found = await store.club.get()
    return Visitor(db, found, now) if found else None
