"""Somebody who looks at the club's website."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

from bot.club.core.actor import Actor
from bot.store import Database, Store


class Visitor(Actor):
    """An actor with no rights, whose every reading holds only what may be public."""

    __slots__ = ()

    @property
    def name(self) -> str:
        """What the pages call the club. It is empty if nobody has said."""
        return self.server_name

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Store]:
        async with self.db.read(self.club.id) as store:
            yield store.public()


async def visitor(db: Database, club: int, now: datetime, name: str | None = None) -> Visitor | None:
    """None if there is no such club. `name` takes the place of the one that is stored for its website."""
    async with db.read(club) as store:
        found, website = await store.club.get(), await store.website.get()
    return Visitor(db, found, now, server_name=name or (website.name if website else "")) if found else None


async def visitor_at(db: Database, secret: str, now: datetime) -> Visitor | None:
    """None unless a club's website is on, and has this secret in its address."""
    club = await db.club_at(secret)
    return None if club is None else await visitor(db, club, now)
